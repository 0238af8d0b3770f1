//! What spells leave on the board: walls, clouds, webs and auras.

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::journal::Record;
use super::outcomes::Delivery;
use super::*;
use crate::content::{Side, Stuff, Touch, ZoneDef};
use crate::grid::{Fill, Footprint, Line, Map, Shape, Space, Square, Terrain};

/// One zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Zone {
    pub def: ZoneDef,
    /// What it does to a creature.
    pub delivery: Delivery,
    pub shape: Shape,
    pub origin: Space,
    pub squares: Vec<Square>,
    /// The side that it leaves alone.
    pub spares: Option<Side>,
    pub(super) until: Seconds,
    /// Those who have been in it during this turn, and so cannot enter it afresh.
    pub(super) met: Vec<Id>,
}

/// Every zone on the board.
pub fn all(world: &World) -> &[Zone] {
    &world.scene().zones
}

impl Zone {
    pub(super) fn is_held_by(&self, who: Id) -> bool {
        self.delivery.concentration && self.delivery.by == Some(who)
    }

    /// Whether a space is in it.
    pub fn holds(&self, space: Space) -> bool {
        self.shape.catches(self.origin, &self.squares, space) && !(self.def.low && space.z > self.origin.z)
    }

    /// Whether it would do anything to a creature in a space.
    pub fn threatens(&self, side: Side, space: Space) -> bool {
        !self.delivery.outcomes.is_empty() && self.spares != Some(side) && self.holds(space)
    }

    fn is_murky(&self) -> bool {
        matches!(self.def.of, Stuff::Fog | Stuff::Darkness)
    }
}

/// Puts a zone on the board. Light and darkness do not mix: the light stays.
pub(super) fn lay(world: &mut World, mut zone: Zone) {
    if zone.def.of == Stuff::Stone {
        let is_taken = |at: Square| {
            world.creatures().any(|it| it.space.footprint().contains(at))
                || world.layout().doors.iter().any(|door| door.place().squares().contains(&at))
        };
        zone.squares.retain(|&at| !is_taken(at));
    }
    zone.met = world.present().filter(|it| zone.holds(it.space)).map(|it| it.id).collect();
    world.scene_mut().zones.push(zone);
    let lights = all(world).iter().filter(|zone| zone.def.of == Stuff::Light);
    let lit: Vec<Square> = lights.flat_map(|zone| zone.squares.clone()).collect();
    end_where(world, |zone| zone.def.of == Stuff::Darkness && zone.squares.iter().any(|it| lit.contains(it)));
    fixtures::rebuild_board(world);
}

pub(super) fn end_where(world: &mut World, ends: impl Fn(&Zone) -> bool) {
    if all(world).iter().any(&ends) {
        let ended: Vec<Zone> = world.scene_mut().zones.extract_if(.., |zone| ends(zone)).collect();
        for Zone { delivery, .. } in ended {
            delivery
                .by
                .into_iter()
                .for_each(|by| world.say(by, format!("{{who}}'s {} ends.", delivery.name)));
            let is_its =
                |it: &conditions::Active| it.until == conditions::Until::Escaped && it.source == delivery.by;
            conditions::expire(world, |active| {
                is_its(active) && active.spell.is_some() && active.spell == delivery.spell
            });
        }
        fixtures::rebuild_board(world);
    }
}

/// Adds the zones' walls and hard going to a map.
pub(super) fn build(world: &World, map: &mut Map) {
    for zone in all(world) {
        for &square in &zone.squares {
            map.edit(square, |cell| {
                if zone.def.of == Stuff::Stone {
                    cell.fill = Fill::Wall;
                } else if zone.def.difficult && cell.terrain == Terrain::Plain {
                    cell.terrain = Terrain::Conjured;
                }
            });
        }
    }
}

/// Whether fog or darkness lies on, or between, two places.
pub fn obscures(scene: &Scene, from: Footprint, to: Square) -> bool {
    scene.zones.iter().filter(|zone| zone.is_murky()).any(|zone| {
        let from = from.nearest_to(to);
        // Drawn from the same end whoever looks, so that sight stays symmetric.
        let (a, b) = (from.min(to), from.max(to));
        scene
            .map()
            .clear_line(a, b)
            .into_iter()
            .flat_map(Line::squares)
            .chain([a])
            .any(|it| zone.squares.contains(&it))
    })
}

/// A creature has moved, and any zone that is centred on it goes along.
pub(super) fn follow(world: &mut World, who: Id) {
    let is_its = |zone: &Zone| {
        matches!(zone.shape, Shape::Burst(_)) && zone.delivery.by == Some(who) && zone.def.of != Stuff::Stone
    };
    let Some(index) = all(world).iter().position(is_its) else { return };
    let origin = world.creature(who).space;
    let squares = all(world)[index].shape.squares(world.map(), world.metric(), origin, origin.at);
    let zone = &mut world.scene_mut().zones[index];
    (zone.origin, zone.squares) = (origin, squares);
    if zone.def.difficult {
        fixtures::rebuild_board(world);
    }
}

/// A new turn has begun, in which anyone outside a zone can enter it.
pub(super) fn next_turn(world: &mut World) {
    for index in 0..all(world).len() {
        let met = world.present().filter(|it| all(world)[index].holds(it.space)).map(|it| it.id).collect();
        world.scene_mut().zones[index].met = met;
    }
}

/// Has each zone that a creature is in do what it does at this moment.
pub(super) fn touch(world: &mut World, who: Id, moment: Touch) {
    let creature = world.creature(who);
    if creature.scene.zones.is_empty() || !creature.is_present() {
        return;
    }
    let (side, space, mut due) = (creature.side(), creature.space, Vec::new());
    for zone in world.scene_mut().zones.iter_mut().filter(|zone| zone.threatens(side, space)) {
        let is_new = !zone.met.contains(&who);
        zone.met.extend(is_new.then_some(who));
        if zone.def.on.contains(&moment) && (is_new || moment != Touch::Enter) {
            due.push(zone.delivery.clone());
        }
    }
    due.retain(|delivery| delivery.affects(world.creature(who)));
    for delivery in due {
        world.say(who, format!("{{who}} is caught in the area of {}.", delivery.name));
        delivery.deliver(world, &[who]);
    }
}
