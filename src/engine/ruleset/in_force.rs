//! The house rules that are switched on, with their settings.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::rule::Rule;
use crate::content::{Content, Fault, Pack, RuleId};

/// A set of house rules, in rulebook order, and the settings that differ from their defaults.
#[derive(Clone, Debug, Default)]
pub struct Ruleset {
    /// The name in the ruleset's file, if it has one.
    pub name: String,
    pub about: String,
    pub rules: Vec<&'static Rule>,
    pub settings: BTreeMap<RuleId, String>,
    /// The content packs that a new game adds on top of its own, each with its name, so that two can be
    /// compared.
    pub packs: Vec<(String, Arc<Pack>)>,
}

impl Ruleset {
    /// Whether a rule is on.
    pub fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|own| own.id == rule.id)
    }

    /// Returns some content with the conditions of the rule files added.
    pub fn with_conditions(&self, content: Arc<Content>) -> Arc<Content> {
        self.rules.iter().filter_map(|it| it.file).fold(content, Content::with_rule)
    }

    /// Returns the content that a new game is played with.
    pub fn content_on(&self, content: Arc<Content>) -> Result<Arc<Content>, Fault> {
        self.packs.iter().try_fold(self.with_conditions(content), |content, it| content.with(&it.1))
    }

    /// Returns a rule's settings as RON, with every field.
    pub fn settings_of(&self, rule: &Rule) -> String {
        let typed = self.settings.get(&rule.id).map_or("()", String::as_str);
        rule.full_settings(typed).unwrap_or_else(|_| typed.into())
    }
}

/// The resource that holds the ruleset in force.
#[derive(Resource, Default)]
pub struct InForce(pub Arc<Ruleset>);
