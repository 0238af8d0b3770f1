//! The computer plays the dungeons that come with the game.

use serde_json::Value;

use crate::{Scratch, listed, rushlight};

/// Runs `rushlight auto`, asserts that it did not stall, and returns its JSON. If `rules` is empty, the
/// level's own rules apply.
pub fn auto(level: &str, seed: u32, rules: &str) -> Value {
    let (seed, chosen) = (seed.to_string(), ["--rules", rules].into_iter().filter(|_| !rules.is_empty()));
    let delve = rushlight(["auto", level, "--json", "--seed", &seed].into_iter().chain(chosen)).json();
    assert_ne!(delve["outcome"], "stalled", "{level}, seed {seed}, {rules}");
    delve
}

#[test]
fn a_seed_gives_the_same_delve_every_time_and_another_seed_another() {
    let delve = auto("cellars", 1, "house");
    assert_eq!(delve, auto("cellars", 1, "house"));
    assert_ne!(delve, auto("cellars", 2, "house"));
}

#[test]
fn every_exploration_turn_rolls_the_event_die() {
    let delve = auto("cellars", 3, "unexpected-events");
    assert!(delve["exploration_turns"].as_u64() > Some(0));
    assert_eq!(delve["event_rolls"], delve["exploration_turns"]);
    assert!(delve["unexpected_events"].as_u64() < delve["event_rolls"].as_u64());
    assert!(delve["tiles_laid"].as_u64() <= delve["tiles_total"].as_u64());
}

#[test]
fn the_base_game_has_fights_but_no_exploration_turns() {
    let delve = auto("cellars", 3, "core");
    assert!(delve["fights"].as_u64() > Some(0));
    assert_eq!([&delve["exploration_turns"], &delve["event_rolls"]], [0, 0]);
}

#[test]
#[ignore = "plays 2,000 delves"]
fn each_dungeon_is_won_in_40_to_90_percent_of_200_seeds() {
    std::thread::scope(|scope| {
        for level in listed("levels") {
            scope.spawn(move || {
                let wins = (0..200).filter(|&seed| auto(&level, seed, "")["outcome"] == "victory").count();
                println!("{level}: {wins} of 200");
                assert!((80..=180).contains(&wins), "{level}: {wins} of 200");
            });
        }
    });
}

#[test]
#[ignore = "plays 800 delves"]
fn each_dungeon_is_won_in_80_percent_or_more_of_40_seeds_on_easy_and_in_20_to_75_on_hard() {
    let wins = |level: &str, difficulty| {
        let run = |seed: u32| {
            rushlight(["auto", level, "--json", "--difficulty", difficulty, "--seed", &seed.to_string()])
                .json()
        };
        (0..40).filter(|&seed| run(seed)["outcome"] == "victory").count()
    };
    std::thread::scope(|scope| {
        for level in listed("levels") {
            scope.spawn(move || {
                let [easy, hard] = ["easy", "hard"].map(|it| wins(&level, it));
                assert!(easy >= 32 && (8..=30).contains(&hard), "{level}: {easy} and {hard} of 40");
            });
        }
    });
}

#[test]
#[ignore = "plays 300 delves"]
fn no_preset_stalls_a_dungeon() {
    for preset in ["core", "forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"] {
        listed("levels").iter().for_each(|level| (0..5).for_each(|seed| _ = auto(level, seed, preset)));
    }
}

#[test]
#[ignore = "plays 800 delves"]
fn with_a_hero_of_any_class_the_cellars_are_won_in_40_to_90_of_100_seeds() {
    let cellars = std::fs::read_to_string("levels/cellars.ron").unwrap();
    let stand_ins = [
        ("fighter", ["barbarian", "paladin"]),
        ("rogue", ["monk", "ranger"]),
        ("cleric", ["bard", "druid-hero"]),
        ("wizard", ["sorcerer", "warlock"]),
    ];
    let try_hero = |usual: &str, hero: &str| {
        let party = ["fighter", "rogue", "cleric", "wizard"].map(|it| if it == usual { hero } else { it });
        let scratch = Scratch::new();
        let level =
            scratch.file("level.ron", cellars.replacen("Level(", &format!("Level(party: {party:?},"), 1));
        let wins = (0..100)
            .filter(|seed| {
                rushlight(["auto", &level, "--json", "--seed", &seed.to_string()]).json()["outcome"]
                    == "victory"
            })
            .count();
        println!("cellars with {hero}: {wins} of 100");
        assert!((40..=90).contains(&wins), "{hero}: {wins} of 100");
    };
    std::thread::scope(|scope| {
        for (usual, heroes) in stand_ins {
            scope.spawn(move || heroes.into_iter().for_each(|hero| try_hero(usual, hero)));
        }
    });
}

#[test]
fn a_hero_who_wakes_among_zombies_is_still_in_the_fight() {
    let (scratch, map) = (Scratch::new(), format!("{:?}, ", ".".repeat(30)).repeat(9));
    let zombies = [2, 6, 4].map(|y| format!(r#"(base: "zombie", at: (12, {y}))"#)).join(", ");
    let level = format!(
        r#"Level(party_level: 1, party: ["wizard"], map: [{map}], start: [(3, 4)], monsters: [{zombies}])"#
    );
    let file = scratch.file("field.ron", &level);
    let log = rushlight(["auto", &file, "--rules", "off-turn-movement", "--seed", "26", "--log"]).succeeded();
    assert_eq!(log.matches("Ilvane: Dying ends.").count(), 2, "{log}");
    assert!(!log.contains("lost each other") && !log.contains("long rest"), "{log}");
}

#[test]
fn missiles_that_bring_one_creature_back_into_a_fight_give_it_one_turn() {
    let said = rushlight(["soak", "--fights", "1", "--delves", "0", "--seed", "1095"]).succeeded();
    assert!(said.contains("faults: 0"), "{said}");
}
