//! The map part of a view: which squares are revealed, and how they are lit.

use bevy::prelude::World;

use super::board::SquareView;
use crate::content::{DoorKind, Light};
use crate::engine::events::Viewer;
use crate::engine::query::{explored, light};
use crate::engine::state::{Creature, Door, DoorState, WorldExt};
use crate::grid::{Cell, Feet, Fill, Map, Place, Space, Square};

/// Returns the map with its doors as the party last saw them, and rock in place of the secret ones.
fn as_remembered(world: &World) -> Map {
    let mut map = world.map().clone();
    for (_, door) in world.with_component::<Door>() {
        let (kind, door_state) = door.remembered.unwrap_or((door.def.kind, door.door_state));
        map.set_shut(door.def.place(), door_state == DoorState::Shut);
        let Place::In(at) = door.def.place() else { continue };
        // A doorway's height comes from both its sides, and the far one may be unknown.
        let is_floor =
            |it: &Square| world.layout().tile_at(*it).is_some() && explored::is_explored(world, *it);
        let near = at.sides().into_iter().filter(is_floor).map(|it| *map.cell(it)).max_by_key(|it| it.ground);
        map.edit(at, |cell| match near {
            _ if kind == DoorKind::Secret => *cell = Cell::WALL,
            Some(near) => (cell.floor, cell.ground, cell.ceiling) = (near.ground, near.ground, near.ceiling),
            None => {}
        });
    }
    map
}

pub(super) fn of(world: &World, viewer: Viewer) -> (Map, Vec<Option<SquareView>>) {
    let (is_dm, layout) = (viewer == Viewer::Dm, world.layout());
    let whole = if is_dm { world.map().clone() } else { as_remembered(world) };
    let heroes: Vec<Creature> = viewer.eyes(world).collect();
    let lights = light::lights(world);
    // A light that is high enough up leaves the floor dark.
    let pool = |&(from, bright): &(Space, Feet)| {
        let height = from.z - world.map().cell(from.at).floor;
        (height <= bright * 2).then_some((from.at, bright))
    };
    let pools: Vec<_> = lights.iter().filter_map(pool).collect();

    let known = |square: Square| is_dm || explored::is_explored(world, square);
    let mut map = Map::filled(whole.width(), whole.height(), Cell::WALL);
    let mut square_view = |square: Square| {
        let floors =
            std::iter::once(square).chain(square.neighbours()).filter(|&it| whole.is_open(it) && known(it));
        let tile = floors.clone().find_map(|it| layout.tile_at(it));
        if !known(square) || (floors.count() == 0 && layout.tile_at(square).is_none()) {
            return None;
        }
        if whole.cell(square).fill != Fill::Wall {
            map.edit(square, |cell| *cell = *whole.cell(square));
        }
        // A wall shows the light of the floor beside it, and so never any from behind.
        let open = whole.is_open(square);
        let eyes = || {
            heroes.iter().filter(|hero| {
                open && (hero.faces(square) || (hero.hp() == 0 && whole.has_line(hero.space.at, square)))
            })
        };
        let is_shown = eyes().next().is_some() || (is_dm && open);
        let light = if is_shown { brightness(world, &pools, square) } else { 0 };

        let in_sight = eyes().any(|hero| {
            hero.darkvision_reaches(square) || light::is_lit_by(world.game_state(), square, &lights)
        });
        let is_rim = !is_dm && whole.cell(square).fill == Fill::Wall && layout.tile_at(square).is_none();
        let look = tile.map_or(world.level().look, |tile| world.level().tiles[tile.0].look);
        Some(SquareView { look, in_sight, light, secret: !explored::is_explored(world, square), is_rim })
    };
    let squares_seen = whole.squares().map(&mut square_view).collect();
    // The rock around a room is known too, and a thin wall along it would outline the passage behind.
    let is_known_floor = |it: Square| {
        is_dm || (known(it) && (whole.cell(it).fill != Fill::Wall || layout.tile_at(it).is_some()))
    };
    for a in whole.squares() {
        whole
            .thin_after(a)
            .filter(|it| is_known_floor(a) || is_known_floor(it.0))
            .for_each(|(b, thin)| map.set_thin(a, b, Some(thin)));
    }
    (map, squares_seen)
}

/// Returns a square's brightness for display, from 0 to 255. It falls off smoothly, and ends where dim light
/// does.
fn brightness(world: &World, lights: &[(Square, Feet)], square: Square) -> u8 {
    let ambient = match light::ambient_light(world.game_state(), square) {
        Light::Dark => 0,
        Light::Dim => 90,
        Light::Bright => 200,
    };
    lights
        .iter()
        .map(|&lamp| strength(world, lamp, square))
        .fold(ambient, |sum, more| sum + more * (255 - sum) / 255) as u8
}

/// Returns how much of one lamp's light falls on a square, from 0 to 255.
fn strength(world: &World, (at, bright): (Square, Feet), square: Square) -> i64 {
    let reach = (bright.squares() * 2 + 2).max(1);
    if at.steps_to(square) >= reach {
        return 0;
    }
    let apart = (i64::from(at.x - square.x).pow(2) + i64::from(at.y - square.y).pow(2)) * 256;
    let strength = 255 - 255 * apart.isqrt() / (16 * i64::from(reach));
    if strength > 0 && world.map().has_line(at, square) { strength } else { 0 }
}
