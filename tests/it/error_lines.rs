//! An error about a file's meaning points at the value that is wrong, and not at the first text like it.

use crate::{Scratch, rushlight};

#[test]
fn an_unknown_monster_is_blamed_where_it_is_placed_and_underlined() {
    let level = r#"Level(
    // The "goblni" is a joke of ours.
    name: "goblni",
    map: ["...."],
    start: [(0, 0)], party: ["fighter"],
    monsters: [
        (base: "goblin", name: "goblni", at: (2, 0)),
        (base: "goblni", at: (3, 0)),
    ],
)"#;
    let ran = rushlight(["check", &Scratch::new().file("own.ron", level)]);
    let lines: Vec<_> = ran.err.lines().collect();
    assert!(lines[0].contains("own.ron:8: there is no creature \"goblni\""), "{ran:#?}");
    assert_eq!(lines[1].find("\"goblni\""), lines[2].find("^^^^^^^^"), "{ran:#?}");
    assert!(lines[1].starts_with(" 8 |"), "{ran:#?}");
}

#[test]
fn a_fault_in_the_second_of_two_like_definitions_is_on_its_own_line() {
    let pack = r#"Pack(creatures: [
    (id: "first", name: "First", about: "zap"),
    (id: "second", name: "Second",
        powers: ["zap"]),
])"#;
    rushlight(["check", &Scratch::new().file("pack.ron", pack)]).failed_with(&["pack.ron:4:", "\"zap\""]);
}

#[test]
fn each_failed_expectation_has_its_line() {
    let scenario = r#"Scenario(
    map: ["..."],
    creatures: [(id: "ana", side: Party, at: (0, 0), hp: 9), (id: "orc", side: Foes, at: (2, 0))],
    expect: [
        Hp("ana", 9),
        Hp("ana", 8),
        Hp("ana", 9),
        Hp("ana", 7),
    ],
)"#;
    let ran = rushlight(["run", &Scratch::new().file("fight.ron", scenario)]);
    assert!(!ran.err.contains("fight.ron:5") && !ran.err.contains("fight.ron:7"), "{ran:#?}");
    ran.failed_with(&["fight.ron:6: expected", "fight.ron:8: expected"]);
}
