//! What magic does to doors and chests.

use bevy::prelude::World;

use crate::content::DoorKind;
use crate::engine::dungeon::doors;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::state::{Chest, Creature, Door, DoorState, Id, WorldExt};
use crate::grid::{Feet, Square};

/// Returns the nearest of some fixtures that is within a creature's `range` and sight.
fn nearest(who: Creature, range: Feet, all: impl Iterator<Item = (Id, [Square; 2])>) -> Option<Id> {
    let steps = |squares: &[Square; 2]| {
        squares.iter().map(|&it| who.space.footprint().nearest_to(it).steps_to(it)).min()
    };
    let is_seen =
        |squares: &[Square; 2]| squares.iter().flat_map(|it| it.sides()).any(|it| who.sees_square(it));
    all.filter(|it| steps(&it.1) <= Some(range.squares()) && is_seen(&it.1))
        .min_by_key(|it| steps(&it.1))
        .map(|it| it.0)
}

/// Unlocks or frees the nearest door or chest that is locked or stuck.
pub(super) fn unlock(world: &mut World, who: Id, range: Feet) {
    let is_fast = |door: &Door| {
        door.door_state == DoorState::Shut && matches!(door.def.kind, DoorKind::Locked | DoorKind::Stuck)
    };
    let doors = world
        .with_component::<Door>()
        .filter(|it| is_fast(it.1))
        .map(|(id, it)| (id, it.def.place().squares()));
    let chests = world
        .with_component::<Chest>()
        .filter(|it| it.1.def.locked.is_some() && !it.1.open)
        .map(|(id, it)| (id, [it.def.at; 2]));
    let Some(id) = nearest(world.creature(who), range, doors.chain(chests)) else {
        return world.say(who, Note::FoundNothing);
    };
    world.edit_component(id, |door: &mut Door| (door.def.kind, door.remembered) = (DoorKind::Plain, None));
    world.edit_component(id, |chest: &mut Chest| chest.def.locked = None);
    world.say(who, Note::Unlocked);
}

/// Locks the nearest shut door, and adds `more` to the DC to open it.
pub(super) fn lock(world: &mut World, who: Id, range: Feet, more: u8) {
    let is_shut = |door: &Door| door.door_state == DoorState::Shut && door.def.kind != DoorKind::Secret;
    let doors = world
        .with_component::<Door>()
        .filter(|it| is_shut(it.1))
        .map(|(id, it)| (id, it.def.place().squares()));
    let Some(id) = nearest(world.creature(who), range, doors) else {
        return world.say(who, Note::FoundNothing);
    };
    world.edit_component(id, |Door { def, remembered, .. }| {
        (def.kind, def.dc, *remembered) = (DoorKind::Locked, def.dc.saturating_add(more), None)
    });
    world.say(who, Note::Locked);
}

/// Opens or shuts the nearest door that is neither locked, stuck nor broken.
pub(super) fn swing(world: &mut World, who: Id, range: Feet) {
    let is_free = |door: &Door| match door.door_state {
        DoorState::Shut => door.def.kind == DoorKind::Plain,
        DoorState::Open => doors::can_shut(world, door.def.place()).is_ok(),
        DoorState::Broken => false,
    };
    let free = world
        .with_component::<Door>()
        .filter(|it| is_free(it.1))
        .map(|(id, it)| (id, it.def.place().squares()));
    let Some(id) = nearest(world.creature(who), range, free) else {
        return world.say(who, Note::FoundNothing);
    };
    let is_open = world.component::<Door>(id).is_some_and(|it| it.door_state == DoorState::Shut);
    world.say(who, Note::SwungDoor { is_open });
    doors::set_door(world, id, DoorKind::Plain, if is_open { DoorState::Open } else { DoorState::Shut });
}
