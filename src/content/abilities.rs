//! The six abilities and their skills.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the six abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

impl Ability {
    /// All six abilities, in the order of a character sheet.
    pub const ALL: [Ability; 6] = [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha];

    /// Returns the ability's full name.
    pub fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][self as usize]
    }
}

/// A creature's six ability scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Abilities {
    str: u8,
    dex: u8,
    con: u8,
    int: u8,
    wis: u8,
    cha: u8,
}

impl Default for Abilities {
    fn default() -> Abilities {
        Abilities { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10 }
    }
}

impl Abilities {
    /// Returns the score of an ability.
    pub fn score(&self, ability: Ability) -> i32 {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize].into()
    }

    /// Returns a mutable reference to the score of an ability.
    pub fn score_mut(&mut self, ability: Ability) -> &mut u8 {
        let Abilities { str, dex, con, int, wis, cha } = self;
        match ability {
            Ability::Str => str,
            Ability::Dex => dex,
            Ability::Con => con,
            Ability::Int => int,
            Ability::Wis => wis,
            Ability::Cha => cha,
        }
    }

    /// Returns the modifier of an ability.
    pub fn modifier(&self, ability: Ability) -> i32 {
        (self.score(ability) - 10).div_euclid(2)
    }
}

/// Ability scores that override some of a creature's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SomeAbilities {
    #[serde(skip_serializing_if = "Option::is_none")]
    str: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dex: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    con: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    int: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wis: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cha: Option<u8>,
}

impl SomeAbilities {
    /// Returns `base` with these scores in place of its own.
    pub fn over(self, base: Abilities) -> Abilities {
        Abilities {
            str: self.str.unwrap_or(base.str),
            dex: self.dex.unwrap_or(base.dex),
            con: self.con.unwrap_or(base.con),
            int: self.int.unwrap_or(base.int),
            wis: self.wis.unwrap_or(base.wis),
            cha: self.cha.unwrap_or(base.cha),
        }
    }
}

/// A skill, or thieves' tools, the only tool that dungeons call for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Skill {
    Acrobatics,
    AnimalHandling,
    Arcana,
    Athletics,
    Deception,
    History,
    Insight,
    Intimidation,
    Investigation,
    Medicine,
    Nature,
    Perception,
    Performance,
    Persuasion,
    Religion,
    SleightOfHand,
    Stealth,
    Survival,
    ThievesTools,
}

/// An ability check, skill check or saving throw that a DM calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum CheckOrSave {
    Save(Ability),
    Check(Ability),
    Skill(Skill),
}

impl fmt::Display for CheckOrSave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            CheckOrSave::Save(ability) => write!(f, "{} save", ability.name()),
            CheckOrSave::Check(ability) => write!(f, "{} check", ability.name()),
            CheckOrSave::Skill(skill) => skill.fmt(f),
        }
    }
}

impl Skill {
    /// All skills in alphabetical order.
    pub const ALL: [Skill; 19] = {
        [
            Self::Acrobatics,
            Self::AnimalHandling,
            Self::Arcana,
            Self::Athletics,
            Self::Deception,
            Self::History,
            Self::Insight,
            Self::Intimidation,
            Self::Investigation,
            Self::Medicine,
            Self::Nature,
            Self::Perception,
            Self::Performance,
            Self::Persuasion,
            Self::Religion,
            Self::SleightOfHand,
            Self::Stealth,
            Self::Survival,
            Self::ThievesTools,
        ]
    };

    /// Returns the ability that the skill uses.
    pub fn ability(self) -> Ability {
        match self {
            Self::Athletics => Ability::Str,
            Self::Acrobatics | Self::SleightOfHand | Self::Stealth | Self::ThievesTools => Ability::Dex,
            Self::Arcana | Self::History | Self::Investigation | Self::Nature | Self::Religion => {
                Ability::Int
            }
            Self::AnimalHandling | Self::Insight | Self::Medicine | Self::Perception | Self::Survival => {
                Ability::Wis
            }
            Self::Deception | Self::Intimidation | Self::Performance | Self::Persuasion => Ability::Cha,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Skill::AnimalHandling => f.write_str("Animal Handling"),
            Skill::SleightOfHand => f.write_str("Sleight of Hand"),
            Skill::ThievesTools => f.write_str("Thieves' tools"),
            one_word => write!(f, "{one_word:?}"),
        }
    }
}
