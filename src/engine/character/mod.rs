//! A creature's stat block, as modified by its gear, levels and conditions.

pub mod attunement;
pub mod gear;
mod hands;
pub mod levels;
pub mod spellbook;
mod stat_block;
pub mod status;
pub mod weapons;

pub mod typed_levels;
