//! The outcomes of a spell, a trap or a zone, before they are applied to targets.

use std::sync::Arc;

use bevy::prelude::World;

use super::creature::Creature;
use super::game_state::GameState;
use super::id::Id;
use super::world_ext::WorldExt;
use crate::content::{
    Ability, ConditionId, Cost, CreatureDef, CreatureKind, Effect, Is, Outcome, PowerDef, RuleId,
};
use crate::grid::{Footprint, Space, Square};

/// The outcomes of a power, a trap or a zone, and how they apply to targets.
#[derive(Clone, Debug, Default)]
pub struct OutcomeSet {
    pub name: Arc<str>,
    pub by: Option<Id>,
    pub outcomes: Vec<Outcome>,
    /// The ability and DC of the saving throw against the outcomes.
    pub save: Option<(Ability, i32)>,
    /// Whether a target takes half damage on a successful saving throw.
    pub half: bool,
    /// The centre and the squares of the area of effect, if there is one.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    pub concentration: bool,
    /// The destination of a teleport or a summoned creature.
    pub destination: Option<Space>,
    /// The spell's level, if the outcomes come from a spell.
    pub spell: Option<u8>,
    /// The power that the outcomes come from.
    pub power: Option<crate::content::PowerId>,
    /// Whether the outcomes come from an item.
    pub is_item: bool,
    /// The only creature types that are affected. An empty list allows every type.
    pub only: Vec<CreatureKind>,
    pub never: Vec<CreatureKind>,
    /// The house rule whose table the outcomes come from.
    pub(in crate::engine) rule: Option<RuleId>,
    /// Whether the outcomes are a rider on an attack's hit.
    pub(in crate::engine) rides: bool,
    /// Whether the outcomes come from magic other than a spell.
    pub magical: bool,
    /// The number of slot levels that the spell was upcast by.
    pub steps: u8,
    /// Whether the area spreads around corners.
    pub spreads: bool,
    /// The requirement that a creature must meet to be affected.
    pub needs: Option<Is>,
    /// How many of the user's allies the area can leave out.
    pub(in crate::engine) spared_allies: u8,
    /// The kind of action that was paid for the power, and the level that it was cast at.
    pub(in crate::engine) used: Option<(Cost, u8)>,
    /// The most damage dice to roll again, and the highest face that is.
    pub(in crate::engine) rerolls: (u8, u8),
    /// The minutes that summoned creatures stay, if the power has been changed from its definition.
    pub(in crate::engine) lasts: Option<u16>,
    /// Whether the item is a potion.
    pub(in crate::engine) is_potion: bool,
    /// The point of origin, if cover applies.
    pub(in crate::engine) origin: Option<Space>,
}

impl OutcomeSet {
    /// Returns the definition of the power that the outcomes come from.
    pub fn def<'w>(&self, game_state: &'w GameState) -> Option<&'w PowerDef> {
        game_state.content().powers.get(self.power.as_ref()?).map(|it| &**it)
    }

    pub fn is_magic(&self) -> bool {
        self.magical || self.spell.is_some()
    }

    /// Whether a creature has an effect that blocks this power.
    pub fn is_blocked_by(&self, other: Creature) -> bool {
        let is_outside = |effect: &Effect| self.by.is_none_or(|by| !other.other(by).is(effect));
        let own_level = || self.def(other.game_state).and_then(|it| it.spell).or(self.spell);
        other.effects().any(|effect| match effect {
            Effect::Blocks(id) => Some(id) == self.power.as_ref(),
            Effect::SpellProof(most) => {
                self.spell.is_some() && own_level() <= Some(*most) && is_outside(effect)
            }
            Effect::NoMagic => self.is_magic(),
            _ => false,
        })
    }

    /// Returns the conditions that the outcomes apply.
    pub fn conditions(&self) -> impl Iterator<Item = &ConditionId> {
        self.outcomes.iter().filter_map(|it| {
            if let Outcome::Apply(id, _) | Outcome::Hold(id, _) = it { Some(id) } else { None }
        })
    }

    /// Returns the most minutes that a target can have been dead, if the outcomes are for the dead.
    pub fn raises(&self) -> Option<u16> {
        self.outcomes.iter().find_map(|it| match it {
            Outcome::Revive(minutes) => Some(*minutes),
            Outcome::Preserve(_) => Some(u16::MAX),
            _ => None,
        })
    }

    /// Returns the stat block of the creature that the outcomes summon.
    pub fn summons<'w>(&self, world: &'w World) -> Option<&'w CreatureDef> {
        let base =
            self.outcomes.iter().find_map(|it| if let Outcome::Summon(id) = it { Some(id) } else { None })?;
        world.content().creatures.get(base).map(|def| &**def)
    }
}
