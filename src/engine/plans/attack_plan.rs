//! The plan of an attack, before it is rolled.

use smallvec::SmallVec;

use super::d20_test::{D20Kind, D20Test};
use super::damage::{Damage, DamageSource};
use crate::content::{DamageKind, Dice, Tag};
use crate::engine::dice::Chance;
use crate::engine::events::{DamagePart, Label, Reason};
use crate::engine::state::Id;

/// The declaration that a melee attack knocks its target out instead of killing it.
pub const SPARE: Tag = Tag::of("spare");

/// The circumstance that lets a creature attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttackOccasion {
    #[default]
    Turn,
    OffHand,
    Opportunity,
    /// An opportunity attack that a fumble provoked, which cannot itself be fumbled.
    Riposte,
    /// An attack that was readied, or that a power or a rule granted.
    Granted,
}

/// A weapon attack that a creature means to make.
#[derive(Clone, Debug, Default)]
pub struct WeaponAttack {
    /// The attack's index in the stat block.
    pub with: usize,
    pub declared: Vec<Tag>,
    pub occasion: AttackOccasion,
}

impl WeaponAttack {
    /// Creates a weapon attack with no declarations.
    pub fn new(with: usize, occasion: AttackOccasion) -> WeaponAttack {
        WeaponAttack { with, declared: Vec::new(), occasion }
    }
}

/// The plan of an attack: its attack roll and its damage.
#[derive(Clone, Debug)]
pub struct AttackPlan {
    pub target: Id,
    pub test: D20Test,
    /// The damage dice of an ordinary hit, each with its type and the name of its source.
    pub damage: SmallVec<[(Dice, DamageKind, Label); 1]>,
    pub explosive: bool,
    /// The level that a spell is cast at, or 0.
    pub spell_level: u8,
    /// Whether every die of a hit's damage counts as its maximum.
    pub is_maximised: bool,
    /// The weapon attack, if the attack uses a weapon.
    pub strike: Option<WeaponAttack>,
    /// The reason why any hit is a critical hit, if there is one.
    pub auto_critical: Option<Reason>,
    /// The cost of the attack's declarations in hit points, for the computer to evaluate.
    pub price: i32,
    /// Extra lines for the attack's preview.
    pub notes: Vec<String>,
    pub(in crate::engine) gentle: bool,
    pub(in crate::engine) mundane: bool,
    /// The most dice of the first damage to roll again, and the highest face that is.
    pub(in crate::engine) rerolls: (u8, u8),
    /// The number of the weapon's dice that are added after a critical hit has doubled the rest.
    pub(in crate::engine) extra_dice: u8,
    /// Whether the attack is made from within 5 ft.
    pub(in crate::engine) is_adjacent: bool,
    /// The `once_per_turn` ids that a hit uses, each with its creature.
    pub(in crate::engine) once: Vec<(Id, Tag)>,
}

impl AttackPlan {
    /// Returns this attack as one made with a nonmagical weapon.
    pub fn improvised(self) -> AttackPlan {
        AttackPlan { mundane: true, ..self }
    }

    /// Returns the circumstance of the attack, if it uses a weapon.
    pub fn occasion(&self) -> Option<AttackOccasion> {
        self.strike.as_ref().map(|strike| strike.occasion)
    }

    /// Returns the attack's declarations.
    pub fn declared(&self) -> &[Tag] {
        self.strike.as_ref().map_or(&[], |strike| &strike.declared)
    }

    /// Whether the attack is a melee attack.
    pub fn is_melee(&self) -> bool {
        matches!(self.test.kind, D20Kind::Attack { melee: true, .. })
    }

    /// Returns the [`Damage`] that a hit deals, given its damage parts.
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
            spell_level: self.spell_level,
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

    /// Returns the chance to hit.
    pub fn chance(&self) -> Chance {
        self.test.chance()
    }
}
