//! How hard a game's monsters are.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CreatureDef, SideTactics, Tactics};

/// How hard a game's monsters are. It changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    /// Returns what the difficulty does, for a player who is choosing one.
    pub fn text(self) -> &'static str {
        match self {
            Difficulty::Easy => {
                "Monsters fight simply, with three quarters of their hit points and -2 to hit."
            }
            Difficulty::Normal => "Monsters are as their stat blocks say.",
            Difficulty::Hard => "Monsters have a quarter more hit points, and +1 to hit.",
        }
    }

    /// Returns how well the computer plays at this difficulty.
    pub fn tactics(self) -> SideTactics {
        SideTactics {
            party: Tactics::Sharp,
            foes: if self == Difficulty::Easy { Tactics::Plain } else { Tactics::Sharp },
        }
    }

    /// Returns a monster's stat block at this difficulty.
    pub fn adjust(self, mut def: Arc<CreatureDef>) -> Arc<CreatureDef> {
        let to_hit = match self {
            Difficulty::Easy => -2,
            Difficulty::Normal => return def,
            Difficulty::Hard => 1,
        };
        let own = Arc::make_mut(&mut def);
        own.hp = self.hit_points(own.hp);
        own.attacks.iter_mut().for_each(|it| it.to_hit = it.to_hit.saturating_add(to_hit));
        def
    }

    /// Returns the hit points that a monster has at this difficulty, in place of those listed.
    pub fn hit_points(self, listed: u16) -> u16 {
        let quarters = match self {
            Difficulty::Easy => 3,
            Difficulty::Normal => 4,
            Difficulty::Hard => 5,
        };
        (u32::from(listed) * quarters / 4).max(1).try_into().unwrap_or(u16::MAX)
    }
}
