//! Floors, walls, shadows and furniture, as layers of tilemap on the table.

use std::collections::BTreeMap;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use bevy_egui::egui;

use super::atlas::{self, Atlas, SIDE, Shade};
use super::{Lens, Lighting, Stage};
use crate::content::{DoorKind, Look};
use crate::engine::fixtures::{Leaf, TrapState};
use crate::engine::view::{Fixture, View};
use crate::engine::walk::LEDGE;
use crate::engine::{Game, Parts};
use crate::grid::{Feet, Fill, Place, Square, Terrain};

/// How many squares of bare table lie round the map.
const TABLE_MARGIN: f32 = 120.0;

/// From the bottom up.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum TileLayer {
    Ground,
    Terrain,
    Props,
    Shade,
    Fixtures,
}

const LAYERS: [TileLayer; 5] =
    [TileLayer::Ground, TileLayer::Terrain, TileLayer::Props, TileLayer::Shade, TileLayer::Fixtures];

/// What each of a board's tiles shows now.
#[derive(Component, Default)]
pub struct Tiles {
    shown: [BTreeMap<Square, Tile>; 5],
}

#[derive(Clone, Copy, PartialEq)]
struct Tile {
    picture: TileTextureIndex,
    tint: Color,
    /// Turned to run from north to south.
    turned: bool,
}

pub fn spawn(commands: &mut Commands, board: Entity, game: &Game, atlas: &Atlas, layers: RenderLayers) {
    let map = game.world().map();
    let (size, side) = (TilemapSize::new(map.width() as u32, map.height() as u32), SIDE as f32);
    for layer in LAYERS {
        let tilemap = TilemapBundle {
            size,
            storage: TileStorage::empty(size),
            texture: TilemapTexture::Single(atlas.image.clone()),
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
        commands.spawn((tilemap, layer, layers.clone(), ChildOf(board)));
    }
    let (extent, grain) = (Vec2::from(size), 40.0);
    let wood = Sprite {
        image: atlas.table.clone(),
        color: Color::linear_rgb(2.4, 2.2, 2.1),
        custom_size: Some((extent + 2.0 * TABLE_MARGIN) * grain),
        image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 },
        ..default()
    };
    let under =
        Transform::from_xyz(extent.x / 2.0, -extent.y / 2.0, 0.0).with_scale(Vec3::splat(1.0 / grain));
    commands.spawn((wood, under, layers, ChildOf(board)));
    commands.entity(board).insert(Tiles::default());
}

/// What is on the table, and how to draw it.
struct Painter<'a> {
    view: &'a View,
    lighting: &'a Lighting,
}

impl Painter<'_> {
    fn is_laid(&self, square: Square) -> bool {
        self.lighting.is_laid(self.view, square)
    }

    fn tile(&self, name: &str, square: Square) -> Option<(Square, Tile)> {
        let picture = atlas::picture(name, square).filter(|_| self.is_laid(square))?;
        Some((square, Tile { picture, tint: Color::srgb(1.08, 0.96, 0.8), turned: false }))
    }

    fn ground(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, look) = (self.view.map.cell(square), self.view.patch(square)?.look);
        let name = match (cell.fill, look) {
            (Fill::Wall, Look::Cave | Look::Snow) => "rock",
            (Fill::Wall, Look::Grass) => "thicket",
            (Fill::Wall, _) => "wall",
            _ if cell.is_pit() => "pit",
            (_, Look::Stone) => "stone",
            (_, Look::Cave) => "cave",
            (_, Look::Crypt) => "crypt",
            (_, Look::Grass) => "grass",
            (_, Look::Snow) => "snow",
        };
        // Beside a drop, the lower ground is the darker.
        let is_ground = |it: &Square| self.view.patch(*it).is_some() && self.view.map.is_open(*it);
        let highest = square.around(3).filter(is_ground).map(|it| self.view.map.cell(it).ground).max();
        let below =
            highest.filter(|_| cell.fill != Fill::Wall).map_or(0, |it| (it - cell.ground).0.clamp(0, 30));
        let (square, tile) = self.tile(name, square)?;
        Some((
            square,
            Tile { tint: tile.tint.mix(&Color::srgb(0.3, 0.32, 0.42), below as f32 / 45.0), ..tile },
        ))
    }

    fn terrain(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, north) =
            (self.view.map.cell(square), self.view.map.cell(Square::new(square.x, square.y - 1)));
        let is_under_cliff = north.floor >= cell.floor + LEDGE || (cell.is_pit() && north.fill == Fill::Wall);
        match cell.terrain {
            _ if cell.fill == Fill::Wall => None,
            _ if is_under_cliff && (north.fill != Fill::Wall || cell.is_pit()) => self.tile("face", square),
            Terrain::Rubble => self.tile("rubble", square),
            Terrain::Water => self.tile("water", square),
            Terrain::Plain | Terrain::Conjured => None,
        }
    }

    /// Walls shade floors, ledges shade what is below them, and the whole board shades the table.
    fn shade(&self, square: Square) -> Option<(Square, Tile)> {
        let height = |it: Square| match self.view.map.cell(it) {
            _ if !self.is_laid(it) => None,
            cell if cell.fill == Fill::Wall => Some(Feet(i32::MAX)),
            cell => Some(cell.floor),
        };
        let picture = atlas::shade(Shade::of(square, |it| height(it) > height(square)))?;
        Some((square, Tile { picture, tint: Color::WHITE.with_alpha(0.86), turned: false }))
    }

    fn fixture(&self, place: Place, fixture: &Fixture) -> Option<(Square, Tile)> {
        let Place::In(square) = place else { return None };
        let name = match *fixture {
            Fixture::Door(_, Leaf::Open) => "door-open",
            Fixture::Door(_, Leaf::Broken) => "door-broken",
            Fixture::Door(DoorKind::Locked, _) => "door-locked",
            Fixture::Door(DoorKind::Stuck, _) => "door-stuck",
            Fixture::Door(..) => "door",
            Fixture::Chest { open: true, .. } => "chest-open",
            Fixture::Chest { .. } => "chest",
            Fixture::Trap(_, TrapState::Spent) => "trap-spent",
            Fixture::Trap(..) => "trap",
        };
        let leads_east =
            [-1, 1].into_iter().any(|dx| self.view.map.is_open(Square::new(square.x + dx, square.y)));
        let (square, tile) = self.tile(name, square)?;
        let tint = if fixture.is_secret() { Color::srgba(0.75, 0.6, 1.0, 0.6) } else { tile.tint };
        Some((square, Tile { tint, turned: leads_east && matches!(fixture, Fixture::Door(..)), ..tile }))
    }

    fn layer(&self, layer: TileLayer) -> BTreeMap<Square, Tile> {
        let (view, squares) = (self.view, self.view.map.squares());
        match layer {
            TileLayer::Ground => squares.filter_map(|it| self.ground(it)).collect(),
            TileLayer::Terrain => squares.filter_map(|it| self.terrain(it)).collect(),
            TileLayer::Props => {
                view.props.iter().filter_map(|(name, at)| self.tile(name.as_ref(), *at)).collect()
            }
            TileLayer::Shade => squares.filter_map(|it| self.shade(it)).collect(),
            TileLayer::Fixtures => {
                view.fixtures.iter().filter_map(|(_, at, it)| self.fixture(*at, it)).collect()
            }
        }
    }
}

/// Brings each tilemap into line with what is on the table.
pub fn lay(
    mut commands: Commands,
    mut boards: Query<(&Stage, &Lighting, &mut Tiles)>,
    mut tilemaps: Query<(Entity, &TileLayer, &ChildOf, &mut TileStorage)>,
) {
    for (tilemap, &layer, board, mut storage) in &mut tilemaps {
        let Ok((stage, lighting, mut tiles)) = boards.get_mut(board.parent()) else { continue };
        if !lighting.is_fresh {
            continue;
        }
        let wanted = Painter { view: &stage.view, lighting }.layer(layer);
        let shown = &mut tiles.shown[layer as usize];
        let position =
            |square: Square| TilePos::new(square.x as u32, (stage.view.map.height() - 1 - square.y) as u32);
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

/// A board that is one panel among others has no camera of its own, and so no tilemaps. egui draws its tiles.
impl Tiles {
    /// Takes in what is on the table.
    pub fn update(&mut self, stage: &Stage, lighting: &Lighting) {
        if lighting.is_fresh {
            self.shown = LAYERS.map(|layer| Painter { view: &stage.view, lighting }.layer(layer));
        }
    }

    pub fn paint(&self, painter: &egui::Painter, lens: &Lens) {
        let mut mesh = egui::Mesh::with_texture(atlas::texture(painter.ctx()));
        let tiles = self.shown.iter().flatten().map(|(&square, tile)| (lens.square(square), tile));
        for (rect, tile) in tiles.filter(|it| it.0.intersects(lens.clear)) {
            let [red, green, blue, alpha] = tile.tint.to_srgba().to_u8_array();
            mesh.add_rect_with_uv(
                rect,
                atlas::part(tile.picture),
                egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha),
            );
            if let ([.., _, top_right, bottom_left, _], true) = (&mut mesh.vertices[..], tile.turned) {
                std::mem::swap(&mut top_right.uv, &mut bottom_left.uv);
            }
        }
        painter.add(mesh);
    }
}
