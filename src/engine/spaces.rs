//! Who can be in whose space: swarms, and elementals that pour over their enemies.

use bevy::prelude::World;

use super::budget::Budget;
use super::{Creature, Id, Parts, outcomes};
use crate::content::Effect;
use crate::grid::Space;

/// Whether one creature can end a move in another's space.
#[inline]
pub fn can_stop_in(mover: Creature, other: Creature) -> bool {
    mover.status.shares_spaces
        || other.status.shares_spaces
        || (mover.status.enters_spaces && mover.side() != other.side())
}

/// Whether a creature can end a move in an enemy's space.
pub fn enters_spaces(who: Creature) -> bool {
    who.status.shares_spaces || who.status.enters_spaces
}

/// Another creature in a creature's space, with which it cannot stay there.
pub fn intruder(who: Creature<'_>) -> Option<Creature<'_>> {
    who.present_near(None, who.space, 0).find(|&other| {
        let can_stay = other.id == who.id
            || who.is_joined_to(other)
            || can_stop_in(who, other)
            || can_stop_in(other, who);
        other.space.overlaps(who.space) && !can_stay
    })
}

/// Brings a creature's `OnEntering` on those whose spaces it has just entered, coming `from` a space.
pub(super) fn enter(world: &mut World, who: Id, from: Space) {
    let mover = world.creature(who);
    let is_new = |it: &Creature| {
        it.id != who
            && it.space.overlaps(mover.space)
            && !it.space.overlaps(from)
            && !mover.budget().entered.contains(&it.id)
    };
    let victims: Vec<Id> = mover.present().filter(is_new).map(|it| it.id).collect();
    let effects = mover
        .status
        .effects
        .iter()
        .filter(|it| !victims.is_empty() && matches!(it.effect, Effect::OnEntering(_)));
    for applied in effects.cloned().collect::<Vec<_>>() {
        let Effect::OnEntering(harm) = &applied.effect else { continue };
        world.edit(who, |budget: &mut Budget| budget.entered.extend(&victims));
        victims.iter().for_each(|&it| outcomes::harm(world, harm, &applied.name, Some(who), it));
    }
}
