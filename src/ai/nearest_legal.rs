//! What a creature can do in place of a command that the rules refuse.

use bevy::prelude::World;

use super::route;
use crate::engine::commands::{Command, Refusal};
use crate::engine::game::dispatch::check;
use crate::engine::movement::Walker;
use crate::engine::state::WorldExt;
use crate::grid::{Feet, Space, Square};

/// Returns the commands that come nearest to a refused one: a move as far as it can get, or the plain attack after any move that it needs.
pub fn nearest_legal(world: &World, refused: &Command) -> Vec<Command> {
    let Some(who) = refused.actor().and_then(|it| world.find(it)) else { return Vec::new() };
    let towards = |goal: Square| {
        if !who.is_airborne() {
            return route::walk_to_best(who, |it| -it.at.steps_to(goal));
        }
        let walker = Walker::new(who, None).ok()?;
        let rank = |space: Space, _, provokes| (provokes == 0).then(|| space.at.steps_to(goal));
        route::go(&walker, &walker.best_stop(walker.left.min(Feet(120)), |_| true, rank)?.1)
    };
    match *refused {
        Command::Move { ref path, .. } => Vec::from_iter(path.last().copied().and_then(towards)),
        Command::Jump { to, .. } | Command::Climb { to, .. } => Vec::from_iter(towards(to)),
        Command::Attack { by, target, with, .. } => {
            let plain = Command::attack(by, target, with);
            let is_too_far = check(world, &plain) == Err(Refusal::OutOfReach);
            let walk = world.find(target).filter(|_| is_too_far).and_then(|it| towards(it.space.at));
            walk.into_iter().chain([plain]).collect()
        }
        _ => Vec::new(),
    }
}
