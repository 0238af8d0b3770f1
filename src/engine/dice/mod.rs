//! Seeded dice, real dice and exact odds.

pub mod amendments;
mod odds;
mod rng;
pub mod throw;

pub use amendments::Amendments;
pub use odds::Chance;
pub use rng::{DiceRng, RollPurpose};
