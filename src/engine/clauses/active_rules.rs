//! The rule files in force, with their settings.

use std::sync::Arc;

use bevy::prelude::Resource;

use crate::content::language::{RuleFile, SettingValue};
use crate::engine::ruleset::Rule;
use crate::engine::state::ActiveClause;

/// A rule file that is in force.
pub struct ActiveRule {
    pub rule: &'static Rule,
    pub file: &'static RuleFile,
    /// The value of each of the file's settings.
    pub settings: Vec<SettingValue>,
    pub clauses: Vec<ActiveClause>,
}

impl ActiveRule {
    pub fn setting(&self, id: &str) -> Option<&SettingValue> {
        self.settings.get(self.file.settings.iter().position(|it| it.id.as_ref() == id)?)
    }
}

/// The rule files in force.
#[derive(Resource, Clone, Default)]
pub struct ActiveRules(pub Arc<Vec<ActiveRule>>);

impl ActiveRules {
    /// Returns the rule that a clause is part of: the rule at `place`, or else the one whose condition has it.
    pub fn owning(&self, place: Option<usize>, active: &ActiveClause) -> Option<&ActiveRule> {
        let has_it = |rule: &&ActiveRule| {
            rule.file.conditions.iter().any(|it| Some(&it.id) == active.condition.as_ref())
        };
        place.map_or_else(|| self.0.iter().find(has_it), |place| self.0.get(place))
    }
}
