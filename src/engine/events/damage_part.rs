//! An amount of damage of one type.

use serde::Serialize;

use super::dice_roll::DiceRoll;
use super::label::Label;
use super::reason::Reason;
use crate::content::{DamageKind, Dice};

/// Damage of one type, and how it came to be this much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DamagePart {
    pub amount: i32,
    pub kind: DamageKind,
    /// The working: its dice, and whatever halved or doubled it.
    pub working: DamageSteps,
    /// It comes from a weapon that is not magical.
    pub mundane: bool,
    /// It comes of a spell, a magic weapon or other magic.
    pub magical: bool,
    /// It is hit points lost, and no damage of any type.
    pub is_loss: bool,
    /// The most that its dice could have come to.
    pub most: i32,
}

impl DamagePart {
    /// The wound that these dice deal on average, for a preview.
    pub fn typical(dice: &Dice, kind: DamageKind) -> DamagePart {
        DamagePart::new(dice.average(), kind, Vec::new())
    }

    /// This much damage, if that is not below 0.
    pub fn new(amount: i32, kind: DamageKind, working: Vec<DamageStep>) -> DamagePart {
        DamagePart {
            amount: amount.max(0),
            kind,
            working: DamageSteps(working),
            mundane: false,
            magical: false,
            is_loss: false,
            most: 0,
        }
    }

    /// The same wound at `times` halves of its size.
    pub fn scaled(mut self, halves: i32, why: DamageStep) -> DamagePart {
        (self.amount, self.most) = (self.amount * halves / 2, self.most * halves / 2);
        self.working.0.push(why);
        self
    }
}

/// Halves some wounds as one total, so that only one half point is ever lost to rounding.
pub fn halved(wounds: impl IntoIterator<Item = DamagePart>, why: DamageStep) -> Vec<DamagePart> {
    let mut odd = 0;
    let halve = |mut wound: DamagePart| {
        wound.amount += odd;
        odd = wound.amount % 2;
        wound.scaled(1, why.clone())
    };
    wounds.into_iter().map(halve).collect()
}

/// One step in how an amount of damage was worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum DamageStep {
    /// The dice of a weapon or a power.
    Rolled(Label, DiceRoll),
    /// Where the damage comes from, if it was not rolled.
    Source(Label),
    /// The DM has named the amount.
    Ruling,
    /// Something halved, doubled or raised it.
    Changed(Reason),
    /// A reaction halved it.
    HalvedBy(Label),
    /// The faces of some dice that were added.
    Extra(Vec<i32>, Reason),
    /// Temporary hit points took this much.
    Absorbed(i32),
    /// The steps that follow are those of more damage of the same type.
    Plus,
}

impl From<&'static str> for DamageStep {
    fn from(why: &'static str) -> DamageStep {
        DamageStep::Changed(why.into())
    }
}

/// How an amount of damage was worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DamageSteps(pub Vec<DamageStep>);
