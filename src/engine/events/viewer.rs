//! The points of view from which a game can be shown.

use serde::{Deserialize, Serialize};

use super::journal::JournalEntry;
use crate::engine::state::Id;

/// The point of view from which a game is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    #[default]
    Party,
    /// One hero's view: the map that the party has explored, with only this hero's sight.
    Hero(Id),
    /// The view that the party and the monsters' player share on one screen: the party's map and every
    /// monster on it.
    BothSides,
    /// The DM's view, which shows everything.
    Dm,
}

impl Viewer {
    /// Whether the viewer knows no more than the party.
    pub fn is_party(self) -> bool {
        matches!(self, Viewer::Party | Viewer::Hero(_))
    }

    /// Whether the viewer may see a journal entry.
    pub fn witnesses(self, entry: &JournalEntry) -> bool {
        let is_seen = entry.unseen.is_empty()
            || entry.what.creatures().iter().flatten().any(|id| !entry.unseen.contains(id));
        self == Viewer::Dm || (!entry.secret && (is_seen || !self.is_party()))
    }
}
