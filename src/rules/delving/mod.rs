//! House rules about exploring a dungeon.

pub mod exploration_turns;
pub mod risky_short_rests;
pub mod unexpected_events;
