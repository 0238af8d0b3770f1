//! Where a game has got to: the fight, the clock and the ending.

use serde::{Deserialize, Serialize};

use super::clock::Seconds;
use super::id::Id;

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
    /// Everyone in it and their initiative, highest first.
    pub order: Vec<(Id, i32)>,
    pub round: u32,
    /// Whose turn it is.
    pub current: Id,
    /// Who has had a turn this round, or is having it.
    pub acted: Vec<Id>,
    /// How many rounds have begun since the sides last saw each other.
    pub quiet: u8,
    /// The DM began it, and it goes on although no enemy has shown yet.
    pub called: bool,
    /// The last turn that the party knows of, which is what it sees during one that it does not.
    pub known: Option<KnownTurn>,
}

/// A fight's `current`, `round` and `acted`, as they were.
#[derive(Clone, Debug)]
pub struct KnownTurn {
    pub current: Id,
    pub round: u32,
    pub acted: Vec<Id>,
}

/// Where the game has got to.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub fight: Option<Fight>,
    pub ending: Option<Ending>,
    pub clock: Seconds,
    pub last_long_rest: Option<Seconds>,
    /// How many turns have ended outside combat.
    pub exploration_turns_ended: u32,
    /// The game is one fight, whose turns go on for as long as anyone plays them.
    pub arena: bool,
    /// The DM is playing on past a victory or a defeat.
    pub endless: bool,
}
