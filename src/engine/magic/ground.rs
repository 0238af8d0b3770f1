//! Zones that change the ground: passages through rock, pits and floods.

use bevy::prelude::World;

use super::zones;
use crate::content::{ZoneDef, ZoneGround, ZoneMaterial};
use crate::engine::events::MoveKind;
use crate::engine::movement::{falling, steps};
use crate::engine::query::reach;
use crate::engine::state::conditions::UNDERWATER;
use crate::engine::state::{Id, OutcomeSet, Seconds, WorldExt, Zone};
use crate::grid::{Cell, Feet, Fill, Map, Shape, Space, Square, Terrain};

/// The height of a passage.
const HEADROOM: Feet = Feet(10);

/// Whether a zone changes the ground.
pub(super) fn is_changed_by(zone: &Zone) -> bool {
    zone.def.of == ZoneMaterial::Passage || zone.def.ground.is_some() || zone.def.digs > Feet::ZERO
}

/// Makes a zone's changes to a map.
pub(super) fn build(zone: &Zone, map: &mut Map) {
    if zone.def.of == ZoneMaterial::Passage {
        let floor = zone.origin.z;
        let bored =
            Cell { floor, ground: floor, ceiling: floor + HEADROOM.max(zone.origin.height()), ..Cell::OPEN };
        for pair in zone.squares.windows(2) {
            if pair[0].steps_to(pair[1]) == 1 && map.is_barred(pair[0], pair[1]) {
                map.set_thin(pair[0], pair[1], None);
            }
            map.edit(pair[1], |cell| {
                *cell = if cell.fill != Fill::Open || cell.terrain == Terrain::Sheer { bored } else { *cell }
            });
        }
    }
    for &square in zone.squares.iter().filter(|_| zone.def.ground.is_some() || zone.def.digs > Feet::ZERO) {
        map.edit(square, |cell| {
            cell.floor -= zone.def.digs;
            cell.terrain = match zone.def.ground {
                Some(ZoneGround::Smooth) => Terrain::Plain,
                Some(ZoneGround::Water) => Terrain::Water,
                Some(ZoneGround::DeepWater) => Terrain::DeepWater,
                None => cell.terrain,
            };
        });
    }
}

/// Settles everybody on ground that has changed. Those that it has closed on come out near the square `way_out`.
pub(super) fn settle(world: &mut World, way_out: Option<Square>) {
    for who in world.creatures().map(|it| it.id).collect::<Vec<Id>>() {
        let (creature, map) = (world.creature(who), world.map());
        let space = creature.space;
        if !map.fits(space.footprint()) {
            let free = reach::nearest_free(world, way_out.unwrap_or(space.at), creature.sheet.size, who);
            free.into_iter().for_each(|to| steps::relocate(world, who, to, MoveKind::Teleport));
        } else if creature.drop() < Feet::ZERO || map.is_underwater(space) != creature.has(&UNDERWATER) {
            steps::relocate(
                world,
                who,
                Space { z: space.z.max(map.floor(space.footprint())), ..space },
                MoveKind::Step,
            );
        }
        falling::come_to_rest(world, who);
    }
}

/// Opens some squares of rock for good, level with the space at their `mouth`.
pub fn leave_tunnel(world: &mut World, mouth: Space, rock: Vec<Square>) {
    let (spares, met, entered, fringe, panels) = Default::default();
    let zone = Zone {
        def: ZoneDef { of: ZoneMaterial::Passage, ..ZoneDef::default() },
        outcome_set: OutcomeSet { name: "tunnel".into(), ..OutcomeSet::default() },
        shape: Shape::Line(Feet::SQUARE),
        origin: mouth,
        squares: [mouth.at].into_iter().chain(rock).collect(),
        until: Seconds(u32::MAX),
        spares,
        met,
        entered,
        fringe,
        panels,
    };
    zones::lay(world, zone);
}
