//! Where saves live, autosaving, and opening a file without harm to the game in progress.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use super::screens::Draft;
use super::session::Session;
use super::{Launch, Screen};
use crate::content::{FileError, Source};
use crate::engine::{Game, Parts};
use crate::lab;

pub fn plugin(app: &mut App) {
    app.init_resource::<Trouble>()
        .add_systems(Update, open_dropped_files)
        .add_systems(Last, autosave.run_if(resource_exists::<Session>));
}

/// What has gone wrong with a file, until the player has read it.
#[derive(Resource, Default)]
pub struct Trouble(pub Option<FileError>);

impl Trouble {
    /// The value, if there is one. An error is shown to the player.
    pub fn unless<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|error| self.0 = Some(error)).ok()
    }
}

/// The folder of a player's saves, levels and settings.
pub fn home() -> PathBuf {
    let usual = || directories::ProjectDirs::from("", "", "Rushlight").map(|it| it.data_dir().into());
    std::env::var_os("RUSHLIGHT_HOME").map(PathBuf::from).or_else(usual).unwrap_or_default()
}

/// The file of a save with this name.
pub fn save_path(name: &str) -> PathBuf {
    let name: String =
        name.trim().chars().map(|it| if it.is_alphanumeric() || it == ' ' { it } else { '-' }).collect();
    home().join("saves").join(format!("{name}.json"))
}

/// The save that is written after every turn.
pub fn autosave_path() -> PathBuf {
    save_path("autosave")
}

/// The files in one of the player's folders, the newest first.
pub fn listed(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home().join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    paths
}

/// Opens games and files.
#[derive(SystemParam)]
pub struct Opener<'w> {
    pub launch: ResMut<'w, Launch>,
    pub screen: ResMut<'w, NextState<Screen>>,
    pub trouble: ResMut<'w, Trouble>,
    pub draft: ResMut<'w, Draft>,
}

impl Opener<'_> {
    /// Puts a game on the table, in place of any other.
    pub fn play(&mut self, game: Game) {
        self.launch.game = Some(game);
        self.screen.set(Screen::Play);
    }

    /// Plays a save, or takes a level to the new-game screen. Says whether the file was good.
    pub fn open(&mut self, path: &Path) -> bool {
        let opened = Source::read(path).and_then(|source| {
            if source.is_json() {
                return lab::open_save(&source).map(|game| self.play(game));
            }
            self.draft.offer(source, self.launch.rules.as_ref()).map(|()| self.screen.set(Screen::NewGame))
        });
        self.trouble.unless(opened).is_some()
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut opener: Opener) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            opener.open(path_buf);
        }
    }
}

/// Saves after every turn, and on leaving. A full disk is reported once, not every turn.
fn autosave(
    mut session: ResMut<Session>,
    (screen, mut exits): (Res<State<Screen>>, MessageReader<AppExit>),
    mut trouble: ResMut<Trouble>,
    mut failing: Local<bool>,
) {
    let is_leaving = exits.read().count() > 0 || (screen.is_changed() && *screen != Screen::Play);
    if session.take_turn_passed() || is_leaving {
        let saved = if session.game().world().flow().ending.is_none() {
            session.game().save(&autosave_path())
        } else {
            Ok(())
        };
        if !std::mem::replace(&mut *failing, saved.is_err()) {
            trouble.unless(saved);
        }
    }
}
