//! What a creature is made to do: follow a song, stray, or strike out blindly.

use bevy::prelude::World;

use super::attack::{self, Occasion, Prospect, Strike};
use super::budget::Budget;
use super::luck::{self, Purpose};
use super::walk::Walker;
use super::{Id, Parts, moving};
use crate::content::Dice;
use crate::grid::Square;

/// Picks one of so many things with a die, counting from 0.
pub(super) fn roll_among(world: &mut World, who: Id, count: usize, what: &str) -> usize {
    let die = Dice::new(1, count as u32);
    (luck::throw_openly(world, None, Some(who), Purpose::Other, &die, what) - 1).max(0) as usize
}

/// Walks a path, and ends the creature's movement for the turn.
fn go(world: &mut World, who: Id, path: &[Square]) {
    // With nowhere to go it stands still.
    _ = moving::travel(world, who, path, None);
    world.edit(who, |budget: &mut Budget| budget.halted = true);
}

/// Has a creature get as near to another as its movement allows.
pub(super) fn approach(world: &mut World, who: Id, other: Id) {
    let (creature, goal) = (world.creature(who), world.creature(other).space);
    let Ok(walker) = Walker::new(creature, None) else { return };
    let stops = walker.stops(walker.left.min(creature.speed()));
    let nearer = stops.into_iter().filter(|it| it.space.steps_to(goal) < creature.space.steps_to(goal));
    let path = nearer.min_by_key(|it| (it.space.steps_to(goal), it.cost)).map(|it| it.path);
    go(world, who, &path.unwrap_or_default());
}

/// Has a creature go straight in a random direction, as far as it can.
pub(super) fn wander(world: &mut World, who: Id) {
    let way = roll_among(world, who, 8, "a direction");
    let creature = world.creature(who);
    let Ok(walker) = Walker::new(creature, None) else { return };
    let (mut cursor, mut strides) = (walker.start(), Vec::new());
    while strides.len() < creature.speed().squares() as usize
        && let Ok(stride) = walker.step(cursor, cursor.space.at.neighbours()[way % 8])
    {
        cursor = stride.to;
        strides.push(stride);
    }
    strides.truncate(walker.affordable(&strides, walker.left));
    go(world, who, &strides.iter().map(|it| it.to.space.at).collect::<Vec<_>>());
}

/// Has a creature make one melee attack on somebody in its reach, friend or foe.
pub(super) fn lash_out(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some(with) = creature.sheet.attacks.iter().position(|it| it.range.is_none()) else { return };
    let strike = Strike::new(with, Occasion::Granted);
    let others =
        creature.present().filter(|it| it.id != who && Prospect::weapon(creature, *it, &strike).is_ok());
    let others: Vec<Id> = others.map(|it| it.id).collect();
    let picked = if others.len() > 1 { roll_among(world, who, others.len(), "whom to strike") } else { 0 };
    others.get(picked).into_iter().for_each(|&it| _ = attack::with_weapon(world, who, it, &strike));
}
