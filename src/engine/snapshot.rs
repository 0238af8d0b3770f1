//! Copies of a game's whole state, for undo, questions and saves.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::World;

use super::events::Journal;
use super::ruleset::{InForce, Ruleset};
use super::state::{Column, Dungeon, SavedParts, WorldExt};

/// A game's state at one moment, dice and fog included. The journal only grows, so its length is
/// enough to go back to.
#[derive(Clone)]
pub struct Snapshot {
    pub(super) dungeon: Dungeon,
    pub(super) ruleset: Arc<Ruleset>,
    pub(super) things: usize,
    pub(super) journal: usize,
    pub(super) columns: BTreeMap<Arc<str>, Arc<dyn Column>>,
}

impl Snapshot {
    pub(super) fn of(world: &World) -> Snapshot {
        let kept = world.resource::<SavedParts>().all();
        Snapshot {
            dungeon: world.scene().dungeon.clone(),
            ruleset: world.resource::<InForce>().0.clone(),
            things: world.scene().roster.entities.len(),
            journal: world.resource::<Journal>().entries.len(),
            columns: kept.map(|kept| (kept.key.clone(), (kept.copy)(world))).collect(),
        }
    }
}
