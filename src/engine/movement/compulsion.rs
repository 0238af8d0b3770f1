//! Forced behaviour: approaching a luring song, wandering at random, or attacking a random creature.

use bevy::prelude::World;

use super::planning::Walker;
use super::steps;
use crate::engine::combat::attack_rolls;
use crate::engine::dice::throw;
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::state::{Id, TurnBudget, WorldExt};
use crate::grid::Square;

/// Moves a creature along a path, and ends its movement for the turn.
fn go(world: &mut World, who: Id, path: &[Square]) {
    // If the path is empty or refused, the creature stands still.
    _ = steps::travel(world, who, path, None);
    world.edit(who, |budget: &mut TurnBudget| budget.halted = true);
}

/// Has a creature get as near to another as its movement allows.
pub fn approach(world: &mut World, who: Id, other: Id) {
    let (creature, goal) = (world.creature(who), world.creature(other).space);
    let Ok(walker) = Walker::new(creature, None) else { return };
    let stops = walker.stops(walker.left.min(creature.speed()));
    let nearer = stops.into_iter().filter(|it| it.space.steps_to(goal) < creature.space.steps_to(goal));
    let path = nearer.min_by_key(|it| (it.space.steps_to(goal), it.cost)).map(|it| it.path);
    go(world, who, &path.unwrap_or_default());
}

/// Has a creature get as far from another as its movement allows.
pub fn retreat(world: &mut World, who: Id, other: Id) {
    let (creature, from) = (world.creature(who), world.creature(other).space);
    let Ok(walker) = Walker::new(creature, None) else { return };
    let stops = walker.stops(walker.left.min(creature.speed()));
    let further = stops.into_iter().filter(|it| it.space.steps_to(from) > creature.space.steps_to(from));
    let path = further.min_by_key(|it| (-it.space.steps_to(from), it.cost)).map(|it| it.path);
    go(world, who, &path.unwrap_or_default());
}

/// Has a creature go straight in a random direction, as far as it can.
pub fn wander(world: &mut World, who: Id) {
    let way = throw::roll_among(world, who, 8, "a direction");
    march(world, who, Square::new(0, 0).neighbours()[way % 8]);
}

/// Has a creature go straight as far as it can, by the same offset at each step.
pub fn march(world: &mut World, who: Id, offset: Square) {
    let creature = world.creature(who);
    let Ok(walker) = Walker::new(creature, None) else { return };
    let (mut cursor, mut strides) = (walker.start(), Vec::new());
    while strides.len() < creature.speed().squares() as usize
        && let Ok(stride) = walker.step(cursor, cursor.space.at + offset)
    {
        cursor = stride.to;
        strides.push(stride);
    }
    strides.truncate(walker.affordable(&strides, walker.left));
    go(world, who, &strides.iter().map(|it| it.to.space.at).collect::<Vec<_>>());
}

/// Has a creature make one melee attack on a random creature in its reach, ally or enemy.
pub fn attack_at_random(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some(with) = creature.sheet.attacks.iter().position(|it| it.range.is_none()) else { return };
    let strike = WeaponAttack::new(with, AttackOccasion::Granted);
    let others =
        creature.present().filter(|it| it.id != who && AttackPlan::weapon(creature, *it, &strike).is_ok());
    let others: Vec<Id> = others.map(|it| it.id).collect();
    let picked =
        if others.len() > 1 { throw::roll_among(world, who, others.len(), "whom to strike") } else { 0 };
    others.get(picked).into_iter().for_each(|&it| _ = attack_rolls::with_weapon(world, who, it, &strike));
}
