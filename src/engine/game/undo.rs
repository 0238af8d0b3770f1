//! Undo points, for undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::submit::{CommandRecord, CommandRun, Game};
use crate::engine::commands::Command;
use crate::engine::events::{Journal, JournalEntry};
use crate::engine::snapshot::Snapshot;

/// An earlier point of a game: its state, its journal and any open question. Undo points must be restored
/// latest first, since each relies on the part of the journal that it shares with the next.
pub struct UndoPoint {
    snapshot: Snapshot,
    waiting: Option<CommandRecord>,
    past: VecDeque<Arc<CommandRun>>,
    /// How many journal entries this point shares with the ongoing game.
    shared: usize,
    /// This point's journal entries after the shared ones.
    own: Vec<JournalEntry>,
}

impl Game {
    /// Returns the current state or, while a question is open, the state just before its command.
    pub fn snapshot(&self) -> Snapshot {
        self.pending.as_ref().map_or_else(|| Snapshot::of(&self.world), |(run, _)| run.before.clone())
    }

    fn undo_point_sharing(&self, shared: usize) -> UndoPoint {
        let snapshot = self.snapshot();
        let shared = shared.min(snapshot.journal);
        UndoPoint {
            waiting: self.pending.as_ref().map(|(run, _)| run.record.clone()),
            past: self.past.clone(),
            shared,
            own: self.journal()[shared..snapshot.journal].to_vec(),
            snapshot,
        }
    }

    /// Returns an undo point that can be restored after the `next` commands and any that follow.
    pub fn undo_point(&self, next: &[Command]) -> UndoPoint {
        let rewritten = |command: &Command| match *command {
            Command::Amend { entry, .. } => Some(self.author(entry)?.before.journal),
            _ => None,
        };
        self.undo_point_sharing(next.iter().filter_map(rewritten).min().unwrap_or(usize::MAX))
    }

    /// Restores an undo point, and returns one for the state that it leaves.
    pub fn go_to(&mut self, undo_point: UndoPoint) -> UndoPoint {
        let here = self.undo_point_sharing(undo_point.shared);
        let journal = &mut self.world.resource_mut::<Journal>().into_inner().entries;
        journal.truncate(undo_point.shared);
        journal.extend(undo_point.own);
        undo_point.snapshot.restore(&mut self.world);
        (self.pending, self.past) = (None, undo_point.past);
        undo_point.waiting.into_iter().for_each(|record| _ = self.run(record));
        here
    }
}
