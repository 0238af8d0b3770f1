//! The map: solid squares, thin walls on the edges between squares, heights and terrain.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy::platform::collections::HashMap;
use serde::{Deserialize, Serialize};

use super::{Feet, Footprint, SightBounds, Size, Space, Square};

/// What fills a square from floor to ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Fill {
    Open,
    Wall,
    ShutDoor,
}

/// What lies on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Terrain {
    Plain,
    Rubble,
    Water,
    /// Difficult terrain that a spell has made.
    Conjured,
    /// The top of a conjured wall, which is too smooth to climb.
    Sheer,
    /// Water that has to be swum.
    DeepWater,
}

impl Terrain {
    /// Whether the terrain is water of any depth.
    pub fn is_water(self) -> bool {
        matches!(self, Terrain::Water | Terrain::DeepWater)
    }
}

/// One square of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    pub fill: Fill,
    pub terrain: Terrain,
    /// The height of the floor; in a pit, of its bottom.
    pub floor: Feet,
    /// The height of the surrounding ground; in a pit, of its rim.
    pub ground: Feet,
    pub ceiling: Feet,
}

impl Cell {
    /// The ceiling height of a square that is open to the sky.
    pub const SKY: Feet = Feet(10_000);
    /// Plain floor under the sky.
    pub const OPEN: Cell = Cell {
        fill: Fill::Open,
        terrain: Terrain::Plain,
        floor: Feet::ZERO,
        ground: Feet::ZERO,
        ceiling: Cell::SKY,
    };
    /// Solid rock, which is also what lies beyond the map.
    pub const WALL: Cell = Cell { fill: Fill::Wall, ..Cell::OPEN };

    /// Whether the floor lies below the ground around it.
    pub fn is_pit(&self) -> bool {
        self.floor < self.ground
    }
}

/// What stands on the edge between two squares or, between diagonal neighbours, on their corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Thin {
    /// A wall or a shut door, which stops steps and sight.
    Wall,
    /// A window, which stops steps but not sight.
    Window,
}

/// The offsets from a square to the four neighbours that follow it in row order.
const ONWARD: [(i32, i32); 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// Where a door stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// Filling this square.
    In(Square),
    /// On the edge between these two squares.
    Between(Square, Square),
}

impl Place {
    /// Returns the squares that the door touches: the same square twice if it fills one.
    pub fn squares(self) -> [Square; 2] {
        match self {
            Place::In(square) => [square; 2],
            Place::Between(a, b) => [a, b],
        }
    }
}

/// The cache of data derived from a map, filled on first use and cleared when the map changes.
#[derive(Clone, Debug, Default)]
pub(super) struct MapCache {
    /// A summed-area table: for each corner between squares, how many squares above and left of it have a
    /// feature.
    pub features: OnceLock<Vec<u32>>,
    /// The bits of each square's [`Map::exits`], or 0 until they are asked for.
    pub exits: OnceLock<Arc<[AtomicU32]>>,
    /// The cached results of [`Map::sight_bounds`].
    pub all_sight_bounds: Arc<Mutex<HashMap<Square, Arc<SightBounds>>>>,
    opened: Arc<Mutex<Option<WithOpenCache>>>,
}

/// The cached result of the last call to [`Map::with_open`].
#[derive(Debug)]
struct WithOpenCache {
    doorways: Vec<Place>,
    map: Arc<Map>,
}

// The cache is derived from the rest of the map, so it plays no part in equality.
impl PartialEq for MapCache {
    fn eq(&self, _: &MapCache) -> bool {
        true
    }
}

impl Eq for MapCache {}

/// The ground that a game is played on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Map {
    width: i32,
    height: i32,
    cells: Vec<Cell>,
    /// For each square, the thin wall towards each neighbour in [`ONWARD`]. Empty until the first one is set.
    thin: Vec<[Option<Thin>; 4]>,
    #[serde(skip)]
    pub(super) digest: MapCache,
}

impl Map {
    /// Creates a map filled with one kind of cell.
    pub fn filled(width: i32, height: i32, cell: Cell) -> Map {
        let cells = vec![cell; (width * height).max(0) as usize];
        Map { width, height, cells, thin: Vec::new(), digest: MapCache::default() }
    }

    /// Returns the number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Returns the number of squares.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// Returns every square, in the order of [`Map::index`].
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// Returns a square's index in row order, if it is on the map.
    #[inline]
    pub fn index(&self, square: Square) -> Option<usize> {
        let inside = (0..self.width).contains(&square.x) && (0..self.height).contains(&square.y);
        inside.then(|| (square.y * self.width + square.x) as usize)
    }

    /// Returns the cell at a square, or [`Cell::WALL`] if it is off the map.
    #[inline]
    pub fn cell(&self, square: Square) -> &Cell {
        self.index(square).map_or(&Cell::WALL, |index| &self.cells[index])
    }

    /// Changes a square, if it is on the map.
    pub fn edit(&mut self, square: Square, change: impl FnOnce(&mut Cell)) {
        if let Some(index) = self.index(square) {
            change(&mut self.cells[index]);
            self.digest = MapCache::default();
        }
    }

    /// Whether neither wall nor shut door fills a square.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.cell(square).fill == Fill::Open
    }

    /// Shuts or opens a doorway. A thin wall is an edge that stays shut.
    pub fn set_shut(&mut self, place: Place, shut: bool) {
        self.keeping_count(place.squares()[0], |map| match place {
            Place::In(square) => {
                map.edit(square, |cell| cell.fill = if shut { Fill::ShutDoor } else { Fill::Open });
            }
            Place::Between(a, b) => map.set_thin(a, b, shut.then_some(Thin::Wall)),
        });
    }

    /// Returns a copy of the map with some doorways open. The last result is cached.
    pub fn with_open(&self, doorways: Vec<Place>) -> Arc<Map> {
        let mut last = self.digest.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = last.take().filter(|it| it.doorways == doorways).unwrap_or_else(|| {
            let mut map = Map { digest: MapCache::default(), ..self.clone() };
            doorways.iter().for_each(|&place| map.set_shut(place, false));
            WithOpenCache { doorways, map: map.into() }
        });
        last.insert(opened).map.clone()
    }

    #[inline]
    fn slot(&self, a: Square, b: Square) -> Option<(usize, usize)> {
        let (first, second) = if (a.y, a.x) < (b.y, b.x) { (a, b) } else { (b, a) };
        let way = ONWARD.iter().position(|&it| it == (second.x - first.x, second.y - first.y));
        self.index(first).zip(way)
    }

    /// Sets or removes the thin wall or window between two neighbouring squares.
    pub fn set_thin(&mut self, a: Square, b: Square, thin: Option<Thin>) {
        if let Some((index, way)) = self.slot(a, b) {
            self.thin.resize(self.cells.len(), [None; 4]);
            (self.thin[index][way], self.digest) = (thin, MapCache::default());
        }
    }

    /// Returns the thin wall or window between two neighbouring squares, if any.
    #[inline]
    pub fn thin(&self, a: Square, b: Square) -> Option<Thin> {
        if self.thin.is_empty() {
            None
        } else {
            self.slot(a, b).and_then(|(index, way)| self.thin[index][way])
        }
    }

    /// Whether a thin wall or window stops a step between two neighbouring squares.
    #[inline]
    pub fn is_barred(&self, a: Square, b: Square) -> bool {
        self.thin(a, b).is_some()
    }

    /// Returns the thin walls and windows between a square and the neighbours that follow it in row order.
    pub fn thin_after(&self, square: Square) -> impl Iterator<Item = (Square, Thin)> {
        let slots = self.index(square).and_then(|index| self.thin.get(index)).into_iter().flatten();
        (slots.zip(ONWARD))
            .filter_map(move |(&thin, (dx, dy))| Some((Square::new(square.x + dx, square.y + dy), thin?)))
    }

    /// Returns the open squares that one straight step from a square leads to, ignoring heights.
    pub fn sides(&self, square: Square) -> impl Iterator<Item = Square> + use<'_> {
        square.sides().into_iter().filter(move |&it| self.is_open(it) && !self.is_barred(square, it))
    }

    /// Returns the highest floor beneath a footprint, which is what a creature there stands on.
    pub fn floor(&self, footprint: Footprint) -> Feet {
        if footprint.span == 1 {
            return self.cell(footprint.at).floor;
        }
        footprint.squares().map(|square| self.cell(square).floor).max().unwrap_or_default()
    }

    /// Returns the lowest ceiling above a footprint.
    pub fn ceiling(&self, footprint: Footprint) -> Feet {
        if footprint.span == 1 {
            return self.cell(footprint.at).ceiling;
        }
        footprint.squares().map(|square| self.cell(square).ceiling).min().unwrap_or_default()
    }

    /// Whether a cube with this footprint fits between walls, floor and ceiling.
    pub fn fits(&self, footprint: Footprint) -> bool {
        if footprint.span == 1 {
            return self.is_open(footprint.at);
        }
        let unbroken = |square: Square| {
            let next = [Square::new(square.x + 1, square.y), Square::new(square.x, square.y + 1)];
            next.iter().all(|&next| !footprint.contains(next) || !self.is_barred(square, next))
        };
        footprint.squares().all(|square| self.is_open(square) && unbroken(square))
            && self.ceiling(footprint) - self.floor(footprint) >= Feet::SQUARE * footprint.span
    }

    /// Returns the space of a creature standing at a square: one size smaller if it must squeeze, and `None`
    /// if it cannot fit.
    #[inline]
    pub fn standing(&self, at: Square, size: Size) -> Option<Space> {
        if size <= Size::Medium {
            let cell = self.cell(at);
            return (cell.fill == Fill::Open).then_some(Space::cube(at, cell.floor));
        }
        let spans = [size.span(), size.span() - 1];
        let span = spans.into_iter().find(|&span| self.fits(Footprint { at, span }))?;
        Some(Space { at, span, z: self.floor(Footprint { at, span }) })
    }

    /// Returns the space of a creature `altitude` above the ground at a square, if it fits.
    pub fn placed(&self, at: Square, size: Size, altitude: Feet) -> Option<Space> {
        let mut space = self.standing(at, size)?;
        if altitude > Feet::ZERO {
            space.z = space.z.max(self.cell(at).ground) + altitude;
        }
        (space.z + space.height() <= self.ceiling(space.footprint())).then_some(space)
    }

    /// Whether a space is in deep water, with no part of it ashore.
    pub fn is_underwater(&self, space: Space) -> bool {
        let is_deep = |at| self.cell(at).terrain == Terrain::DeepWater;
        is_deep(space.at)
            && space.footprint().squares().all(is_deep)
            && space.z == self.floor(space.footprint())
    }

    /// Returns how far a space is above the ground, which over a pit is the level of its rim.
    pub fn altitude(&self, space: Space) -> Feet {
        (space.z - self.floor(space.footprint()).max(self.cell(space.at).ground)).max(Feet::ZERO)
    }

    /// Whether a footprint can shift to a neighbouring square without meeting a wall or cutting
    /// its corner.
    pub fn can_shift(&self, from: Footprint, to: Square) -> bool {
        let (dx, dy) = (to.x - from.at.x, to.y - from.at.y);
        from.squares().all(|a| {
            let b = Square::new(a.x + dx, a.y + dy);
            let is_clear =
                |via: Square| self.is_open(via) && !self.is_barred(a, via) && !self.is_barred(via, b);
            self.is_open(b)
                && !self.is_barred(a, b)
                && (dx == 0
                    || dy == 0
                    || (is_clear(Square::new(a.x, b.y)) && is_clear(Square::new(b.x, a.y))))
        })
    }
}
