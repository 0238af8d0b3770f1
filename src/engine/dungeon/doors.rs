//! Opening, shutting and breaking doors.

use bevy::prelude::World;

use crate::content::{DoorKind, Side};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::magic::zones;
use crate::engine::query::{explored, reach};
use crate::engine::state::{Creature, Door, DoorState, Id, Position, WorldExt, game_state};
use crate::grid::{Footprint, Place, Space, Square};

/// The armour class of a door.
pub const DOOR_ARMOUR: u8 = 15;

/// Rebuilds the map from the level's layout, its doors and the zones.
pub fn rebuild_board(world: &mut World) {
    game_state::mark_sight_changed(world);
    if world.layout().doors.is_empty()
        && world.game_state().zones.is_empty()
        && *world.map() == world.layout().map
    {
        return;
    }
    let mut map = world.layout().map.clone();
    world
        .with_component::<Door>()
        .for_each(|(_, door)| map.set_shut(door.def.place(), door.door_state == DoorState::Shut));
    zones::build(world, &mut map);
    world.game_state_mut().map = map;
}

pub(super) fn swing(world: &mut World, id: Id, door_state: DoorState) {
    set_door(world, id, DoorKind::Plain, door_state);
}

/// Sets a door's kind and state. A door that is not shut is always plain.
pub fn set_door(world: &mut World, id: Id, kind: DoorKind, door_state: DoorState) {
    world.edit_component(id, |door: &mut Door| {
        door.remembered.get_or_insert((door.def.kind, door.door_state));
        (door.door_state, door.def.kind) =
            (door_state, if door_state == DoorState::Shut { kind } else { DoorKind::Plain });
    });
    if let Some(place) = world.component::<Door>(id).map(|door| door.def.place()) {
        world.game_state_mut().map.set_shut(place, door_state == DoorState::Shut);
        if door_state == DoorState::Shut {
            clear_doorway(world, place);
        }
    }
    game_state::mark_sight_changed(world);
    look_at_doors(world);
}

/// Updates the party's memory of each changed door that a hero has a line to.
pub(super) fn look_at_doors(world: &mut World) {
    if world.layout().doors.is_empty() {
        return;
    }
    for id in changed_in_view(world) {
        world.edit_component(id, |door: &mut Door| door.remembered = None);
    }
}

fn changed_in_view(world: &World) -> Vec<Id> {
    let horizon = explored::party_sight_bounds(world);
    let is_seen = |square| horizon(square) && world.side(Side::Party).any(|hero| hero.faces(square));
    let changed = world.with_component::<Door>().filter(|(_, door)| door.remembered.is_some());
    changed.filter(|(_, door)| door.def.place().squares().into_iter().any(is_seen)).map(|it| it.0).collect()
}

fn is_in_doorway(space: Space, place: Place) -> bool {
    place.squares().iter().all(|&it| space.footprint().contains(it))
}

/// Moves each hidden creature out of a doorway that is shut on it.
fn clear_doorway(world: &mut World, place: Place) {
    let caught: Vec<Id> = world
        .creatures()
        .filter(|it| it.is_hidden() && is_in_doorway(it.space, place))
        .map(|it| it.id)
        .collect();
    for who in caught {
        let (from, size) = (world.creature(who).space, world.creature(who).sheet.size);
        let near = from.at.around(from.span + 2).filter_map(|at| world.map().standing(at, size));
        let free = near.filter(|&it| !is_in_doorway(it, place) && reach::occupant(world, it, who).is_none());
        if let Some(to) = free.min_by_key(|it| it.at.steps_to(from.at)) {
            world.set(who, Position(to));
        }
    }
}

/// Checks that no creature is in the way of a door shutting. A hidden one steps aside, since a refusal would give it away.
pub fn can_shut(world: &World, place: Place) -> Verdict {
    let blocks = |other: Creature| !other.is_hidden() && is_in_doorway(other.space, place);
    require(!world.creatures().any(|it| !it.is_dead() && blocks(it)), Refusal::Occupied(place.squares()[0]))
}

/// Returns the shut door, if any, that blocks a step from one footprint to the next.
pub fn door_between(world: &World, from: Footprint, to: Footprint) -> Option<Id> {
    let meets = |door: &Door| match door.def.place() {
        Place::In(square) => to.contains(square),
        Place::Between(a, b) => (from.contains(a) && to.contains(b)) || (from.contains(b) && to.contains(a)),
    };
    world
        .with_component::<Door>()
        .find(|(_, door)| door.door_state == DoorState::Shut && meets(door))
        .map(|(id, _)| id)
}

/// Damages a door, which breaks at 0 hit points.
pub fn damage_door(world: &mut World, id: Id, damage: i32) {
    let Some(door) = world.component::<Door>(id).filter(|_| damage > 0) else { return };
    let (hp, secret) = ((i32::from(door.def.hp) - damage).max(0) as u16, door.def.kind == DoorKind::Secret);
    world.edit_component(id, |door: &mut Door| door.def.hp = hp);
    if hp == 0 {
        world.narrate(Note::DoorBroken { damage });
        swing(world, id, DoorState::Broken);
    } else if !secret {
        world.narrate(Note::DoorDamaged { damage });
    }
}

/// Damages each shut door that is in an area, or at its edge.
pub fn damage_doors(world: &mut World, squares: &[Square], damage: i32) {
    let is_hit = |door: &Door| match door.def.place() {
        Place::In(at) => at.sides().iter().any(|it| squares.contains(it)),
        Place::Between(a, b) => squares.contains(&a) || squares.contains(&b),
    };
    let doors: Vec<Id> = world
        .with_component::<Door>()
        .filter(|it| it.1.door_state == DoorState::Shut && is_hit(it.1))
        .map(|it| it.0)
        .collect();
    doors.into_iter().for_each(|door| damage_door(world, door, damage));
}
