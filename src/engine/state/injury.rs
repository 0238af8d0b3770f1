//! The state of one injury.

use super::clock::Seconds;
use super::id::Id;
use crate::content::{ConditionDef, Cure, Dice, Effect, InjuryDef, Outcome, Part};

/// Identifies one injury among a creature's injuries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct InjuryId(pub(in crate::engine) u32);

/// An injury on a creature, and its progress towards a cure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Injury {
    pub serial: InjuryId,
    pub at: Option<Part>,
    pub text: String,
    pub effects: Vec<Effect>,
    pub cures: Vec<Cure>,
    pub count: Option<i32>,
    /// The outcomes that apply if the injury's time runs out.
    pub then: Vec<Outcome>,
    /// The number of turns left, if the injury is timed in turns.
    pub turns: Option<i32>,
    pub severity: Option<i32>,
    /// The amount by which the injury's fading penalties have shrunk.
    pub faded: u8,
    /// The magical healing received towards a cure.
    pub magic: i32,
    /// The turn of the last magical healing: the clock, and whose turn it was.
    pub(in crate::engine) healed_on: Option<(Seconds, Option<Id>)>,
    /// The number of successful hours of care. `tries` holds the time of each attempt.
    pub cared: u8,
    pub(in crate::engine) tries: Vec<Seconds>,
    /// Whether the injury has been treated.
    pub is_tended: bool,
    /// Whether the creature has moved its weapon to its other hand.
    pub is_adapted: bool,
}

impl Injury {
    pub fn new(def: &ConditionDef, order: &InjuryDef) -> Injury {
        let cures = order.cures.as_ref().unwrap_or(&def.cures).clone();
        Injury {
            at: order.at.or(def.at),
            text: order.text.as_ref().unwrap_or(&def.text).clone(),
            effects: order.effects.as_ref().unwrap_or(&def.effects).clone(),
            severity: cures
                .iter()
                .find_map(|it| if let Cure::Severity(it) = *it { Some(it.into()) } else { None }),
            cures,
            then: order.then.clone(),
            ..Default::default()
        }
    }

    /// Whether magical healing counts towards curing the injury.
    pub fn takes_magic(&self) -> bool {
        self.cures.iter().any(|it| matches!(it, Cure::Magic(_) | Cure::MagicAtOnce(_)))
    }

    /// Returns the hit points lost each turn, if the injury bleeds.
    pub fn bleed(&self) -> Option<&Dice> {
        self.effects.iter().find_map(|it| if let Effect::Bleeds(loss) = it { Some(loss) } else { None })
    }
}
