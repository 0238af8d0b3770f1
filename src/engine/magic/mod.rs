//! Using spells, features and items, and their lasting effects.

pub mod auras;
pub mod casting_time;
pub mod concentration;
pub mod copying;
pub mod ground;
pub mod outcomes;
pub mod powers;
pub mod shapes;
pub mod slots;
pub mod stone_walls;
mod stored_spells;
pub mod summons;
pub mod zones;

pub use powers::PowerPlan;
pub use powers::price::PowerCost;
