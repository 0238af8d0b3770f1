//! What the DM has drawn on a map during play.

use std::sync::Arc;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::content::{Colour, DoorDef, Ground, Harm};
use crate::grid::{Feet, Square, Template};

/// A point of a pen's line, in [`PEN_STEPS`] to a square from the map's top left corner.
pub type PenPoint = (i16, i16);

/// The number of positions of the pen along a square's side.
pub const PEN_STEPS: i16 = 50;

/// What is drawn on the edges between squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    Wall,
    Window,
    /// An opening in a thin wall that was there.
    Gap,
}

/// A template that stays on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptTemplate {
    pub name: String,
    pub template: Template,
    pub effect: Option<Harm>,
    /// Whether the effect also applies to whoever enters the template or starts a turn there.
    pub lingers: bool,
}

/// What one stroke or click of the DM's has drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    /// A line that changes no rule.
    Pen(Vec<PenPoint>, Colour),
    Label(Square, String),
    Edges(Vec<[Square; 2]>, EdgeKind),
    Door(DoorDef),
    Ground(Arc<[Square]>, Ground),
    /// A pit of some depth.
    Pit(Arc<[Square]>, Feet),
    /// Ground that is raised, or lowered if the height is negative.
    Height(Arc<[Square]>, Feet),
    /// A light that is bright for some distance.
    Light(Square, Feet),
    /// Fog that covers some squares or, with `false`, is cleared from them.
    Fog(Arc<[Square]>, bool),
    Template(KeptTemplate),
}

impl Figure {
    /// Returns the squares whose ground or fog the figure changes.
    pub fn squares(&self) -> &[Square] {
        match self {
            Figure::Ground(squares, _)
            | Figure::Pit(squares, _)
            | Figure::Height(squares, _)
            | Figure::Fog(squares, _) => squares,
            _ => &[],
        }
    }
}

/// A figure on a map. A secret one changes nothing until it is shown, or a creature runs into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    pub figure: Figure,
    pub is_secret: bool,
}

/// The drawings on the current map, oldest first.
#[derive(Resource, Clone, Debug, Default)]
pub struct Drawings(pub Vec<(Id, Drawing)>);

impl Drawings {
    pub fn get(&self, id: Id) -> Option<&Drawing> {
        self.0.iter().find(|it| it.0 == id).map(|it| &it.1)
    }
}
