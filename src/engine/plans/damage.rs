//! Damage that is about to be dealt to a creature.

use std::sync::Arc;

use crate::engine::events::DamagePart;
use crate::engine::state::Id;
use crate::grid::{Footprint, Square};

/// The kind of attack or effect that deals damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageSource {
    /// A melee attack with a weapon, including a natural weapon.
    Melee,
    /// A ranged attack with a weapon, including a natural weapon.
    Shot,
    Spell,
    /// A breath weapon, or another power of a creature that is not a spell.
    Power,
    /// A flask, a trap or a fall.
    Other,
}

/// Damage that is about to be dealt to a creature.
#[derive(Clone, Debug)]
pub struct Damage {
    pub target: Id,
    pub wounds: Vec<DamagePart>,
    pub critical: bool,
    pub means: DamageSource,
    /// The level that a spell was cast at, or 0.
    pub spell_level: u8,
    /// Whether the target rolled a natural 1 on its saving throw against the damage.
    pub botched: bool,
    /// Whether the target succeeded on its saving throw against the damage.
    pub saved: bool,
    /// The creature that dealt the damage, and its position. `None` for a fall, a collision or a fire.
    pub from: Option<(Id, Footprint)>,
    /// The centre and the squares of the area of effect, if there is one.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    pub is_fall: bool,
    /// Whether the damage never knocks its target back, by the DM's ruling.
    pub gentle: bool,
    /// Whether the damage cannot reduce the target below 1 hit point.
    pub spares: bool,
    /// Whether the damage knocks the target out at 0 hit points instead of killing it.
    pub nonlethal: bool,
    /// The attacker's declarations.
    pub declared: Vec<crate::content::Tag>,
}

impl Damage {
    /// Creates damage with no attacker.
    pub fn new(target: Id, wounds: Vec<DamagePart>) -> Damage {
        Damage {
            target,
            wounds,
            critical: false,
            means: DamageSource::Other,
            spell_level: 0,
            botched: false,
            saved: false,
            from: None,
            area: None,
            explosive: false,
            is_fall: false,
            gentle: false,
            spares: false,
            nonlethal: false,
            declared: Vec::new(),
        }
    }

    /// Whether the damage comes from a spell or a magic weapon.
    pub fn is_magic(&self) -> bool {
        self.means == DamageSource::Spell || (self.is_by_weapon() && self.wounds.iter().any(|it| !it.mundane))
    }

    /// Whether the damage comes from a weapon attack.
    pub fn is_by_weapon(&self) -> bool {
        matches!(self.means, DamageSource::Melee | DamageSource::Shot)
    }
}
