//! Which picture each square shows: floors, walls and furniture.

use bevy::color::Alpha;
use bevy::prelude::{Color, Component, Mix};
use bevy_ecs_tilemap::prelude::TileTextureIndex;

use super::atlas;
use super::palette::Palette;
use crate::client::LEDGE;
use crate::content::DoorKind;
use crate::engine::state::{DoorState, TrapState};
use crate::engine::view::{Fixture, View};
use crate::grid::{Fill, Place, Square, Terrain};

/// One floor square in this many has some litter.
const LITTER_RARITY: u32 = 7;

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

/// Picks the tiles for the revealed squares of a view.
#[derive(Clone, Copy)]
pub struct TileArt<'a> {
    pub view: &'a View,
    /// Whether each square has been revealed so far, by `Map::index`. With `None`, all that the view has are.
    pub laid: Option<&'a [bool]>,
    /// Whether the level's own picture is shown in place of its floors and walls.
    pub is_pictured: bool,
}

impl TileArt<'_> {
    /// Whether a square has been revealed on the board.
    pub fn is_laid(&self, square: Square) -> bool {
        let is_reached =
            |laid: &[bool]| self.view.map.index(square).and_then(|it| laid.get(it)) == Some(&true);
        self.view.square_view(square).is_some() && self.laid.is_none_or(is_reached)
    }

    fn tile(&self, name: &str, square: Square) -> Option<(Square, Tile)> {
        let picture = atlas::picture(name, square).filter(|_| self.is_laid(square))?;
        Some((square, Tile { picture, tint: Color::WHITE, turned: false }))
    }

    fn ground(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, palette) = (self.view.map.cell(square), Palette::of(self.view.square_view(square)?.look));
        let name = match cell.fill {
            Fill::Wall => palette.wall,
            _ if cell.is_pit() => palette.pit,
            _ => palette.floor,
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
        let palette = Palette::of(self.view.square_view(square)?.look);
        let (name, tint) = match cell.terrain {
            _ if cell.fill == Fill::Wall => return None,
            _ if is_under_cliff && (north.fill != Fill::Wall || cell.is_pit()) => ("face", palette.stone),
            _ if cell.is_pit() && self.is_pictured => (palette.pit, Color::WHITE),
            Terrain::Rubble => ("rubble", palette.stone),
            Terrain::Water => ("water", Color::WHITE),
            Terrain::DeepWater => ("deep", Color::WHITE),
            Terrain::Sheer => ("wall", Color::WHITE),
            Terrain::Plain
                if !self.is_pictured
                    && !cell.is_pit()
                    && atlas::scramble(square).is_multiple_of(LITTER_RARITY) =>
            {
                (palette.litter, Color::WHITE)
            }
            Terrain::Plain | Terrain::Conjured => return None,
        };
        // A level's picture has its own floors, so pits and terrain are translucent over it.
        let tint = tint.with_alpha(if self.is_pictured { 0.6 } else { 1.0 });
        self.tile(name, square).map(|(square, tile)| (square, Tile { tint, ..tile }))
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

    /// Returns the tiles of one layer.
    pub fn layer(&self, layer: TileLayer) -> Vec<(Square, Tile)> {
        let (view, squares) = (self.view, self.view.map.squares());
        match layer {
            TileLayer::Ground if self.is_pictured => Vec::new(),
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
}
