//! Games with no window: opening files as games, playing a scenario's script, and playing a level through.

mod auto;
mod open;
mod report;
mod script;
mod steps;

pub use auto::{Delved, play_through};
pub use open::{Opened, check_file, fresh_seed, open_save, read_level};
pub use report::Report;
pub use script::run_scenario;
