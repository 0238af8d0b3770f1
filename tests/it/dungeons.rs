//! Generated dungeons, and what `check` reports for a level with several problems.

use std::fs::read_to_string;

use crate::delves::auto;
use crate::{Scratch, rushlight};

fn generate(scratch: &Scratch, name: &str, options: &[&str]) -> String {
    let file = scratch.path(name).to_string_lossy().into_owned();
    rushlight([&["generate", "--force", "-o", &file], options].concat()).succeeded();
    assert_eq!(rushlight(["check", &file]).err, "", "{options:?}");
    file
}

#[test]
fn a_seed_gives_the_same_file_every_time_and_another_seed_another() {
    let scratch = Scratch::new();
    let text = |seed| read_to_string(generate(&scratch, "level.ron", &["--seed", seed])).unwrap();
    assert_eq!(text("4"), text("4"));
    assert_ne!(text("4"), text("5"));
}

#[test]
fn a_number_of_rooms_outside_3_to_60_is_bad_usage() {
    let scratch = Scratch::new();
    for rooms in ["2", "61"] {
        assert_eq!(
            rushlight(["generate", "--rooms", rooms, "-o", &scratch.path("no.ron").to_string_lossy()]).status,
            2
        );
    }
    assert!(!scratch.path("no.ron").exists());
}

#[test]
fn check_lists_every_problem_of_a_level_with_its_line() {
    let level = r#"Level(
        map: ["...#..#."], party: ["fighter"], start: [(0, 0)],
        tiles: [(name: "Porch", from: (0, 0), to: (2, 0)),
            (name: "Oubliette", from: (4, 0), to: (7, 0))],
        monsters: [(base: "hill-giant", at: (2, 0))],
        events: [(on: (2, 12), text: "Drip.")],
        goal: Reach((7, 0)),
    )"#;
    rushlight(["check", &Scratch::new().file("level.ron", level)]).failed_with(&[
        ":4: warning: no way leads from the start to Oubliette",
        ":5: Hill Giant does not fit",
        ":6: no event comes on a roll of 13",
        ":7: the goal needs (7, 0), and no way leads there",
    ]);
}

#[test]
#[ignore = "plays 500 delves"]
fn over_500_seeds_every_dungeon_is_good_none_stalls_and_most_are_won() {
    let wins = |seeds: std::ops::Range<u32>| {
        let scratch = Scratch::new();
        let delves = seeds.map(|seed| {
            auto(&generate(&scratch, &format!("{seed}.ron"), &["--seed", &seed.to_string()]), 0, "")
        });
        delves.filter(|it| it["outcome"] == "victory").count()
    };
    let won: usize = std::thread::scope(|scope| {
        [0..250, 250..500].map(|it| scope.spawn(move || wins(it))).map(|it| it.join().unwrap())
    })
    .iter()
    .sum();
    println!("generated dungeons: {won} of 500");
    assert!((250..=475).contains(&won), "{won} of 500");
}

#[test]
#[ignore = "plays four dungeons of 60 rooms"]
fn the_biggest_dungeon_of_each_theme_is_good_and_does_not_stall() {
    let scratch = Scratch::new();
    for theme in ["crypt", "caves", "stronghold", "glacier"] {
        let delve =
            auto(&generate(&scratch, "level.ron", &["--seed=1", "--rooms=60", "--theme", theme]), 0, "");
        assert!(delve["tiles_total"].as_u64() >= Some(60));
    }
}
