//! What one viewer may know of a game. Secrets are filtered here and nowhere else.

mod board;
mod drawings;
mod ground;
pub mod habits;
mod level_plan;
pub mod preview;
pub mod viewer;

pub use board::{Fixture, SquareView, Token, TokenHalf, TurnOrderEntry, View, ZoneView};
pub use drawings::{DrawingArt, DrawingView};
