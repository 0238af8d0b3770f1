//! Whether the next frame will look different.

use bevy::prelude::*;

/// Whether anything in the game or on a board is moving.
#[derive(Resource, Default)]
pub struct Motion(pub bool);
