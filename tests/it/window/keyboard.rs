//! Playing with no mouse, changing a key, and a save that cannot be written.

use super::driver::Driver;

const DEN: &str = r#####"Level(map: ["...+.....", "####....."], start: [(0, 0)], party: ["fighter"], party_level: 5, goal: Reach((8, 1)),
    tiles: [(name: "Porch", from: (0, 0), to: (2, 0)), (name: "Den", from: (4, 0), to: (8, 1))],
    monsters: [(base: "giant-rat", at: (6, 0))])"#####;

#[test]
#[ignore = "needs Xvfb"]
fn a_whole_delve_is_won_by_keys_alone() {
    let mut driver = Driver::new();
    driver.start(&["play", &driver.home.file("den.ron", DEN), "--seed", "1", "--rules", "core"]);
    let press = |keys: &str| {
        driver.find("square 0 0");
        keys.split(' ').for_each(|key| driver.key(key));
    };
    let is_fighting = || {
        driver.until("a turn", |seen| {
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
    driver.find("New game");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_is_changed_from_the_keyboard_and_lasts() {
    let mut driver = Driver::new();
    driver.start(&[]);
    // Tab goes to Continue and then to New game.
    ["Tab", "Tab", "Return"].into_iter().for_each(|key| driver.key(key));
    driver.find("Begin");
    ["Escape", "F1"].into_iter().for_each(|key| driver.key(key));
    driver.click("Key Space");
    driver.key("shift+n");
    driver.start(&["play", "cellars", "--rules", "exploration-turns"]);
    driver.find("square 0 0");
    ["space", "shift+n"].into_iter().for_each(|key| driver.key(key));
    driver.find("square 0 0");
    driver.find("Exploration Turn 2");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_lab_has_keys_of_its_own_to_change() {
    let mut driver = Driver::new();
    driver.start(&["lab"]);
    driver.key("F1");
    driver.click("Key F5");
    driver.key("shift+m");
    driver.start(&["lab"]);
    driver.key("shift+m");
    driver.find("Run");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_autosave_that_cannot_be_written_is_reported_and_the_last_one_stays() {
    let mut driver = Driver::new();
    driver.start(&["play", "cellars", "--rules", "exploration-turns"]);
    let before = driver.autosave();
    std::fs::create_dir_all(driver.home.path("saves/autosave.new/in the way")).unwrap();
    driver.click("End turn");
    driver.click("OK");
    driver.find("Exploration Turn 2");
    assert!(driver.autosave() == before);
}
