//! What magic does to doors, chests and loose items.

use bevy::prelude::World;

use crate::content::{Ability, DoorKind, Side};
use crate::engine::character::gear;
use crate::engine::commands::Interaction;
use crate::engine::dungeon::{doors, interactions};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::query::items;
use crate::engine::state::{Chest, Counters, Creature, Door, DoorState, Id, OnFloor, WorldExt};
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

/// Locks the nearest shut door against all but the side that `passes`, and adds `more` to the DC to open it.
pub(super) fn lock(world: &mut World, who: Id, range: Feet, more: u8, passes: Option<Side>) {
    let is_shut = |door: &Door| door.door_state == DoorState::Shut && door.def.kind != DoorKind::Secret;
    let doors = world
        .with_component::<Door>()
        .filter(|it| is_shut(it.1))
        .map(|(id, it)| (id, it.def.place().squares()));
    let Some(id) = nearest(world.creature(who), range, doors) else {
        return world.say(who, Note::FoundNothing);
    };
    lock_one(world, who, id, more, passes);
}

/// Locks every shut door within `range` of a creature, and adds `more` to the DC to open each.
pub(super) fn lock_all(world: &mut World, who: Id, range: Feet, more: u8) {
    let (from, side) = (world.creature(who).space.at, world.creature(who).side());
    let is_near = |door: &Door| door.def.place().squares()[0].steps_to(from) <= range.squares();
    let is_shut = |door: &Door| door.door_state == DoorState::Shut && door.def.kind != DoorKind::Secret;
    let near: Vec<Id> =
        world.with_component::<Door>().filter(|it| is_shut(it.1) && is_near(it.1)).map(|it| it.0).collect();
    near.into_iter().for_each(|id| lock_one(world, who, id, more, Some(side)));
}

fn lock_one(world: &mut World, who: Id, id: Id, more: u8, passes: Option<Side>) {
    // A door that was locked before stays locked against the caster's side too.
    if let Some(side) = passes
        && world.component::<Door>(id).is_some_and(|it| it.def.kind == DoorKind::Plain)
    {
        let key = interactions::password(id, side);
        world.resource_mut::<Counters>().0.insert(key, 1);
    }
    world.edit_component(id, |Door { def, remembered, .. }| {
        (def.kind, def.dc, *remembered) = (DoorKind::Locked, def.dc.saturating_add(more), None)
    });
    world.say(who, Note::Locked);
}

/// Has a creature make a check with a fixed bonus, to break open the nearest door that is locked or stuck.
pub(super) fn force(world: &mut World, who: Id, range: Feet, bonus: i8) {
    let dc = |id: Id| world.component::<Door>(id).and_then(interactions::dc_to_force);
    let fast = world
        .with_component::<Door>()
        .filter(|it| dc(it.0).is_some())
        .map(|(id, it)| (id, it.def.place().squares()));
    let Some((id, dc)) = nearest(world.creature(who), range, fast).and_then(|id| Some((id, dc(id)?))) else {
        return world.say(who, Note::FoundNothing);
    };
    let test = D20Test::new(
        world.creature(who),
        D20Kind::Check(Ability::Str, None),
        "Strength check",
        &[("magic", bonus.into())],
    );
    let roll = test.against(dc).roll(world);
    interactions::conclude(world, who, id, Interaction::Force, Some(roll));
}

/// Has a creature open or close the nearest of some fixtures from afar.
fn handle(world: &mut World, who: Id, id: Option<Id>, how: Interaction) {
    match id {
        Some(id) => interactions::conclude(world, who, id, how, None),
        None => world.say(who, Note::FoundNothing),
    }
}

/// Opens the nearest door that is neither locked nor stuck, or closes the nearest open one.
pub(super) fn swing(world: &mut World, who: Id, range: Feet, how: Interaction) {
    let can_swing = |door: &Door| match how {
        Interaction::Close => {
            door.door_state == DoorState::Open && doors::can_shut(world, door.def.place()).is_ok()
        }
        _ => door.door_state == DoorState::Shut && door.def.kind == DoorKind::Plain,
    };
    let doors = world
        .with_component::<Door>()
        .filter(|it| can_swing(it.1))
        .map(|(id, it)| (id, it.def.place().squares()));
    let id = nearest(world.creature(who), range, doors);
    handle(world, who, id, how);
}

/// Opens the nearest chest that is not locked.
pub(super) fn open_chest(world: &mut World, who: Id, range: Feet) {
    let chests = world.with_component::<Chest>().filter(|it| it.1.def.locked.is_none() && !it.1.open);
    let id = nearest(world.creature(who), range, chests.map(|(id, it)| (id, [it.def.at; 2])));
    handle(world, who, id, Interaction::Open);
}

/// Brings a creature the nearest item on the floor that weighs `pounds` at most.
pub(super) fn fetch(world: &mut World, who: Id, range: Feet, pounds: u16) {
    let user = world.creature(who);
    let is_light = |item: Id| {
        items::kind(world, item).is_some_and(|it| it.pounds <= pounds && items::has_room(user, it).is_ok())
    };
    let lying = world.with_component::<OnFloor>().filter(|it| is_light(it.0)).map(|(id, it)| (id, [it.0; 2]));
    match nearest(user, range, lying) {
        Some(item) => gear::receive(world, who, item),
        None => world.say(who, Note::FoundNothing),
    }
}
