//! Rushlight: a tactical dungeon crawl, compatible with 5e, in which every house rule is a switch.
//!
//! Programs talk to it through its command line and its JSON, so the library offers only [`main`].
//! To read the code, start with `docs/architecture.md`. Each module below uses only those before it.

#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, unused_imports, reason = "only the window uses some of the engine")
)]

mod grid;

mod content;

mod engine;

mod rules;

mod ai;

mod lab;

mod generate;

mod import;

mod soak;

mod client;

mod host;
mod server;

#[cfg(feature = "window")]
mod app;

mod cli;

#[cfg(test)]
mod tests;

pub use cli::main;
