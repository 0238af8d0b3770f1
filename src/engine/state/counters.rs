//! The counters of the rule language. The engine keeps numbers of its own among them, under ids that start with a colon.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::id::Id;
use crate::content::{Side, Tag};

/// Whose value of a counter is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CounterOwner {
    Creature(Id),
    Party,
    Foes,
    Game,
}

impl From<Side> for CounterOwner {
    fn from(side: Side) -> CounterOwner {
        if side == Side::Party { CounterOwner::Party } else { CounterOwner::Foes }
    }
}

/// The counters that have changed since they were last refilled. Any other has its starting value.
#[derive(Resource, Clone, Debug, Default)]
pub struct Counters(pub BTreeMap<(Tag, CounterOwner), i32>);

impl Counters {
    /// Returns one of the engine's own numbers, which start at 0.
    pub fn get(&self, id: Tag, owner: CounterOwner) -> i32 {
        self.0.get(&(id, owner)).copied().unwrap_or(0)
    }

    /// Forgets every owner's value of some counters.
    pub fn clear(&mut self, ids: &[Tag]) {
        self.0.retain(|(id, _), _| !ids.contains(id));
    }
}
