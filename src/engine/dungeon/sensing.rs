//! Learning of monsters that are waiting, without meeting them.

use bevy::prelude::World;

use crate::content::Is;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::state::{Creature, Id, Offstage, WorldExt};
use crate::grid::Feet;

/// Tells a creature of each waiting enemy within `range` that meets a predicate. Those can no longer ambush anybody.
pub fn sense_waiting(world: &mut World, who: Id, is: &Is, range: Feet) {
    let me = world.creature(who);
    let is_sensed = |it: &Creature| {
        it.side() != me.side()
            && !it.is_down()
            && !it.is_hidden()
            && me.distance_to(*it) <= range
            && it.meets(is, Some(me))
    };
    let found = |it: Creature| Some((it.id, it.offstage()?, Label::new(&it.sheet.name), me.distance_to(it)));
    let sensed: Vec<_> = world.creatures().filter(is_sensed).filter_map(found).collect();
    if sensed.is_empty() {
        world.say(who, Note::FoundNothing);
    }
    for (id, waiting, kind, distance) in sensed {
        world.set_offstage(id, Some(Offstage { ambush: false, ..waiting }));
        world.say(who, Note::Sensed { kind, distance });
    }
}
