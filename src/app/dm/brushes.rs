//! The DM's brushes, and what a stroke of each draws.

use std::sync::Arc;

use bevy_egui::egui::Pos2;

use crate::app::board::gesture::{Gesture, nearest_edge, square_at};
use crate::client::MOST_PARTS;
use crate::content::{Colour, DoorDef, DoorKind, Ground};
use crate::engine::state::{Drawing, EdgeKind, Figure, PEN_STEPS, PenPoint};
use crate::grid::{Feet, Map, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Pen,
    Label,
    Light,
    Wall,
    Door,
    Rock,
    Floor,
    Pit,
    Height,
    Difficult,
    Water,
    Fog,
    Unfog,
    /// Shows a secret drawing, or makes a shown one secret.
    Show,
    Erase,
}

impl Brush {
    /// Whether the brush paints whole squares.
    pub fn is_broad(self) -> bool {
        matches!(
            self,
            Self::Rock
                | Self::Floor
                | Self::Pit
                | Self::Height
                | Self::Difficult
                | Self::Water
                | Self::Fog
                | Self::Unfog
        )
    }
}

/// The way that the pointer has gone since its button went down.
#[derive(Clone, Debug)]
pub struct BrushStroke {
    gesture: Gesture,
    points: Vec<PenPoint>,
}

impl BrushStroke {
    pub fn at(point: Pos2) -> BrushStroke {
        let mut stroke = BrushStroke { gesture: Gesture::at(point), points: Vec::new() };
        stroke.go(point);
        stroke
    }

    pub fn go(&mut self, to: Pos2) {
        let [x, y] = [to.x, to.y].map(|it| (it * f32::from(PEN_STEPS)) as i16);
        let is_new = self.points.last().is_none_or(|last| last.0.abs_diff(x).max(last.1.abs_diff(y)) > 4);
        self.points.extend((is_new && self.points.len() < MOST_PARTS).then_some((x, y)));
        self.gesture.go(to);
    }
}

/// The settings of every brush.
pub struct Settings {
    pub is_secret: bool,
    /// Whether a broad brush paints along the pointer's way, and not in rectangles.
    pub is_freehand: bool,
    pub colour: Colour,
    pub label: String,
    pub edge: EdgeKind,
    pub door: DoorKind,
    pub is_deep: bool,
    pub depth: Feet,
    pub rise: Feet,
    pub bright: Feet,
}

pub const COLOURS: [(Colour, &str); 4] = [
    (Colour([245, 235, 210]), "White"),
    (Colour([235, 80, 60]), "Red"),
    (Colour([110, 190, 255]), "Blue"),
    (Colour([250, 200, 70]), "Gold"),
];

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            is_secret: false,
            is_freehand: false,
            colour: COLOURS[0].0,
            label: String::new(),
            edge: EdgeKind::Wall,
            door: DoorKind::Plain,
            is_deep: false,
            depth: Feet(20),
            rise: Feet(10),
            bright: Feet(20),
        }
    }
}

impl Settings {
    /// Returns what a stroke of a brush draws on a map. The brushes that change other drawings draw nothing.
    pub fn drawing(&self, brush: Brush, stroke: &BrushStroke, map: &Map) -> Option<Drawing> {
        let (gesture, is_on) = (&stroke.gesture, |it: &Square| map.index(*it).is_some());
        let at = square_at(gesture.to);
        let squares = || -> Arc<[Square]> {
            let all: Vec<Square> = if self.is_freehand {
                gesture.trail.iter().copied().collect()
            } else {
                gesture.block().squares().collect()
            };
            all.into_iter().filter(is_on).collect()
        };
        let figure = match brush {
            Brush::Pen => Figure::Pen(stroke.points.clone(), self.colour),
            Brush::Label => Figure::Label(at, self.label.trim().into()),
            Brush::Light => Figure::Light(at, self.bright),
            Brush::Wall => Figure::Edges(
                gesture
                    .edges()
                    .into_iter()
                    .map(<[Square; 2]>::from)
                    .filter(|it| it.iter().all(is_on))
                    .collect(),
                self.edge,
            ),
            Brush::Door => {
                let ((_, beyond), distance) = nearest_edge(gesture.to);
                let to = (distance < 0.3 && map.is_open(at) && map.is_open(beyond)).then_some(beyond);
                let kind = if self.is_secret { DoorKind::Secret } else { self.door };
                Figure::Door(DoorDef { to, kind, ..DoorDef::plain(at) })
            }
            Brush::Rock => Figure::Ground(squares(), Ground::Wall),
            Brush::Floor => Figure::Ground(squares(), Ground::Floor),
            Brush::Difficult => Figure::Ground(squares(), Ground::Rubble),
            Brush::Water => {
                Figure::Ground(squares(), if self.is_deep { Ground::DeepWater } else { Ground::Water })
            }
            Brush::Pit => Figure::Pit(squares(), self.depth),
            Brush::Height => Figure::Height(squares(), self.rise),
            Brush::Fog | Brush::Unfog => Figure::Fog(squares(), brush == Brush::Fog),
            Brush::Show | Brush::Erase => return None,
        };
        // A secret door is in play at once, as any other is.
        Some(Drawing {
            is_secret: self.is_secret && !matches!(figure, Figure::Door(_) | Figure::Fog(..)),
            figure,
        })
    }
}
