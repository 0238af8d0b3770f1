//! Files of every released version still open. Those under `tests/formats` are never edited.

use std::fs::read_to_string;

use crate::{Scratch, listed, rushlight};

#[test]
fn a_file_of_each_kind_and_version_opens() {
    let mut kinds = String::new();
    for version in listed("tests/formats") {
        let said = rushlight(
            ["check".into()]
                .into_iter()
                .chain(listed(&version).into_iter().filter(|it| !it.ends_with(".png"))),
        )
        .succeeded();
        kinds += &said;
    }
    for kind in ["save", "level", "rule", "ruleset", "content pack", "party", "scenario", "campaign", "hero"]
    {
        assert!(kinds.contains(&format!("a good {kind}\n")), "there is no {kind}");
    }
}

#[test]
fn show_prints_the_state_that_a_save_holds() {
    let file = "tests/formats/v1/save-with-a-question-open.json";
    let shown = rushlight(["show", file, "--json"]).json();
    let hit_points = ["Maren", "Tavi", "Odda"].map(|name| shown["creatures"][name]["hp"].as_i64().unwrap());
    assert_eq!(hit_points, [85, 66, 75]);
    assert!(shown["question"].as_str().unwrap().starts_with("Tavi: "));
    assert!(rushlight(["show", file]).succeeded().contains("Maren"));
    rushlight(["show", "tests/formats/v1/level.ron"]).failed_with(&["level.ron", "not a save"]);
}

#[test]
fn a_level_of_version_1_plays_under_a_ruleset_of_version_1() {
    let rules = ["--rules", "tests/formats/v1/ruleset.ron"];
    let delve =
        rushlight([["auto", "tests/formats/v1/level.ron"], rules, ["--json", "--seed=1"]].concat()).json();
    assert_ne!(delve["outcome"], "stalled");
    assert!(delve["fights"].as_u64() > Some(0));
}

#[test]
fn a_file_from_a_later_release_is_refused_by_its_version() {
    let scratch = Scratch::new();
    let save = read_to_string("tests/formats/v1/save.json").unwrap();
    let later = save.replacen("\"rushlight_save\":1", "\"rushlight_save\":99", 1);
    for text in [
        &later,
        "Level(version: 99)",
        "Rule(version: 99)",
        "Ruleset(version: 99)",
        "Pack(version: 99)",
        "Party(version: 99)",
        "Campaign(version: 99)",
        "Hero(version: 99)",
    ] {
        rushlight(["check", &scratch.file("later", text)]).failed_with(&["version 99"]);
    }
}

#[test]
fn half_a_save_is_refused_by_name() {
    let scratch = Scratch::new();
    let save = std::fs::read("tests/formats/v1/save.json").unwrap();
    let half = scratch.file("half.json", &save[..save.len() / 2]);
    rushlight(["check", &half]).failed_with(&["half.json:1:", "not a whole Rushlight save"]);
}
