//! House rules about fear, madness and knowledge.

pub mod fear;
mod first_sight;
pub mod horror;
pub mod knowledge_checks;
