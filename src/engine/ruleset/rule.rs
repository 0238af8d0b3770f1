//! A house rule's description: its id, text and settings.

use bevy::prelude::World;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SettingField;
use super::builder::RuleBuilder;
use crate::content::{RuleId, parse_ron};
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
    /// All five.
    pub const ALL: [RuleSource; 5] = [
        RuleSource::ForgottenLands,
        RuleSource::Legacy,
        RuleSource::LimbWounds,
        RuleSource::Lynx,
        RuleSource::Overworld,
    ];

    /// Its two-letter tag.
    pub fn tag(self) -> &'static str {
        ["FL", "LR", "LW", "WL", "OW"][self as usize]
    }

    /// The id of its preset.
    pub fn preset(self) -> &'static str {
        ["forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"][self as usize]
    }

    /// Its name.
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

/// What a house rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuleTopic {
    Delving,
    Initiative,
    Movement,
    Flight,
    Combat,
    Dice,
    Resources,
    Wounds,
    Mind,
    Conditions,
    Fortune,
    Gear,
    Rest,
    Travel,
    Heroes,
}

/// A house rule.
#[derive(Debug)]
pub struct Rule {
    pub id: RuleId,
    pub name: &'static str,
    pub topic: RuleTopic,
    pub sets: &'static [RuleSource],
    /// Its set's preset leaves it out.
    pub opt_in: bool,
    pub needs: &'static [RuleId],
    pub excludes: &'static [RuleId],
    /// One line.
    pub summary: &'static str,
    /// What its set says, in our words.
    pub clauses: &'static [&'static str],
    /// What Rushlight decides where the set does not.
    pub rulings: &'static [&'static str],
    /// Reads its settings from RON and writes them out in full: [`settings`] or [`no_settings`].
    pub settings: fn(&str) -> Result<String, String>,
    /// The name, type and help of each setting.
    pub fields: &'static [SettingField],
    pub plugin: fn(&mut RuleBuilder),
}

impl Rule {
    /// Whether the two cannot both be on.
    pub fn clashes_with(&self, other: &Rule) -> bool {
        self.excludes.contains(&other.id) || other.excludes.contains(&self.id)
    }

    /// Counts one of its firings. Only a rule that does not sign the journal has to.
    pub fn count(&self, world: &mut World) {
        world.resource_mut::<Statistics>().count_rule(&self.id);
    }

    /// Says no in this rule's name, unless something holds.
    pub fn require(&self, holds: bool, otherwise: &'static str) -> Verdict {
        if holds { Ok(()) } else { self.refuse(otherwise) }
    }

    /// Says no in this rule's name.
    pub fn refuse(&self, why: impl Into<std::borrow::Cow<'static, str>>) -> Verdict {
        Err(Refusal::Rule { rule: self.id.clone(), why: why.into() })
    }
}

/// [`Rule::settings`] for a rule whose settings are an `S`.
pub fn settings<S: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
    let read: S = parse_ron(text).map_err(|(_, cause)| cause)?;
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(&read, one_line).map_err(|error| error.to_string())
}

/// [`Rule::settings`] for a rule that has none.
pub fn no_settings(text: &str) -> Result<String, String> {
    settings::<()>(text).map_err(|_| "this rule has no settings".into())
}
