//! A player's way through the game.

use super::driver::{Driver, Landmarks, Pixel};

fn is_fighting(seen: &Landmarks) -> bool {
    seen.keys().any(|name| name.starts_with("Round"))
}

fn foe(seen: &Landmarks) -> Option<Pixel> {
    seen.iter().find(|(name, _)| name.starts_with("Foes: ")).map(|it| *it.1)
}

/// Returns the landmarks, once the game waits for a click or an answer.
fn waiting(driver: &Driver) -> Landmarks {
    let waits = |seen: &Landmarks| seen.contains_key("square 0 0") || seen.contains_key("answer 0");
    driver.until("the game to wait", |seen| waits(seen).then(|| seen.clone()))
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_lead_from_the_title_screen_through_the_first_fight_and_continue_returns_there() {
    let mut driver = Driver::new();
    driver.start(&[]);
    driver.click("New game");
    driver.click("Seed");
    driver.key("ctrl+a");
    driver.write("1");
    driver.click("Begin");
    driver.click_square(5, 4);
    driver.click("Form up");
    driver.click("End turn");
    // That was five clicks, and one for the seed.
    let seen = waiting(&driver);
    assert!(is_fighting(&seen));
    let ([left, top], [right, bottom]) = (seen["board top left"], seen["board bottom right"]);
    assert!((right - left) * (bottom - top) >= 1280 * 720 * 70 / 100);

    let mut turns = 0;
    while let Some(seen) = Some(waiting(&driver)).filter(is_fighting) {
        if let Some(&answer) = seen.get("answer 0").or(seen.get("Go on")) {
            driver.click_at(answer);
            continue;
        }
        foe(&seen).into_iter().for_each(|foe| driver.click_at(foe));
        if Some(waiting(&driver)).is_some_and(|seen| is_fighting(&seen) && seen.contains_key("End turn")) {
            driver.click("End turn");
        }
        turns += 1;
        assert!(turns < 40, "three goblins should be beaten by now");
    }
    let save = driver.autosave();
    let journal = save["journal"].as_array().unwrap();
    assert!(journal.iter().any(|entry| entry["what"] == "FightEnded"));
    assert!(journal.iter().filter(|entry| entry["what"]["Gained"]["condition"] == "dead").count() >= 3);

    let turn = waiting(&driver).into_keys().find(|name| name.starts_with("Exploration Turn")).unwrap();
    driver.start(&[]);
    driver.click("Continue");
    driver.find(&turn);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_file_gets_a_message_and_leaves_the_game_as_it_was() {
    let mut driver = Driver::new();
    let bad = driver.home.file("bad.ron", "Level(mapp: [])");
    driver.start(&["play", "cellars", "--seed", "1", "--rules", "exploration-turns"]);
    driver.click("End turn");
    driver.find("Exploration Turn 2");
    driver.key("ctrl+l");
    driver.write(&bad);
    driver.click("Open");
    driver.click("OK");
    driver.click("Cancel");
    driver.find("Exploration Turn 2");
    driver.key("ctrl+z");
    driver.find("Exploration Turn 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_can_be_taken_up_again_after_another_has_been_played() {
    let mut driver = Driver::new();
    driver.start(&["play", "mill", "--seed", "7", "--rules", "exploration-turns"]);
    driver.click("End turn");
    driver.find("Exploration Turn 2");
    driver.start(&["play", "mill", "--seed", "8", "--rules", "exploration-turns"]);
    for turn in ["Exploration Turn 2", "Exploration Turn 3"] {
        driver.click("End turn");
        driver.find(turn);
    }
    for (seed, turn) in [(7, "Exploration Turn 2"), (8, "Exploration Turn 3")] {
        driver.key("ctrl+l");
        driver.click(&format!("Autosave of Sallow Mill {seed}"));
        driver.find(turn);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_is_deleted_only_once_that_is_confirmed() {
    let mut driver = Driver::new();
    driver.start(&[]);
    std::fs::create_dir_all(driver.home.path("saves")).unwrap();
    let save = driver.home.file("saves/old.json", "{}");
    driver.click("Load");
    for (answer, is_kept) in [("Cancel", true), ("Delete it", false)] {
        driver.click("Delete");
        driver.find("Delete it");
        driver.click(answer);
        assert_eq!(std::path::Path::new(&save).exists(), is_kept, "after {answer}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_clicks_take_the_party_through_a_door_and_over_the_gap_in_the_cellars() {
    let mut driver = Driver::new();
    let cellars = std::fs::read_to_string("levels/cellars.ron").unwrap();
    let at_the_door =
        cellars.replace("[(4, 4), (3, 4), (2, 4), (1, 4)]", "[(13, 4), (12, 4), (13, 3), (13, 5)]");
    let level = driver.home.file("level.ron", at_the_door.replace("(base: \"goblin\", at: (10, 3))", "//"));
    driver.start(&["play", &level, "--seed", "1", "--rules", "exploration-turns,jumping"]);
    driver.click_square(14, 4);
    driver.click_square(22, 4);
    driver.find("at rest");
    waiting(&driver);
    let save = driver.home.path("saves/autosave.json");
    let shown = crate::rushlight(["show".as_ref(), save.as_os_str(), "--json".as_ref()]).json();
    for hero in ["Maren", "Tavi", "Odda", "Ilvane"] {
        assert!(shown["creatures"][hero]["at"][0].as_i64() > Some(19), "{hero}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_descent_starts_from_the_title_and_a_hero_is_handed_over_and_taken_back() {
    let mut driver = Driver::new();
    driver.start(&[]);
    for name in ["The Descent", "Hard", "Begin", "Down to floor 1", "Hand over Tavi", "Take back Tavi"] {
        driver.click(name);
    }
    driver.start(&[]);
    driver.click("Continue");
    driver.find("Hand over Tavi");
    assert!(driver.autosave().to_string().contains(r#""difficulty":"Hard""#));
}
