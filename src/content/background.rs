//! Backgrounds, and what one hero has made of one.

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

/// What a hero did before delving.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackgroundDef {
    pub id: BackgroundId,
    pub name: String,
    pub text: String,
    pub skills: Vec<Skill>,
    /// How many languages it adds.
    pub languages: u8,
    pub gear: Vec<ItemId>,
    pub feature: Option<Trait>,
}

/// One hero's background.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Past {
    /// One of those listed. With none, it is `custom`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<BackgroundId>,
    pub languages: Vec<Tag>,
    /// The country that a wanderer knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Land>,
    /// It gives nothing, unless a house rule says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom: Option<Custom>,
}

/// A background of a player's own making.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Custom {
    pub name: String,
    pub skills: Vec<Skill>,
    pub tools: Vec<Tag>,
    pub gear: Vec<ItemId>,
    pub feature: Option<Trait>,
    /// The DM has said yes.
    pub approved: bool,
}
