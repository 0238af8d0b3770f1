//! The last save and the commands since, from which a crash can be replayed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::commands::Command;

/// The crash trail, which is a static because a panic hook can reach nothing else.
static TRAIL: Mutex<Trail> = Mutex::new(Trail { save: None, commands: Vec::new() });

/// The game as it was last saved, and the commands since.
pub struct Trail {
    pub save: Option<String>,
    pub commands: Vec<Command>,
}

/// Locks and returns the crash trail, even if a panic has poisoned the lock.
pub fn trail() -> MutexGuard<'static, Trail> {
    TRAIL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the trail afresh from a save.
pub fn start_from(save: String) {
    *trail() = Trail { save: Some(save), commands: Vec::new() };
}

/// Adds a command that is about to be carried out.
pub(super) fn add(command: &Command) {
    trail().commands.push(command.clone());
}
