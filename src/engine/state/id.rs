//! The id that identifies a creature or an object for as long as a game lasts.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

/// Identifies a creature, a door, a trap, a chest or an item. Unlike an `Entity`, it survives a save.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub(in crate::engine) u32);
