//! The state derived from a creature's traits, gear and conditions. `character::status` computes it.

use std::mem::discriminant;
use std::sync::Arc;

use super::creature::Creature;
use super::effect_kinds::EffectKinds;
use super::id::Id;
use super::world_ext::WorldExt;
use crate::content::language::{Clause, RuleTrigger};
use crate::content::{ConditionId, CreatureDef, Effect, Half, ItemDef, Part};
use crate::grid::Feet;

/// The limits on a creature's hands. Its weapon is in the right hand, and its shield in the left.
#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// For each hand, the name of the injury that makes it useless.
    pub(in crate::engine) useless: [Option<Arc<str>>; 2],
    /// For each hand, the name of the injury that made it drop what it held.
    pub(in crate::engine) empty: [Option<Arc<str>>; 2],
    /// The name of the injury that limits the creature to holding one thing.
    pub(in crate::engine) single: Option<Arc<str>>,
}

impl Hands {
    /// Applies one effect of an injury to a body part.
    pub fn note(&mut self, effect: &Effect, name: &Arc<str>, part: Option<Part>, is_adapted: bool) {
        match (effect, part.and_then(Part::hand)) {
            (Effect::OneHand, _) => self.single = Some(name.clone()),
            (Effect::Dropped, Some(half)) if !is_adapted => self.empty[half as usize] = Some(name.clone()),
            (Effect::Useless, Some(half)) => {
                self.useless[half as usize] = Some(name.clone());
                if half == Half::Right && !is_adapted {
                    self.empty[half as usize] = Some(name.clone());
                }
            }
            _ => {}
        }
    }

    pub fn is_empty(&self, half: Half) -> bool {
        self.empty[half as usize].is_some()
    }

    /// Whether a hand has dropped something and a usable hand could pick it up.
    pub fn can_pick_up(&self) -> bool {
        self.empty.iter().any(Option::is_some) && self.useless.iter().any(Option::is_none)
    }

    /// Returns the name of the injury that stops the creature from using both hands.
    pub fn hindrance(&self) -> Option<&Arc<str>> {
        self.useless.iter().chain(&self.empty).chain([&self.single]).flatten().next()
    }
}

/// An effect on a creature, and where it comes from.
#[derive(Clone, Debug)]
pub struct ActiveEffect {
    pub effect: Effect,
    pub name: Arc<str>,
    pub condition: Option<ConditionId>,
    pub source: Option<Id>,
    /// Whether the effect comes from fear, which applies only while its source is in sight.
    pub(in crate::engine) from_fear: bool,
}

impl ActiveEffect {
    /// Whether the effect currently applies. An effect of fear needs its source in sight.
    pub fn counts_for(&self, owner: Creature) -> bool {
        let feared = self.source.filter(|_| self.from_fear).and_then(|source| owner.world.find(source));
        feared.is_none_or(|feared| feared.is_present() && owner.sees(feared))
    }
}

/// A clause of the rule language, and the rule, trait, item or condition that it comes from.
#[derive(Clone, Debug)]
pub struct ActiveClause {
    pub clause: Arc<Clause>,
    pub name: Arc<str>,
    pub condition: Option<ConditionId>,
    pub source: Option<Id>,
}

/// The state derived from a creature's traits, gear and conditions. Recomputed whenever they change.
#[derive(Clone, Default)]
pub struct Status {
    pub conditions: Vec<ConditionId>,
    pub effects: Vec<ActiveEffect>,
    /// The variants of `effects`, which answer most questions about them at once.
    pub(super) kinds: EffectKinds,
    /// Whether any of `effects` changes the creature's speed.
    pub is_speed_changed: bool,
    pub clauses: Vec<ActiveClause>,
    /// The triggers of `clauses`, as a set of bits.
    pub clause_triggers: u64,
    /// The triggers of those clauses that watch other creatures.
    pub watching_triggers: u64,
    /// Whether the creature is out of the fight although it has hit points: petrified, or fled.
    pub is_beaten: bool,
    /// The radius of the bright light that the creature sheds.
    pub light_radius: Feet,
    /// The flying speed that magic grants the creature.
    pub wings: Feet,
    /// The bonus to the creature's hit point maximum.
    pub extra_max_hp: i32,
    pub mount: Option<Id>,
    /// The creature that controls this one.
    pub controller: Option<Id>,
    /// Whether the creature can move through walls or shut doors.
    pub passes_solids: bool,
    /// Whether the creature is of a kind that can carry a rider.
    pub is_rideable: bool,
    /// Whether anybody can stop in the creature's space.
    pub is_enterable: bool,
    /// Whether the creature can stop in an enemy's space.
    pub enters_spaces: bool,
    /// Whether the creature can stop in any creature's space, and any creature in its space.
    pub shares_spaces: bool,
    /// The number of heads that the creature starts with, if it can lose them.
    pub heads: Option<u8>,
    /// The reach of the creature's longest melee attack.
    pub reach: Feet,
    pub is_dead: bool,
    /// Whether the creature is incapacitated or dead.
    pub is_incapacitated: bool,
    /// The modified stat block, if it differs from the creature's own.
    pub sheet: Option<Arc<CreatureDef>>,
    pub hands: Hands,
    /// The body parts that the creature has lost.
    pub lost: Vec<Part>,
    /// For each eye, whether it is lost or useless.
    pub(in crate::engine) is_eye_out: [bool; 2],
    /// The levels of exhaustion that the creature's injuries cause.
    pub injury_exhaustion: u8,
    pub is_injured: bool,
    /// Whether the creature has a condition that lasts while it is inside a zone or an aura.
    pub is_inside: bool,
    /// Whether the creature has an aura that gives nearby creatures a condition.
    pub radiates: bool,
    /// Whether the creature is in another's form.
    pub is_shaped: bool,
    /// Whether the creature's gear has merged into another's form.
    pub is_gear_merged: bool,
    /// Whether the creature's magic items, and the spells on it, do nothing.
    pub is_magic_stopped: bool,
    /// Whether no attack or power passes between the creature and others.
    pub is_sealed: bool,
    pub truesight: Feet,
    pub tremorsense: Feet,
    pub swim_speed: Feet,
}

impl Status {
    /// Works out the short cuts that follow from the effects.
    pub(super) fn index_effects(&mut self) {
        for applied in &self.effects {
            use Effect::{DoubleSpeed, HalfSpeed, Lame, NoSpeed, Speed, SpeedAtMost};
            self.kinds.add(&applied.effect);
            self.is_speed_changed |= matches!(
                applied.effect,
                NoSpeed | Speed(_) | HalfSpeed | Lame | DoubleSpeed | SpeedAtMost(_)
            );
        }
    }
    /// Returns the name of the trait, item or condition that gives an effect.
    pub(super) fn cause_of(&self, effect: &Effect) -> Option<&Arc<str>> {
        // Comparing two variants is one instruction, and comparing two effects is a long function.
        let is_it =
            |it: &&ActiveEffect| discriminant(&it.effect) == discriminant(effect) && it.effect == *effect;
        self.effects.iter().find(is_it).map(|it| &it.name)
    }

    /// Whether an item that the creature has in use works for it.
    pub fn allows_item(&self, def: &ItemDef) -> bool {
        !(self.is_gear_merged || (self.is_magic_stopped && def.rarity.is_some()))
    }

    /// Whether both eyes are lost or useless.
    pub fn are_eyes_out(&self) -> bool {
        self.is_eye_out == [true; 2]
    }
}

impl ActiveClause {
    /// Returns a nameless clause that does nothing, for working out words that are part of no clause.
    pub fn bare() -> ActiveClause {
        ActiveClause {
            clause: Clause::at(RuleTrigger::Action).into(),
            name: "".into(),
            condition: None,
            source: None,
        }
    }
}
