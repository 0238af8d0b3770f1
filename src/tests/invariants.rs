//! What holds after any command, under any rules.

use proptest::prelude::*;

use super::arbitrary::{Whim, cases};
use super::{delve, reloaded, scenario};
use crate::content::embedded;
use crate::engine::ask::Seat;
use crate::engine::*;

/// Every kind of ground, size and gait, close together.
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

/// A fight or a delve, under rules of the whim's choosing.
pub fn any_game(whim: &mut Whim, seed: u64) -> Game {
    if let Some(level) = embedded::levels().get(whim.below(4)) {
        return delve(level, Some(whim.rules()), seed, Seat::Person);
    }
    let mut game = scenario(Seat::Person, &format!("seed: {seed}, {BRAWL}"));
    game.set_rules(whim.rules()).unwrap();
    game
}

#[track_caller]
pub fn assert_sound(game: &Game) {
    let world = game.world();
    for one in world.present() {
        assert!((0..=one.max_hp()).contains(&one.hp()), "{} has {} hit points", one.name(), one.hp());
        assert!(world.map().fits(one.space.footprint()), "{} is in a wall", one.name());
        // A question can come while a creature is passing through a friend's space.
        let shared = falling::occupant(world, one.space, one.id).filter(|_| game.question().is_none());
        assert!(shared.is_none(), "{} shares {}", one.name(), one.space.at);
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_game_that_is_reloaded_after_every_command_matches_an_unbroken_one(seed: u64) {
        let mut whim = Whim::new(seed);
        let mut unbroken = any_game(&mut whim, seed);
        let mut broken = reloaded(&unbroken);
        for _ in 0..40 {
            for command in whim.commands(&unbroken) {
                prop_assert_eq!(unbroken.submit(&command), broken.submit(&command));
                broken = reloaded(&broken);
                prop_assert_eq!(unbroken.question(), broken.question());
            }
        }
        prop_assert!(unbroken.to_save().unwrap() == broken.to_save().unwrap());
    }

    #[test]
    fn a_refused_command_changes_nothing_and_no_command_breaks_the_board(seed: u64) {
        let mut whim = Whim::new(seed);
        let mut game = any_game(&mut whim, seed);
        for _ in 0..150 {
            for command in whim.commands(&game) {
                let before = game.check(&command).is_err().then(|| game.to_save().unwrap());
                prop_assert_eq!(game.submit(&command).is_err(), before.is_some(), "{:?}", command);
                prop_assert!(before.is_none_or(|before| before == game.to_save().unwrap()), "{:?}", command);
                assert_sound(&game);
            }
        }
    }

    #[test]
    fn undo_brings_back_the_dice_and_the_fog_too(seed: u64) {
        let mut game = any_game(&mut Whim::new(seed), seed);
        let (start, before) = (game.snapshot(), game.to_save().unwrap());
        let play = |game: &mut Game| {
            let mut whim = Whim::new(seed);
            (0..40).for_each(|_| whim.commands(game).iter().for_each(|it| _ = game.submit(it)));
            game.to_save().unwrap()
        };
        let after = play(&mut game);
        game.restore(&start);
        prop_assert!(before == game.to_save().unwrap() && before != after);
        prop_assert!(after == play(&mut game));
    }
}
