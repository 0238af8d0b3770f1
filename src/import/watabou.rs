//! Imports the JSON of Watabou's One Page Dungeon: its rooms, doors, water and notes.

use serde::Deserialize;

use super::{Imported, Made, picture_map};
use crate::content::{Content, DoorDef, DoorKind, Goal, Level, TileDef};
use crate::grid::{Block, Feet, Square};

/// The longest side of a dungeon, in squares, without the rock around it.
const LONGEST: i32 = 398;
/// The most rooms, corridors and doorways.
const MOST_RECTS: usize = 2000;

#[derive(Deserialize)]
pub struct File {
    #[serde(default)]
    title: String,
    #[serde(default)]
    story: String,
    rects: Vec<Rect>,
    doors: Vec<Door>,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    columns: Vec<Point>,
    #[serde(default)]
    water: Vec<Point>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

/// A room, a corridor or the square of a door.
#[derive(Deserialize)]
struct Rect {
    x: i16,
    y: i16,
    w: u8,
    h: u8,
    #[serde(default)]
    rotunda: bool,
    /// Whether this is the dungeon's last room.
    #[serde(default)]
    ending: bool,
}

#[derive(Deserialize)]
struct Door {
    x: i16,
    y: i16,
    #[serde(rename = "type")]
    kind: u8,
}

#[derive(Deserialize)]
struct Note {
    text: String,
    #[serde(default, rename = "ref")]
    number: String,
    pos: Point,
}

impl Door {
    const ENTRANCE: u8 = 3;
    const PORTCULLIS: u8 = 4;
    const EXIT: u8 = 8;
    const STEPS: u8 = 9;

    /// Returns the kind of door, or `None` for an opening, an arch or stairs.
    fn kind(&self) -> Option<DoorKind> {
        match self.kind {
            1 => Some(DoorKind::Plain),
            // 7 is a barred door.
            Door::PORTCULLIS | 7 => Some(DoorKind::Stuck),
            5 => Some(DoorKind::Locked),
            6 => Some(DoorKind::Secret),
            _ => None,
        }
    }
}

impl Rect {
    fn block(&self, origin: Square) -> Block {
        let min = Square::new(i32::from(self.x) - origin.x, i32::from(self.y) - origin.y);
        Block::new(min, min + Square::new(i32::from(self.w.max(1)) - 1, i32::from(self.h.max(1)) - 1))
    }

    /// Returns the squares of floor. A rotunda's corners are rock.
    fn floor(&self, origin: Square) -> impl Iterator<Item = Square> {
        let (block, width) = (self.block(origin), i32::from(self.w.max(self.h)));
        let from_middle = move |it: Square| {
            (2 * it.x - block.min.x - block.max.x).pow(2) + (2 * it.y - block.min.y - block.max.y).pow(2)
        };
        block.squares().filter(move |&it| !self.rotunda || from_middle(it) <= width.pow(2))
    }
}

impl File {
    /// Returns a tile for each room and corridor. An open doorway is part of a tile beside it.
    fn tiles(&self, origin: Square, square: impl Fn(f32, f32) -> Square) -> Vec<TileDef> {
        let door_in =
            |rect: &Rect| self.doors.iter().find(|it| (rect.x, rect.y, rect.w, rect.h) == (it.x, it.y, 1, 1));
        let tile = |(number, rect): (usize, &Rect)| {
            let (block, is_room) = (rect.block(origin), rect.w > 1 && rect.h > 1);
            let notes: Vec<&Note> =
                self.notes.iter().filter(|it| block.contains(square(it.pos.x, it.pos.y))).collect();
            let name = match notes.first() {
                Some(note) if !note.number.is_empty() => format!("Room {}", note.number),
                _ => format!("{} {number}", if is_room { "Chamber" } else { "Passage" }),
            };
            let notes = notes.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
            TileDef {
                name,
                from: block.min,
                to: block.max,
                notes,
                ceiling: Feet(if is_room { 15 } else { 10 }),
                ..TileDef::named("")
            }
        };
        let mut tiles: Vec<TileDef> =
            (1..).zip(self.rects.iter().filter(|it| door_in(it).is_none())).map(tile).collect();
        for rect in self.rects.iter().filter(|it| door_in(it).is_some_and(|it| it.kind().is_none())) {
            let opening = rect.block(origin);
            match tiles.iter_mut().find(|tile| {
                opening.min.sides().iter().any(|&it| Block::new(tile.from, tile.to).contains(it))
            }) {
                Some(beside) => beside.also.push(opening),
                None => tiles.push(tile((tiles.len() + 1, rect))),
            }
        }
        tiles
    }

    fn report(&self) -> Vec<String> {
        let count = |kinds: &[u8]| self.doors.iter().filter(|it| kinds.contains(&it.kind)).count();
        let lines = [
            (count(&[Door::PORTCULLIS]), "Portcullises, which are stuck doors that cannot be seen through"),
            (count(&[5]), "Special doors, which are locked and have no key"),
            (count(&[Door::STEPS]), "Steps, which do not change the floor's height"),
            (
                self.doors.iter().filter(|it| it.kind > Door::STEPS).count(),
                "Doors of an unknown kind, which are left open",
            ),
            (self.columns.len(), "Columns, which are left out"),
            (self.notes.len(), "Notes, which only the DM reads; what they describe is not placed"),
        ];
        lines.into_iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{what}: {count}")).collect()
    }

    /// Converts the dungeon to a level. `name` is its name if it has no title.
    pub fn convert(self, name: String, content: &Content) -> Result<Imported, String> {
        if self.rects.len().max(self.doors.len()).max(self.notes.len()) > MOST_RECTS {
            return Err(format!("a dungeon has at most {MOST_RECTS} rooms, doors and notes of each"));
        }
        let corners = self.rects.iter().map(|it| it.block(Square::default())).flat_map(|it| [it.min, it.max]);
        let whole = Block::around(corners).ok_or("the dungeon has no rooms")?;
        let (origin, (width, height)) = (whole.min + Square::new(-1, -1), whole.size());
        if width.max(height) > LONGEST {
            return Err(format!(
                "the dungeon is {width} by {height} squares, and a side has at most {LONGEST}"
            ));
        }
        let square = |x: f32, y: f32| {
            Square::new(i32::from(x.floor() as i16) - origin.x, i32::from(y.floor() as i16) - origin.y)
        };
        let place = |door: &Door| square(door.x.into(), door.y.into());

        let mut rows = vec![vec!['#'; width as usize + 2]; height as usize + 2];
        self.rects
            .iter()
            .flat_map(|it| it.floor(origin))
            .for_each(|it| rows[it.y as usize][it.x as usize] = '.');
        let mut mark = |at: Square, sign: char| {
            let floor = rows
                .get_mut(at.y as usize)
                .and_then(|row| row.get_mut(at.x as usize))
                .filter(|it| **it == '.');
            floor.map(|it| *it = sign).is_some()
        };
        let doors = self
            .doors
            .iter()
            .filter_map(|it| Some(DoorDef { kind: it.kind()?, ..DoorDef::plain(place(it)) }));
        let doors = doors.filter(|it| mark(it.at, '+')).filter(|it| it.kind != DoorKind::Plain).collect();
        let stairs =
            self.doors.iter().filter(|it| [Door::ENTRANCE, Door::EXIT, Door::STEPS].contains(&it.kind));
        let props = stairs
            .map(place)
            .filter(|&it| mark(it, '.'))
            .map(|it| (crate::content::Tag::of("stairs"), it))
            .collect();
        self.water.iter().for_each(|it| _ = mark(square(it.x, it.y), '='));

        let mut level = Level {
            about: self.story.clone(),
            map: rows.iter().map(String::from_iter).collect(),
            tiles: self.tiles(origin, square),
            doors,
            props,
            quest: "Find the last room.".into(),
            ..picture_map::bare_level(if self.title.trim().is_empty() { name } else { self.title.clone() })
        };
        let entrance = self.doors.iter().find(|it| it.kind == Door::ENTRANCE).map(place);
        let last = self.rects.iter().find(|it| it.ending).map(|it| it.block(origin).middle());
        let laid_out = match entrance.zip(last) {
            Some((entrance, last)) => level.lay_out().map(|it| {
                (level.start, level.goal) =
                    (it.free_squares_near(entrance, level.party.len(), |it| it != last), Goal::Reach(last));
            }),
            None => super::rooms::span(&mut level, &Default::default()),
        };
        laid_out.and_then(|()| level.check(content)).map_err(|it| it.cause)?;
        Ok(Imported {
            summary: format!("a level of {width} by {height} squares; tiles: {}", level.tiles.len()),
            report: self.report(),
            made: Made::Level(level.into(), None),
        })
    }
}
