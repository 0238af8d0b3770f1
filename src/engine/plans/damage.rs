//! Damage on its way to a creature.

use std::sync::Arc;

use crate::engine::events::DamagePart;
use crate::engine::state::Id;
use crate::grid::{Footprint, Square};

/// What a blow is dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageSource {
    /// A weapon, or a natural one, hand to hand.
    Melee,
    /// The same, from afar.
    Shot,
    Spell,
    /// A creature's breath, or another power of its own.
    Power,
    /// A flask, a trap or a fall.
    Other,
}

/// Damage on its way to a creature.
#[derive(Clone, Debug)]
pub struct Damage {
    pub target: Id,
    pub wounds: Vec<DamagePart>,
    pub critical: bool,
    pub means: DamageSource,
    /// Its victim's save against it was a natural 1.
    pub botched: bool,
    /// Who struck it, and from where. A fall, an impact or a fire has nobody.
    pub from: Option<(Id, Footprint)>,
    /// The area that it came over: its centre, and its squares.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    /// The DM has ruled that it throws nobody.
    pub gentle: bool,
    /// It cannot take the last hit point.
    pub spares: bool,
    /// At 0 hit points it knocks out, and does not kill.
    pub nonlethal: bool,
    /// What its attacker declared.
    pub declared: Vec<crate::content::Tag>,
}

impl Damage {
    /// Damage from nobody in particular.
    pub fn new(target: Id, wounds: Vec<DamagePart>) -> Damage {
        Damage {
            target,
            wounds,
            critical: false,
            means: DamageSource::Other,
            botched: false,
            from: None,
            area: None,
            explosive: false,
            gentle: false,
            spares: false,
            nonlethal: false,
            declared: Vec::new(),
        }
    }

    /// Whether it comes of a spell or a magic weapon.
    pub fn is_magic(&self) -> bool {
        self.means == DamageSource::Spell || (self.is_by_weapon() && self.wounds.iter().any(|it| !it.mundane))
    }

    /// Whether it is a weapon's hit.
    pub fn is_by_weapon(&self) -> bool {
        matches!(self.means, DamageSource::Melee | DamageSource::Shot)
    }
}
