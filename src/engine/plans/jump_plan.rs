//! A jump that is about to be made.

use crate::engine::state::Id;
use crate::grid::{Direction, Feet, Space};

/// A jump that is about to be made.
#[derive(Clone, Copy, Debug)]
pub struct JumpPlan {
    pub who: Id,
    pub from: Space,
    /// The intended landing space, at or above the height of the take-off.
    pub to: Space,
    pub way: Direction,
    /// The number of squares that the jump clears.
    pub gap: i32,
    pub run_up: bool,
    pub cost: Feet,
}

impl JumpPlan {
    /// Returns the space over the gap after this many steps.
    pub fn over(self, steps: i32) -> Space {
        self.from.moved_to(self.from.at.along(self.way, steps))
    }
}
