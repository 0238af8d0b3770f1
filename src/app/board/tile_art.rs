//! Which picture each square shows: floors, walls and furniture.

use bevy::prelude::{Color, ColorToPacked, Component, Mix};
use bevy_ecs_tilemap::prelude::TileTextureIndex;
use bevy_egui::egui::{Color32, Mesh, Painter};

use super::camera::BoardCamera;
use super::lighting::Lighting;
use super::{atlas, backdrop};
use crate::client::LEDGE;
use crate::content::{DoorKind, Look};
use crate::engine::state::{DoorState, TrapState};
use crate::engine::view::{Fixture, View};
use crate::grid::{Fill, Place, Square, Terrain};

/// A layer of the board's tiles. The layers are listed from the bottom up.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum TileLayer {
    Ground,
    Terrain,
    Props,
    Fixtures,
}

pub const LAYERS: [TileLayer; 4] =
    [TileLayer::Ground, TileLayer::Terrain, TileLayer::Props, TileLayer::Fixtures];

/// The picture and tint of one square in one layer.
#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    pub picture: TileTextureIndex,
    pub tint: Color,
    /// Whether the picture is turned to run from north to south.
    pub turned: bool,
}

/// Picks and draws the tiles for the revealed squares of a view.
#[derive(Clone, Copy)]
pub struct TileArt<'a> {
    pub view: &'a View,
    /// The lighting that tracks which squares are revealed so far. With `None`, every square in the view is
    /// revealed.
    pub lighting: Option<&'a Lighting>,
}

impl TileArt<'_> {
    /// Whether a square has been revealed on the board.
    pub fn is_laid(&self, square: Square) -> bool {
        self.lighting.map_or(self.view.square_view(square).is_some(), |it| it.is_laid(self.view, square))
    }

    fn tile(&self, name: &str, square: Square) -> Option<(Square, Tile)> {
        let picture = atlas::picture(name, square).filter(|_| self.is_laid(square))?;
        Some((square, Tile { picture, tint: Color::srgb(1.08, 0.96, 0.8), turned: false }))
    }

    fn ground(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, look) = (self.view.map.cell(square), self.view.square_view(square)?.look);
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
        // Lower ground is drawn darker beside a drop.
        let is_ground = |it: &Square| {
            let is_wall_top = self.view.map.cell(*it).terrain == Terrain::Sheer;
            self.view.square_view(*it).is_some() && self.view.map.is_open(*it) && !is_wall_top
        };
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
            Terrain::DeepWater => self.tile("deep", square),
            Terrain::Sheer => self.tile("wall", square),
            Terrain::Plain | Terrain::Conjured => None,
        }
    }

    fn fixture(&self, place: Place, fixture: &Fixture) -> Option<(Square, Tile)> {
        let Place::In(square) = place else { return None };
        let name = match *fixture {
            Fixture::Door(_, DoorState::Open) => "door-open",
            Fixture::Door(_, DoorState::Broken) => "door-broken",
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

    /// Returns the tiles of one layer. The ground and terrain layers cover only `squares`.
    pub fn layer(&self, layer: TileLayer, squares: impl Iterator<Item = Square>) -> Vec<(Square, Tile)> {
        let view = self.view;
        match layer {
            TileLayer::Ground => squares.filter_map(|it| self.ground(it)).collect(),
            TileLayer::Terrain => squares.filter_map(|it| self.terrain(it)).collect(),
            TileLayer::Props => {
                view.props.iter().filter_map(|(name, at)| self.tile(name.as_ref(), *at)).collect()
            }
            TileLayer::Fixtures => {
                view.fixtures.iter().filter_map(|(_, at, it)| self.fixture(*at, it)).collect()
            }
        }
    }

    /// Draws the tiles with egui. This is for a board inside a panel, which has no Bevy camera or tilemaps,
    /// and for a level with its own picture.
    pub fn paint(&self, painter: &Painter, camera: &BoardCamera) {
        let (map, is_pictured) = (&self.view.map, backdrop::paint(painter, camera, self));
        let mut mesh = Mesh::with_texture(atlas::texture(painter.ctx()));
        for layer in LAYERS {
            // A level's picture has its own floors, so pits and terrain are drawn translucent over it.
            let is_faint = is_pictured && matches!(layer, TileLayer::Ground | TileLayer::Terrain);
            let strength = if is_faint { 0.6 } else { 1.0 };
            let is_drawn = |&it: &Square| !is_pictured || layer != TileLayer::Ground || map.cell(it).is_pit();
            for (square, tile) in self.layer(layer, camera.squares_of(map).filter(is_drawn)) {
                let [red, green, blue, alpha] = tile.tint.to_srgba().to_u8_array();
                let tint = Color32::from_rgba_unmultiplied(red, green, blue, alpha).gamma_multiply(strength);
                mesh.add_rect_with_uv(camera.square(square), atlas::part(tile.picture), tint);
                if let ([.., _, top_right, bottom_left, _], true) = (&mut mesh.vertices[..], tile.turned) {
                    std::mem::swap(&mut top_right.uv, &mut bottom_left.uv);
                }
            }
        }
        painter.add(mesh);
    }
}
