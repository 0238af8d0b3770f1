//! An amount of damage of one type.

use serde::Serialize;

use super::dice_roll::DiceRoll;
use super::label::Label;
use super::reason::Reason;
use crate::content::{DamageKind, Dice};

/// An amount of damage of one type, and how it was calculated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DamagePart {
    pub amount: i32,
    pub kind: DamageKind,
    /// The calculation: the dice, and whatever halved or doubled the damage.
    pub working: DamageSteps,
    /// Whether the damage comes from a nonmagical weapon.
    pub mundane: bool,
    /// Whether the damage comes from a spell, a magic weapon or other magic.
    pub magical: bool,
    /// Whether this is a loss of hit points, and not damage of any type.
    pub is_loss: bool,
    /// The maximum that the damage dice could have rolled.
    pub most: i32,
    pub ignores: Ignored,
}

/// The defences that some damage ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Ignored {
    #[default]
    Nothing,
    Resistance,
    /// Immunity, and resistance too.
    Immunity,
}

impl DamagePart {
    /// Returns the average damage of some dice, for a preview.
    pub fn typical(dice: &Dice, kind: DamageKind) -> DamagePart {
        DamagePart::new(dice.average(), kind, Vec::new())
    }

    /// Creates an amount of damage. A negative amount becomes 0.
    pub fn new(amount: i32, kind: DamageKind, working: Vec<DamageStep>) -> DamagePart {
        DamagePart {
            amount: amount.max(0),
            kind,
            working: DamageSteps(working),
            mundane: false,
            magical: false,
            is_loss: false,
            most: 0,
            ignores: Ignored::Nothing,
        }
    }

    /// Returns the damage multiplied by `halves` / 2, and records the reason.
    pub fn scaled(mut self, halves: i32, why: DamageStep) -> DamagePart {
        (self.amount, self.most) = (self.amount * halves / 2, self.most * halves / 2);
        self.working.0.push(why);
        self
    }
}

/// Halves several damage parts as one total, so that rounding loses at most half a point.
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
    /// The DM set the amount.
    Ruling,
    /// An effect halved, doubled or raised the damage.
    Changed(Reason),
    /// A reaction halved the damage.
    HalvedBy(Label),
    /// The faces of extra dice that were added, and the reason.
    Extra(Vec<i32>, Reason),
    /// The amount that temporary hit points absorbed.
    Absorbed(i32),
    /// A separator: the steps that follow belong to more damage of the same type.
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
