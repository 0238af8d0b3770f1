//! A player's preferences, which last from one game to the next.

use bevy::prelude::{App, Resource};
use serde::{Deserialize, Serialize};

use super::stored;

/// How fast the board acts things out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

    /// How many seconds of animation pass in one second.
    pub fn rate(self) -> f32 {
        [0.5, 1.0, 2.2, 200.0][self as usize]
    }
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub speed: Speed,
    /// Pause when an enemy is about to close on a hero who can still move.
    pub pause_when_closed_on: bool,
    pub hide_hints: bool,
    pub hide_log: bool,
}

pub fn plugin(app: &mut App) {
    stored::keep::<Settings>(app, "settings.ron");
}
