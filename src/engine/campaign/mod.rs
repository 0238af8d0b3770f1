//! A campaign: one game, with one party and one clock, whose map changes as the party moves.

pub mod commands;
pub mod map_change;
pub mod road;
pub mod rumour;
pub mod threats;
pub mod town;

pub mod descent;
pub mod jobs;
