//! The state of one injury.

use super::clock::Seconds;
use super::id::Id;
use crate::content::{ConditionDef, Cure, Dice, Effect, InjuryDef, Outcome, Part};

/// Tells one of a creature's injuries from its others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct InjuryId(pub(in crate::engine) u32);

/// One injury, and how far it has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Injury {
    pub serial: InjuryId,
    pub at: Option<Part>,
    pub text: String,
    pub effects: Vec<Effect>,
    pub cures: Vec<Cure>,
    pub count: Option<i32>,
    /// What follows if its time runs out.
    pub then: Vec<Outcome>,
    /// The turns that it has left, if that is how it is counted.
    pub turns: Option<i32>,
    pub severity: Option<i32>,
    /// How much its fading penalties have shrunk.
    pub faded: u8,
    /// The magical healing that it has had towards a cure.
    pub magic: i32,
    /// The round and the turn of the last of that.
    pub(in crate::engine) healed_on: Option<(Seconds, Option<Id>)>,
    /// The hours of care that have succeeded, and when each hour was given.
    pub cared: u8,
    pub(in crate::engine) tries: Vec<Seconds>,
    /// Somebody has treated it.
    pub is_tended: bool,
    /// The victim has taken its weapon in the other hand.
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

    /// Whether magical healing counts towards its cure.
    pub fn takes_magic(&self) -> bool {
        self.cures.iter().any(|it| matches!(it, Cure::Magic(_) | Cure::MagicAtOnce(_)))
    }

    /// What it loses in each turn, if it is a bleed.
    pub fn bleed(&self) -> Option<&Dice> {
        self.effects.iter().find_map(|it| if let Effect::Bleeds(loss) = it { Some(loss) } else { None })
    }
}
