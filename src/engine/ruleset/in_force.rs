//! The house rules that are switched on, with their settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::rule::Rule;
use crate::content::RuleId;

/// The rules in force, in the order of the rulebook, and the settings that differ from theirs.
#[derive(Clone, Debug, Default)]
pub struct Ruleset {
    /// What its file calls it, if it has one.
    pub name: String,
    pub about: String,
    pub rules: Vec<&'static Rule>,
    pub settings: BTreeMap<RuleId, String>,
}

impl Ruleset {
    /// Whether a rule is on.
    pub fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|own| own.id == rule.id)
    }

    /// A rule's settings, as RON with every field.
    pub fn settings_of(&self, rule: &Rule) -> String {
        let typed = self.settings.get(&rule.id).map_or("()", String::as_str);
        (rule.settings)(typed).unwrap_or_else(|_| typed.into())
    }
}

#[derive(Resource, Default)]
pub struct InForce(pub Arc<Ruleset>);
