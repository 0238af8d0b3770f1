//! Injuries as data: where one is, how long it lasts, and what cures it.

use serde::{Deserialize, Serialize};

use super::{Ability, ConditionId, Dice, Effect, Outcome, Part, PowerId, Rest};

/// One way to end an injury.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cure {
    /// This spell, or this power of an item.
    Spell(PowerId),
    /// Cure Wounds, or a healing spell that is stronger.
    HealingSpell,
    /// This much magical healing in all.
    Magic(u8),
    /// This much in one turn.
    MagicAtOnce(u8),
    /// Any hit point regained.
    Healing,
    /// An action, and a Medicine check against this DC.
    FirstAid(u8),
    /// An action.
    Action,
    /// This many Medicine checks against this DC, an hour each during rests. It then takes days to mend.
    Care(u8, u8),
    /// A save at the end of each of the victim's turns.
    Save(Ability, u8),
    /// Fire damage.
    Fire,
    /// A rest of this length or longer.
    Rest(Rest),
    /// Being tended, and a long rest.
    Bandages,
    /// Reaching 0 hit points.
    Dropping,
    /// Bringing this number down to 0, under the house rule that counts it.
    Severity(u8),
}

/// What an injury's time is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// The starts of the victim's turns.
    Turns,
    Rounds,
    Minutes,
    Hours,
}

/// An injury that is to be inflicted: a condition, and whatever differs from its definition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InjuryDef {
    pub id: ConditionId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<Effect>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cures: Option<Vec<Cure>>,
    /// How many fingers, or days forgotten.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<Dice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts: Option<(Dice, Unit)>,
    /// What follows, at the same part, if it lasts that long.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Outcome>,
}

impl InjuryDef {
    /// A condition as it is defined.
    pub fn of(id: &'static str) -> InjuryDef {
        InjuryDef { id: ConditionId::of(id), ..Default::default() }
    }

    /// The same, at a part.
    pub fn at(self, part: Part) -> InjuryDef {
        InjuryDef { at: Some(part), ..self }
    }

    /// The same, for a time.
    pub fn lasting(self, count: &Dice, unit: Unit) -> InjuryDef {
        InjuryDef { lasts: Some((count.clone(), unit)), ..self }
    }

    /// A bleed of so much in each turn.
    pub fn bleed(loss: Dice, cures: Vec<Cure>) -> InjuryDef {
        InjuryDef {
            effects: Some(vec![Effect::Bleeds(loss)]),
            cures: Some(cures),
            ..InjuryDef::of("bleeding")
        }
    }
}
