//! Copies of a game's whole state, for undo, questions and saves.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::World;

use super::events::Journal;
use super::ruleset::{InForce, Ruleset};
use super::state::rule_components::copy;
use super::state::{
    CampaignState, Chest, ComponentCopy, Counters, CreatureState, DiceRng, DmNotes, Door, Dungeon, Fog,
    HeroBuild, Id, Item, ItemState, KeptInjuries, OnFloor, Progress, Readied, ReadyState, RolledAhead,
    RuleComponents, Seats, Statistics, Trap, WorldExt, Zone,
};
use crate::engine::state::{DmMaps, Drawings, Marker};

/// A copy of a game at one moment, including dice and fog. `Snapshot::restore` puts it back.
#[derive(Clone)]
pub struct Snapshot {
    pub dungeon: Dungeon,
    pub ruleset: Arc<Ruleset>,
    /// The journal's length. The journal only grows, so the length is enough to restore it.
    pub journal: usize,
    pub state: Arc<StateCopy>,
}

/// A copy of all the state that changes in a game. Everything else is derived from it.
pub struct StateCopy {
    /// The number of ids that have been issued.
    pub ids: usize,
    pub creatures: Vec<CreatureState>,
    pub progress: Progress,
    pub zones: Vec<Zone>,
    pub fog: Fog,
    pub statistics: Statistics,
    pub dice: DiceRng,
    pub seats: Seats,
    pub dm_notes: DmNotes,
    pub dm_maps: DmMaps,
    pub drawings: Drawings,
    pub markers: Vec<Marker>,
    pub campaign: CampaignState,
    pub counters: Counters,
    pub builds: Vec<(Id, HeroBuild)>,
    pub kept_injuries: Vec<(Id, KeptInjuries)>,
    pub readied: Vec<(Id, Readied)>,
    pub ready_states: Vec<(Id, ReadyState)>,
    pub rolled_ahead: Vec<(Id, RolledAhead)>,
    pub items: Vec<(Id, Item)>,
    pub item_states: Vec<(Id, ItemState)>,
    pub on_floor: Vec<(Id, OnFloor)>,
    pub doors: Vec<(Id, Door)>,
    pub traps: Vec<(Id, Trap)>,
    pub chests: Vec<(Id, Chest)>,
    /// The house rules' components, by their names in a save.
    pub of_rules: BTreeMap<Arc<str>, Arc<dyn ComponentCopy>>,
}

impl Snapshot {
    /// Takes a snapshot of a game.
    pub fn of(world: &World) -> Snapshot {
        let (game, of_rules) = (world.game_state(), &world.resource::<RuleComponents>().0);
        let state = StateCopy {
            ids: game.roster.entities.len(),
            creatures: game.roster.all().iter().map(CreatureState::without_status).collect(),
            progress: game.progress.clone(),
            zones: game.zones.clone(),
            fog: world.resource::<Fog>().clone(),
            statistics: world.resource::<Statistics>().clone(),
            dice: world.resource::<DiceRng>().clone(),
            seats: world.resource::<Seats>().clone(),
            dm_notes: world.resource::<DmNotes>().clone(),
            dm_maps: world.resource::<DmMaps>().clone(),
            drawings: world.resource::<Drawings>().clone(),
            markers: game.markers.clone(),
            campaign: world.resource::<CampaignState>().clone(),
            counters: world.resource::<Counters>().clone(),
            builds: copy(world),
            kept_injuries: copy(world),
            readied: copy(world),
            ready_states: copy(world),
            rolled_ahead: copy(world),
            items: copy(world),
            item_states: copy(world),
            on_floor: copy(world),
            doors: copy(world),
            traps: copy(world),
            chests: copy(world),
            of_rules: of_rules.iter().map(|it| (it.key.clone(), (it.copy)(world))).collect(),
        };
        Snapshot {
            dungeon: game.dungeon.clone(),
            ruleset: world.resource::<InForce>().0.clone(),
            journal: world.resource::<Journal>().entries.len(),
            state: state.into(),
        }
    }
}
