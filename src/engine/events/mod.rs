//! A game's only output: the events that have happened, as plain data.

mod d20_roll;
pub mod damage_part;
mod dice_roll;
mod game_event;
pub mod journal;
mod label;
mod reason;
mod viewer;

pub use d20_roll::D20Roll;
pub use damage_part::DamagePart;
pub use dice_roll::DiceRoll;
pub use game_event::{GameEvent, MoveKind};
pub use journal::{Journal, JournalEntry, WriteJournal};
pub use label::Label;
pub use reason::{Modifier, Reason};
pub use viewer::Viewer;
mod message;
mod note;

pub use damage_part::{DamageStep, DamageSteps, Ignored};
pub use journal::Log;
pub(crate) use message::message;
pub use message::{Message, MessageValue};
pub use note::Note;
