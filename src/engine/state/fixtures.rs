//! The components of doors, traps and chests.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::content::{ChestDef, DoorDef, DoorKind, TrapDef};

/// How a door stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DoorState {
    Shut,
    Open,
    Broken,
}

/// A door. Once it has been forced, unlocked or found, its kind is plain.
#[derive(Component, Clone, Debug)]
pub struct Door {
    pub def: DoorDef,
    pub door_state: DoorState,
    /// How the party last saw it, if it has changed since.
    pub remembered: Option<(DoorKind, DoorState)>,
}

/// How far the party has got with a trap.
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
