//! The words that a scenario's script has for what particular house rules offer.

use super::air::gliding;
use super::combat::called_shots;
use crate::content::{Called, Step, Tag};

/// The offer that a step is short for, if it is one such as `Glide`.
pub fn offer(step: &Step) -> Option<Tag> {
    match step {
        Step::Glide { .. } => Some(gliding::GLIDE),
        Step::Fly { .. } => Some(gliding::FLY),

        _ => None,
    }
}

/// The declaration that an attack's `called` is short for.
pub fn declaration(called: Called) -> Tag {
    match called {
        Called::Stamina => called_shots::FOR_STAMINA,
        Called::Disadvantage => called_shots::FOR_DISADVANTAGE,
    }
}
