//! The house rules: one file each, in folders by subject.

mod choose;

pub use choose::{ChoiceError, PRESETS, choose, choose_for, from_file, toggle};

use crate::engine::Rule;

pub mod delving {
    pub mod exploration_turns;
    pub mod risky_short_rests;
    pub mod unexpected_events;
}
pub mod initiative {
    pub mod initiative_score;
    pub mod intelligent_initiative;
    pub mod popcorn_initiative;
    pub mod wisdom_initiative;
}
pub mod movement {
    pub mod diagonals;
    pub mod jumping;
    pub mod off_turn_movement;
}
pub mod combat {
    pub mod flanking;
    pub mod knockback;
}
pub mod air {
    pub mod flight;
    pub mod flight_limits;
    pub mod gliding;
}

/// Every house rule, in the order of the rulebook.
pub static CATALOGUE: &[&Rule] = &[
    &delving::exploration_turns::RULE,
    &delving::unexpected_events::RULE,
    &delving::risky_short_rests::RULE,
    &movement::diagonals::RULE,
    &initiative::wisdom_initiative::RULE,
    &initiative::intelligent_initiative::RULE,
    &initiative::initiative_score::RULE,
    &initiative::popcorn_initiative::RULE,
    &movement::off_turn_movement::RULE,
    &combat::flanking::RULE,
    &combat::knockback::RULE,
    &movement::jumping::RULE,
    &air::flight::RULE,
    &air::gliding::RULE,
    &air::flight_limits::RULE,
];

/// What nearly every rule's file needs.
mod prelude {
    pub use bevy::prelude::{Component, InMut, Res, Resource, World};
    pub use serde::{Deserialize, Serialize};

    pub use crate::content::{Ability, ConditionId, Dice, Effect, RuleId, Skill, Tag};
    pub use crate::engine::journal::Record;
    pub use crate::engine::points::*;
    pub use crate::engine::*;
    pub use crate::grid::Feet;
}
