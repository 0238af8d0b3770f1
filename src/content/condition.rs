//! A condition's definition.

use serde::{Deserialize, Serialize};

use super::{Ability, ConditionId, Cure, Duration, Effect, Part, Tag};

/// A condition, an injury, or what a spell leaves on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionDef {
    pub id: ConditionId,
    pub name: String,
    pub text: String,
    /// The icon on a token's badge. With none there is no badge.
    #[serde(default)]
    pub icon: Option<Tag>,
    /// Conditions that come with this one, and go with it.
    #[serde(default)]
    pub includes: Vec<ConditionId>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What having it is worth in hit points, to the computer's players. Below 0 it is harmful.
    #[serde(default)]
    pub worth: i8,
    /// It is a wound that outlasts its fight, which the Lab counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub injury: bool,
    /// Where it is, unless whatever inflicts it says otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Part>,
    /// Any one of these ends it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cures: Vec<Cure>,
    /// What it leaves behind when it ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaves: Option<(ConditionId, Duration)>,
    /// What it becomes when a repeated save against it fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worsens: Option<ConditionId>,
    /// For how many minutes. With none, that lasts until something ends it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worsens_for: Option<u16>,
    /// What it does once more for each step: a slot level above its spell's own, or a point that `Stack` gives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub per_step: Vec<Effect>,
    /// How many slot levels make a step, and the most steps that count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<(u8, u8)>,
    /// As a hold, it is escaped by a plain check with one of these abilities, which a neighbour can make too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub escape: Vec<Ability>,
    /// The web or the net that the condition comes of. Destroying that ends the condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<super::ObjectDef>,
    /// It is no magic, even if a spell has left it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mundane: bool,
    /// Whether it exists in the base game.
    #[serde(default)]
    pub standing: Standing,
}

/// Who can give a condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    #[default]
    Ordinary,
    /// Only the game gives it, since it follows from something else.
    Managed,
    /// It takes a house rule. Without that, nothing happens.
    House,
    /// It takes a house rule. Without that, this other condition stands in.
    HouseOr(ConditionId),
}
