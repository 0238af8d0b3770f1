//! Events and refusals as sentences.

pub mod log_lines;

pub use log_lines::{Callout, Line, Tone};
