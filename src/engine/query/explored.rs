//! Which squares the party has explored, and which it might see.

use std::cell::LazyCell;
use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Side, ZoneMaterial};
use crate::engine::state::{Fog, WorldExt, Zone};
use crate::grid::{Block, SightBounds, Square};

/// Whether the party has explored a square: it is in a laid tile, is a doorway or wall beside one, or is in a conjured passage.
pub fn is_explored(world: &World, square: Square) -> bool {
    let is_in_passage = |it: &Zone| it.def.of == ZoneMaterial::Passage && it.squares.contains(&square);
    world.resource::<Fog>().charts(world.layout(), square)
        || world.game_state().zones().iter().any(is_in_passage)
}

/// Returns the sight bounds of each square that the party occupies.
fn party_sight(world: &World) -> impl Iterator<Item = Arc<SightBounds>> {
    let eyes = world.side(Side::Party).flat_map(|hero| hero.space.footprint().squares());
    eyes.map(|eye| world.map().sight_bounds(eye))
}

/// Returns a quick test of whether a hero might have a line to a square, to avoid tracing lines across the
/// map.
pub fn party_sight_bounds(world: &World) -> impl Fn(Square) -> bool {
    let bounds = LazyCell::new(|| party_sight(world).map(|it| it.bounds).reduce(Block::with));
    move |square| bounds.is_some_and(|it| it.contains(square))
}

/// Whether the DM keeps a square from the party: under brushed fog, or in a tile that was taken back.
pub fn is_withheld(world: &World, square: Square) -> bool {
    let layout = world.layout();
    let is_taken_back =
        || layout.tile_at(square).is_some_and(|tile| world.resource::<Fog>().withheld.contains(&tile));
    layout.brushed_fog.get(&square).copied().unwrap_or_else(is_taken_back)
}
