//! An attack that could be made.

use smallvec::SmallVec;

use super::d20_test::{D20Kind, D20Test};
use super::damage::{Damage, DamageSource};
use crate::content::{DamageKind, Dice, Tag};
use crate::engine::dice::Chance;
use crate::engine::events::{DamagePart, Label, Reason};
use crate::engine::state::Id;

/// Declares that a melee hit is to knock out, and not to kill.
pub const SPARE: Tag = Tag::of("spare");

/// How a creature comes to be attacking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttackOccasion {
    #[default]
    Turn,
    OffHand,
    Opportunity,
    /// An opportunity attack that a fumble has given, and that cannot be fumbled itself.
    Riposte,
    /// It was readied, or a power or a rule gave it.
    Granted,
}

/// A weapon attack that a creature means to make.
#[derive(Clone, Debug, Default)]
pub struct WeaponAttack {
    /// The attack's place in the stat block.
    pub with: usize,
    pub declared: Vec<Tag>,
    pub occasion: AttackOccasion,
}

impl WeaponAttack {
    /// One with nothing declared.
    pub fn new(with: usize, occasion: AttackOccasion) -> WeaponAttack {
        WeaponAttack { with, declared: Vec::new(), occasion }
    }
}

/// An attack that could be made: its roll and its damage.
#[derive(Clone, Debug)]
pub struct AttackPlan {
    pub target: Id,
    pub test: D20Test,
    /// The dice of an ordinary hit, each with the name of what gives them.
    pub damage: SmallVec<[(Dice, DamageKind, Label); 1]>,
    pub explosive: bool,
    /// How it is made, if with a weapon.
    pub strike: Option<WeaponAttack>,
    /// Why any hit is a critical hit.
    pub sure_critical: Option<Reason>,
    /// What its declarations use up, in hit points, for the computer to weigh.
    pub price: i32,
    /// What else a preview says of it.
    pub notes: Vec<String>,
    pub(in crate::engine) gentle: bool,
    pub(in crate::engine) mundane: bool,
    /// It uses the attacker's once-a-turn extra damage.
    pub(in crate::engine) extra: bool,
}

impl AttackPlan {
    /// The same attack, made with something that is no magic.
    pub fn improvised(self) -> AttackPlan {
        AttackPlan { mundane: true, ..self }
    }

    /// How it comes to be made, if with a weapon.
    pub fn occasion(&self) -> Option<AttackOccasion> {
        self.strike.as_ref().map(|strike| strike.occasion)
    }

    /// What is declared with it.
    pub fn declared(&self) -> &[Tag] {
        self.strike.as_ref().map_or(&[], |strike| &strike.declared)
    }

    /// Whether it is made hand to hand.
    pub fn is_melee(&self) -> bool {
        matches!(self.test.kind, D20Kind::Attack { melee: true, .. })
    }

    /// The blow that it deals with some wounds.
    pub fn blow(&self, wounds: impl IntoIterator<Item = DamagePart>, critical: bool) -> Damage {
        let wounds = wounds
            .into_iter()
            .map(|wound| DamagePart { mundane: self.mundane, magical: !self.mundane, ..wound })
            .collect();
        Damage {
            critical,
            from: Some((self.test.who, self.test.from.footprint())),
            explosive: self.explosive,
            gentle: self.gentle,
            means: match &self.test.kind {
                D20Kind::Attack { weapon: Some(_), melee: true, .. } => DamageSource::Melee,
                D20Kind::Attack { weapon: Some(_), .. } => DamageSource::Shot,
                _ => DamageSource::Spell,
            },
            nonlethal: self.is_melee() && self.declared().contains(&SPARE),
            declared: self.declared().to_vec(),
            ..Damage::new(self.target, wounds)
        }
    }

    /// The chance to hit.
    pub fn chance(&self) -> Chance {
        self.test.chance()
    }
}
