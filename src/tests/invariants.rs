//! Tests of the invariants that hold after any command, under any rules.

use proptest::prelude::*;

use super::{campaign, cases, delve, reloaded, scenario};
use crate::content::embedded;
use crate::engine::commands::{Command, DmCommand};
use crate::engine::game::Game;
use crate::engine::state::{Dm, Seat, Seats};
use crate::soak::{self, RandomCommands};

/// Scenario fields that put every kind of terrain, creature size and movement close together.
pub const BRAWL: &str = r###"
    map: [
        "....~~..+...",
        "..O.....#...",
        "..O..#..#.O.",
        ".....#....O.",
        "~...........",
        "....OO......",
    ],
    heights: [(from: (0, 0), to: (1, 1), floor: 15)],
    traps: [(name: "Keg", at: (6, 4), harm: (radius: 5, explosive: true, outcomes: [Damage("2d6", Fire)]))],
    creatures: [
        (id: "Maren", side: Party, at: (3, 2), base: "fighter"),
        (id: "Tavi", side: Party, at: (1, 1), base: "rogue"),
        (id: "Odda", side: Party, at: (3, 4), base: "cleric"),
        (id: "Ilvane", side: Party, at: (1, 4), base: "wizard"),
        (id: "ogre", side: Foes, at: (6, 2), base: "ogre"),
        (id: "bat", side: Foes, at: (9, 4), base: "giant-bat", altitude: 10),
        (id: "swarm", side: Foes, at: (4, 1), base: "swarm-of-rats"),
        (id: "wolf", side: Foes, at: (9, 0), base: "wolf"),
        (id: "goblin", side: Foes, at: (11, 2), base: "goblin"),
    ],"###;

/// Returns a random fight, delve or campaign, under random rules and usually with a DM.
pub fn any_game(random_commands: &mut RandomCommands, seed: u64) -> Game {
    let mut game = match (random_commands.below(8), random_commands.pick(embedded::levels())) {
        (0 | 1, Some(level)) => delve(&level, None, seed, Seat::Person),
        (6, _) => campaign::valley(seed),
        (7, _) => delve(&embedded::campaigns()[0], None, seed, Seat::Person),
        (2, _) => scenario(Seat::Person, &format!("seed: {seed}, {BRAWL}")),
        _ => soak::any_fight(random_commands, &embedded::content(), Seat::Person).unwrap(),
    };
    let dm = if random_commands.below(3) > 0 { Dm::Asked } else { Dm::Absent };
    game.set_rules(random_commands.rules()).unwrap();
    game.submit(&Command::Dm(DmCommand::Seats(Seats { dm, ..game.seats().clone() }))).unwrap();
    game
}

#[track_caller]
pub fn assert_sound(game: &Game) {
    assert_eq!(soak::broken_invariant(game), None);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_game_that_is_reloaded_after_every_command_matches_an_unbroken_one(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let mut unbroken = any_game(&mut random_commands, seed);
        let mut broken = reloaded(&unbroken);
        for _ in 0..40 {
            for command in random_commands.commands(&unbroken) {
                prop_assert_eq!(unbroken.submit(&command), broken.submit(&command));
                broken = reloaded(&broken);
                prop_assert_eq!(unbroken.question(), broken.question());
            }
        }
        // A save keeps each definition that it has once needed, so the reloaded game may hold more.
        let [(unbroken, needed), (broken, kept)] = [unbroken, broken].map(|game| {
            let mut save: serde_json::Value = serde_json::from_str(&game.to_save().unwrap()).unwrap();
            let content = save.as_object_mut().unwrap().remove("content").unwrap();
            (save, content)
        });
        prop_assert!(unbroken == broken);
        for (list, definitions) in needed.as_object().unwrap() {
            match definitions.as_object() {
                Some(by_id) => prop_assert!(by_id.iter().all(|(id, def)| kept[list][id] == *def), "{}", list),
                None => prop_assert!(kept[list] == *definitions, "{}", list),
            }
        }
    }

    #[test]
    fn a_refused_command_changes_nothing_and_no_command_breaks_the_board(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let mut game = any_game(&mut random_commands, seed);
        for _ in 0..150 {
            for command in random_commands.commands(&game).into_iter().chain(random_commands.amendment(&game).filter(|_| random_commands.below(8) == 0)) {
                let before = game.check(&command).is_err().then(|| game.to_save().unwrap());
                prop_assert_eq!(game.submit(&command).is_err(), before.is_some(), "{:?}", command);
                prop_assert!(before.is_none_or(|before| before == game.to_save().unwrap()), "{:?}", command);
                assert_sound(&game);
            }
        }
    }

    #[test]
    fn undo_and_redo_pass_through_every_state_that_the_game_was_in(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let mut game = any_game(&mut random_commands, seed);
        let (mut saves, mut bookmarks) = (vec![game.to_save().unwrap()], Vec::new());
        for _ in 0..40 {
            let mut commands = random_commands.commands(&game);
            if let Some(amendment) = random_commands.amendment(&game).filter(|it| game.check(it).is_ok()) {
                commands = vec![amendment];
            }
            bookmarks.push(game.undo_point(&commands));
            commands.iter().for_each(|command| _ = game.submit(command));
            saves.push(game.to_save().unwrap());
        }
        for _ in ["back", "forward", "back again"] {
            saves.reverse();
            let mut other_way = Vec::new();
            for (bookmark, save) in bookmarks.into_iter().rev().zip(&saves[1..]) {
                other_way.push(game.go_to(bookmark));
                prop_assert!(*save == game.to_save().unwrap());
            }
            bookmarks = other_way;
        }
    }
}

#[test]
fn a_short_soak_finds_no_fault() {
    let content = embedded::content();
    let tally = soak::Soak { fights: 150, delves: 4, seed: 0, rules: None }.run(&content, || ());
    assert_eq!((tally.faults, tally.fights, tally.delves), (Vec::new(), 150, 4));
    assert!(tally.undos > 0 && tally.reloads > 0 && tally.refused > 0);
}

#[test]
fn a_soak_keeps_to_the_rules_that_it_is_given() {
    let rules = crate::rules::choose(&["knockback".to_string()], "".as_ref()).unwrap();
    for seed in 0..10 {
        let game = soak::Case::Fight(seed).play(&embedded::content(), Some(rules.clone())).1.unwrap();
        assert!(game.rules().rules.iter().map(|it| it.id.as_ref()).eq(["knockback"]));
    }
}
