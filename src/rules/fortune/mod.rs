//! House rules about luck and inspiration.

pub mod boons_complications;
mod deeds;
pub mod fate_points;
pub mod inspiration;
pub mod luck_tokens;
pub mod success_at_a_cost;
