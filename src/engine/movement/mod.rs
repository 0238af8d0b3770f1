//! Moving creatures: steps, jumps, falls and pushes.

pub mod compulsion;
pub mod falling;
pub mod hiding;
pub mod jump;
pub mod planning;
pub mod riding;
pub mod steps;

pub use falling::Obstacle;
pub use planning::search::{Destination, PathSearch};
pub use planning::{PlannedStep, Walker};
pub use steps::Climb;
