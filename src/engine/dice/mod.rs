//! Seeded dice, real dice and exact odds.

pub mod amendments;
mod chance;
mod rng;
pub mod throw;

pub use amendments::Amendments;
pub use chance::Chance;
pub use rng::{DiceRng, RollPurpose};
