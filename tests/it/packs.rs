//! A user's content pack adds and replaces monsters, spells, items and classes.

use crate::{Scratch, rushlight};

const PACK: &str = r#"Pack(
    powers: [(id: "spark", name: "Spark", spell: 0, range: 30, aim: Creatures(1), outcomes: [Damage("7", Lightning)])],
    items: [(id: "pike-of-ours", name: "Long Pike", weapon: (damage: "1d4", kind: Piercing, reach: true))],
    creatures: [(id: "goblin", name: "Tough Goblin", hp: 30), (id: "newt", name: "Newt", hp: 9)],
    classes: [(id: "adept", name: "Adept", hit_die: 12, levels: [(level: 1, powers: ["spark"]), (level: 2)])],
    heroes: [(id: "ana", name: "Ana", ancestry: "elf", class: "adept", levels: [(level: 1, gear: ["pike-of-ours"])])],
)"#;

fn scenario(packs: &str) -> String {
    format!(
        r#"Scenario(packs: [{packs}], map: ["....."], order: ["a"], dice: {{"attack": [15], "damage": [3]}},
    creatures: [(id: "a", side: Party, at: (0, 0), base: "ana", level: 2), (id: "g", side: Foes, at: (2, 0), base: "goblin"),
        (id: "n", side: Foes, at: (4, 0), base: "newt")],
    script: [Attack(by: "a", target: "g", with: "long pike"), EndTurn, EndTurn, EndTurn, Cast(by: "a", power: "spark", targets: ["n"])],
    expect: [Hp("a", 19), Hp("g", 27), Hp("n", 2)])"#
    )
}

#[test]
fn a_pack_is_named_by_a_flag_or_by_the_file_that_needs_it() {
    let scratch = Scratch::new();
    let (pack, bare) = (scratch.file("ours.ron", PACK), scratch.file("bare.ron", scenario("")));
    assert!(rushlight(["check", &pack]).succeeded().contains("a good content pack"));
    rushlight(["run", &bare, "--pack", &pack]).succeeded();
    rushlight(["run", &scratch.file("named.ron", scenario(r#""ours.ron""#))]).succeeded();
    rushlight(["run", &bare]).failed_with(&["bare.ron:2:", "there is no creature \"ana\""]);
}

#[test]
fn a_slip_in_a_pack_gets_its_line_and_a_suggestion() {
    let scratch = Scratch::new();
    for (right, wrong, line) in [(r#"["spark"]"#, r#"["sparc"]"#, ":5:"), (r#""elf""#, r#""elv""#, ":6:")] {
        let pack = scratch.file("ours.ron", PACK.replace(right, wrong));
        rushlight(["check", &pack]).failed_with(&["ours.ron", line, "did you mean"]);
    }
}

#[test]
fn a_save_opens_without_the_pack_that_it_was_played_with() {
    let scratch = Scratch::new();
    let (pack, save) = (scratch.file("ours.ron", PACK), scratch.file("save.json", ""));
    rushlight(["auto", "cellars", "--pack", &pack, "--save", &save, "--force"]).succeeded();
    std::fs::remove_file(pack).unwrap();
    rushlight(["check", &save]).succeeded();
    assert!(std::fs::read_to_string(save).unwrap().contains("Tough Goblin"));
}

#[test]
fn a_party_can_be_of_any_level_from_1_to_20() {
    assert_eq!(rushlight(["auto", "cellars", "--party-level", "20", "--json"]).json()["outcome"], "victory");
    rushlight(["auto", "cellars", "--party-level", "21"]).failed_with(&["from 1 to 20"]);
}
