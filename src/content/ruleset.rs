//! The ruleset format: a choice of house rules and their settings.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::RuleId;
use super::language::RuleFile;

/// A ruleset file.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Ruleset", default, deny_unknown_fields)]
pub struct RulesetFile {
    /// The version of this format.
    pub version: u32,
    pub name: String,
    pub about: String,
    /// The rules in force: presets, rule ids, `-id` to remove a rule, and other ruleset files.
    pub rules: Vec<String>,
    /// Rules that are written out in full, and are in force too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub own_rules: Vec<RuleFile>,
    /// Each rule's settings, still as text: only the rule knows their type.
    #[serde(deserialize_with = "super::unique_keys")]
    pub settings: BTreeMap<RuleId, Box<RawValue>>,
}

impl RulesetFile {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;
}

impl Default for RulesetFile {
    fn default() -> RulesetFile {
        RulesetFile {
            version: RulesetFile::VERSION,
            name: String::new(),
            about: String::new(),
            rules: Vec::new(),
            own_rules: Vec::new(),
            settings: BTreeMap::new(),
        }
    }
}
