//! What nearly every question about a game needs, in one resource.

use std::sync::Arc;

use bevy::prelude::{Resource, World};

use super::creature::Creature;
use super::dungeon::Dungeon;
use super::id::Id;
use super::progress::{Fight, Progress};
use super::roster::Census;
use super::roster::{Roster, SightChange};
use super::rule_systems::Systems;
use super::world_ext::WorldExt;
use super::zone::Zone;
use crate::content::Side;
use crate::content::{ConditionId, Content, Level};
use crate::grid::{Map, Metric};
use bevy::prelude::Entity;

/// The effects that are under way.
#[derive(Default)]
pub struct Chain {
    pub(in crate::engine) depth: u8,
    pub(in crate::engine) links: u16,
    pub(in crate::engine) is_cut: bool,
}

/// How the table is run. Consulted once, whenever the rules change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub metric: Metric,
    /// Everybody's movement comes back at the top of the round, not on their own turn.
    pub refill_by_round: bool,
    /// Outside combat, heroes have a turn's movement and action, and monsters wait for a [`Lull`].
    pub metered_exploring: bool,
    /// Death saves come as a turn ends, and not as it starts.
    pub late_death_saves: bool,
    /// The level of exhaustion that kills, if a rule has a scale of its own in place of the six levels.
    pub fatal_exhaustion: Option<u8>,
    /// Unarmed strikes and natural weapons count as light, for fighting with two weapons.
    pub light_natural_weapons: bool,
    /// A hero with the Wanderer feature finds no food for the party without a check.
    pub wanderers_forage: bool,
}

/// Finding a resource takes longer than most things that are asked of one, so these are found together,
/// and each [`Creature`] keeps hold of them.
#[derive(Resource)]
pub struct GameState {
    pub(in crate::engine) dungeon: Dungeon,
    /// With its doors and its zones as they are now.
    pub(in crate::engine) map: Map,
    pub(in crate::engine) progress: Progress,
    pub(in crate::engine) zones: Vec<Zone>,
    pub(in crate::engine) conventions: Conventions,
    pub(in crate::engine) systems: Systems,
    pub(in crate::engine) roster: Roster,
    pub(in crate::engine) chain: Chain,
}

impl GameState {
    pub fn new(dungeon: Dungeon) -> GameState {
        let (progress, zones, conventions, systems, roster, chain) = Default::default();
        GameState {
            map: dungeon.layout.map.clone(),
            dungeon,
            progress,
            zones,
            conventions,
            systems,
            roster,
            chain,
        }
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.dungeon.level
    }

    /// The content.
    pub fn content(&self) -> &Arc<Content> {
        &self.dungeon.content
    }

    /// What the rules in force have settled about the table.
    pub fn conventions(&self) -> &Conventions {
        &self.conventions
    }

    /// How diagonals are measured.
    pub fn metric(&self) -> Metric {
        self.conventions.metric
    }

    /// Where the game has got to.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The fight, if there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.progress.fight.as_ref()
    }

    /// What spells have left on the board.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// Whether the whole map is one lit place, with no tiles to lay.
    pub fn is_open_air(&self) -> bool {
        self.level().tiles.is_empty()
    }

    /// The entity that holds the components of a creature, an item or a fixture.
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.roster.entities.get(id.0 as usize).copied()
    }

    /// The creature with an id, if there is one. `world` is the one that holds this state, or `()`.
    #[inline]
    pub fn find<W: Copy>(&self, world: W, id: Id) -> Option<Creature<'_, W>> {
        self.roster.get(id).map(|creature| Creature::new(world, self, creature))
    }

    /// The creature with an id that the engine gave out, or that a check has passed.
    #[inline]
    pub fn creature<W: Copy>(&self, world: W, id: Id) -> Creature<'_, W> {
        self.find(world, id).expect("commands and saves are checked for ids that name no creature")
    }

    /// The living creatures on the board, of one side or of both.
    pub fn on_the_board<W: Copy>(
        &self,
        world: W,
        side: Option<Side>,
    ) -> impl Iterator<Item = Creature<'_, W>> {
        self.roster.present(side).map(move |creature| Creature::new(world, self, creature))
    }

    /// What is true of at least one creature.
    pub(in crate::engine) fn census(&self) -> &Census {
        self.roster.census()
    }

    /// Whether any living creature has a condition.
    pub fn anyone_has(&self, condition: &ConditionId) -> bool {
        self.census().conditions.contains(condition)
    }
}

/// Something that sight or hearing depends on has changed, other than a creature.
pub fn mark_sight_changed(world: &mut World) {
    world.game_state_mut().roster.sight_change = SightChange::Anything;
}
