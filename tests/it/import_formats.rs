//! Importing stat blocks as text, the monsters of other sites, One Page Dungeons and Foundry's characters.

use std::fs::read_to_string;

use serde_json::Value;

use crate::delves::auto;
use crate::imports::import;
use crate::{Scratch, listed, rushlight};

fn without_spaces(file: &str) -> String {
    read_to_string(file).unwrap().split_whitespace().collect()
}

#[test]
fn a_stat_block_reads_alike_as_markdown_and_as_plain_text() {
    let (scratch, markdown) = (Scratch::new(), "tests/fixtures/marsh-witch.md");
    let (said, pack) = import(&scratch, markdown);
    assert!(
        said.contains("not played in full: 1") && said.contains("Smells of Eels is kept only as text"),
        "{said}"
    );
    let made = without_spaces(&pack);
    // Her Constitution save is 3 better than her modifier and proficiency make it.
    for part in [
        "hp:45",
        "ac:14",
        "dex:9",
        "SwimSpeed(40)",
        "ResistsMundane",
        "slots:[4,2]",
        "\"hold-person\"",
        "multiattack:3",
        "(\"1d4\",Fire)",
        "Bonus(Save(Con),3)",
    ] {
        assert!(made.contains(part), "{part} in {made}");
    }
    let plain = read_to_string(markdown)
        .unwrap()
        .replace("> - ", "")
        .replace(['>', '*', '#', '_'], "")
        .replace('|', "\n");
    let plain = scratch.file("plain.txt", format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    assert_eq!(without_spaces(&import(&scratch, &plain).1), made);
}

#[test]
fn a_damaged_stat_block_or_an_unknown_file_is_refused_with_its_cause() {
    let (scratch, good) = (Scratch::new(), read_to_string("tests/fixtures/marsh-witch.md").unwrap());
    for (text, cause) in [
        (good.replace("|15 (+2)", ""), ":1: Marsh Witch: its six ability scores"),
        (good.replace("**Challenge**", ""), "no line for its Challenge"),
        ("Dear diary".into(), "has no stat block"),
        (r#"{"colour": "red"}"#.into(), "none of those that can be imported"),
        (r#"{"rects": [], "doors": []}"#.into(), "has no rooms"),
        (r#"{"name": "Cart", "type": "vehicle", "system": {}, "items": []}"#.into(), "only a \"character\""),
    ] {
        rushlight([
            "import",
            &scratch.file("bad.txt", text),
            "-o",
            &scratch.path("out.ron").to_string_lossy(),
        ])
        .failed_with(&[cause]);
    }
}

#[test]
fn the_monsters_of_open5e_and_tabyltop_are_read_and_a_damaged_one_is_reported() {
    let scratch = Scratch::new();
    let (said, pack) = import(&scratch, "tests/fixtures/marsh-sites.json");
    assert!(
        said.contains("monsters: 3, traits and actions not played in full: 0")
            && said.contains("Left out, Half an Ox"),
        "{said}"
    );
    let made = without_spaces(&pack);
    for part in ["saves:[Dex]", "damage:\"1\"", "recharge:5", "Cone(15)", "to_hit:6", "\"2d6+4\""] {
        assert!(made.contains(part), "{part} in {made}");
    }
}

#[test]
fn a_one_page_dungeon_keeps_its_rooms_doors_and_notes_and_is_stocked_on_request() {
    let (scratch, file) = (Scratch::new(), "tests/fixtures/one-page.json");
    let (_, level) = import(&scratch, file);
    let made = without_spaces(&level);
    for part in [
        "\"#....+.....+.....#\"",
        "\"#....#.....#..=..#\"",
        "at:(5,3),kind:Secret",
        "notes:\"Acope,withmoths.\"",
    ] {
        assert!(made.contains(part), "{part} in {made}");
    }
    let played = auto(&level, 0, "");
    assert!(played["outcome"] == "victory" && played["fights"] == 0);
    rushlight(["import", file, "-o", &level, "--force", "--party-level", "5"]).succeeded();
    assert!(auto(&level, 0, "")["fights"].as_u64() > Some(0));
}

/// Returns an imported hero as a game shows it, and the report.
fn hero(file: &str, party_level: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let (said, hero) = import(&scratch, file);
    let (level, save) = (
        scratch.file(
            "level.ron",
            r#"Level(rules: [], map: ["..."], party: ["fighter"], start: [(0, 0)], goal: Reach((2, 0)))"#,
        ),
        scratch.path("save.json"),
    );
    rushlight([
        "auto",
        &level,
        "--hero",
        &hero,
        "--party-level",
        party_level,
        "--save",
        &save.to_string_lossy(),
    ])
    .succeeded();
    let shown = rushlight(["show", &save.to_string_lossy(), "--json"]).json();
    (shown["creatures"].as_object().unwrap().values().next().unwrap().clone(), said)
}

#[test]
fn a_foundry_character_gets_the_figures_that_its_file_leaves_to_be_worked_out() {
    let (oriel, said) = hero("tests/fixtures/foundry-wizard.json", "5");
    // The hit dice are 6, 1, 4, 6 and 9, with 2 a level for Constitution. Studded leather is 12 + 3, and Defense adds 1.
    assert_eq!([&oriel["max_hp"], &oriel["armour_class"]], [36, 16]);
    assert!(
        said.contains("Boil Kettle") && said.contains("Reads Tea Leaves") && !said.contains("Misty"),
        "{said}"
    );
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_sample_character_dungeon_and_stat_block_imports() {
    let heroes = listed("../shared/samples/foundry").into_iter().map(|it| hero(&it, "1").0);
    let figures: Vec<_> =
        heroes.map(|it| ["max_hp", "armour_class"].map(|key| it[key].as_u64().unwrap())).collect();
    // Scale mail and a shield; chain mail and a shield; the same with Defense; leather and +2.
    assert_eq!(figures, [[9, 16], [12, 18], [12, 19], [10, 13]]);
    let scratch = Scratch::new();
    for dungeon in listed("../shared/samples/watabou") {
        assert_eq!(auto(&import(&scratch, &dungeon).1, 0, "")["outcome"], "victory", "{dungeon}");
    }
    for file in
        ["markdown", "open5e", "tabyltop"].iter().flat_map(|it| listed(format!("../shared/samples/{it}")))
    {
        assert!(import(&scratch, &file).0.contains("a content pack"));
    }
}
