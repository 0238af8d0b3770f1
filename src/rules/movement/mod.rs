//! House rules about moving and jumping.

pub mod catch_up;
pub mod diagonals;
pub mod jumping;
pub mod off_turn_movement;
