//! [`Game`], which checks each command and hands it to its rules.

mod checkpoint;
pub mod dispatch;
mod restore;
mod settle;
mod start;
mod submit;
mod undo;

pub use checkpoint::Checkpoint;
pub use submit::{CommandRecord, Game};
pub use undo::UndoPoint;
