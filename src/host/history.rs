//! Undo and redo.

use std::collections::VecDeque;

use crate::content::TileIndex;
use crate::engine::commands::{Command, DmCommand};
use crate::engine::game::{Game, UndoPoint};
use crate::engine::state::Id;

/// The maximum number of plans that can be undone.
const DEPTH: usize = 300;

/// A direction through the history: back to undo, or forward to redo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Back,
    Forward,
}

/// The undo and redo stacks: points of a game, each with the creature that was chosen there. The nearest are
/// last.
#[derive(Default)]
pub struct History {
    past: VecDeque<(UndoPoint, Option<Id>)>,
    future: VecDeque<(UndoPoint, Option<Id>)>,
    /// The tile whose DM note the last command edited, if it edited one.
    writing: Option<TileIndex>,
}

impl History {
    /// Records an undo point before a person's plan. A DM note is undone whole, and not a letter at a time.
    pub fn mark(&mut self, game: &Game, next: &[Command], chosen: Option<Id>) {
        let note = match next {
            [Command::Dm(DmCommand::Note(tile, _))] => Some(*tile),
            [Command::Dm(DmCommand::OnMap(_, command))] if let DmCommand::Note(tile, _) = **command => {
                Some(tile)
            }
            _ => None,
        };
        if std::mem::replace(&mut self.writing, note).is_none_or(|last| Some(last) != note) {
            self.past.drain(..self.past.len().saturating_sub(DEPTH - 1));
            self.past.push_back((game.undo_point(next), chosen));
        }
        self.forget_future();
    }

    /// Clears the redo stack, since the game has diverged from what was undone.
    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    /// Whether there is anything to undo, or to redo.
    pub fn can_go(&self, way: UndoDirection) -> bool {
        !(if way == UndoDirection::Back { &self.past } else { &self.future }).is_empty()
    }

    /// Undoes or redoes one step, if there is one, and returns the creature that was chosen at that point.
    pub fn go(&mut self, way: UndoDirection, game: &mut Game, chosen: Option<Id>) -> Option<Option<Id>> {
        let (from, to) = if way == UndoDirection::Back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        let (bookmark, chosen_there) = from.pop_back()?;
        to.push_back((game.go_to(bookmark), chosen));
        self.writing = None;
        Some(chosen_there)
    }
}
