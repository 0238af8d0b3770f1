//! Resolving a fight: turns, attacks, damage, conditions and death. This module, `movement`, `magic` and
//! `dungeon` call each other.

pub mod actions;
pub mod attack;
pub mod attack_rolls;
pub mod commands;
pub mod conditions;
pub mod corrosion;
pub mod d20_rolls;
pub mod damage;
pub mod death;
pub mod dropped_weapons;
pub mod effect_chain;
pub mod extra_turns;
pub mod first_aid;
pub mod grappling;
pub mod heads;
pub mod healing;
pub mod initiative;
pub mod injuries;
pub mod injury_cures;
pub mod latching;
pub mod objects;
mod out_of_turn;
pub mod reactions;
pub mod readying;
pub mod spending;
pub mod tables;
pub mod thrown_weapons;
pub mod turns;
mod upkeep;

pub use objects::{Object, ObjectAttack};
pub use out_of_turn::FreeMove;
pub mod markers;
