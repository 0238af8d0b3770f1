//! What nearly every question about a game needs, in one resource.

use std::sync::Arc;

use bevy::prelude::{Resource, World};

use super::chain::Chain;
use super::hooks::Systems;
use super::points::Conventions;
use super::roster::Roster;
use super::zones::Zone;
use super::{Creature, Dungeon, Fight, Flow, Id};
use crate::content::{ConditionId, Content, Level};
use crate::grid::Space;
use crate::grid::{Map, Metric};

/// Finding a resource takes longer than most things that are asked of one, so these are found together,
/// and each [`Creature`] keeps hold of them.
#[derive(Resource)]
pub struct Scene {
    pub(super) dungeon: Dungeon,
    /// With its doors and its zones as they are now.
    pub(super) map: Map,
    pub(super) flow: Flow,
    pub(super) zones: Vec<Zone>,
    pub(super) conventions: Conventions,
    pub(super) systems: Systems,
    pub(super) roster: Roster,
    pub(super) chain: Chain,
}

impl Scene {
    pub(super) fn new(dungeon: Dungeon) -> Scene {
        let (flow, zones, conventions, systems, roster, chain) = Default::default();
        Scene { map: dungeon.layout.map.clone(), dungeon, flow, zones, conventions, systems, roster, chain }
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
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// The fight, if there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.flow.fight.as_ref()
    }

    /// What spells have left on the board.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// Whether no wall lies between two spaces. A conjured one may be low enough to see and shoot over.
    #[inline]
    pub fn has_line(&self, from: Space, to: Space) -> bool {
        self.map.has_line_between(from.footprint(), to.footprint())
            && (self.zones.is_empty() || !super::zones::walls_off(self, from, to))
    }

    /// Whether the whole map is one lit place, with no tiles to lay.
    pub fn is_open_air(&self) -> bool {
        self.level().tiles.is_empty()
    }

    /// The creature with an id, if there is one. `world` is the one that holds this scene.
    #[inline]
    pub(super) fn find<'w>(&'w self, world: &'w World, id: Id) -> Option<Creature<'w>> {
        self.roster.glance(id).map(|glance| Creature::new(world, self, glance))
    }

    /// Whether any living creature has a condition.
    pub fn anyone_has(&self, condition: &ConditionId) -> bool {
        self.roster.census.conditions.contains(condition)
    }
}
