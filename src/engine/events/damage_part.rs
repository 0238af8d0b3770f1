//! An amount of damage of one type.

use serde::{Deserialize, Serialize};

use crate::content::{DamageKind, Dice};
use crate::engine::state::WorldExt;

/// Damage of one type, and how it came to be this much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamagePart {
    pub amount: i32,
    pub kind: DamageKind,
    /// The working: its dice, and whatever halved or doubled it.
    pub working: String,
    /// It comes from a weapon that is not magical.
    #[serde(default)]
    pub mundane: bool,
    /// It comes of a spell, a magic weapon or other magic.
    #[serde(skip)]
    pub magical: bool,
    /// It is hit points lost, and no damage of any type.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_loss: bool,
    /// The most that its dice could have come to.
    #[serde(skip)]
    pub most: i32,
}

impl DamagePart {
    /// The wound that these dice deal on average, for a preview.
    pub fn typical(dice: &Dice, kind: DamageKind) -> DamagePart {
        DamagePart::new(dice.average(), kind, String::new())
    }

    /// This much damage, if that is not below 0.
    pub fn new(amount: i32, kind: DamageKind, working: String) -> DamagePart {
        DamagePart {
            amount: amount.max(0),
            kind,
            working,
            mundane: false,
            magical: false,
            is_loss: false,
            most: 0,
        }
    }

    /// The same wound at `times` halves of its size.
    pub fn scaled(mut self, halves: i32, why: &str) -> DamagePart {
        (self.amount, self.most) = (self.amount * halves / 2, self.most * halves / 2);
        self.working += &format!(", {why}");
        self
    }
}

/// Halves some wounds as one total, so that only one half point is ever lost to rounding.
pub fn halved(wounds: impl IntoIterator<Item = DamagePart>, why: &str) -> Vec<DamagePart> {
    let mut odd = 0;
    let halve = |mut wound: DamagePart| {
        wound.amount += odd;
        odd = wound.amount % 2;
        wound.scaled(1, why)
    };
    wounds.into_iter().map(halve).collect()
}

/// What the DM reads in place of the dice of a result that the DM has changed. The players are not told.
pub const RULING: &str = "the DM's ruling";
