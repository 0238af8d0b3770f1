//! House rules about rests and exhaustion.

pub mod slow_hit_dice;
pub mod slow_rests;
pub mod ten_step_exhaustion;
pub mod well_rested;
