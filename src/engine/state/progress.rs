//! A game's progress: the current fight, the clock and the ending.

use serde::{Deserialize, Serialize};

use super::clock::Seconds;
use super::id::Id;
use crate::content::{Difficulty, SideTactics};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Victory,
    Defeat,
    Retreat,
}

/// A fight in progress.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The creatures in the fight and their initiative, highest first.
    pub order: Vec<(Id, i32)>,
    pub round: u32,
    /// The creature whose turn it is.
    pub current: Id,
    /// The creatures that have started a turn this round.
    pub acted: Vec<Id>,
    /// The number of rounds begun since the sides last saw each other.
    pub quiet: u8,
    /// Whether the DM started the fight, so that it continues although no enemy has appeared yet.
    pub called: bool,
    /// The last turn that the party knows of, shown to it during the turn of an unknown creature.
    pub known: Option<KnownTurn>,
}

/// A copy of a fight's `current`, `round` and `acted` from the last turn that the party knows of.
#[derive(Clone, Debug)]
pub struct KnownTurn {
    pub current: Id,
    pub round: u32,
    pub acted: Vec<Id>,
}

/// A game's current fight, ending and clock.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub fight: Option<Fight>,
    pub ending: Option<Ending>,
    pub clock: Seconds,
    pub last_long_rest: Option<Seconds>,
    /// The number of turns that have ended outside combat.
    pub exploration_turns_ended: u32,
    /// Whether the game is a single fight, whose turns continue for as long as anyone plays them.
    pub arena: bool,
    /// Whether the DM is playing on after a victory or a defeat.
    pub endless: bool,
    pub difficulty: Difficulty,
    pub tactics: SideTactics,
}
