//! How much light is in a space.

use bevy::prelude::World;

use crate::content::{Light, ZoneMaterial};
use crate::engine::state::{GameState, WorldExt, Zone};
use crate::grid::{Feet, Space, Square};

/// Returns the position and bright radius of every light source.
pub(super) fn lamps(game_state: &GameState) -> impl Iterator<Item = (Space, Feet)> {
    let carried =
        game_state.on_the_board((), None).filter(|it| it.status.light_radius > Feet::ZERO && !it.is_hidden());
    let conjured = game_state.zones().iter().filter(|zone| zone.def.of == ZoneMaterial::Light);
    let fixed =
        game_state.dungeon.layout.lights.iter().map(|lamp| (on_the_floor(game_state, lamp.at), lamp.bright));
    fixed
        .chain(carried.map(|it| (it.space, it.status.light_radius)))
        .chain(conjured.map(|zone| (zone.origin, zone.shape.extent())))
        .chain(
            game_state
                .zones()
                .iter()
                .filter(|zone| zone.def.glows > Feet::ZERO)
                .map(|zone| (zone.origin, zone.def.glows)),
        )
}

pub(super) fn on_the_floor(game_state: &GameState, square: Square) -> Space {
    Space::cube(square, game_state.map().cell(square).floor)
}

/// Collects every light source, for a caller that tests many squares.
pub fn lights(world: &World) -> Vec<(Space, Feet)> {
    lamps(world.game_state()).collect()
}

/// Returns a square's light without any light source. A doorway has the brightest light of the squares beside
/// it.
pub fn ambient_light(game_state: &GameState, square: Square) -> Light {
    let of_tile =
        |square| tile_at(game_state, square).map(|tile| if tile.sunlit { Light::Bright } else { tile.light });
    if game_state.is_open_air() {
        return Light::Bright;
    }
    let own = of_tile(square)
        .or_else(|| square.neighbours().into_iter().filter_map(of_tile).max())
        .unwrap_or_default();
    let glimmers = || game_state.zones().iter().any(|it| it.def.dim_light && it.squares.contains(&square));
    if own == Light::Dark && glimmers() { Light::Dim } else { own }
}

/// Returns the light in a space, from its tile and the given `lights`. Each sheds dim light for as far again
/// as its bright light.
fn light_among(
    game_state: &GameState,
    space: Space,
    lights: impl IntoIterator<Item = (Space, Feet)>,
) -> Light {
    let mut best = ambient_light(game_state, space.at);
    for (from, bright) in lights {
        if best == Light::Bright {
            break;
        }
        let distance = game_state.metric().distance(from, space);
        if distance <= bright * 2 && game_state.has_line(from, space) {
            best = if distance <= bright { Light::Bright } else { Light::Dim };
        }
    }
    best
}

/// Whether a space is lit at all, dimly or brightly, by some lights or by its tile.
pub(super) fn is_lit(
    game_state: &GameState,
    space: Space,
    mut lights: impl Iterator<Item = (Space, Feet)>,
) -> bool {
    ambient_light(game_state, space.at) > Light::Dark
        || lights.any(|(from, bright)| {
            game_state.metric().distance(from, space) <= bright * 2 && game_state.has_line(from, space)
        })
}

/// Returns the light level in a space.
pub fn light_on(game_state: &GameState, space: Space) -> Light {
    let is_dark = |zone: &Zone| zone.def.of == ZoneMaterial::Darkness && zone.holds(space);
    if game_state.zones().iter().any(is_dark) {
        Light::Dark
    } else {
        light_among(game_state, space, lamps(game_state))
    }
}

/// Whether the sun shines on a space.
pub(super) fn is_sunlit(game_state: &GameState, space: Space) -> bool {
    let shades =
        |zone: &Zone| matches!(zone.def.of, ZoneMaterial::Darkness | ZoneMaterial::Fog) && zone.holds(space);
    let is_conjured = game_state.zones().iter().any(|zone| zone.def.sunlight && zone.holds(space));
    (is_conjured
        || space.footprint().squares().any(|it| tile_at(game_state, it).is_some_and(|tile| tile.sunlit)))
        && !game_state.zones().iter().any(shades)
}

/// Returns the tile that a square belongs to.
pub(super) fn tile_at(game_state: &GameState, square: Square) -> Option<&crate::content::TileDef> {
    game_state.level().tiles.get(game_state.dungeon.layout.tile_at(square)?.0)
}

/// Whether a square's floor is lit at all, dimly or brightly, by these lights or by its tile.
pub fn is_lit_by(game_state: &GameState, square: Square, lights: &[(Space, Feet)]) -> bool {
    is_lit(game_state, on_the_floor(game_state, square), lights.iter().copied())
}
