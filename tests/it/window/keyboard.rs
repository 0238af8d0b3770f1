//! Playing with no mouse, changing a key, and a save that cannot be written.

use super::driver::Desk;

const DEN: &str = r#####"Level(map: ["...+.....", "####....."], start: [(0, 0)], party: ["fighter"], party_level: 5, goal: Reach((8, 1)),
    tiles: [(name: "Porch", from: (0, 0), to: (2, 0)), (name: "Den", from: (4, 0), to: (8, 1))],
    monsters: [(base: "giant-rat", at: (6, 0))])"#####;

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_delve_is_won_by_keys_alone() {
    let mut desk = Desk::new();
    desk.start(&["play", &desk.home.file("den.ron", DEN), "--seed", "1", "--rules", "core"]);
    let press = |keys: &str| {
        desk.find("square 0 0");
        keys.split(' ').for_each(|key| desk.key(key));
    };
    let is_fighting = || {
        desk.until("a turn", |seen| {
            seen.contains_key("square 0 0").then(|| seen.keys().any(|it| it.starts_with("Round")))
        })
    };
    press("period Return");
    assert!(is_fighting());
    for _ in 0..10 {
        if is_fighting() {
            press("period Return");
        }
        if is_fighting() {
            press("space");
        }
    }
    press("Down Right Right Right Right Right Right Right Right Return");
    desk.find("New game");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_is_changed_from_the_keyboard_and_lasts() {
    let mut desk = Desk::new();
    desk.start(&[]);
    // Tab goes to Continue and then to New game.
    ["Tab", "Tab", "Return"].into_iter().for_each(|key| desk.key(key));
    desk.find("Begin");
    ["Escape", "F1"].into_iter().for_each(|key| desk.key(key));
    desk.click("Key Space");
    desk.key("shift+n");
    desk.start(&["play", "cellars", "--rules", "exploration-turns"]);
    desk.find("square 0 0");
    ["space", "shift+n"].into_iter().for_each(|key| desk.key(key));
    desk.find("square 0 0");
    desk.find("Exploration Turn 2");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_lab_has_keys_of_its_own_to_change() {
    let mut desk = Desk::new();
    desk.start(&["lab"]);
    desk.key("F1");
    desk.click("Key F5");
    desk.key("shift+m");
    desk.start(&["lab"]);
    desk.key("shift+m");
    desk.find("Run");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_autosave_that_cannot_be_written_is_reported_and_the_last_one_stays() {
    let mut desk = Desk::new();
    desk.start(&["play", "cellars", "--rules", "exploration-turns"]);
    let before = desk.autosave();
    std::fs::create_dir_all(desk.home.path("saves/autosave.new/in the way")).unwrap();
    desk.click("End turn");
    desk.click("OK");
    desk.find("Exploration Turn 2");
    assert!(desk.autosave() == before);
}
