//! Autosaving after every plan, without losing the game that was saved before.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::state::files::{LISTED_LETTERS, autosave_paths, path_for};
use crate::app::state::{FileErrors, Session};
use crate::client::Client;
use crate::content::{FileError, Source, write_source};
use crate::engine::game::Game;
use crate::host::crash_trail;
use crate::lab;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, save.run_if(resource_exists::<Session>));
}

/// Returns the path where a game's autosave is archived when another game replaces it.
fn archive_path(game: &Game) -> PathBuf {
    path_for("saves", &archive_name(&Client::at_the_keyboard(game).status().title, game.seed()), "json")
}

/// Returns an archived autosave's name. A long title is truncated to keep the seed, which tells two games
/// with that title apart.
fn archive_name(title: &str, seed: u64) -> String {
    let (name, seed) = (format!("Autosave of {title}"), format!(" {seed}"));
    name.chars().take(LISTED_LETTERS - seed.len()).chain(seed.chars()).collect()
}

/// Writes the autosave if the game has changed. `last_archive` is the archive path of the game in the
/// autosave, once that is known.
pub(super) fn save(
    mut session: ResMut<Session>,
    mut file_errors: ResMut<FileErrors>,
    mut last_archive: Local<Option<PathBuf>>,
) {
    if !session.host.take_unsaved() {
        return;
    }
    let ([latest, previous], game) = (autosave_paths(), session.host.game());
    let unsaved = |cause: &dyn Display| FileError::new(&latest, format!("the game was not saved: {cause}"));
    let Some(text) = file_errors.ok_or_show(game.to_save().map_err(|it| unsaved(&it))) else { return };
    // A defeat continues from just before it, unless a DM can play on from it or there was only one life.
    let status = session.client().status();
    if session.playtest.is_none()
        && (!status.is_over || status.is_goal_met || status.has_one_life || session.is_dm())
    {
        // Nothing is moved until the new save is whole on the disk.
        let fresh = latest.with_extension("new");
        let written = write_source(&fresh, &text).map_err(|it| unsaved(&it.cause)).and_then(|()| {
            let on_disk = || Some(archive_path(&lab::open_save(&Source::read(&latest).ok()?).ok()?));
            let other = last_archive.clone().or_else(on_disk).filter(|it| *it != archive_path(game));
            // The save of another game is never written over, so this one waits until that can be moved.
            if latest.exists() {
                std::fs::rename(&latest, other.unwrap_or(previous)).map_err(|it| unsaved(&it))?;
            }
            *last_archive = Some(archive_path(game));
            std::fs::rename(&fresh, &latest).map_err(|it| unsaved(&it))
        });
        file_errors.show_once(&latest, written);
    }
    crash_trail::start_from(text);
}

#[cfg(test)]
mod tests {

    use super::archive_name;
    use crate::app::state::files::LISTED_LETTERS;

    #[test]
    fn an_archived_game_is_listed_with_its_whole_seed() {
        assert_eq!(archive_name("Sallow Mill", 7), "Autosave of Sallow Mill 7");
        let name = archive_name(&"Ж".repeat(80), u64::MAX);
        assert!(name.ends_with("Ж 18446744073709551615") && name.chars().count() == LISTED_LETTERS);
    }
}
