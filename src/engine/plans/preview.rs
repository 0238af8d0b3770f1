//! The preview that shows a player what a command would do.

use serde::Serialize;

use crate::engine::dice::Chance;
use crate::engine::state::Id;
use crate::grid::{Feet, Space, Square};

/// A mark that a preview draws on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum BoardMark {
    /// The spaces of a move, the start first, and the number of steps that the creature can afford.
    Path(Vec<Space>, usize),
    Arc(Space, Space),
    /// A line between two creatures whose positions help an attack.
    Line(Space, Space),
    /// Where a creature would be pushed or thrown to, and how far it would then fall.
    Landing {
        who: Id,
        to: Space,
        fall: Feet,
    },
    Area(Vec<Square>),
    /// A creature that would get an opportunity attack.
    Provokes(Id),
    /// A creature that would be affected.
    Caught(Id),
}

/// A description of what a command would do.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Preview {
    pub headline: String,
    /// The chance of success of the command's last d20 test.
    pub chance: Option<Chance>,
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
    pub marks: Vec<BoardMark>,
}
