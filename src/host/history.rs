//! Undo and redo.

use std::collections::VecDeque;

use crate::content::TileIndex;
use crate::engine::commands::{Command, DmCommand};
use crate::engine::game::{Game, UndoPoint};
use crate::engine::state::Id;

/// How many orders can be taken back.
const DEPTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    Forward,
}

/// Points of a game, each with the creature that was chosen there. The nearest are last.
#[derive(Default)]
pub struct History {
    past: VecDeque<(UndoPoint, Option<Id>)>,
    future: VecDeque<(UndoPoint, Option<Id>)>,
    /// The note that the last order wrote in.
    writing: Option<TileIndex>,
}

impl History {
    /// Marks the point before a person's order. A note is undone whole, and not a letter at a time.
    pub fn mark(&mut self, game: &Game, next: &[Command], chosen: Option<Id>) {
        let note = if let [Command::Dm(DmCommand::Note(tile, _))] = *next { Some(tile) } else { None };
        if std::mem::replace(&mut self.writing, note).is_none_or(|last| Some(last) != note) {
            self.past.drain(..self.past.len().saturating_sub(DEPTH - 1));
            self.past.push_back((game.undo_point(next), chosen));
        }
        self.forget_future();
    }

    /// The game has gone another way than the one that was undone.
    pub fn forget_future(&mut self) {
        self.future.clear();
    }

    pub fn can_go(&self, way: Way) -> bool {
        !(if way == Way::Back { &self.past } else { &self.future }).is_empty()
    }

    /// Takes a game to the next point, if there is one, and gives who was chosen there.
    pub fn go(&mut self, way: Way, game: &mut Game, chosen: Option<Id>) -> Option<Option<Id>> {
        let (from, to) = if way == Way::Back {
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
