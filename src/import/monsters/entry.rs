//! One monster, in the JSON format of the 5e database.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Entry {
    pub index: Option<String>,
    pub name: String,
    pub size: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub alignment: String,
    /// The armour class: a number, or a list of values with their sources.
    pub armor_class: Value,
    pub hit_points: u16,
    #[serde(default)]
    pub hit_dice: String,
    #[serde(default)]
    pub speed: BTreeMap<String, Value>,
    pub strength: u8,
    pub dexterity: u8,
    pub constitution: u8,
    pub intelligence: u8,
    pub wisdom: u8,
    pub charisma: u8,
    #[serde(default)]
    pub proficiencies: Vec<Proficiency>,
    #[serde(default)]
    pub damage_vulnerabilities: Vec<String>,
    #[serde(default)]
    pub damage_resistances: Vec<String>,
    #[serde(default)]
    pub damage_immunities: Vec<String>,
    #[serde(default)]
    pub condition_immunities: Vec<Named>,
    #[serde(default)]
    pub senses: BTreeMap<String, Value>,
    #[serde(default)]
    pub languages: String,
    pub challenge_rating: f64,
    #[serde(default)]
    pub special_abilities: Vec<Feature>,
    #[serde(default)]
    pub actions: Vec<Feature>,
    #[serde(default)]
    pub legendary_actions: Vec<Feature>,
    #[serde(default)]
    pub reactions: Vec<Feature>,
    /// What the reader of another format had to guess.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub struct Named {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Proficiency {
    pub value: i32,
    pub proficiency: Named,
}

/// A trait or an action.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Feature {
    pub name: String,
    pub desc: String,
    pub attack_bonus: Option<i8>,
    /// The damage entries, each either dice with a damage type or a choice among several.
    pub damage: Vec<Value>,
    pub usage: Option<Usage>,
    /// The parts of a Multiattack. A choice among several lists of parts is in `action_options`.
    pub actions: Vec<Value>,
    pub action_options: Value,
    /// Set if the action is a choice among the actions on the lines of its text.
    pub options: Value,
    pub spellcasting: Option<Spellcasting>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Usage {
    #[serde(rename = "type")]
    pub kind: String,
    pub times: Option<u8>,
    pub min_value: Option<u8>,
}

#[derive(Clone, Deserialize)]
pub struct Spellcasting {
    pub level: Option<u8>,
    pub ability: Named,
    pub dc: Option<u8>,
    #[serde(default)]
    pub slots: BTreeMap<u8, u8>,
    pub spells: Vec<Spell>,
}

#[derive(Clone, Deserialize)]
pub struct Spell {
    pub name: String,
    pub usage: Option<Usage>,
}
