//! The state of a creature's Ready action.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::content::{PowerId, Tag};

/// The action that a creature has readied.
#[derive(bevy::prelude::Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readied {
    Attack(usize),
    Power(PowerId),
    /// A move of up to the creature's speed.
    Move,
    Basic(BasicAction),
    /// An offered action, such as treating an injury.
    Special(Tag),
}

/// An action that any creature can take, without its target.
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
    /// Interacting with a door, a chest or a trap.
    Handle,
}

impl BasicAction {
    /// Every basic action.
    pub const ALL: [BasicAction; 10] = {
        [
            Self::Shove,
            Self::Trip,
            Self::Grapple,
            Self::Dodge,
            Self::Help,
            Self::Hide,
            Self::Search,
            Self::Stabilise,
            Self::Escape,
            Self::Handle,
        ]
    };

    /// Returns the action's name in a script and in the log.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The trigger of a readied action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReadyTrigger {
    #[default]
    Moves,
    Attacks,
    Casts,
    EndsTurn,
    /// The player is asked after anything that any creature does, which covers every other trigger.
    AtWill,
    /// An enemy steps to within 5 ft.
    Closes,
}

/// The trigger of a creature's [`Readied`] action, and what has been paid for it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ReadyState {
    pub(in crate::engine) trigger: ReadyTrigger,
    /// The payment already made for a readied power.
    pub(in crate::engine) paid: Option<Paid>,
}

/// The payment for a readied power: its spell slot, if it used one.
#[derive(Clone, Copy, Debug)]
pub struct Paid {
    pub(in crate::engine) slot: Option<u8>,
}
