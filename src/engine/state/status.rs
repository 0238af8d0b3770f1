//! What a creature's traits, gear and conditions add up to. `character::status` works it out.

use std::sync::Arc;

use super::creature::Creature;
use super::id::Id;
use super::world_ext::WorldExt;
use crate::content::{ConditionId, CreatureDef, Effect, Half, Part};
use crate::grid::Feet;

/// What a creature's hands can do. Its weapon is in the right, and its shield in the left.
#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// For each hand, what makes it useless.
    pub(in crate::engine) useless: [Option<Arc<str>>; 2],
    /// For each hand, why what it held is not in it.
    pub(in crate::engine) empty: [Option<Arc<str>>; 2],
    /// Why it holds only one thing.
    pub(in crate::engine) single: Option<Arc<str>>,
}

impl Hands {
    /// Takes in an effect of an injury to a part.
    pub fn note(&mut self, effect: &Effect, name: &Arc<str>, part: Option<Part>, is_adapted: bool) {
        match (effect, part.and_then(Part::hand)) {
            (Effect::OneHand, _) => self.single = Some(name.clone()),
            (Effect::Dropped, Some(half)) => self.empty[half as usize] = Some(name.clone()),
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

    /// Whether taking things up again would change anything.
    pub fn can_take_up(&self) -> bool {
        self.empty.iter().any(Option::is_some) && self.useless.iter().any(Option::is_none)
    }

    /// Why it has not two hands to use.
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
    /// It comes from fear, which tells only while its source is in sight.
    pub(in crate::engine) from_fear: bool,
}

impl ActiveEffect {
    pub fn counts_for(&self, owner: Creature) -> bool {
        let feared = self.source.filter(|_| self.from_fear).and_then(|source| owner.world.find(source));
        feared.is_none_or(|feared| feared.is_present() && owner.sees(feared))
    }
}

/// What a creature's traits, gear and conditions add up to. Worked out again whenever they change.
#[derive(Clone, Default)]
pub struct Status {
    pub conditions: Vec<ConditionId>,
    pub effects: Vec<ActiveEffect>,
    /// How far its bright light reaches.
    pub light_radius: Feet,
    /// The flying speed that magic gives it.
    pub wings: Feet,
    /// What is added to its maximum hit points.
    pub extra_max_hp: i32,
    pub mount: Option<Id>,
    /// The creature that has it under its control.
    pub controller: Option<Id>,
    /// It can stop in an enemy's space.
    pub enters_spaces: bool,
    /// It can stop in anybody's space, and anybody in its own.
    pub shares_spaces: bool,
    /// The heads that it starts with, the damage in a turn that takes one, and what a new one heals.
    pub heads: Option<(u8, u8, u8)>,
    /// That of its longest melee attack.
    pub reach: Feet,
    pub is_dead: bool,
    /// Or dead.
    pub is_incapacitated: bool,
    /// Its stat block, where that differs from its own.
    pub sheet: Option<Arc<CreatureDef>>,
    pub hands: Hands,
    /// The parts that it has lost.
    pub lost: Vec<Part>,
    /// For each eye, whether it is lost or useless.
    pub(in crate::engine) is_eye_out: [bool; 2],
    /// The levels of exhaustion that come with its injuries.
    pub injury_exhaustion: u8,
    pub is_injured: bool,
    /// Whether the creature has a condition that lasts while it is inside a zone or an aura.
    pub is_inside: bool,
    /// It gives those around it a condition.
    pub radiates: bool,
}

impl Status {
    /// Whether both eyes are lost or useless.
    pub fn are_eyes_out(&self) -> bool {
        self.is_eye_out == [true; 2]
    }
}
