//! How well the computer plays each side.

use std::str::FromStr;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Side;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
pub enum Tactics {
    /// Takes the best action that it can reach now.
    Plain,
    /// Also weighs the enemy's answer, and the fights to come.
    #[default]
    Sharp,
}

/// The tactics of both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideTactics {
    pub party: Tactics,
    pub foes: Tactics,
}

impl Tactics {
    pub const ALL: [Tactics; 2] = [Tactics::Plain, Tactics::Sharp];

    /// Returns the word for the tactics, as `--tactics` takes it.
    pub fn name(self) -> &'static str {
        if self == Tactics::Plain { "plain" } else { "sharp" }
    }
}

impl SideTactics {
    pub fn of(self, side: Side) -> Tactics {
        if side == Side::Party { self.party } else { self.foes }
    }
}

impl FromStr for SideTactics {
    type Err = &'static str;

    /// Reads one word for both sides, or the party's and then the foes'.
    fn from_str(typed: &str) -> Result<SideTactics, &'static str> {
        let read = |word: &str| {
            Tactics::from_str(word.trim(), true)
                .map_err(|_| "write plain or sharp, or the party's and then the foes', as in sharp,plain")
        };
        let (party, foes) = typed.split_once(',').unwrap_or((typed, typed));
        Ok(SideTactics { party: read(party)?, foes: read(foes)? })
    }
}
