//! House rules about how dice are rolled.

pub mod exploding_dice;
pub mod max_crits;
pub mod stacking_advantage;
