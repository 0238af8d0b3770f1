//! House rules about conditions.

pub mod dazed;
pub mod lingering_effects;
pub mod marked_condition;
pub mod restrained_casting;
pub mod sickened;
