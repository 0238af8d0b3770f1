//! The town, the road, a hero's wounds and gear, and making a hero.

use super::driver::Desk;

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

fn has_said(desk: &Desk, words: &str) -> bool {
    desk.settle();
    desk.autosave()["journal"].to_string().contains(words)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_party_shops_travels_wins_a_dungeon_and_rises_with_the_table_open() {
    let mut desk = Desk::new();
    desk.home.file("hole.ron", HOLE);
    let valley = desk.home.file("valley.ron", VALLEY);
    desk.start(&["play", &valley, "--table"]);
    desk.place_table();
    for name in
        ["Market", "Card: Potion of Healing", "Buy", "Close", "Set out for The Hole", "Set out", "Go in"]
    {
        desk.click(name);
    }
    desk.click_square(3, 0);
    for name in ["Back to the daylight", "Level up", "Rise", "Rest a day", "Rest", "Done"] {
        desk.click(name);
    }

    desk.start(&[]);
    desk.click("Continue");
    desk.find("Set out for Sallow Mill");
    let journey = &desk.autosave()["state"]["journey"];
    assert_eq!([&journey["gold"], &journey["rations"]], [60 - 50 + 5, 3 - 2 - 1]);
    assert!(has_said(&desk, "rises to level 2"));
}

#[test]
#[ignore = "needs Xvfb"]
fn wounds_show_on_the_sheet_gear_changes_hands_and_a_strike_is_aimed() {
    let mut desk = Desk::new();
    let ward = desk.home.file("ward.ron", WARD);
    desk.start(&["play", &ward, "--seed", "1"]);
    desk.click("Sheet");
    desk.click("Wounds (1)");
    desk.find("Broken arm (left)");
    desk.key("3");
    for name in ["Card: Javelin", "Give to Odda", "Close", "Aim a strike", "Leg"] {
        desk.click(name);
    }
    assert!(has_said(&desk, "gives {other}: Javelin") && has_said(&desk, "aims at {other}'s leg"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hero_is_made_saved_as_a_file_and_played() {
    let mut desk = Desk::new();
    desk.start(&[]);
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
        desk.click(name);
    }
    desk.write("Thrain");
    desk.click("Save and enlist");
    desk.click("Begin");
    desk.find("Market");
    desk.find("Thrain");
    let files = crate::listed(desk.home.path("heroes"));
    assert!(crate::rushlight(["check", &files[0]]).succeeded().contains("a good hero"));
}
