//! Which picture each square shows: floors, walls and furniture. The window and the players' page both draw these.

use crate::content::{DoorKind, Look, embedded};
use crate::engine::movement::planning::LEDGE;
use crate::engine::state::{DoorState, TrapState};
use crate::engine::view::{Fixture, View};
use crate::grid::{Fill, Place, Square, Terrain};

/// One floor square in this many has some litter.
const LITTER_RARITY: u32 = 7;

/// How many parts a square's side is divided into, for showing the edge of the rock in a level's own picture.
pub const QUARTERS: i32 = 4;

const WHITE: [f32; 3] = [1.0; 3];

/// A layer of the board's tiles. The layers are listed from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq)]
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
    /// The name of a file in `assets/art/board`.
    pub picture: &'static str,
    /// The sRGB colour that the picture is multiplied by.
    pub tint: [f32; 3],
    pub alpha: f32,
    /// Whether the picture is turned to run from north to south.
    pub turned: bool,
}

/// The names of the pictures that go with a look of dungeon.
struct Theme {
    floor: &'static str,
    wall: &'static str,
    pit: &'static str,
    litter: &'static str,
    /// The tint of rubble and of cliff faces, whose pictures are brown.
    stone: [f32; 3],
}

impl Theme {
    fn of(look: Look) -> Theme {
        let ([floor, wall, pit, litter], stone) = match look {
            Look::Stone => (["stone", "wall", "pit", "stone-litter"], WHITE),
            Look::Cave => (["cave", "rock", "pit", "cave-litter"], WHITE),
            Look::Crypt => (["crypt", "crypt-wall", "pit", "crypt-litter"], [0.85, 0.98, 0.95]),
            Look::Grass => (["grass", "thicket", "pit", "grass-litter"], WHITE),
            Look::Snow => (["snow", "snow-wall", "ice-pit", "snow-litter"], [0.95, 1.15, 1.45]),
            Look::Timber => (["timber", "timber-wall", "pit", "timber-litter"], WHITE),
            Look::Ice => (["ice", "ice-wall", "ice-pit", "ice-litter"], [0.85, 1.25, 1.7]),
            Look::Forge => (["forge", "forge-wall", "ember-pit", "forge-litter"], [0.9, 0.9, 1.0]),
            Look::Marble => (["marble", "marble-wall", "sky-pit", "marble-litter"], [1.15, 1.25, 1.45]),
            Look::Basalt => (["basalt", "basalt-wall", "ember-pit", "basalt-litter"], [0.85, 0.7, 0.72]),
        };
        Theme { floor, wall, pit, litter, stone }
    }
}

/// Returns a number that looks random, and is always the same for a square.
pub fn scramble(square: Square) -> u32 {
    ((square.x as u32).wrapping_mul(0x9e37_79b1) ^ (square.y as u32).wrapping_mul(0x85eb_ca6b))
        .wrapping_mul(0xc2b2_ae35)
        >> 20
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

    /// Returns the variant of a picture that a square always shows.
    fn tile(&self, name: &str, square: Square) -> Option<(Square, Tile)> {
        let variants = embedded::pictures("board", name);
        let picture = variants
            .get(scramble(square) as usize % variants.len().max(1))
            .filter(|_| self.is_laid(square))?;
        Some((square, Tile { picture, tint: WHITE, alpha: 1.0, turned: false }))
    }

    fn ground(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, theme) = (self.view.map.cell(square), Theme::of(self.view.square_view(square)?.look));
        let name = match cell.fill {
            Fill::Wall => theme.wall,
            _ if cell.is_pit() => theme.pit,
            _ => theme.floor,
        };
        // Lower ground is drawn darker beside a drop.
        let is_ground = |it: &Square| {
            let is_wall_top = self.view.map.cell(*it).terrain == Terrain::Sheer;
            self.view.square_view(*it).is_some() && self.view.map.is_open(*it) && !is_wall_top
        };
        let highest = square.around(3).filter(is_ground).map(|it| self.view.map.cell(it).ground).max();
        let below =
            highest.filter(|_| cell.fill != Fill::Wall).map_or(0, |it| (it - cell.ground).0.clamp(0, 30));
        let tint = [0.93, 0.92, 0.85].map(|lost: f32| (1.0 - lost * below as f32 / 45.0).powf(1.0 / 2.2));
        self.tile(name, square).map(|(square, tile)| (square, Tile { tint, ..tile }))
    }

    fn terrain(&self, square: Square) -> Option<(Square, Tile)> {
        let (cell, north) =
            (self.view.map.cell(square), self.view.map.cell(Square::new(square.x, square.y - 1)));
        let is_under_cliff = north.floor >= cell.floor + LEDGE || (cell.is_pit() && north.fill == Fill::Wall);
        let theme = Theme::of(self.view.square_view(square)?.look);
        let (name, tint) = match cell.terrain {
            _ if cell.fill == Fill::Wall => return None,
            _ if is_under_cliff && (north.fill != Fill::Wall || cell.is_pit()) => ("face", theme.stone),
            _ if cell.is_pit() && self.is_pictured => (theme.pit, WHITE),
            Terrain::Rubble => ("rubble", theme.stone),
            Terrain::Water => ("water", WHITE),
            Terrain::DeepWater => ("deep", WHITE),
            Terrain::Sheer => ("wall", WHITE),
            Terrain::Plain
                if !self.is_pictured && !cell.is_pit() && scramble(square).is_multiple_of(LITTER_RARITY) =>
            {
                (theme.litter, WHITE)
            }
            Terrain::Plain | Terrain::Conjured => return None,
        };
        // A level's picture has its own floors, so pits and terrain are translucent over it.
        let alpha = if self.is_pictured { 0.6 } else { 1.0 };
        self.tile(name, square).map(|(square, tile)| (square, Tile { tint, alpha, ..tile }))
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
        let (tint, alpha) = if fixture.is_secret() { ([0.75, 0.6, 1.0], 0.6) } else { (WHITE, 1.0) };
        Some((
            square,
            Tile { tint, alpha, turned: leads_east && matches!(fixture, Fixture::Door(..)), ..tile },
        ))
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

    /// Returns the parts of a level's own picture that may be shown, as left, top, right and bottom in [`QUARTERS`]: each unbroken row of squares,
    /// and enough of the rock round them for the drawing of a wall.
    pub fn revealed(&self) -> Vec<[i32; 4]> {
        let is_whole = |it: &Square| self.view.square_view(*it).is_some_and(|it| !it.is_rim);
        let (whole, rims): (Vec<_>, Vec<_>) =
            self.view.map.squares().filter(|&it| self.is_laid(it)).partition(is_whole);
        let span =
            |first: Square, last: Square| [first.x, first.y, last.x + 1, last.y + 1].map(|it| it * QUARTERS);
        let rows =
            whole.chunk_by(|a, b| (a.x + 1, a.y) == (b.x, b.y)).map(|it| span(it[0], it[it.len() - 1]));
        let edge = |rim: Square, floor: Square| {
            let ([left, top, right, bottom], floor) = (span(rim, rim), span(floor, floor));
            [left.max(floor[0] - 1), top.max(floor[1] - 1), right.min(floor[2] + 1), bottom.min(floor[3] + 1)]
        };
        let edges = rims
            .into_iter()
            .flat_map(|rim| rim.neighbours().into_iter().filter(is_whole).map(move |it| edge(rim, it)));
        rows.chain(edges).collect()
    }
}
