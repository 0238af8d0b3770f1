//! The log as a seat reads it, and what stands beside it: the last roll and the newest room's hint.

use super::Client;
use crate::content::TileIndex;
use crate::engine::clauses::trace::{ClauseLook, ClauseTrace};
use crate::engine::events::{GameEvent, JournalEntry, Viewer, journal};
use crate::engine::state::{Fog, WorldExt};
use crate::engine::text::{Callout, Line, Tone, log_lines};

/// Adds a line to a seat's log. Steps in a row make one line, and a heading with nothing under it gives way to the next.
pub fn append_line(log: &mut Vec<(usize, Line)>, line: (usize, Line)) {
    let is_empty_turn = |last: &mut (usize, Line)| last.1.tone == Tone::Turn && line.1.tone == Tone::Turn;
    log.pop_if(is_empty_turn);
    log_lines::append(log, line);
}

impl<'g> Client<'g> {
    /// The lines from an entry of the journal on, each with the index of its entry.
    pub fn log_from(self, first: usize) -> Vec<(usize, Line)> {
        let mut log = Vec::new();
        (first..self.event_count())
            .filter_map(|index| Some((index, self.line(index)?)))
            .for_each(|it| append_line(&mut log, it));
        log
    }

    /// The line for the journal's entry at an index. Only the DM, who can change it, has one for a roll that came to nothing.
    pub(super) fn line(self, index: usize) -> Option<Line> {
        let entries = self
            .game
            .journal()
            .get(..=index)
            .filter(|_| self.viewer == Viewer::Dm || !self.is_uneventful(index))?;
        log_lines::line_or_step(self.world(), entries, self.viewer)
    }

    /// Whether the journal's entry at an index is a roll of the dungeon's that came to nothing.
    pub(super) fn is_uneventful(self, index: usize) -> bool {
        self.game.journal().get(index + 1).is_some_and(|it| it.what == GameEvent::Uneventful)
    }

    /// The lines about the map that the party is on.
    pub fn log(self) -> Vec<(usize, Line)> {
        self.log_from(journal::chapter(self.game.journal()))
    }

    /// The last lines about the map that the party is on. Where they start does not depend on entries that the viewer is not shown.
    pub fn recent_log(self, lines: usize) -> Vec<Line> {
        let chapter = journal::chapter(self.game.journal());
        let first =
            (chapter..self.event_count()).rev().filter(|&it| self.line(it).is_some()).take(lines).last();
        self.log_from(first.unwrap_or(self.event_count())).into_iter().map(|it| it.1).collect()
    }

    /// Each look that a clause has taken at an event. Only the Lab's replays record them.
    pub fn clause_looks(self) -> &'g [ClauseLook] {
        self.world().get_resource::<ClauseTrace>().map_or(&[], |it| &it.0)
    }

    /// The last roll that the party saw being made on this map.
    pub fn last_roll(self) -> Option<Callout> {
        let entries = self.game.journal();
        entries[journal::chapter(entries)..]
            .iter()
            .rev()
            .find_map(|entry| log_lines::callout(self.world(), entry))
    }

    /// Whether a roll may stay on show. That of a monster which the DM has since hidden or removed would
    /// say that the monster is still there.
    pub fn may_keep_showing(self, roll: &Callout) -> bool {
        !roll.who.and_then(|id| self.world().find(id)).is_some_and(|it| it.is_hidden())
    }

    /// The tile that was laid last, of those that are still on the table.
    pub fn newest_tile(self) -> Option<TileIndex> {
        let laid = |entry: &JournalEntry| match entry.what {
            GameEvent::TileLaid(tile) | GameEvent::Threshold(tile)
                if self.world().resource::<Fog>().is_laid(tile) =>
            {
                Some(tile)
            }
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
