//! House rules about points that are spent in place of slots and uses.

pub mod arcana_points;
pub mod stamina_points;
