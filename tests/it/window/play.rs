//! A player's way through the game.

use super::driver::{Desk, Landmarks, Pixel};

fn is_fighting(seen: &Landmarks) -> bool {
    seen.keys().any(|name| name.starts_with("Round"))
}

fn foe(seen: &Landmarks) -> Option<Pixel> {
    seen.iter().find(|(name, _)| name.starts_with("Foes: ")).map(|it| *it.1)
}

/// Returns the landmarks, once the game waits for a click or an answer.
fn waiting(desk: &Desk) -> Landmarks {
    let waits = |seen: &Landmarks| seen.contains_key("square 0 0") || seen.contains_key("answer 0");
    desk.until("the game to wait", |seen| waits(seen).then(|| seen.clone()))
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_lead_from_the_title_screen_through_the_first_fight_and_continue_returns_there() {
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.click("New game");
    desk.click("Seed");
    desk.key("ctrl+a");
    desk.write("1");
    desk.click("Begin");
    desk.click_square(5, 4);
    desk.click_square(7, 4);
    while !is_fighting(&waiting(&desk)) {
        desk.click("End turn");
    }

    let mut turns = 0;
    while let Some(seen) = Some(waiting(&desk)).filter(is_fighting) {
        if let Some(&answer) = seen.get("answer 0") {
            desk.click_at(answer);
            continue;
        }
        foe(&seen).into_iter().for_each(|foe| desk.click_at(foe));
        if Some(waiting(&desk)).is_some_and(|seen| is_fighting(&seen) && seen.contains_key("End turn")) {
            desk.click("End turn");
        }
        turns += 1;
        assert!(turns < 40, "three goblins should be beaten by now");
    }
    let save = desk.autosave();
    let journal = save["journal"].as_array().unwrap();
    assert!(journal.iter().any(|entry| entry["what"] == "FightEnded"));
    assert!(journal.iter().filter(|entry| entry["what"]["Gained"]["condition"] == "dead").count() >= 3);

    let turn = waiting(&desk).into_keys().find(|name| name.starts_with("Exploration Turn")).unwrap();
    desk.start(&[]);
    desk.click("Continue");
    desk.find(&turn);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_file_gets_a_message_and_leaves_the_game_as_it_was() {
    let mut desk = Desk::new();
    let bad = desk.home.file("bad.ron", "Level(mapp: [])");
    desk.start(&["play", "cellars", "--seed", "1", "--rules", "exploration-turns"]);
    desk.click("End turn");
    desk.find("Exploration Turn 2");
    desk.key("ctrl+l");
    desk.write(&bad);
    desk.click("Open");
    desk.click("OK");
    desk.click("Cancel");
    desk.find("Exploration Turn 2");
    desk.key("ctrl+z");
    desk.find("Exploration Turn 1");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_can_be_taken_up_again_after_another_has_been_played() {
    let mut desk = Desk::new();
    desk.start(&["play", "mill", "--seed", "7", "--rules", "exploration-turns"]);
    desk.click("End turn");
    desk.find("Exploration Turn 2");
    desk.start(&["play", "mill", "--seed", "8", "--rules", "exploration-turns"]);
    for turn in ["Exploration Turn 2", "Exploration Turn 3"] {
        desk.click("End turn");
        desk.find(turn);
    }
    for (seed, turn) in [(7, "Exploration Turn 2"), (8, "Exploration Turn 3")] {
        desk.key("ctrl+l");
        desk.click(&format!("Autosave of Sallow Mill {seed}"));
        desk.find(turn);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_is_deleted_only_once_that_is_confirmed() {
    let mut desk = Desk::new();
    desk.start(&[]);
    std::fs::create_dir_all(desk.home.path("saves")).unwrap();
    let save = desk.home.file("saves/old.json", "{}");
    desk.click("Load");
    for (answer, is_kept) in [("Cancel", true), ("Delete it", false)] {
        desk.click("Delete");
        desk.find("Delete it");
        desk.click(answer);
        assert_eq!(std::path::Path::new(&save).exists(), is_kept, "after {answer}");
    }
}
