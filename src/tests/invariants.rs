//! What holds after any command, under any rules.

use proptest::prelude::*;

use super::arbitrary::{Whim, cases};
use super::{delve, reloaded, scenario};
use crate::content::embedded;
use crate::engine::dm::Edict;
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

/// Ready-made heroes of any level against any monsters, in a hall with a ledge, a pit and a door.
fn any_fight(whim: &mut Whim) -> String {
    let content = embedded::content().unwrap();
    let level = 1 + whim.below(11);
    let mut creatures = String::new();
    for (place, at) in [(3, 2), (1, 1), (3, 5), (1, 6)].into_iter().enumerate() {
        let base = whim.pick(content.heroes.keys()).unwrap();
        creatures +=
            &format!(r#"(id: "hero {place}", side: Party, at: {at:?}, base: "{base}", level: {level}),"#);
    }
    for (place, at) in [(5, 0), (5, 4), (10, 0), (10, 4)].into_iter().take(1 + whim.below(4)).enumerate() {
        let base = whim.pick(content.creatures.keys().filter(|id| !content.heroes.contains_key(id))).unwrap();
        creatures += &format!(r#"(id: "foe {place}", side: Foes, at: {at:?}, base: "{base}"),"#);
    }
    let map = [
        ".........#....",
        "..............",
        "....~.........",
        "..O.~....+....",
        "..O...........",
        "..............",
        "....#.........",
        ".........#....",
    ];
    format!("map: {map:?}, heights: [(from: (0, 0), to: (1, 1), floor: 15)], creatures: [{creatures}]")
}

/// A fight, a delve or a campaign, under rules of the whim's choosing, and mostly with a DM.
pub fn any_game(whim: &mut Whim, seed: u64) -> Game {
    let mut game = match (whim.below(8), whim.pick(embedded::levels())) {
        (0 | 1, Some(level)) => delve(&level, None, seed, Seat::Person),
        (6, _) => super::campaign::valley(seed),
        (7, _) => delve(&embedded::campaigns()[0], None, seed, Seat::Person),
        (2, _) => scenario(Seat::Person, &format!("seed: {seed}, {BRAWL}")),
        _ => scenario(Seat::Person, &format!("seed: {seed}, {}", any_fight(whim))),
    };
    let dm = if whim.below(3) > 0 { Dm::Asked } else { Dm::Absent };
    game.set_rules(whim.rules()).unwrap();
    game.submit(&Command::Dm(Edict::Seats(Seats { dm, ..game.seats().clone() }))).unwrap();
    game
}

#[track_caller]
pub fn assert_sound(game: &Game) {
    let world = game.world();
    for one in world.present() {
        assert!((0..=one.max_hp()).contains(&one.hp()), "{} has {} hit points", one.name(), one.hp());
        assert!(world.map().fits(one.space.footprint()), "{} is in a wall", one.name());
        // A rider and its mount do not count. A question can come while a creature is passing through a friend's space.
        let shared = falling::occupant(world, one.space, one.id).filter(|_| game.question().is_none());
        assert!(shared.is_none(), "{} shares {}", one.name(), one.space.at);
    }
}

proptest! {
    #![proptest_config(cases(24))]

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
            for command in whim.commands(&game).into_iter().chain(whim.amendment(&game).filter(|_| whim.below(8) == 0)) {
                let before = game.check(&command).is_err().then(|| game.to_save().unwrap());
                prop_assert_eq!(game.submit(&command).is_err(), before.is_some(), "{:?}", command);
                prop_assert!(before.is_none_or(|before| before == game.to_save().unwrap()), "{:?}", command);
                assert_sound(&game);
            }
        }
    }

    #[test]
fn the_computer_plays_any_fight_to_its_end(seed: u64) {
    let mut whim = Whim::new(seed);
    let mut game = scenario(Seat::Computer, &format!("seed: {seed}, {}", any_fight(&mut whim)));
    game.set_rules(whim.rules()).unwrap();
    let mut pilot = crate::ai::Autopilot::default();
    // Some pairings can do each other no harm, so ten rounds is an end too.
    let is_over = |game: &Game| encounter::is_decided(game.world()) || game.world().fight().unwrap().round > 10;
    for _ in 0..5000 {
        let Some(command) = pilot.next(&game).filter(|_| !is_over(&game)) else { break };
        prop_assert_eq!(game.submit(&command), Ok(()), "{:?}", command);
        assert_sound(&game);
    }
    prop_assert!(is_over(&game));
}

#[test]
    fn undo_and_redo_pass_through_every_state_that_the_game_was_in(seed: u64) {
        let mut whim = Whim::new(seed);
        let mut game = any_game(&mut whim, seed);
        let (mut saves, mut bookmarks) = (vec![game.to_save().unwrap()], Vec::new());
        for _ in 0..40 {
            let mut commands = whim.commands(&game);
            if let Some(amendment) = whim.amendment(&game).filter(|it| game.check(it).is_ok()) {
                commands = vec![amendment];
            }
            bookmarks.push(game.bookmark(&commands));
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
