//! The combat rules' controls, and the pages of spells.

use super::driver::Driver;

/// A level with fixed initiative, so the fighter goes first and the wizard next. The monster cannot hurt
/// them.
const ARENA: &str = r#"Level(
    rules: ["initiative-score", "called-shots", "stamina-points"],
    party: ["wizard", "fighter"],
    party_level: 9,
    map: ["..........", "..........", "..........", "..........", ".........."],
    start: [(0, 0), (4, 2)],
    monsters: [(base: "lump", at: (5, 1))],
    content: (creatures: [(id: "lump", name: "Lump", size: Huge, hp: 900, ac: 1, speed: 0, abilities: (dex: 1))]),
)"#;

#[test]
#[ignore = "needs Xvfb"]
fn a_wall_is_cast_from_a_page_of_spells_and_a_shot_is_called_from_the_strip() {
    let mut driver = Driver::new();
    let level = driver.home.file("arena.ron", ARENA);
    driver.start(&["play", &level, "--seed", "1"]);

    driver.click("Called shot");
    driver.click("Foes: Lump");
    driver.click("End turn");
    driver.click("Level 4");
    driver.click("Wall of Fire");
    driver.click_square(8, 0);
    driver.click("The far side");
    driver.click("End turn");
    driver.find("Round 2");

    let save = driver.autosave();
    assert_eq!(save["state"]["zones"][0]["delivery"]["name"], "Wall of Fire");
    assert_eq!(save["state"]["stamina-points/weary"][0][1]["spent"], 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn passwall_is_aimed_by_clicking_on_a_wall() {
    let mut driver = Driver::new();
    let text = r#"Level(party: ["mage"], start: [(1, 1)], map: ["...#...", "...#...", "...#...", "...+..."],
        tiles: [(name: "Hall", from: (0, 0), to: (2, 3)), (name: "Vault", from: (4, 0), to: (6, 3))],
        monsters: [(base: "rat", at: (6, 3))],
        content: (creatures: [(id: "mage", name: "Mage", slots: [0, 0, 0, 0, 1], powers: ["passwall"])]))"#;
    let level = driver.home.file("wall.ron", text);
    driver.start(&["play", &level, "--seed", "1"]);

    driver.click("Passwall");
    driver.click_square(3, 1);
    driver.settle();

    assert_eq!(driver.autosave()["state"]["zones"][0]["delivery"]["name"], "Passwall");
}
