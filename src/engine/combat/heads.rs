//! Losing and growing heads, as a hydra does.

use bevy::prelude::World;

use super::death;
use crate::engine::character::status;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::state::{Health, Id, WorldExt};

/// The most heads that a creature can have.
const MOST: i32 = 99;

/// Gives a creature that has `HeadCount` more heads, or fewer. One that loses its last head dies.
pub fn grow(world: &mut World, who: Id, more: i32) {
    let Some(before) = world.creature(who).heads() else { return };
    let alive = (i32::from(before) + more).clamp(0, MOST) as u8;
    if alive < before {
        world.say(who, Note::LostHead { left: alive });
    } else if alive > before {
        world.say(who, Note::GrewHeads { grown: alive - before, alive });
    }
    // A creature that is revived has all its heads again.
    world.edit(who, |health: &mut Health| health.heads = Some(alive).filter(|&it| it > 0));
    if alive == 0 { death::kill(world, who) } else { status::refresh(world, who) }
}
