//! Games with no window: opening files as games, playing scripts, and having the computer play once or
//! thousands of times.

mod auto_game;
mod day;
mod delve_summary;
mod difference;
mod draft;
mod incident;
mod open;
pub mod overlays;
mod record;
mod replay;
mod report;
mod sandbox;
mod script;
pub mod sim;
mod steps;
mod subject;
mod warnings;
mod worn_party;

pub use auto_game::{AutoGame, Outcome, play_through};
pub use day::{Day, MOST_FIGHTS};
pub use delve_summary::DelveSummary;
pub use difference::{Difference, first_difference};
pub use draft::{Draft, DraftKind, Drafted};
pub use incident::Incident;
pub use open::{
    LoadedScenario, Opened, check_file, fresh_seed, gather, open_level, open_save, problems, problems_in,
    read_adventure, read_scenario, seed_of_the_day,
};
pub use replay::{Playback, Replay};
pub use report::Report;
pub use sandbox::Edit;
pub use script::run_scenario;
pub use subject::{Request, Subject};
pub use warnings::{slips, slips_in};
