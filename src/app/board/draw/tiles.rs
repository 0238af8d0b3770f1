//! The tilemap layers of a board's floors, walls and furniture.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::materials::Ground;
use super::{ShownGround, depth};
use crate::app::board::atlas;
use crate::app::board::atlas::SIDE;
use crate::client::tile_art::{LAYERS, Tile, TileLayer};
use crate::grid::{Map, Square};

/// A tilemap's layer, and the tiles that it currently shows.
#[derive(Component)]
pub struct Tiles(TileLayer, BTreeMap<Square, Tile>);

/// Spawns an empty tilemap for each layer. `part` gives the components that make it part of its board.
pub fn spawn<B: Bundle>(commands: &mut Commands, map: &Map, atlas: &Handle<Image>, part: impl Fn() -> B) {
    let (size, side) = (TilemapSize::new(map.width() as u32, map.height() as u32), SIDE as f32);
    for layer in LAYERS {
        let tilemap = TilemapBundle {
            size,
            storage: TileStorage::empty(size),
            texture: TilemapTexture::Single(atlas.clone()),
            tile_size: TilemapTileSize::new(side, side),
            grid_size: TilemapGridSize::new(side, side),
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_xyz(0.0, 0.0, depth::TILES + f32::from(layer as u8))
                .with_scale(Vec3::new(1.0 / side, 1.0 / side, 1.0)),
            ..default()
        };
        let mut tilemap = commands.spawn((tilemap, Tiles(layer, BTreeMap::new()), part()));
        if layer == TileLayer::Ground {
            tilemap.remove::<MaterialTilemapHandle<StandardTilemapMaterial>>();
            tilemap.insert(MaterialTilemapHandle::<Ground>::default());
        }
    }
}

/// Updates each tilemap to match the revealed squares.
pub fn lay(
    mut commands: Commands,
    boards: Query<&ShownGround, Changed<ShownGround>>,
    mut tilemaps: Query<(Entity, &ChildOf, &mut Tiles, &mut TileStorage)>,
) {
    for (tilemap, board, mut tiles, mut storage) in &mut tilemaps {
        let Ok(ShownGround(ground)) = boards.get(board.parent()) else { continue };
        let wanted: BTreeMap<_, _> = ground.tile_art().layer(tiles.0).into_iter().collect();
        let shown = &mut tiles.1;
        let position =
            |square: Square| TilePos::new(square.x as u32, (ground.view.map.height() - 1 - square.y) as u32);
        for gone in shown
            .keys()
            .filter(|square| !wanted.contains_key(square))
            .filter_map(|&it| storage.get(&position(it)))
        {
            commands.entity(gone).insert(TileVisible(false));
        }
        for (&square, tile) in wanted.iter().filter(|&(square, tile)| shown.get(square) != Some(tile)) {
            let position = position(square);
            let entity = storage.get(&position).unwrap_or_else(|| commands.spawn(ChildOf(tilemap)).id());
            storage.set(&position, entity);
            let flip = TileFlip { d: tile.turned, ..default() };
            commands
                .entity(entity)
                .insert_if_new(TileBundle { position, tilemap_id: TilemapId(tilemap), ..default() })
                .insert((
                    atlas::index(tile.picture),
                    TileColor(Color::srgb_from_array(tile.tint).with_alpha(tile.alpha)),
                    flip,
                    TileVisible(true),
                ));
        }
        *shown = wanted;
    }
}
