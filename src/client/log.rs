//! The log as a seat reads it, and what stands beside it: the last roll and the newest room's hint.

use super::Client;
use crate::content::TileIndex;
use crate::engine::clauses::trace::{ClauseLook, ClauseTrace};
use crate::engine::events::{GameEvent, JournalEntry, journal};
use crate::engine::state::{Fog, WorldExt};
use crate::engine::text::{Callout, Line, log_lines};

impl<'g> Client<'g> {
    /// The lines from an entry of the journal on, each with the index of its entry.
    pub fn log_from(self, first: usize) -> Vec<(usize, Line)> {
        let entries = self.game.journal().iter().enumerate().skip(first);
        entries
            .filter_map(|(index, it)| Some((index, log_lines::line(self.world(), it, self.viewer)?)))
            .collect()
    }

    /// The lines about the map that the party is on.
    pub fn log(self) -> Vec<(usize, Line)> {
        self.log_from(journal::chapter(self.game.journal()))
    }

    /// Each look that a clause has taken at an event. Only the Lab's replays record them.
    pub fn clause_looks(self) -> &'g [ClauseLook] {
        self.world().get_resource::<ClauseTrace>().map_or(&[], |it| &it.0)
    }

    /// The last roll that the party saw being made.
    pub fn last_roll(self) -> Option<Callout> {
        self.game.journal().iter().rev().find_map(|entry| log_lines::callout(self.world(), entry))
    }

    /// Whether a roll may stay on show. That of a monster which the DM has since hidden or removed would
    /// say that the monster is still there.
    pub fn may_keep_showing(self, roll: &Callout) -> bool {
        !roll.who.and_then(|id| self.world().find(id)).is_some_and(|it| it.is_hidden())
    }

    /// The tile that was laid last, of those that are still on the table.
    pub fn newest_tile(self) -> Option<TileIndex> {
        let laid = |entry: &JournalEntry| match entry.what {
            GameEvent::TileLaid(tile) if self.world().resource::<Fog>().is_laid(tile) => Some(tile),
            _ => None,
        };
        self.game.journal()[journal::chapter(self.game.journal())..].iter().rev().find_map(laid)
    }

    /// A laid tile's tip for new players, with keys in braces.
    pub fn hint(self, tile: TileIndex) -> Option<&'g str> {
        let def = self.world().level().tiles.get(tile.0)?;
        (self.world().resource::<Fog>().is_laid(tile) && !def.hint.is_empty()).then_some(&def.hint)
    }
}
