//! Tests of when the computer's party keeps to its route, and when it looks for another.

use super::{delve, submit_dm};
use crate::ai::{RouteMap, Trip};
use crate::content::{DoorKind, Source};
use crate::engine::commands::DmCommand;
use crate::engine::game::Game;
use crate::engine::state::{Dm, Door, DoorState, Seat, Seats, WorldExt};
use crate::grid::Square;

const START: Square = Square::new(0, 0);

/// A square too far from the door for a hero to notice it if it is secret.
const MIDWAY: Square = Square::new(6, 0);

/// Returns a game whose hero set out for the far end of a passage, through its door, and is at `at`. Also
/// returns the trip first chosen.
fn under_way(at: Square) -> (Game, Option<Trip>) {
    let level = r#"Level(party: ["fighter"], start: [(0, 0)], goal: Reach((14, 0)), rules: ["core"], map: [
        "..........+....", ".#############.", ".#############.", ".#############.", ".#############.",
        ".#############.", ".#############.", "..............."])"#;
    let mut game = delve(&Source::new("level", level), None, 0, Seat::Computer);
    let (hero, first) = (game.world().heroes()[0], choose(&game, None));
    submit_dm(&mut game, DmCommand::Seats(Seats { dm: Dm::Asked, ..Seats::all(Seat::Person) }));
    submit_dm(&mut game, DmCommand::Place(hero, at));
    (game, first)
}

fn choose(game: &Game, last: Option<Trip>) -> Option<Trip> {
    let hero = game.world().present().next()?;
    Trip::choose(hero, &RouteMap::new(hero), &[hero.space.at], last)
}

#[test]
fn a_party_on_its_way_does_not_look_for_it_again() {
    let (game, first) = under_way(MIDWAY);
    assert!(choose(&game, first).unwrap().field.at(START).is_some());
    assert!(choose(&game, None).unwrap().field.at(START).is_none());
}

#[test]
fn a_party_that_is_put_off_its_way_finds_another() {
    let astray = Square::new(3, 7);
    let (game, first) = under_way(astray);
    assert!(first.as_ref().unwrap().field.at(astray).is_none());
    assert!(choose(&game, first).unwrap().field.at(astray).is_some());
}

#[test]
fn a_party_turns_back_when_its_way_is_barred() {
    let (mut game, first) = under_way(MIDWAY);
    let (door, _) = game.world().with_component::<Door>().next().unwrap();
    submit_dm(&mut game, DmCommand::Door(door, DoorKind::Secret, DoorState::Shut));
    let field = choose(&game, first).unwrap().field;
    assert!(field.at(START).unwrap() < field.at(MIDWAY).unwrap());
}
