//! The computer's plan for a turn, made on another thread so that a slow one drops no frame.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use bevy::platform::cell::SyncCell;

use super::Revision;
use crate::ai;
use crate::engine::commands::Command;
use crate::engine::game::Game;

/// How long each look waits for the plan. Most take less, and so are not put off until the next frame.
const PATIENCE: Duration = Duration::from_millis(4);

/// A plan in the making, for one moment of a game.
pub struct Thought {
    pub revision: Revision,
    plan: SyncCell<Receiver<Vec<Command>>>,
}

impl Thought {
    /// Starts to plan for the creature whose turn it is, in a copy of the game.
    pub fn start(game: &Game, revision: Revision) -> Thought {
        let ((sender, plan), moment) = (mpsc::channel(), game.checkpoint());
        _ = std::thread::Builder::new()
            .name("tactics".into())
            .spawn(move || sender.send(ai::suggestion(moment.resume().world())));
        Thought { revision, plan: SyncCell::new(plan) }
    }

    /// Returns the plan, if it is ready. A thread that has failed ends the turn.
    pub fn plan(&mut self) -> Option<Vec<Command>> {
        match self.plan.get().recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => None,
            plan => Some(plan.unwrap_or(vec![Command::EndTurn])),
        }
    }
}
