//! What each side has learnt of the other's resistances, immunities and vulnerabilities, by seeing them at work.

use crate::engine::state::CounterOwner;
use crate::engine::state::Counters;
use crate::engine::state::WorldExt;
use bevy::prelude::World;

use crate::content::Tag;
use crate::engine::state::{Creature, Id};

/// Marks a creature whose defences have changed some damage.
const DEFENCES_SEEN: Tag = Tag::of(":defences-seen");

pub fn note_defences(world: &mut World, who: Id) {
    world.resource_mut::<Counters>().0.insert((DEFENCES_SEEN, CounterOwner::Creature(who)), 1);
}

/// Whether the defences of a creature, or of another of its kind, have been seen at work.
pub fn are_defences_seen(who: Creature) -> bool {
    let counters = who.world.resource::<Counters>();
    let is_seen = |it: Creature| counters.get(DEFENCES_SEEN, CounterOwner::Creature(it.id)) > 0;
    is_seen(who)
        || who
            .world
            .creatures()
            .any(|it| it.side() == who.side() && it.sheet.name == who.sheet.name && is_seen(it))
}
