//! What a house rule is, and how a set of them is added to a game.

pub mod builder;
mod in_force;
pub mod rule;
mod setting;

pub use builder::{HabitTopic, RuleBuilder, RuleConditions, RuleHabits};
pub use in_force::{InForce, Ruleset};
pub use rule::{Rule, RuleSource};
pub(crate) use setting::setting;
pub use setting::{SettingField, SettingKind};

pub use crate::content::language::RuleTopic;
pub use crate::engine::state::rule_systems::{Applies, only_if};
