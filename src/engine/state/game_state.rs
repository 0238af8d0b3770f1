//! The [`GameState`] resource, which holds the state that nearly every query needs.

use std::sync::Arc;

use bevy::prelude::{Entity, Resource, World};

use super::creature::Creature;
use super::dungeon::Dungeon;
use super::id::Id;
use super::progress::{Fight, Progress};
use super::roster::{Roster, RosterSummary, SightChange};
use super::rule_systems::Systems;
use super::world_ext::WorldExt;
use super::zone::Zone;
use crate::content::{ConditionId, Content, Level, Side};
use crate::grid::{Map, Metric};

/// The depth and length of the current chain of effects that trigger other effects, which has a limit.
#[derive(Default)]
pub struct EffectChain {
    pub(in crate::engine) depth: u8,
    pub(in crate::engine) links: u16,
    pub(in crate::engine) is_cut: bool,
    /// The names of the clauses that are applying, outermost first.
    pub(in crate::engine) clauses: Vec<Arc<str>>,
}

/// Game-wide options that house rules set. Consulted as a hook once, whenever the rules change.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameOptions {
    pub metric: Metric,
    /// Whether every creature's movement refills at the start of the round instead of on its own turn.
    pub refill_by_round: bool,
    /// Whether, outside combat, heroes have a turn's movement and action, and monsters wait for an
    /// `ExplorationTurnEnd`.
    pub metered_exploring: bool,
    /// Whether death saving throws are made at the end of a turn instead of the start.
    pub late_death_saves: bool,
    /// The level of exhaustion that kills, if a house rule replaces the six levels with its own scale.
    pub fatal_exhaustion: Option<u8>,
    /// Whether unarmed strikes and natural weapons count as light for two-weapon fighting.
    pub light_natural_weapons: bool,
    /// Whether a hero with the Wanderer feature needs a check to find food for the party.
    pub wanderers_forage: bool,
    /// Whether a rule file changes attacks, so that the square that one is made from may matter.
    pub position_matters: bool,
    /// Whether a rule file rewards flanking, so that the computer looks for a flank.
    pub flanking_matters: bool,
}

/// The state that nearly every query needs.
///
/// Looking up a resource takes longer than most queries, so this is one resource, and each [`Creature`] holds
/// a reference to it.
#[derive(Resource)]
pub struct GameState {
    pub(in crate::engine) dungeon: Dungeon,
    /// The map, with the current state of its doors and zones.
    pub(in crate::engine) map: Map,
    pub(in crate::engine) progress: Progress,
    pub(in crate::engine) zones: Vec<Zone>,
    pub(in crate::engine) markers: Vec<super::Marker>,
    pub(in crate::engine) options: GameOptions,
    pub(in crate::engine) systems: Systems,
    pub(in crate::engine) roster: Roster,
    pub(in crate::engine) chain: EffectChain,
}

impl GameState {
    pub fn new(dungeon: Dungeon) -> GameState {
        let (progress, zones, markers, options, systems, roster, chain) = Default::default();
        GameState {
            map: dungeon.layout.map.clone(),
            dungeon,
            progress,
            zones,
            markers,
            options,
            systems,
            roster,
            chain,
        }
    }

    /// Returns the map, with the current state of its doors and zones.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Returns the level that is being played.
    pub fn level(&self) -> &Arc<Level> {
        &self.dungeon.level
    }

    /// Returns the game's content definitions.
    pub fn content(&self) -> &Arc<Content> {
        &self.dungeon.content
    }

    /// Returns the game-wide options that the house rules have set.
    pub fn options(&self) -> &GameOptions {
        &self.options
    }

    /// Returns how diagonals are measured.
    pub fn metric(&self) -> Metric {
        self.options.metric
    }

    /// Returns the game's current fight, ending and clock.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns the current fight, if there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.progress.fight.as_ref()
    }

    /// Returns the zones that spells have left on the board.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// Whether the whole map is one lit area, with no tiles to lay.
    pub fn is_open_air(&self) -> bool {
        self.level().tiles.is_empty()
    }

    /// Whether no fog hides any square from the party.
    pub fn is_all_in_view(&self) -> bool {
        self.is_open_air() && self.dungeon.layout.brushed_fog.is_empty()
    }

    /// Returns the DM's markers on a creature.
    pub fn markers_on(&self, who: Id) -> impl Iterator<Item = &super::Marker> {
        self.markers.iter().filter(move |it| it.who == who)
    }

    /// Returns the entity that holds the components of a creature, an item or a fixture.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.roster.entities.get(id.0 as usize).copied()
    }

    /// Returns the creature with an id, if there is one. `world` is the world that holds this state, or `()`.
    #[inline]
    pub fn find<W: Copy>(&self, world: W, id: Id) -> Option<Creature<'_, W>> {
        self.roster.get(id).map(|creature| Creature::new(world, self, creature))
    }

    /// Returns the creature with an engine-issued or validated id. Panics if there is none.
    #[inline]
    pub fn creature<W: Copy>(&self, world: W, id: Id) -> Creature<'_, W> {
        self.find(world, id).expect("commands and saves are checked for ids that name no creature")
    }

    /// Returns the living creatures on the board, of one side or of both.
    pub fn on_the_board<W: Copy>(
        &self,
        world: W,
        side: Option<Side>,
    ) -> impl Iterator<Item = Creature<'_, W>> {
        self.roster.present(side).map(move |creature| Creature::new(world, self, creature))
    }

    /// Returns the summary of what is true of at least one creature.
    pub(in crate::engine) fn census(&self) -> &RosterSummary {
        self.roster.census()
    }

    /// Whether any living creature has a condition.
    pub fn anyone_has(&self, condition: &ConditionId) -> bool {
        self.census().conditions.contains(condition)
    }

    /// Whether any creature on the board has legendary actions.
    pub fn anyone_is_legendary(&self) -> bool {
        self.roster.present(None).any(|it| it.stat_block.0.legendary > 0)
    }
}

/// Marks visibility as stale after a change, other than to a creature, that affects sight or hearing.
pub fn mark_sight_changed(world: &mut World) {
    world.game_state_mut().roster.sight_change = SightChange::Anything;
}
