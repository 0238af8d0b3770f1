//! The counters of the rule language.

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
