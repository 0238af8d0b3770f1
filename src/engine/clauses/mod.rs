//! Plays the rule language: the clauses of rule files, traits, conditions and items.
//!
//! Clauses run in systems on the same hooks as rules in Rust. [`plans`] has the read-only hooks, whose changes
//! previews show, and [`happenings`] the mutating ones. Each describes its hook as a [`Situation`], and
//! [`run`] does the rest.

mod active_rules;
mod amounts;
mod counters;
mod deeds;
mod effects;
mod happenings;
mod install;
mod offers;
mod plans;
pub mod power_terms;
mod prices;
mod requirements;
mod run;
mod scope;
mod situation;
pub mod trace;
mod worth;

pub use counters::{counter_key, watch_refills};
pub use effects::{apply_outcome, meets};
pub use install::{install, rule_of};
pub use run::Lapsing;
pub use worth::worth_to_target;
