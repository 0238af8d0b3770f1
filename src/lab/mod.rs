//! Games with no window: opening files as games, playing scripts, and having the computer play once or
//! thousands of times.

mod bout;
mod delved;
mod open;
mod report;
mod script;
pub mod sim;
mod steps;
mod subject;

pub use bout::{Outcome, play_through};
pub use delved::Delved;
pub use open::{Opened, Staging, check_file, fresh_seed, open_save, read_level, read_scenario};
pub use report::Report;
pub use script::run_scenario;
pub use subject::Subject;
