//! The maps of a DM's game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{Id, StoredDungeon};
use crate::content::{Level, Variation};
use crate::grid::Square;

/// A map's number in its game. The map that the game began on is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MapId(pub u32);

/// A map that the party is not on.
#[derive(Clone)]
pub struct StoredMap {
    pub level: Arc<Level>,
    pub dungeon: StoredDungeon,
}

/// The maps of a game.
#[derive(Resource, Clone, Default)]
pub struct DmMaps {
    pub current: MapId,
    pub others: BTreeMap<MapId, StoredMap>,
    /// The maps whose goals the DM has the party play for.
    pub goals: BTreeSet<MapId>,
    /// Where the party stood when it left each map.
    pub(in crate::engine) left_at: BTreeMap<MapId, Vec<(Id, Square)>>,
    /// The definitions that a map has in place of the game's.
    pub(in crate::engine) variations: BTreeMap<MapId, Arc<Variation>>,
}

impl DmMaps {
    /// Returns the id that the next map will get.
    pub fn next_id(&self) -> MapId {
        MapId(self.others.keys().copied().fold(self.current, MapId::max).0.saturating_add(1))
    }
}
