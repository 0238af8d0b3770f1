//! What a level leaves to a player's choice: fighting styles, invocations, feats, skills and spells.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Advance, ClassId, PowerId, Skill, Tag, is_usual};

/// How often a creature can cast a spell without a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Uses {
    AtWill,
    /// This many times between long rests.
    PerDay(u8),
    /// This many times between any two rests.
    PerRest(u8),
    /// Only as a ritual.
    AsRitual,
}

/// The spells that a [`Pick`] offers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpellChoice {
    /// The heading of the choice.
    pub name: String,
    pub count: u8,
    /// The classes whose lists the spells come from. Empty means every class.
    #[serde(skip_serializing_if = "is_usual")]
    pub lists: Vec<ClassId>,
    /// The lowest spell level and the highest. By default, any that the hero has slots for, and cantrips.
    #[serde(skip_serializing_if = "is_usual")]
    pub levels: Option<(u8, u8)>,
    /// Whether only rituals are on offer.
    #[serde(skip_serializing_if = "is_usual")]
    pub rituals: bool,
    /// Whether only the spells that the hero has learnt are on offer.
    #[serde(skip_serializing_if = "is_usual")]
    pub known: bool,
    /// How the spells are cast, if not with slots.
    #[serde(skip_serializing_if = "is_usual")]
    pub uses: Option<Uses>,
    /// In an ancestry's choice, the ability for those of the spells that are not on the list of the hero's class.
    #[serde(skip_serializing_if = "is_usual")]
    pub ability: Option<Ability>,
}

/// A choice that a level, an ancestry or a feature brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// This many of the `features` of a group.
    Features(u8, Tag),
    /// This many of these skills. An empty list means any.
    Skills(u8, Vec<Skill>),
    /// Expertise in this many of the hero's skills.
    Expertise(u8),
    /// One point in this many of these abilities.
    Abilities(u8, Vec<Ability>),
    /// This many cantrips from the class's list.
    Cantrips(u8),
    /// This many spells from the class's list, of levels that it has slots for.
    Spells(u8),
    OtherSpells(SpellChoice),
}

/// What a hero must have to pick a feature or to enter a class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prerequisite {
    /// The lowest level in the class that brings the choice.
    #[serde(skip_serializing_if = "is_usual")]
    pub level: u8,
    #[serde(skip_serializing_if = "is_usual")]
    pub features: Vec<Tag>,
    #[serde(skip_serializing_if = "is_usual")]
    pub powers: Vec<PowerId>,
    /// For each list, one of its abilities must be 13 or more.
    #[serde(skip_serializing_if = "is_usual")]
    pub abilities: Vec<Vec<Ability>>,
    /// Whether the hero must have spell slots.
    #[serde(skip_serializing_if = "is_usual")]
    pub casting: bool,
}

/// A feature that a player picks, such as a fighting style, an invocation or a feat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FeatureDef {
    pub id: Tag,
    pub name: String,
    pub text: String,
    /// The groups that it can be picked from, each with its rank there. The computer picks the lowest rank.
    pub groups: Vec<(Tag, u8)>,
    #[serde(skip_serializing_if = "is_usual")]
    pub needs: Prerequisite,
    /// The gains at once, and at later levels of the class that it was picked in.
    pub levels: Vec<Advance>,
}

impl FeatureDef {
    /// The group that a hero can pick from in place of an Ability Score Improvement.
    pub const FEATS: Tag = Tag::of("feat");

    /// Returns the feature's rank in a group, if it is in it.
    pub fn rank_in(&self, group: &Tag) -> Option<u8> {
        self.groups.iter().find(|it| it.0 == *group).map(|it| it.1)
    }
}
