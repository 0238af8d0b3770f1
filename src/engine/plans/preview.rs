//! What a command would do, as a player is shown it.

use serde::Serialize;

use crate::engine::dice::Chance;
use crate::engine::state::Id;
use crate::grid::{Feet, Space, Square};

/// Something to draw on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum BoardMark {
    /// The spaces that a move goes through, the start first, and how many of its steps can be paid for.
    Path(Vec<Space>, usize),
    Arc(Space, Space),
    /// A line between two creatures that helps an attack.
    Line(Space, Space),
    /// Where a creature would be pushed or thrown to, and how far it would then fall.
    Landing {
        who: Id,
        to: Space,
        fall: Feet,
    },
    Area(Vec<Square>),
    /// This creature would get an opportunity attack.
    Provokes(Id),
    /// This creature would be affected.
    Caught(Id),
}

/// What a command would do.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Preview {
    pub headline: String,
    /// That of its last d20.
    pub chance: Option<Chance>,
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
    pub marks: Vec<BoardMark>,
}
