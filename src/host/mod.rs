//! Runs a game for people, with or without a window: whose turn it is, queued commands, pauses and undo.

pub mod crash_trail;
mod history;
mod pacing;
mod stand_in;
mod thought;

pub use history::UndoDirection;
pub use pacing::{Animation, Host, LevelKey, Pause, Revision};
