//! Turns a level's rows of characters into a map and its tiles.

use super::{DoorDef, Fault, Level, TileIndex};
use crate::grid::{Cell, Feet, Fill, Map, Place, Square, Terrain};

/// The longest side of a map, in squares.
const LONGEST_SIDE: usize = 400;

/// What a level's map works out to.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The map with every door shut.
    pub map: Map,
    /// Every door, the plain ones included.
    pub doors: Vec<DoorDef>,
    /// The squares of each tile.
    pub tiles: Vec<Vec<Square>>,
    tile_of: Vec<Option<TileIndex>>,
}

impl Layout {
    /// Reads a level's map. A level with no tiles is one lit place under the sky.
    pub fn new(level: &Level) -> Result<Layout, Fault> {
        let mut map = read_rows(&level.map)?;
        let mut tile_of = vec![None; map.area()];
        let mut tiles = Vec::new();
        for (index, tile) in level.tiles.iter().enumerate() {
            let mut squares = Vec::new();
            for square in rectangle(&map, tile.from, tile.to)? {
                let slot = map.index(square).map(|at| &mut tile_of[at]);
                let Some(slot) = slot.filter(|slot| slot.is_none() && map.is_open(square)) else { continue };
                *slot = Some(TileIndex(index));
                squares.push(square);
                map.edit(square, |cell| {
                    let depth = if cell.is_pit() { tile.pits } else { Feet::ZERO };
                    (cell.ground, cell.floor) = (tile.floor, tile.floor - depth);
                    cell.ceiling = tile.floor + tile.ceiling;
                });
            }
            tiles.push(squares);
        }
        for height in &level.heights {
            for square in rectangle(&map, height.from, height.to)? {
                map.edit(square, |cell| {
                    cell.floor += height.floor - cell.ground;
                    cell.ground = height.floor;
                });
            }
        }
        let mut doors = level.doors.clone();
        for square in map.squares() {
            if map.cell(square).fill == Fill::ShutDoor {
                level_doorway(&mut map, square);
                if !level.doors.iter().any(|door| door.place() == Place::In(square)) {
                    doors.push(DoorDef::plain(square));
                }
            }
        }
        let walls = level.walls.iter().map(|&(a, b)| Place::Between(a, b));
        for place in walls.chain(level.doors.iter().map(DoorDef::place)) {
            match place {
                Place::In(at) if map.cell(at).fill != Fill::ShutDoor => {
                    return Err(
                        Fault::at(at, format!("the door at {at} needs a + there on the map")).under("doors:")
                    );
                }
                Place::Between(a, b) if (a.x - b.x).abs() + (a.y - b.y).abs() != 1 => {
                    return Err(Fault::at(a, format!("{a} and {b} do not share a side")));
                }
                _ => map.set_shut(place, true),
            }
        }
        Ok(Layout { map, doors, tiles, tile_of })
    }

    /// The tile that a square belongs to. Walls and doorways belong to none.
    pub fn tile_at(&self, square: Square) -> Option<TileIndex> {
        self.tile_of[self.map.index(square)?]
    }
}

/// A doorway is level with the highest ground beside it, under the lowest ceiling that leaves room.
fn level_doorway(map: &mut Map, door: Square) {
    let beside = || door.neighbours().into_iter().take(4).filter(|&s| map.is_open(s)).map(|s| map.cell(s));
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

fn read_rows(rows: &[String]) -> Result<Map, Fault> {
    let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    if width == 0 {
        return Err(Fault::near("map:", "the map is empty"));
    }
    if width.max(rows.len()) > LONGEST_SIDE {
        return Err(Fault::near("map:", format!("a map has at most {LONGEST_SIDE} squares a side")));
    }
    let mut map = Map::filled(width as i32, rows.len() as i32, Cell::WALL);
    for (y, row) in rows.iter().enumerate() {
        for (x, character) in row.trim_end().chars().enumerate() {
            let square = Square::new(x as i32, y as i32);
            let drawn = match character {
                '#' | ' ' => Cell::WALL,
                '.' => Cell::OPEN,
                '~' => Cell { terrain: Terrain::Rubble, ..Cell::OPEN },
                '=' => Cell { terrain: Terrain::Water, ..Cell::OPEN },
                'O' | 'o' => Cell { floor: Feet(-10), ..Cell::OPEN },
                '+' => Cell { fill: Fill::ShutDoor, ..Cell::OPEN },
                other => {
                    let cause = format!("the map has '{other}' at {square}; it can hold # . ~ = O and +");
                    return Err(Fault::quoting(row, cause));
                }
            };
            map.edit(square, |cell| *cell = drawn);
        }
    }
    Ok(map)
}
