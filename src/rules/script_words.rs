//! Maps the shorthand in a scenario's script to the offers and declarations of particular house rules.

use super::air::gliding;
use super::combat::called_shots;
use crate::content::{Called, Step, Tag};

/// Returns the offer that a script step such as `Glide` is short for, if any.
pub fn offer(step: &Step) -> Option<Tag> {
    match step {
        Step::Glide { .. } => Some(gliding::GLIDE),
        Step::Fly { .. } => Some(gliding::FLY),

        _ => None,
    }
}

/// Returns the declaration that an attack's `called` field is short for.
pub fn declaration(called: Called) -> Tag {
    match called {
        Called::Stamina => called_shots::FOR_STAMINA,
        Called::Disadvantage => called_shots::FOR_DISADVANTAGE,
    }
}
