//! Read-only questions about a game: sight, cover, speed and what a creature can pay for.

pub mod budget;
pub mod corpses;
pub mod cover;
mod d20_tests;
pub mod explored;
pub mod flanking;
pub mod grapples;
pub mod items;
pub mod languages;
pub mod learning;
pub mod light;
pub mod multiattack;
pub mod obstruction;
pub mod passing;
pub mod powers;
mod predicates;
pub mod reach;
pub mod senses;
mod sheet;
pub mod spaces;
mod speed;
pub mod weapons;

pub use budget::AttackPayment;
pub use cover::Cover;
pub use items::Items;
pub use powers::KnownPower;
