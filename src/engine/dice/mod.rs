//! Seeded dice, real dice and exact odds.

pub mod amendments;
mod odds;

pub mod throw;

pub use amendments::Amendments;
pub use odds::Chance;

pub use crate::engine::state::{DiceRng, RollPurpose};
