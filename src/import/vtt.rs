//! Universal VTT maps: one JSON file with a picture, and walls, doors and lights measured in squares.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use serde::Deserialize;

use super::crossings::{Point, Step, is_straight};
use super::rooms::Part;
use super::{Drawing, Imported, Made, crossings, enclosures, picture_map, rooms};
use crate::content::{
    Backdrop, Colour, Content, DoorDef, Ground, LONGEST_SIDE, Lamp, Level, Light, Rows, TileDef,
};
use crate::grid::{Block, Feet, Square};

/// The most points that a file's walls, doors and objects may have in all.
const MOST_POINTS: usize = 1_000_000;
/// The most squares that a file's walls, doors and objects may run along or cover in all.
const MOST_SQUARES: f64 = 3_000_000.0;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A Universal VTT file, as its JSON has it.
#[derive(Deserialize)]
pub struct File<'t> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Point>>>,
    objects_line_of_sight: Option<Vec<Vec<Point>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<VttLight>>,
    environment: Option<Environment>,
    #[serde(borrow)]
    image: Option<Encoded<'t>>,
}

/// The picture in base64, which can be most of the file. Serde borrows a `Cow` only directly in a field,
/// hence this wrapper.
#[derive(Deserialize)]
struct Encoded<'t>(#[serde(borrow)] Cow<'t, str>);

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
    closed: Option<bool>,
}

#[derive(Deserialize)]
struct VttLight {
    position: Point,
    /// The light's full radius in squares, including dim light.
    range: f64,
    color: Option<String>,
}

#[derive(Deserialize)]
struct Environment {
    ambient_light: Option<String>,
}

/// Parses a colour that is written as AARRGGBB.
fn colour(text: &str) -> Option<Colour> {
    Colour::try_from(text.get(text.len().checked_sub(6)?..)?.to_string()).ok()
}

/// A file's geometry, put on the grid and clipped to it.
pub struct Geometry {
    /// The map's width in squares, which can be fractional for a cropped map.
    width: f64,
    map: Block,
    walls: BTreeSet<Step>,
    /// The outlines of pillars, statues and trees.
    objects: BTreeSet<Step>,
    obstacles: Part,
    doors: BTreeSet<Step>,
    /// The steps through each portal that is not closed.
    windows: Vec<Vec<Step>>,
    /// The diagonal steps that no wall, door or window comes near.
    diagonals: BTreeSet<Step>,
    lamps: Vec<Lamp>,
    light: Light,
}

impl File<'_> {
    /// Returns the file's geometry and the bytes of its picture. An error is a message for the user.
    pub fn open(self) -> Result<(Geometry, Option<Vec<u8>>), String> {
        let Resolution { map_origin: origin, map_size: size } = self.resolution;
        if ![size.x, size.y].iter().all(|it| (1.0..=f64::from(LONGEST_SIDE)).contains(it)) {
            return Err(format!(
                "this map is {} by {} squares, and a map has 1 to {LONGEST_SIDE} a side",
                size.x, size.y
            ));
        }
        let map =
            Block::new(Square::default(), Square::new(size.x.ceil() as i32 - 1, size.y.ceil() as i32 - 1));
        let [mut walls, mut objects] =
            [self.line_of_sight, self.objects_line_of_sight].map(Option::unwrap_or_default);
        let mut portals = self.portals.unwrap_or_default();
        let corners = walls
            .iter_mut()
            .chain(&mut objects)
            .flatten()
            .chain(portals.iter_mut().flat_map(|it| &mut it.bounds));
        if corners.map(|it| *it = it.less(origin)).count() > MOST_POINTS {
            return Err(format!("a map's walls have at most {MOST_POINTS} corners"));
        }
        let extent = |points: &[Point]| {
            let (width, height) =
                Block::around(points.iter().map(|it| it.square())).map_or((0, 0), Block::size);
            (f64::from(width).min(size.x + size.y), f64::from(height).min(size.x + size.y))
        };
        let lines = walls
            .iter()
            .chain(&objects)
            .flat_map(|it| it.windows(2))
            .chain(portals.iter().map(|it| &it.bounds[..]));
        let lengths = lines.map(extent).map(|(width, height)| width.max(height));
        if lengths.chain(objects.iter().map(|it| extent(it)).map(|it| it.0 * it.1)).sum::<f64>()
            > MOST_SQUARES
        {
            return Err(format!("a map's walls and objects take at most {MOST_SQUARES} squares in all"));
        }

        let crossed = |lines: &[Vec<Point>]| {
            lines
                .iter()
                .flat_map(|it| it.windows(2))
                .flat_map(|it| crossings::steps([it[0], it[1]], map))
                .collect()
        };
        let barriers = walls.iter().flat_map(|it| it.windows(2)).map(|it| [it[0], it[1]]);
        let diagonals = crossings::clear_diagonals(barriers.chain(portals.iter().map(|it| it.bounds)), map);
        let (doors, windows): (Vec<_>, Vec<_>) = portals.iter().partition(|it| it.closed != Some(false));
        let lamp = |glow: VttLight| Lamp {
            bright: Feet::SQUARE * ((glow.range / 2.0).round() as i32).clamp(1, 24),
            colour: glow.color.as_deref().and_then(colour),
            ..Lamp::at(glow.position.less(origin).square())
        };
        let ambient = self.environment.and_then(|it| colour(&it.ambient_light?));
        let survey = Geometry {
            width: size.x,
            diagonals,
            map,
            walls: crossed(&walls),
            objects: crossed(&objects),
            obstacles: objects.iter().flat_map(|it| crossings::inside(it, map)).collect(),
            doors: doors.iter().flat_map(|it| crossings::through(it.bounds, map)).collect(),
            windows: windows.iter().map(|it| crossings::through(it.bounds, map)).collect(),
            lamps: self.lights.into_iter().flatten().map(lamp).filter(|it| map.contains(it.at)).collect(),
            light: match ambient.map(|Colour(parts)| parts.map(u32::from).iter().sum::<u32>() / 3) {
                None | Some(170..) => Light::Bright,
                Some(85..) => Light::Dim,
                Some(_) => Light::Dark,
            },
        };
        let encoded = self.image.as_ref().map(|it| it.0.trim()).filter(|it| !it.is_empty());
        let encoded = encoded
            .map(|it| it.strip_prefix("data:").and_then(|it| it.split_once(',')).map_or(it, |it| it.1));
        let bytes = encoded.map(|it| BASE64.decode(it)).transpose();
        Ok((survey, bytes.map_err(|error| format!("its picture is damaged: {error}"))?))
    }
}

/// Returns the two squares beside a diagonal step.
fn corners((a, b): Step) -> [Square; 2] {
    [Square::new(a.x, b.y), Square::new(b.x, a.y)]
}

impl Geometry {
    /// Whether nothing stands between two squares that share a side.
    fn is_clear(&self, windows: &BTreeSet<Step>, a: Square, b: Square) -> bool {
        ![&self.walls, &self.doors, windows].iter().any(|it| it.contains(&(a.min(b), a.max(b))))
    }

    /// Returns the diagonal steps that are the only way along a passage, since both squares beside them are
    /// walled off.
    fn squeezes(&self, windows: &BTreeSet<Step>) -> BTreeSet<Step> {
        let is_way = |(a, b): Step, via| self.is_clear(windows, a, via) && self.is_clear(windows, via, b);
        self.diagonals
            .iter()
            .copied()
            .filter(|&it| !corners(it).into_iter().any(|via| is_way(it, via)))
            .collect()
    }

    /// Works out which squares are floor, and where play should start.
    fn floor(&self, squeezes: &BTreeSet<Step>) -> enclosures::Floor {
        let windows: BTreeSet<Step> = self.windows.concat().into_iter().collect();
        let joins = |at: Square, it: Square| match is_straight((at, it)) {
            true => self.is_clear(&windows, at, it),
            false => squeezes.contains(&(at.min(it), at.max(it))),
        };
        let parts = rooms::connected_regions(self.map.squares().collect(), |at| {
            at.neighbours().into_iter().filter(move |&it| joins(at, it))
        });
        let ends = |steps: &BTreeSet<Step>| -> Part { steps.iter().flat_map(|it| [it.0, it.1]).collect() };
        let lamps = self.lamps.iter().map(|it| it.at).collect();
        enclosures::sort(
            parts,
            self.map,
            &enclosures::UsageSigns { doors: ends(&self.doors), windows: ends(&windows), lamps },
        )
    }

    /// Widens each diagonal passage, since no step may cut a corner. The passage takes the squares beside it
    /// that are rock or, if neither is, one square, which is then walled off from its old room.
    fn widen(&mut self, squeezes: &BTreeSet<Step>, floor: &mut Part) {
        let mut opened = BTreeSet::new();
        let mut taken = Part::new();
        for &step in squeezes.iter().filter(|it| floor.contains(&it.0) && floor.contains(&it.1)) {
            let mut beside: Vec<Square> =
                corners(step).into_iter().filter(|it| !floor.contains(it)).collect();
            beside.extend(beside.is_empty().then_some(corners(step)[0]));
            opened.extend(
                beside.iter().flat_map(|&via| [step.0, step.1].map(|end| (via.min(end), via.max(end)))),
            );
            taken.extend(beside);
        }
        let sides = taken.iter().flat_map(|&at| at.sides().map(|it| (at.min(it), at.max(it))));
        self.walls.extend(sides.filter(|it| self.map.contains(it.0) && self.map.contains(it.1)));
        self.walls.retain(|it| !opened.contains(it));
        floor.extend(taken);
    }

    /// Removes any object or window that would be the only barrier between two parts of the map, taking it
    /// for a curtain or an open doorway.
    fn remove_sole_barriers(&mut self, floor: &Part) {
        let index = |it: Square| (it.y * self.map.size().0 + it.x) as usize;
        let windows: BTreeSet<Step> = self.windows.concat().into_iter().collect();
        let steps =
            floor.iter().flat_map(|&it| [Square::new(1, 0), Square::new(0, 1)].map(|way| (it, it + way)));
        let reluctance = |step: Step| match step {
            _ if self.doors.contains(&step) => Some(0),
            _ if windows.contains(&step) => Some(2),
            _ if self.walls.contains(&step) => None,
            _ => Some(u8::from(self.objects.contains(&step))),
        };
        let steps: Vec<_> = steps
            .filter(|it| floor.contains(&it.1))
            .filter_map(|it| Some((index(it.0), index(it.1), (reluctance(it)?, it))))
            .collect();
        let tree = pathfinding::prelude::kruskal_indices(index(self.map.max) + 1, &steps);
        let opened: BTreeSet<Step> = tree.map(|it| it.2).filter(|it| it.0 > 0).map(|it| it.1).collect();
        self.windows.retain(|steps| !steps.iter().any(|it| opened.contains(it)));
        self.objects.retain(|it| !opened.contains(it));
        self.walls.retain(|it| !windows.contains(it));
    }

    /// Converts the geometry to a level. An error is a message for the user.
    pub fn convert(
        mut self,
        name: String,
        drawing: Option<Drawing>,
        content: &Content,
    ) -> Result<Imported, String> {
        let squeezes = self.squeezes(&self.windows.concat().into_iter().collect());
        let enclosures::Floor { squares: mut floor, heart, sealed } = self.floor(&squeezes);
        self.widen(&squeezes, &mut floor);
        let doorsteps: Part = self.doors.iter().flat_map(|it| [it.0, it.1]).collect();
        self.obstacles.retain(|it| !doorsteps.contains(it) && floor.remove(it));
        self.remove_sole_barriers(&floor);
        let windows: BTreeSet<Step> =
            self.windows.concat().into_iter().filter(|it| !self.doors.contains(it)).collect();
        let is_on_floor = |step: &Step| floor.contains(&step.0) && floor.contains(&step.1);
        let mut walls: BTreeSet<Step> =
            self.objects.iter().copied().filter(is_on_floor).chain(self.walls).collect();
        walls.retain(|it| !self.doors.contains(it) && !windows.contains(it));
        // No corner can be cut, so a diagonal needs a wall of its own only if nothing stands beside it.
        let is_barred = |a: Square, b: Square| {
            [&walls, &self.doors, &windows].iter().any(|it| it.contains(&(a.min(b), a.max(b))))
        };
        let is_needed = |&step @ (a, b): &Step| {
            let is_clear = |via: Square| floor.contains(&via) && !is_barred(a, via) && !is_barred(via, b);
            is_straight(step) || (is_on_floor(&step) && corners(step).into_iter().all(is_clear))
        };
        let ground = |it: Square| match it {
            _ if floor.contains(&it) => Ground::Floor,
            _ if self.obstacles.contains(&it) => Ground::Obstacle,
            _ => Ground::Wall,
        };
        let on_the_floor = |lamp: &Lamp| {
            let mut near = [lamp.at].into_iter().chain(lamp.at.neighbours());
            near.find(|it| floor.contains(it)).map(|at| Lamp { at, ..lamp.clone() })
        };
        let picture = |it: &Drawing| {
            let square = (f64::from(it.size.0) / self.width).into();
            Backdrop { file: String::new(), square, origin: Default::default(), found: None }
        };
        let mut level = Level {
            picture: drawing.as_ref().map(picture),
            map: Rows::new(self.map.size(), ground).written(),
            walls: walls.iter().copied().filter(is_needed).collect(),
            windows: windows.iter().copied().collect(),
            doors: self
                .doors
                .iter()
                .map(|&(at, to)| DoorDef { to: Some(to), ..DoorDef::plain(at) })
                .collect(),
            lights: self.lamps.iter().filter_map(on_the_floor).collect(),
            ..picture_map::bare_level(name)
        };
        let model = TileDef { light: self.light, ceiling: Feet(20), ..TileDef::named("") };
        let found = rooms::find(&mut level, &model).and_then(|()| rooms::span(&mut level, &heart));
        let layout = found.and_then(|()| level.check(content)).map_err(|fault| fault.cause)?;

        let notes = [
            drawing.is_none().then(|| "It has no picture, so the game's own floors are drawn.".to_string()),
            (sealed > 0).then(|| {
                format!(
                    "Rooms with no door: {sealed}. In the editor, give each a way in or fill it with rock."
                )
            }),
        ];
        let problems = level
            .problems(&layout, content)
            .into_iter()
            .map(|it| format!("{}.", crate::content::words::capitalised(&it.fault.cause)));
        let (columns, rows) = self.map.size();
        let counts = [level.tiles.len(), level.doors.len(), level.windows.len(), level.lights.len()];
        let [tiles, doors, windows, lights] = counts;
        Ok(Imported {
            summary: format!(
                "a level of {columns}x{rows} squares; tiles: {tiles}, doors: {doors}, windows: {windows}, lights: {lights}"
            ),
            report: notes.into_iter().flatten().chain(problems).collect(),
            made: Made::Level(level.into(), drawing),
        })
    }
}
