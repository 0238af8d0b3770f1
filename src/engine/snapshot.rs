//! Copies of a game's whole state, for undo, questions and saves.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::World;

use crate::engine::dice::DiceRng;
use crate::engine::events::Journal;
use crate::engine::ruleset::{InForce, Ruleset};
use crate::engine::state::rule_components::copy;
use crate::engine::state::{
    CampaignState, Chest, ComponentCopy, CreatureState, DmNotes, Door, Dungeon, Fog, HeroBuild, Id, Item,
    ItemState, KeptInjuries, OnFloor, Progress, Readied, ReadyState, RolledAhead, RuleComponents, Seats,
    Statistics, Trap, WorldExt, Zone,
};

/// A game at one moment, dice and fog included. `game::restore` puts one back.
#[derive(Clone)]
pub struct Snapshot {
    pub dungeon: Dungeon,
    pub ruleset: Arc<Ruleset>,
    /// How long the journal was. It only grows, so that is enough to go back to.
    pub journal: usize,
    pub state: Arc<StateCopy>,
}

/// Everything in a game that changes. Whatever is not here is worked out from what is.
pub struct StateCopy {
    /// How many ids have been given out.
    pub ids: usize,
    pub creatures: Vec<CreatureState>,
    pub progress: Progress,
    pub zones: Vec<Zone>,
    pub fog: Fog,
    pub statistics: Statistics,
    pub dice: DiceRng,
    pub seats: Seats,
    pub dm_notes: DmNotes,
    pub campaign: CampaignState,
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
    /// A copy of a game as it is now.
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
            campaign: world.resource::<CampaignState>().clone(),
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
