//! A creature's sheet as its gear, levels and conditions leave it.

pub mod attunement;
pub mod gear;
mod hands;
pub mod levels;
pub mod status;
pub mod weapons;
