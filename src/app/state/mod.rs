//! The resources that the screens share, and through which they hand over to each other.

mod board_pointer;
mod dialog;
mod file_errors;
pub mod files;
mod hosting;
mod launch;
mod motion;
pub mod new_game_draft;
mod notice;
mod opener;
mod scores;
pub mod screen;
pub mod session;
pub mod settings;
pub mod stored;
mod table;
pub mod table_scale;

pub use board_pointer::BoardPointer;
pub use dialog::{CampaignDialog, Dialog, RestDialog, SheetTab};
pub use file_errors::FileErrors;
pub use hosting::Hosting;
pub use launch::{EditorRequest, Launch, Playtest};
pub use motion::Motion;
pub use new_game_draft::NewGameDraft;
pub use notice::Notice;
pub use opener::Opener;
pub use scores::Scores;
pub use screen::{Layer, Phase, Screen};
pub use session::Session;
pub use settings::{Percent, Settings, Speed};
pub use table::{Facing, MonitorName, Output, Placement, SharedAim, SharedMeasure, Showing, Table, Vision};
pub use table_scale::Scale;
