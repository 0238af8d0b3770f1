//! Who is looking at a game.

use serde::{Deserialize, Serialize};

use super::journal::JournalEntry;
use crate::engine::state::Id;

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    #[default]
    Party,
    /// What the party has explored, but only as much of it in sight as this hero sees.
    Hero(Id),
    /// The party and the monsters' player, at one screen: the party's map, and every monster on it.
    BothSides,
    /// Sees everything.
    Dm,
}

impl Viewer {
    /// Whether it knows no more than the party.
    pub fn is_party(self) -> bool {
        matches!(self, Viewer::Party | Viewer::Hero(_))
    }

    /// Whether it gets to know of an entry of the journal.
    pub fn witnesses(self, entry: &JournalEntry) -> bool {
        let is_seen = entry.unseen.is_empty()
            || entry.what.creatures().iter().flatten().any(|id| !entry.unseen.contains(id));
        self == Viewer::Dm || (!entry.secret && (is_seen || !self.is_party()))
    }
}
