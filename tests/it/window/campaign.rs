//! The town, the road, a hero's wounds and gear, and making a hero.

use super::driver::Driver;

const HOLE: &str = r#"Level(name: "The Hole", map: ["......", "......"], start: [(1, 0), (0, 0)], goal: Reach((3, 0)), party: ["fighter"])"#;

const VALLEY: &str = r#"Campaign(
    rules: [], party: ["fighter"], gold: 60, rations: 3,
    town: (id: "town", name: "Tarn", at: (50, 80), stock: ["potion-of-healing"]),
    dungeons: [(id: "first", level: "hole.ron", at: (20, 40), reward: 5, rises_to: 2), (id: "second", level: "mill", at: (80, 20))],
    routes: [
        (from: "town", to: "first", legs: [(terrain: Hill, days: 2)]),
        (from: "first", to: "second", legs: [(terrain: Hill, days: 1)]),
    ],
)"#;

/// A level in which the heroes start injured and, once they act, fight a monster that cannot hurt them.
const WARD: &str = r#"Level(
    rules: ["aimed-strikes", "initiative-score"],
    party: ["fighter", "cleric"],
    map: ["......", "......"],
    start: [(2, 0), (1, 0)],
    tiles: [(name: "Ward", from: (0, 0), to: (5, 1), light: Bright, then: [EveryHero((outcomes: [Injure((id: "broken-arm", at: Arm(Left)))]))])],
    monsters: [(base: "lump", at: (3, 0))],
    content: (creatures: [(id: "lump", name: "Lump", hp: 900, ac: 1, speed: 0, abilities: (dex: 1))]),
)"#;

fn has_said(driver: &Driver, words: &str) -> bool {
    driver.settle();
    driver.autosave()["journal"].to_string().contains(words)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_party_shops_travels_wins_a_dungeon_and_rises_with_the_table_open() {
    let mut driver = Driver::new();
    driver.home.file("hole.ron", HOLE);
    let valley = driver.home.file("valley.ron", VALLEY);
    driver.start(&["play", &valley, "--table"]);
    driver.place_table();
    for name in
        ["Market", "Card: Potion of Healing", "Buy", "Close", "Set out for The Hole", "Set out", "Go in"]
    {
        driver.click(name);
    }
    driver.click_square(3, 0);
    for name in ["Back to the daylight", "Level up", "Rise", "Rest a day", "Rest", "Done"] {
        driver.click(name);
    }

    driver.start(&[]);
    driver.click("Continue");
    driver.find("Set out for Sallow Mill");
    let journey = &driver.autosave()["state"]["journey"];
    assert_eq!([&journey["gold"], &journey["rations"]], [60 - 50 + 5, 3 - 2 - 1]);
    assert!(has_said(&driver, "rises to level 2"));
}

#[test]
#[ignore = "needs Xvfb"]
fn wounds_show_on_the_sheet_gear_changes_hands_and_a_strike_is_aimed() {
    let mut driver = Driver::new();
    let ward = driver.home.file("ward.ron", WARD);
    driver.start(&["play", &ward, "--seed", "1"]);
    driver.click("Sheet");
    driver.click("Wounds (1)");
    driver.find("Broken arm (left)");
    driver.key("3");
    for name in ["Card: Javelin", "Give to Odda", "Close", "Aim a strike", "Leg"] {
        driver.click(name);
    }
    assert!(has_said(&driver, "gives {other}: Javelin") && has_said(&driver, "aims at {other}'s leg"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hero_is_made_saved_as_a_file_and_played() {
    let mut driver = Driver::new();
    driver.start(&[]);
    for name in [
        "The campaign",
        "Make a hero",
        "Hill dwarf",
        "Class",
        "Wizard",
        "Background",
        "Scholar",
        "Name",
        "The hero's name",
    ] {
        driver.click(name);
    }
    driver.write("Thrain");
    driver.click("Save and enlist");
    driver.click("Begin");
    driver.find("Market");
    driver.find("Thrain");
    let files = crate::listed(driver.home.path("heroes"));
    assert!(crate::rushlight(["check", &files[0]]).succeeded().contains("a good hero"));
}
