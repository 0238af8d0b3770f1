//! Injuries as data: where one is, how long it lasts, and what cures it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, ConditionId, Dice, Effect, Outcome, Part, PowerId, Rest};

/// A way to end an injury.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Cure {
    /// Receiving this spell or item power.
    Spell(PowerId),
    /// Receiving Cure Wounds or a stronger healing spell.
    HealingSpell,
    /// Regaining this many hit points by magic in total.
    Magic(u8),
    /// Regaining this many hit points by magic in one turn.
    MagicAtOnce(u8),
    /// Regaining any hit points.
    Healing,
    /// Spending an action and passing a Medicine check against this DC.
    FirstAid(u8),
    /// Spending an action, with no check.
    Action,
    /// Passing this many Medicine checks against this DC, an hour each during rests. The injury then takes
    /// days to mend.
    Care(u8, u8),
    /// Passing this saving throw against this DC, at the end of one of the injured creature's turns.
    Save(Ability, u8),
    /// Taking fire damage.
    Fire,
    /// Finishing a rest of this length or longer.
    Rest(Rest),
    /// Being tended and then finishing a long rest.
    Bandages,
    /// Reaching 0 hit points.
    Dropping,
    /// Bringing this Severity down to 0, under the house rule that counts it.
    Severity(u8),
}

/// The unit of an injury's duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Unit {
    /// Turns, counted as each of the injured creature's turns starts.
    Turns,
    Rounds,
    Minutes,
    Hours,
}

/// An injury to inflict: a condition, and whatever differs from the condition's definition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
    /// The dice for the injury's quantity, such as fingers lost or days forgotten.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<Dice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts: Option<(Dice, Unit)>,
    /// The outcomes that follow, at the same body part, if the injury lasts its whole duration.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Outcome>,
}

impl InjuryDef {
    /// Creates an injury that is exactly as its condition defines it.
    pub fn of(id: &'static str) -> InjuryDef {
        InjuryDef { id: ConditionId::of(id), ..Default::default() }
    }

    /// Returns the injury with its body part set.
    pub fn at(self, part: Part) -> InjuryDef {
        InjuryDef { at: Some(part), ..self }
    }

    /// Returns the injury with its duration set.
    pub fn lasting(self, count: &Dice, unit: Unit) -> InjuryDef {
        InjuryDef { lasts: Some((count.clone(), unit)), ..self }
    }

    /// Creates a bleeding injury that costs `loss` hit points each turn.
    pub fn bleed(loss: Dice, cures: Vec<Cure>) -> InjuryDef {
        InjuryDef {
            effects: Some(vec![Effect::Bleeds(loss)]),
            cures: Some(cures),
            ..InjuryDef::of("bleeding")
        }
    }
}
