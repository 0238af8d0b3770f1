//! House rules about attacks.

pub mod called_shots;
pub mod cleave;
pub mod climb_creature;
pub mod critical_miss;
pub mod flanking;
pub mod knockback;
pub mod knockout;
pub mod light_unarmed;
pub mod melee_mark;
pub mod surprise_attack;
