//! Events and refusals as sentences.

pub mod log_lines;

pub use log_lines::{Callout, Line, Tone};
pub mod damage;
mod messages;
pub mod notes;
pub mod prompts;
mod refusals;
pub mod stat_blocks;
