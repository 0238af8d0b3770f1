//! An action that a creature holds ready.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::content::{PowerId, Tag};

/// What a creature holds ready.
#[derive(bevy::prelude::Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readied {
    Attack(usize),
    Power(PowerId),
    /// A move of up to its speed.
    Move,
    Basic(BasicAction),
    /// An action that is on offer, such as tending a wound.
    Special(Tag),
}

/// One of everybody's actions, before it is aimed at anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BasicAction {
    Shove,
    Trip,
    Grapple,
    Dodge,
    Help,
    Hide,
    Search,
    Stabilise,
    Escape,
    /// Dealing with a door, a chest or a trap.
    Handle,
}

impl BasicAction {
    /// Every basic action.
    pub const ALL: [BasicAction; 10] = {
        use BasicAction::*;
        [Shove, Trip, Grapple, Dodge, Help, Hide, Search, Stabilise, Escape, Handle]
    };

    /// The action's name in a script and in the log.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// What sets a readied action off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReadyTrigger {
    #[default]
    Moves,
    Attacks,
    Casts,
    EndsTurn,
    /// Its player is asked after whatever anybody does, which serves for any other trigger.
    AtWill,
    /// An enemy's step has brought it within 5 ft.
    Closes,
}

/// How a creature's [`Readied`] action is held.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ReadyState {
    pub(in crate::engine) trigger: ReadyTrigger,
    /// A power has been paid for, with this slot if it took one.
    pub(in crate::engine) paid: Option<Paid>,
}

#[derive(Clone, Copy, Debug)]
pub struct Paid {
    pub(in crate::engine) slot: Option<u8>,
}
