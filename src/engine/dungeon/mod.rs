//! The dungeon in play: its tiles, doors, traps and waiting monsters.

pub mod ambush;
pub mod doors;
pub mod drawings;
pub mod encounters;
mod event_choices;
pub mod interactions;
pub mod items;

pub mod level_events;
pub mod names;
pub mod noticing;
pub mod sensing;
pub mod setup;
pub mod tiles;
pub mod traps;

pub use setup::GameSetup;
