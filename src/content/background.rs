//! Backgrounds, and a hero's choices within one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BackgroundId, ItemId, Land, Skill, Tag, Trait};

/// The languages that a hero can pick from.
pub const LANGUAGES: [&str; 12] = [
    "common",
    "dwarvish",
    "elvish",
    "giant",
    "gnomish",
    "goblin",
    "halfling",
    "orc",
    "celestial",
    "draconic",
    "infernal",
    "sylvan",
];

/// The definition of a background: what a hero did before delving.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackgroundDef {
    pub id: BackgroundId,
    pub name: String,
    pub text: String,
    pub skills: Vec<Skill>,
    /// The number of languages that the background adds.
    pub languages: u8,
    pub gear: Vec<ItemId>,
    pub feature: Option<Trait>,
}

/// A hero's background, with the choices made for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Past {
    /// The id of a listed background. `None` means that `custom` applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<BackgroundId>,
    pub languages: Vec<Tag>,
    /// The terrain that a wanderer knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Land>,
    /// The player's custom background, which grants nothing without a house rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom: Option<Custom>,
}

/// A background of a player's own making.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Custom {
    pub name: String,
    pub skills: Vec<Skill>,
    pub tools: Vec<Tag>,
    pub gear: Vec<ItemId>,
    pub feature: Option<Trait>,
    /// Whether the DM has approved the background.
    pub approved: bool,
}
