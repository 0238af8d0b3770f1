//! The computer plays monsters that share spaces or take over a hero, and gets through a conjured wall.

use super::tactics::play;
use super::{named, reloaded, scenario};
use crate::engine::commands::{Command, Target};
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Seat, Seats, WorldExt};
use crate::grid::Square;

#[test]
fn a_swarm_moves_onto_its_prey_and_bites() {
    for base in ["swarm-of-rats", "swarm-of-bats"] {
        let fields = format!(
            r#"map: ["....", "...."], order: ["swarm"], dice: {{"attack": [15], "damage": [2, 2]}}, creatures: [
                (id: "swarm", side: Foes, at: (0, 0), base: "{base}"), (id: "hero", side: Party, at: (3, 0))]"#
        );
        let (game, _) = play(1, &fields);
        assert_eq!(
            (named(&game, "swarm").space.at, named(&game, "hero").hp()),
            (Square::new(3, 0), 46),
            "{base}"
        );
    }
}

#[test]
fn an_air_elemental_moves_onto_a_crowd_for_its_whirlwind() {
    let (game, _) = play(
        1,
        r#"map: [".......", "......."], order: ["air"], dice: {"save": [1, 1, 1, 1]}, creatures: [
            (id: "air", side: Foes, at: (0, 0), base: "air-elemental"),
            (id: "a", side: Party, at: (4, 0), ac: 25), (id: "b", side: Party, at: (4, 1), ac: 25),
            (id: "c", side: Party, at: (5, 0), ac: 25), (id: "d", side: Party, at: (5, 1), ac: 25)]"#,
    );
    assert!(named(&game, "a").has(&PRONE));
}

#[test]
fn an_aboleths_thrall_is_the_aboleths_to_play_and_attacks_its_friends() {
    let fields = r#"map: ["......", "......"], order: ["aboleth", "ana", "bo"], dice: {"save": [2], "attack": [15]},
        creatures: [(id: "aboleth", side: Foes, at: (0, 0), base: "aboleth"), (id: "bo", side: Party, at: (5, 0)),
            (id: "ana", side: Party, at: (3, 0), attacks: [(name: "club", damage: "7")])]"#;
    let mut game = scenario(Seat::Person, fields);
    game.reseat(Seats { party: Seat::Person, ..Seats::default() });
    let (by, ana) = (named(&game, "aboleth").id, named(&game, "ana").id);
    let target = Target::Creatures(vec![ana]);
    game.submit(&Command::Use { by, power: "aboleth-enslave".to_string().into(), target, slot: None })
        .unwrap();
    game.submit(&Command::EndTurn).unwrap();

    let (mut game, mut pilot) = (reloaded(&game), crate::ai::Autopilot::default());
    assert_eq!(game.seats().of(named(&game, "ana")), Seat::Computer);
    // The aboleth's Psychic Drain may free her before her turn is over.
    while game.world().fight().unwrap().current == ana
        && let Some(command) = pilot.next(&game)
    {
        game.submit(&command).unwrap();
    }
    assert!(named(&game, "bo").hp() <= 43);
}

#[test]
fn a_monster_that_a_wall_of_stone_cuts_off_breaks_through() {
    let fields = r#"map: ["......."], order: ["wiz", "giant"], dice: {"attack": [15]}, creatures: [
        (id: "wiz", side: Party, at: (0, 0), slots: [0, 0, 0, 0, 1], powers: ["wall-of-stone"]),
        (id: "giant", side: Foes, at: (6, 0), attacks: [(name: "maul", damage: "180")])]"#;
    let (mut game, mut pilot) = (scenario(Seat::Computer, fields), crate::ai::Autopilot::default());
    let (by, at) = (named(&game, "wiz").id, Square::new(3, 0));
    let wall = Command::Use {
        by,
        power: "wall-of-stone".to_string().into(),
        target: Target::Square(at),
        slot: None,
    };
    [wall, Command::EndTurn].iter().for_each(|command| game.submit(command).unwrap());
    while game.world().fight().unwrap().current != by {
        let command = pilot.next(&game).unwrap();
        game.submit(&command).unwrap();
    }
    assert!(game.world().game_state().zones().is_empty());
}
