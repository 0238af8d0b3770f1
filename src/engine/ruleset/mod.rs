//! What a house rule is, and how a set of them is added to a game.

pub mod builder;
mod in_force;
pub mod rule;

pub use builder::{HabitTopic, RuleHabits};
pub use builder::{RuleBuilder, RuleConditions};
pub use in_force::{InForce, Ruleset};
pub use rule::{Rule, RuleSource, RuleTopic};
