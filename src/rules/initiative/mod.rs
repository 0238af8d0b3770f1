//! House rules about the turn order.

pub mod initiative_score;
pub mod intelligent_initiative;
pub mod popcorn_initiative;
pub mod wisdom_initiative;
