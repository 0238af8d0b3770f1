//! The components of doors, traps and chests.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::content::{ChestDef, DoorDef, DoorKind, TrapDef};

/// Whether a door is shut, open or broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DoorState {
    Shut,
    Open,
    Broken,
}

/// A door. Its kind becomes plain once it has been forced, unlocked or found.
#[derive(Component, Clone, Debug)]
pub struct Door {
    pub def: DoorDef,
    pub door_state: DoorState,
    /// The door's kind and state when the party last saw it, if it has changed since.
    pub remembered: Option<(DoorKind, DoorState)>,
}

/// Whether a trap is hidden, found or spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrapState {
    Hidden,
    Found,
    Spent,
}

/// A trap.
#[derive(Component, Clone, Debug)]
pub struct Trap {
    pub def: TrapDef,
    pub state: TrapState,
}

/// A chest.
#[derive(Component, Clone, Debug)]
pub struct Chest {
    pub def: ChestDef,
    pub open: bool,
}
