//! How much light is in a space.

use bevy::prelude::World;

use crate::content::{Light, Stuff};
use crate::engine::state::{GameState, WorldExt, Zone, zone};
use crate::grid::{Feet, Space, Square};

/// Every light: where it is, and how far it is bright.
pub(super) fn lamps(world: &World) -> impl Iterator<Item = (Space, Feet)> {
    let carried = world.present().filter(|it| it.status.glow > Feet::ZERO && !it.is_hidden());
    let conjured = zone::all(world).iter().filter(|zone| zone.def.of == Stuff::Light);
    let fixed = world.level().lights.iter().map(|lamp| (on_the_floor(world.scene(), lamp.at), lamp.bright));
    fixed
        .chain(carried.map(|it| (it.space, it.status.glow)))
        .chain(conjured.map(|zone| (zone.origin, zone.shape.extent())))
}

pub(super) fn on_the_floor(scene: &GameState, square: Square) -> Space {
    Space::cube(square, scene.map().cell(square).floor)
}

/// Every light, for one who asks about many squares.
pub fn lights(world: &World) -> Vec<(Space, Feet)> {
    lamps(world).collect()
}

/// The light that a square has with no lamp or torch. A doorway has the best of those beside it.
pub fn ambient_light(scene: &GameState, square: Square) -> Light {
    let of_tile =
        |square| tile_at(scene, square).map(|tile| if tile.sunlit { Light::Bright } else { tile.light });
    if scene.is_open_air() {
        return Light::Bright;
    }
    of_tile(square).or_else(|| square.neighbours().into_iter().filter_map(of_tile).max()).unwrap_or_default()
}

/// The light in a space, from some lights and from its tile. Each is dim for as far again as it is bright.
pub(super) fn light_among(
    scene: &GameState,
    space: Space,
    lights: impl IntoIterator<Item = (Space, Feet)>,
) -> Light {
    let mut best = ambient_light(scene, space.at);
    for (from, bright) in lights {
        if best == Light::Bright {
            break;
        }
        let distance = scene.metric().distance(from, space);
        if distance <= bright * 2 && scene.has_line(from, space) {
            best = if distance <= bright { Light::Bright } else { Light::Dim };
        }
    }
    best
}

/// The light in a space.
pub fn light_on(world: &World, space: Space) -> Light {
    let is_dark = |zone: &Zone| zone.def.of == Stuff::Darkness && zone.holds(space);
    if zone::all(world).iter().any(is_dark) {
        Light::Dark
    } else {
        light_among(world.scene(), space, lamps(world))
    }
}

/// Whether the sun shines on a space.
pub(super) fn is_sunlit(scene: &GameState, space: Space) -> bool {
    let shades = |zone: &Zone| matches!(zone.def.of, Stuff::Darkness | Stuff::Fog) && zone.holds(space);
    space.footprint().squares().any(|it| tile_at(scene, it).is_some_and(|tile| tile.sunlit))
        && !scene.zones().iter().any(shades)
}

/// The tile that a square belongs to.
pub(super) fn tile_at(scene: &GameState, square: Square) -> Option<&crate::content::TileDef> {
    scene.level().tiles.get(scene.dungeon.layout.tile_at(square)?.0)
}

/// Whether a square's floor is lit at all, dimly or brightly, by these lights or by its tile.
pub fn is_lit_by(scene: &GameState, square: Square, lights: &[(Space, Feet)]) -> bool {
    let floor = on_the_floor(scene, square);
    let reaches = |&(from, bright): &(Space, Feet)| {
        scene.metric().distance(from, floor) <= bright * 2 && scene.has_line(from, floor)
    };
    ambient_light(scene, square) > Light::Dark || lights.iter().any(reaches)
}
