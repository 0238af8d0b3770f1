//! The tilemap layers of a board's floors, walls and furniture.

use std::collections::BTreeMap;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::atlas::SIDE;
use super::materials::Ground;
use super::tile_art::{LAYERS, Tile, TileArt, TileLayer};
use super::{Animator, Lighting};
use crate::grid::{Map, Square};

/// The tiles that a board's tilemaps currently show.
#[derive(Component, Default)]
pub struct Tiles {
    shown: [BTreeMap<Square, Tile>; LAYERS.len()],
}

/// Spawns an empty tilemap for each layer, as children of a board.
pub fn spawn(
    commands: &mut Commands,
    board: Entity,
    map: &Map,
    atlas: &Handle<Image>,
    layers: &RenderLayers,
) {
    let (size, side) = (TilemapSize::new(map.width() as u32, map.height() as u32), SIDE as f32);
    for layer in LAYERS {
        let tilemap = TilemapBundle {
            size,
            storage: TileStorage::empty(size),
            texture: TilemapTexture::Single(atlas.clone()),
            tile_size: TilemapTileSize::new(side, side),
            grid_size: TilemapGridSize::new(side, side),
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_xyz(0.0, 0.0, 1.0 + layer as u8 as f32).with_scale(Vec3::new(
                1.0 / side,
                1.0 / side,
                1.0,
            )),
            ..default()
        };
        let mut tilemap = commands.spawn((tilemap, layer, layers.clone(), ChildOf(board)));
        if layer == TileLayer::Ground {
            tilemap.remove::<MaterialTilemapHandle<StandardTilemapMaterial>>();
            tilemap.insert(MaterialTilemapHandle::<Ground>::default());
        }
    }
    commands.entity(board).insert(Tiles::default());
}

/// Updates each tilemap to match the revealed squares.
pub fn lay(
    mut commands: Commands,
    mut boards: Query<(&Animator, &Lighting, &mut Tiles)>,
    mut tilemaps: Query<(Entity, &TileLayer, &ChildOf, &mut TileStorage)>,
) {
    for (tilemap, &layer, board, mut storage) in &mut tilemaps {
        let Ok((animator, lighting, mut tiles)) = boards.get_mut(board.parent()) else { continue };
        if !lighting.is_fresh || animator.view.picture.is_some() {
            continue;
        }
        let tile_art = TileArt { view: &animator.view, lighting: Some(lighting) };
        let wanted: BTreeMap<_, _> = tile_art.layer(layer, animator.view.map.squares()).into_iter().collect();
        let shown = &mut tiles.shown[layer as usize];
        let position = |square: Square| {
            TilePos::new(square.x as u32, (animator.view.map.height() - 1 - square.y) as u32)
        };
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
                .insert((tile.picture, TileColor(tile.tint), flip, TileVisible(true)));
        }
        *shown = wanted;
    }
}
