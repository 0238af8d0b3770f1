//! Turns a level's rows of characters into a map and its tiles.

use std::collections::BTreeSet;

use super::{DoorDef, Fault, Level, TileIndex};
use crate::grid::{Block, Cell, Feet, Field, Fill, Map, Place, Square, Terrain, Thin};

/// The longest side of a map, in squares.
pub const LONGEST_SIDE: i32 = 400;

/// What a character of a map's rows stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ground {
    Wall,
    Floor,
    Rubble,
    Water,
    Pit,
    Door,
    /// A square that is as solid as a wall, but part of its tile, and so shown whole on a picture.
    Obstacle,
    DeepWater,
}

const SIGNS: [(char, Ground); 8] = [
    ('#', Ground::Wall),
    ('.', Ground::Floor),
    ('~', Ground::Rubble),
    ('=', Ground::Water),
    ('O', Ground::Pit),
    ('+', Ground::Door),
    ('X', Ground::Obstacle),
    ('W', Ground::DeepWater),
];

impl Ground {
    /// Returns the ground that a map character stands for.
    pub fn of(sign: char) -> Option<Ground> {
        let sign = if sign == ' ' { '#' } else { sign.to_ascii_uppercase() };
        SIGNS.iter().find(|it| it.0 == sign).map(|it| it.1)
    }

    /// Whether the ground is open, and so must belong to a tile.
    pub fn is_open(self) -> bool {
        self.cell().fill == Fill::Open
    }

    /// Returns a square of this ground, at height 0 under the sky.
    pub fn cell(self) -> Cell {
        match self {
            Ground::Wall | Ground::Obstacle => Cell::WALL,
            Ground::Floor => Cell::OPEN,
            Ground::Rubble => Cell { terrain: Terrain::Rubble, ..Cell::OPEN },
            Ground::Water => Cell { terrain: Terrain::Water, ..Cell::OPEN },
            Ground::DeepWater => Cell { terrain: Terrain::DeepWater, ..Cell::OPEN },
            Ground::Pit => Cell { floor: Feet(-10), ..Cell::OPEN },
            Ground::Door => Cell { fill: Fill::ShutDoor, ..Cell::OPEN },
        }
    }
}

/// The rows of a map, all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows(Vec<Vec<Ground>>);

impl Rows {
    /// Creates rows of this width and height, calling `ground` for each square.
    pub fn new((width, height): (i32, i32), mut ground: impl FnMut(Square) -> Ground) -> Rows {
        Rows((0..height).map(|y| (0..width).map(|x| ground(Square::new(x, y))).collect()).collect())
    }

    /// Parses the rows as they are typed in a level file.
    pub fn read(rows: &[String]) -> Result<Rows, Fault> {
        let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
        if width == 0 {
            return Err(Fault::at_field("map", "the map is empty"));
        }
        if width.max(rows.len()) > LONGEST_SIDE as usize {
            return Err(Fault::at_field("map", format!("a map has at most {LONGEST_SIDE} squares a side")));
        }
        let read = |(y, row): (i32, &String)| {
            let signs = (0..).zip(row.trim_end().chars().chain(std::iter::repeat('#'))).take(width);
            let unknown = |x, sign| {
                format!("the map has '{sign}' at {}; it can hold # . ~ = W O X and +", Square::new(x, y))
            };
            signs
                .map(|(x, sign)| {
                    Ground::of(sign).ok_or_else(|| Fault::new(unknown(x, sign)).in_item("map", y as usize))
                })
                .collect()
        };
        (0..).zip(rows).map(read).collect::<Result<_, _>>().map(Rows)
    }

    /// Returns the rows as text.
    pub fn written(&self) -> Vec<String> {
        self.0.iter().map(|row| row.iter().map(|&it| SIGNS[it as usize].0).collect()).collect()
    }

    /// Returns the rectangle that the rows cover.
    pub fn block(&self) -> Block {
        let (width, height) = (self.0.first().map_or(0, Vec::len), self.0.len());
        Block::new(Square::default(), Square::new(width as i32 - 1, height as i32 - 1))
    }

    /// Returns the ground at a square. Squares beyond the rows are wall.
    pub fn at(&self, square: Square) -> Ground {
        self.0
            .get(square.y as usize)
            .and_then(|row| row.get(square.x as usize))
            .copied()
            .unwrap_or(Ground::Wall)
    }

    /// Sets the ground at a square. A square beyond the rows is ignored.
    pub fn set(&mut self, square: Square, ground: Ground) {
        if let Some(slot) = self.0.get_mut(square.y as usize).and_then(|row| row.get_mut(square.x as usize)) {
            *slot = ground;
        }
    }

    /// Builds a map from the rows alone, with no ceilings.
    pub fn map(&self) -> Map {
        let (width, height) = self.block().size();
        let mut map = Map::filled(width, height, Cell::WALL);
        map.squares().for_each(|square| map.edit(square, |cell| *cell = self.at(square).cell()));
        map
    }
}

/// The map, doors and tiles that are built from a level.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The map with every door shut.
    pub map: Map,
    /// Every door, the plain ones included.
    pub doors: Vec<DoorDef>,
    /// The squares of each tile.
    pub tiles: Vec<Vec<Square>>,
    /// The doorways, and the squares where one tile meets another, row by row.
    pub thresholds: Vec<Square>,
    /// The fixed lights.
    pub lights: Vec<super::Lamp>,
    /// The squares that the DM has covered with fog, as `true`, or cleared of it, whatever their tiles show.
    pub brushed_fog: std::collections::BTreeMap<Square, bool>,
    /// Whether the DM has drawn something in secret that a creature could run into.
    pub has_secret_drawings: bool,
    tile_of: Vec<Option<TileIndex>>,
}

impl Layout {
    /// Builds a level's layout. A level with no tiles is one lit area under the sky.
    pub fn new(level: &Level) -> Result<Layout, Fault> {
        let rows = Rows::read(&level.map)?;
        let mut map = rows.map();
        let mut tile_of = vec![None; map.area()];
        let mut tiles = Vec::new();
        for (index, tile) in level.tiles.iter().enumerate() {
            let mut squares = Vec::new();
            let blocks: Vec<_> = tile
                .blocks()
                .map(|it| rectangle(&map, it.min, it.max))
                .collect::<Result<_, _>>()
                .map_err(|it| it.in_item("tiles", index))?;
            for square in blocks.into_iter().flatten() {
                let (slot, is_open) = (map.index(square).map(|at| &mut tile_of[at]), map.is_open(square));
                let is_part = is_open || rows.at(square) == Ground::Obstacle;
                let Some(slot) = slot.filter(|slot| slot.is_none() && is_part) else { continue };
                *slot = Some(TileIndex(index));
                squares.extend(is_open.then_some(square));
                map.edit(square, |cell| {
                    let depth = if cell.is_pit() { tile.pits } else { Feet::ZERO };
                    (cell.ground, cell.floor) = (tile.floor, tile.floor - depth);
                    cell.ceiling = tile.floor + tile.ceiling;
                });
            }
            tiles.push(squares);
        }
        for (index, height) in level.heights.iter().enumerate() {
            for square in
                rectangle(&map, height.from, height.to).map_err(|it| it.in_item("heights", index))?
            {
                map.edit(square, |cell| {
                    let ground = height.floor.unwrap_or(cell.ground);
                    (cell.floor, cell.ground) = (cell.floor + ground - cell.ground, ground);
                    cell.ceiling = height.ceiling.map_or(cell.ceiling, |headroom| ground + headroom);
                });
            }
        }
        let mut doors = level.doors.clone();
        let listed: BTreeSet<Square> = doors.iter().filter(|it| it.to.is_none()).map(|it| it.at).collect();
        for square in map.squares() {
            if map.cell(square).fill == Fill::ShutDoor {
                level_doorway(&mut map, square);
                if !listed.contains(&square) {
                    doors.push(DoorDef::plain(square));
                }
            }
        }
        for (field, list, thin) in
            [("windows", &level.windows, Thin::Window), ("walls", &level.walls, Thin::Wall)]
        {
            for (index, &(a, b)) in list.iter().enumerate() {
                if a.steps_to(b) != 1 {
                    return Err(Fault::at(a, format!("{a} and {b} do not share a side or a corner"))
                        .in_item(field, index));
                }
                map.set_thin(a, b, Some(thin));
            }
        }
        for (index, place) in level.doors.iter().map(DoorDef::place).enumerate() {
            match place {
                Place::In(at) if map.cell(at).fill != Fill::ShutDoor => {
                    return Err(Fault::at(at, format!("the door at {at} needs a + there on the map"))
                        .in_item("doors", index));
                }
                Place::Between(a, b) if (a.x - b.x).abs() + (a.y - b.y).abs() != 1 => {
                    return Err(
                        Fault::at(a, format!("{a} and {b} do not share a side")).in_item("doors", index)
                    );
                }
                _ => map.set_shut(place, true),
            }
        }
        let is_floor = |&at: &Square| !tiles.is_empty() && map.cell(at).fill != Fill::Wall;
        let tile = |at| map.index(at).and_then(|index| tile_of[index]);
        let parts = |&at: &Square| {
            tile(at).is_none() || at.sides().into_iter().filter(is_floor).any(|it| tile(it) != tile(at))
        };
        let thresholds = map.squares().filter(is_floor).filter(parts).collect();
        let (lights, brushed_fog) = (level.lights.clone(), Default::default());
        Ok(Layout { map, doors, tiles, thresholds, lights, brushed_fog, has_secret_drawings: false, tile_of })
    }

    /// Joins squares that have been dug out of the rock to the tiles that they lead to, at those tiles' heights.
    pub fn join_to_tiles(&mut self, mut dug: Vec<Square>) {
        let beside = |layout: &Layout, square: Square| {
            square.sides().into_iter().find_map(|it| Some((layout.tile_at(it)?, *layout.map.cell(it))))
        };
        while let Some((place, (tile, near))) =
            dug.iter().enumerate().find_map(|(place, &it)| Some((place, beside(self, it)?)))
        {
            let square = dug.swap_remove(place);
            self.map.edit(square, |cell| {
                (cell.floor, cell.ground, cell.ceiling) = (near.ground, near.ground, near.ceiling)
            });
            if let Some(index) = self.map.index(square) {
                self.tile_of[index] = Some(tile);
                self.tiles[tile.0].push(square);
            }
        }
    }

    /// Returns up to `count` free squares for heroes, as near to `at` as walls and shut doors allow, and then
    /// beyond the doors.
    pub fn free_squares_near(
        &self,
        at: Square,
        count: usize,
        is_free: impl Fn(Square) -> bool,
    ) -> Vec<Square> {
        let open = self.map.with_open(self.doors.iter().map(DoorDef::place).collect());
        let steps = |from| {
            open.sides(from)
                .map(|to| (to, if self.map.can_shift(from.into(), to) { 1 } else { 20 }))
                .collect()
        };
        let mut squares = Vec::new();
        Field::spread(&open, &[at], steps, |square, _| {
            let is_floor = self.map.is_open(square) && !self.map.cell(square).is_pit();
            squares.extend((is_floor && is_free(square)).then_some(square));
            squares.len() >= count
        });
        squares
    }

    /// Returns the tile that a square belongs to. Walls and doorways belong to none.
    pub fn tile_at(&self, square: Square) -> Option<TileIndex> {
        self.tile_of[self.map.index(square)?]
    }
}

/// Levels a doorway with the highest ground beside it, under the lowest ceiling that leaves room.
fn level_doorway(map: &mut Map, door: Square) {
    let beside = || door.sides().into_iter().filter(|&s| map.is_open(s)).map(|s| map.cell(s));
    let floor = beside().map(|cell| cell.ground).max().unwrap_or_default();
    let ceiling = beside().map(|cell| cell.ceiling).min().unwrap_or(Cell::SKY).max(floor + Feet::SQUARE);
    map.edit(door, |cell| (cell.floor, cell.ground, cell.ceiling) = (floor, floor, ceiling));
}

fn rectangle(map: &Map, from: Square, to: Square) -> Result<impl Iterator<Item = Square> + use<>, Fault> {
    match [from, to].into_iter().find(|&corner| map.index(corner).is_none()) {
        Some(corner) => Err(Fault::at(corner, format!("{corner} is off the map"))),
        None => Ok(Square::rectangle(from, to)),
    }
}
