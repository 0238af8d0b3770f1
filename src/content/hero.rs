//! Classes, ancestries and ready-made heroes, and the stat block that they make at a level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Abilities, Ability, Alignment, AncestryId, Choices, ClassId, CreatureId, ItemId, Past, Pick, PowerId,
    Prerequisite, Skill, Tag, Training, Trait, Uses,
};
use crate::grid::{Feet, Size};

/// The default level of a ready-made hero.
pub const DEFAULT_HERO_LEVEL: u8 = 3;
/// The highest level of a hero.
pub const HIGHEST_LEVEL: u8 = 20;
/// The highest ability score that levelling up can reach.
pub(super) const HIGHEST_SCORE: u8 = 20;

/// What a class, an ancestry or one hero gains at a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Advance {
    pub level: u8,
    /// The ability scores that rise, by one point per entry.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub abilities: Vec<Ability>,
    /// The skill proficiencies gained. A skill gained twice has expertise.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub skills: Vec<Skill>,
    /// The traits gained. Each replaces an earlier trait with the same id.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub powers: Vec<PowerId>,
    /// The number of attacks in the Attack action from this level on.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub attacks: Option<u8>,
    /// The spell slots from this level on, listed from 1st-level slots up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub slots: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gear: Vec<ItemId>,
    /// The gear that the hero gives up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub drops: Vec<ItemId>,
    /// The class that a hero takes this level in, if not its first.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub class: Option<ClassId>,
    /// The ids of the features gained, such as a fighting style or a feat.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub features: Vec<Tag>,
    /// The choices that the player makes.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub picks: Vec<Pick>,
    /// The spells gained that take no slot.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub innate: Vec<(PowerId, Uses)>,
    /// The powers that the hero gives up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub forgets: Vec<PowerId>,
    /// The features that the hero gives up.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub gives_up: Vec<Tag>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub languages: Vec<Tag>,
    /// The saving throw proficiencies gained.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub saves: Vec<Ability>,
    /// The weapon and armour proficiencies gained.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub training: Option<Training>,
    /// The number and the level of the slots that a short rest restores, from this level on.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub pact_slots: Option<(u8, u8)>,
}

/// A class, with its one subclass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDef {
    pub id: ClassId,
    pub name: String,
    #[serde(default)]
    pub subclass: String,
    pub hit_die: u8,
    #[serde(default)]
    pub saves: Vec<Ability>,
    #[serde(default)]
    pub training: Training,
    #[serde(default)]
    pub casting: Option<Ability>,
    /// A description of what the class is good at, for a player who is choosing one.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub choices: Choices,
    /// What a hero needs to enter the class from another, or to leave it for another. With none, it cannot.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub prerequisite: Option<Prerequisite>,
    /// What a hero gains on entering the class from another, in place of its `saves`, `training` and skills.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub multiclass: Advance,
    /// The gains at each level. The highest entry is the class's top level.
    pub levels: Vec<Advance>,
}

/// An ancestry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AncestryDef {
    pub id: AncestryId,
    pub name: String,
    pub size: Size,
    /// The walking speed. Defaults to 30 ft.
    pub speed: Option<Feet>,
    pub fly: Feet,
    pub darkvision: Feet,
    /// The extra hit points gained at each level.
    pub toughness: u8,
    /// The ids of the weapons that the ancestry grants proficiency in.
    pub weapons: Vec<Tag>,
    pub gains: Advance,
    /// The gains at later levels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<Advance>,
    /// The languages that the ancestry speaks, its native one first.
    pub languages: Vec<Tag>,
    /// The number of further languages that a hero picks.
    pub more_languages: u8,
}

/// An act that the game can detect, by which a hero plays a [`Characteristic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Deed {
    /// The hero heals or stabilises an ally at 0 hit points.
    Rescues,
    /// The hero defeats a larger foe.
    FellsGiant,
    /// The hero defeats two foes at once.
    FellsTwo,
    /// The hero defeats an undead creature.
    LaysToRest,
    /// The hero lands a critical hit.
    StrikesTrue,
    /// The hero takes damage and stays up, with a quarter of its hit points or fewer.
    Endures,
    /// The hero finds a trap or a secret door.
    Discovers,
    /// The hero jumps.
    Leaps,
}

impl Deed {
    /// All eight deeds.
    pub const ALL: [Deed; 8] = {
        [
            Self::Rescues,
            Self::FellsGiant,
            Self::FellsTwo,
            Self::LaysToRest,
            Self::StrikesTrue,
            Self::Endures,
            Self::Discovers,
            Self::Leaps,
        ]
    };

    /// Returns the text that tells a player what the deed requires.
    pub fn text(self) -> &'static str {
        match self {
            Deed::Rescues => "Save a dying friend",
            Deed::FellsGiant => "Fell a bigger foe",
            Deed::FellsTwo => "Fell two foes at a stroke",
            Deed::LaysToRest => "Fell one of the undead",
            Deed::StrikesTrue => "Land a critical hit",
            Deed::Endures => "Stay up with a quarter of your hit points or fewer",
            Deed::Discovers => "Find a trap or a secret door",
            Deed::Leaps => "Jump",
        }
    }
}

/// A personality trait, ideal, bond or flaw, and the [`Deed`] that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Characteristic {
    pub text: String,
    pub deed: Deed,
}

impl std::fmt::Display for Characteristic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: \"{}\"", self.deed.text(), self.text)
    }
}

/// A hero who can be played at any level of a class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HeroDef {
    pub id: CreatureId,
    pub name: String,
    pub emblem: Option<Tag>,
    pub ancestry: AncestryId,
    pub class: ClassId,
    /// The ability scores before the ancestry's increases.
    pub abilities: Abilities,
    pub characteristics: Vec<Characteristic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Past>,
    /// The languages that the hero has picked, beyond the ancestry's.
    pub languages: Vec<Tag>,
    /// The spells that the player has prepared, which the game tops up to the limit. With none, a game starts
    /// with the first of each level in `levels`, and a scenario with them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepared: Option<Vec<PowerId>>,
    /// The hero's own choices at each level: skills, spells, gear and ability increases.
    pub levels: Vec<Advance>,
}

impl ClassDef {
    /// Returns the class's spell slots at a level, without any pact slots.
    pub fn slots_at(&self, level: u8) -> &[u8] {
        let gained = self.levels.iter().filter(|it| it.level <= level && it.slots.is_some());
        gained.max_by_key(|it| it.level).and_then(|it| it.slots.as_deref()).unwrap_or_default()
    }

    /// Returns the level of the class's highest spell slot at a level, or 0.
    pub fn highest_slot(&self, level: u8) -> u8 {
        let pact = self.levels.iter().filter(|it| it.level <= level).filter_map(|it| it.pact_slots);
        pact.map(|it| it.1).fold(self.slots_at(level).len() as u8, u8::max)
    }

    /// Returns the class's highest level.
    pub fn top_level(&self) -> u8 {
        self.levels.iter().map(|it| it.level).max().unwrap_or(0).max(1)
    }
}
