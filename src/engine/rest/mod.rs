//! Short and long rests.

pub mod plan;
pub mod resting;
