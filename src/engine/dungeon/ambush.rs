//! A monster that lies in wait while its fellows fight in the open.

use bevy::prelude::World;

use super::noticing;
use crate::content::{Side, Skill, Tag};
use crate::engine::events::journal;
use crate::engine::plans::D20Test;
use crate::engine::state::{CounterOwner, Counters, Creature, Id, Sighting, WorldExt};

/// The counter that a monster has while its own Stealth hides it, and not the DM.
pub(super) const LURKING: Tag = Tag::of(":lurking");

/// Whether a monster is hidden by its own ambush.
pub fn is_lurking(who: Creature) -> bool {
    who.is_hidden()
        && who.world.resource::<Counters>().0.contains_key(&(LURKING, CounterOwner::Creature(who.id)))
}

/// Hides each ambusher that no hero notices, in a group that does not all lie in ambush.
pub(super) fn lie_in_wait(world: &mut World, monsters: &[Id]) {
    let lies_in_wait = |who: &Id| world.creature(*who).offstage().is_some_and(|it| it.ambush);
    let ambushers: Vec<Id> = monsters.iter().copied().filter(lies_in_wait).collect();
    for &who in ambushers.iter().filter(|_| ambushers.len() < monsters.len()) {
        let stealth = journal::in_secret(world, |world| {
            D20Test::skill(world.creature(who), Skill::Stealth).roll(world).total
        });
        if !world.creature(who).is_hidden()
            && world.side(Side::Party).all(|hero| hero.passive_hearing() < stealth)
        {
            world.edit(who, |sighting: &mut Sighting| sighting.hidden = true);
            world.resource_mut::<Counters>().0.insert((LURKING, CounterOwner::Creature(who)), 1);
        }
    }
}

/// Brings a lurking monster into the open, as its first turn or its fight ends.
pub fn break_cover(world: &mut World, who: Id) {
    if is_lurking(world.creature(who)) {
        noticing::unhide(world, who);
    }
}
