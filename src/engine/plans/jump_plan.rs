//! A jump that is about to be made.

use crate::engine::state::Id;
use crate::grid::{Direction, Feet, Space};

/// A jump that is about to be made.
#[derive(Clone, Copy, Debug)]
pub struct JumpPlan {
    pub who: Id,
    pub from: Space,
    /// Where it means to come down, at the height of the take-off or above.
    pub to: Space,
    pub way: Direction,
    /// How many squares it clears.
    pub gap: i32,
    pub run_up: bool,
    pub cost: Feet,
}

impl JumpPlan {
    /// The space over the gap after this many steps.
    pub fn over(self, steps: i32) -> Space {
        self.from.moved_to(self.from.at.along(self.way, steps))
    }
}
