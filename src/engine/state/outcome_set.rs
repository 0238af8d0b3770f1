//! Outcomes on their way to their victims, as a spell, a trap or a zone holds them.

use std::sync::Arc;

use bevy::prelude::World;

use super::creature::Creature;
use super::game_state::GameState;
use super::id::Id;
use super::world_ext::WorldExt;
use crate::content::{
    Ability, ConditionId, CreatureDef, CreatureKind, Effect, Is, Outcome, PowerDef, RuleId,
};
use crate::grid::{Footprint, Space, Square};

/// Some outcomes, and how they reach their victims.
#[derive(Clone, Debug, Default)]
pub struct OutcomeSet {
    pub name: Arc<str>,
    pub by: Option<Id>,
    pub outcomes: Vec<Outcome>,
    /// The save against them, and its DC.
    pub save: Option<(Ability, i32)>,
    /// A successful save still takes half the damage.
    pub half: bool,
    /// Its centre and its squares, if it covers an area.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    pub concentration: bool,
    /// Where a teleport or a summons leads.
    pub destination: Option<Space>,
    /// The level of the spell that it is.
    pub spell: Option<u8>,
    /// The power that it is.
    pub power: Option<crate::content::PowerId>,
    /// It comes from an item.
    pub is_item: bool,
    /// With any kind listed, it affects no others.
    pub only: Vec<CreatureKind>,
    pub never: Vec<CreatureKind>,
    /// The house rule whose table it is from.
    pub(in crate::engine) rule: Option<RuleId>,
    /// It follows from an attack's hit.
    pub(in crate::engine) rides: bool,
    /// It is magic, though no spell.
    pub magical: bool,
    /// How many slot levels it was raised by.
    pub steps: u8,
    /// It goes round corners.
    pub spreads: bool,
    /// It affects only those of whom this is true.
    pub needs: Option<Is>,
    /// Where it comes from, if cover counts against it.
    pub(in crate::engine) origin: Option<Space>,
}

impl OutcomeSet {
    /// The power that it is.
    pub fn def<'w>(&self, game_state: &'w GameState) -> Option<&'w PowerDef> {
        game_state.content().powers.get(self.power.as_ref()?).map(|it| &**it)
    }

    pub fn is_magic(&self) -> bool {
        self.magical || self.spell.is_some()
    }

    /// Whether a creature has something that stops it.
    pub fn is_blocked_by(&self, other: Creature) -> bool {
        other.effects().any(|it| matches!(it, Effect::Blocks(id) if Some(id) == self.power.as_ref()))
    }

    /// The conditions that it gives.
    pub fn conditions(&self) -> impl Iterator<Item = &ConditionId> {
        self.outcomes.iter().filter_map(|it| {
            if let Outcome::Apply(id, _) | Outcome::Hold(id, _) = it { Some(id) } else { None }
        })
    }

    /// For how many minutes after a death it can undo that, if it raises the dead.
    pub fn raises(&self) -> Option<u16> {
        self.outcomes
            .iter()
            .find_map(|it| if let Outcome::Revive(minutes) = it { Some(*minutes) } else { None })
    }

    /// The creature that it summons.
    pub fn summons<'w>(&self, world: &'w World) -> Option<&'w CreatureDef> {
        let base =
            self.outcomes.iter().find_map(|it| if let Outcome::Summon(id) = it { Some(id) } else { None })?;
        world.content().creatures.get(base).map(|def| &**def)
    }
}
