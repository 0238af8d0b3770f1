//! House rules about gear.

pub mod identify_items;
pub mod piecemeal_armor;
pub mod simple_encumbrance;
pub mod weapon_condition;
