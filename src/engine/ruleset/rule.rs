//! A house rule's description: its id, text and settings.

use bevy::prelude::World;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SettingField;
use super::builder::RuleBuilder;
use crate::content::language::{RuleFile, RuleTopic};
use crate::content::{RuleId, embedded, parse_ron};
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::state::Statistics;

/// One of the five published sets that the rules come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSource {
    ForgottenLands,
    Legacy,
    LimbWounds,
    Lynx,
    Overworld,
}

impl RuleSource {
    /// Every source.
    pub const ALL: [RuleSource; 5] = [
        RuleSource::ForgottenLands,
        RuleSource::Legacy,
        RuleSource::LimbWounds,
        RuleSource::Lynx,
        RuleSource::Overworld,
    ];

    /// Returns the source's two-letter tag.
    pub fn tag(self) -> &'static str {
        ["FL", "LR", "LW", "WL", "OW"][self as usize]
    }

    /// Returns the id of the source's preset.
    pub fn preset(self) -> &'static str {
        ["forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"][self as usize]
    }

    /// Returns the source's full name.
    pub fn name(self) -> &'static str {
        match self {
            RuleSource::ForgottenLands => "Forgotten Lands variant rules",
            RuleSource::Legacy => "Legacy of the Realms house rules",
            RuleSource::LimbWounds => "Limb Wounds/Conditions variant rule",
            RuleSource::Lynx => "The Wandering Lynx's house rules",
            RuleSource::Overworld => "The Overworld campaign's house rules",
        }
    }
}

/// A house rule.
#[derive(Debug)]
pub struct Rule {
    pub id: RuleId,
    pub name: &'static str,
    pub topic: RuleTopic,
    pub sets: &'static [RuleSource],
    /// Whether the preset of the rule's source leaves the rule out.
    pub opt_in: bool,
    pub needs: &'static [RuleId],
    pub excludes: &'static [RuleId],
    /// A one-line summary of the rule.
    pub summary: &'static str,
    /// The rule as its source states it, paraphrased.
    pub clauses: &'static [&'static str],
    /// Rushlight's rulings on cases that the source does not cover.
    pub rulings: &'static [&'static str],
    /// Parses the rule's settings from RON and writes them out in full: [`settings`] or [`no_settings`].
    pub settings: fn(&str) -> Result<String, String>,
    /// The name, type and help of each setting.
    pub fields: &'static [SettingField],
    pub plugin: fn(&mut RuleBuilder),
    /// The rule's file, if it is written in the rule language and not in Rust.
    pub file: Option<&'static RuleFile>,
}

impl Rule {
    /// Parses the rule's settings from RON, and writes them out with every field.
    pub fn full_settings(&self, typed: &str) -> Result<String, String> {
        match self.file {
            Some(file) if !file.settings.is_empty() => {
                file.settings_from(typed).map(|it| file.settings_as_ron(&it))
            }
            _ => (self.settings)(typed),
        }
    }

    /// Returns the rule's file if it is somebody's own, so that a save or a ruleset has to carry it.
    pub fn own_file(&self) -> Option<&'static RuleFile> {
        self.file.filter(|file| !embedded::rule_files().contains(file))
    }

    /// Whether this rule and `other` cannot both be on.
    pub fn clashes_with(&self, other: &Rule) -> bool {
        self.excludes.contains(&other.id) || other.excludes.contains(&self.id)
    }

    /// Counts one application of the rule. Needed only by a rule that writes nothing in the journal.
    pub fn count(&self, world: &mut World) {
        world.resource_mut::<Statistics>().count_rule(&self.id);
    }

    /// Returns a refusal credited to this rule, unless `holds` is true.
    pub fn require(&self, holds: bool, otherwise: &'static str) -> Verdict {
        if holds { Ok(()) } else { self.refuse(otherwise) }
    }

    /// Returns a refusal credited to this rule.
    pub fn refuse(&self, why: impl Into<std::borrow::Cow<'static, str>>) -> Verdict {
        Err(Refusal::Rule { rule: self.id.clone(), why: why.into() })
    }
}

/// Implements [`Rule::settings`] for a rule whose settings are an `S`.
pub fn settings<S: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
    let read: S = parse_ron(text).map_err(|(_, cause)| cause)?;
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(&read, one_line).map_err(|error| error.to_string())
}

/// Implements [`Rule::settings`] for a rule that has no settings.
pub fn no_settings(text: &str) -> Result<String, String> {
    settings::<()>(text).map_err(|_| "this rule has no settings".into())
}
