//! Where a player's files live, and opening one without harm to the game in progress.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use directories::ProjectDirs;

use super::editor::Commission;
use super::screens::{self, Draft};
use super::{Launch, Playtest, Screen, autosave};
use crate::content::{FileError, Party, Source, write_whole};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::import;
use crate::lab::{self, Request, Subject};

/// How much of a save's name fits in the list of saves.
pub const LISTED_LETTERS: usize = 54;

pub fn plugin(app: &mut App) {
    app.init_resource::<Trouble>().add_systems(Update, open_dropped_files);
}

/// What has gone wrong with a file, until the player has read it.
#[derive(Resource, Default)]
pub struct Trouble {
    pub error: Option<FileError>,
    /// A save that could be opened in place of a damaged one.
    pub fallback: Option<PathBuf>,
    /// The files that could not be written, and have been reported.
    known: BTreeSet<PathBuf>,
}

impl Trouble {
    /// The value, if there is one. An error is shown to the player.
    pub fn unless<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|error| (self.error, self.fallback) = (Some(error), None)).ok()
    }

    /// Writes a file, and gives the news of that. An error is shown to the player instead.
    pub fn write(&mut self, path: &Path, text: Result<String, FileError>) -> String {
        let written = self.unless(text.and_then(|text| write_whole(path, text.as_bytes())));
        written.map(|()| format!("Written to {}", path.display())).unwrap_or_default()
    }

    /// The same for a file that is written again and again, so that a full disk is reported only once.
    pub fn unless_known(&mut self, path: &Path, written: Result<(), FileError>) {
        if written.is_ok() {
            self.known.remove(path);
        } else if self.known.insert(path.into()) {
            self.unless(written);
        }
    }
}

/// One of the platform's folders for the game, unless `RUSHLIGHT_HOME` names another.
fn folder(which: fn(&ProjectDirs) -> &Path) -> PathBuf {
    let usual = || ProjectDirs::from("", "", "Rushlight").map(|it| which(&it).into());
    std::env::var_os("RUSHLIGHT_HOME").map(PathBuf::from).or_else(usual).unwrap_or_default()
}

/// The folder of a player's saves, levels and other files.
pub fn home() -> PathBuf {
    folder(ProjectDirs::data_dir)
}

/// The folder of a player's settings.
pub fn preferences() -> PathBuf {
    folder(ProjectDirs::config_dir)
}

/// The file in one of the player's folders for a name that they have typed.
pub fn path_for(folder: &str, name: &str, ending: &str) -> PathBuf {
    let name: String =
        name.trim().chars().map(|it| if it.is_alphanumeric() || it == ' ' { it } else { '-' }).collect();
    home().join(folder).join(format!("{name}.{ending}"))
}

/// The same, with a number added if there is such a file already.
pub fn free_path(folder: &str, name: &str, ending: &str) -> PathBuf {
    let names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| path_for(folder, &name, ending)).find(|it| !it.exists()).unwrap_or_default()
}

/// The files in one of the player's folders, the newest first.
pub fn listed(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home().join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    paths
}

/// A file's name without its ending.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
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

    /// Puts a game on the table that is only a trial.
    pub fn try_out(&mut self, game: Game, from: Playtest) {
        (self.launch.playtest, self.launch.table) = (Some(from), Some(false));
        self.play(game);
    }

    /// Takes something to the editor.
    pub fn edit(&mut self, commission: Commission) {
        self.launch.editor = Some(commission);
        self.screen.set(Screen::Editor);
    }

    /// Takes something to the Lab, with its rules.
    pub fn examine(&mut self, subject: Subject, rules: Ruleset) {
        self.launch.lab = Some(Request { subject, rules, other: None, watch: None, is_named: true });
        self.screen.set(Screen::Lab);
    }

    /// Takes a file to the Lab, and says whether it was good.
    pub fn examine_file(&mut self, source: Result<Source, FileError>) -> bool {
        let read = source.and_then(|it| Subject::read(&it, &screens::content(&self.launch)?, None));
        self.trouble.unless(read).map(|(subject, rules)| self.examine(subject, rules)).is_some()
    }

    /// Plays a save, or takes a scenario to the Lab, or a level, a campaign, a pack, a hero or a party to the new-game screen,
    /// or imports another tool's file. Says whether the file was good, as far as is known yet.
    pub fn open(&mut self, path: &Path) -> bool {
        if import::is_a_map(path) {
            self.launch.import = Some(path.into());
            return true;
        }
        let is_save = import::ends_in(path, &["json"]);
        let opened = Source::read(path).and_then(|source| {
            if source.text.trim_start().starts_with('[') {
                self.launch.import = Some(path.into());
                return Ok(());
            } else if source.is_json() || is_save {
                return lab::open_save(&source).map(|game| self.play(game));
            }
            match source.kind().as_str() {
                "scenario" => {
                    return Subject::read(&source, &screens::content(&self.launch)?, None)
                        .map(|(it, rules)| self.examine(it, rules));
                }
                "party" => self.draft.bring(Some(Party::read(&source, &*screens::content(&self.launch)?)?)),
                "hero" => {
                    let hero =
                        crate::content::HeroFile::read(&source, &screens::content(&self.launch)?)?.build;
                    self.launch.content = screens::content(&self.launch)?
                        .with_hero(&hero)
                        .map_err(|fault| source.blame(fault))?;
                    self.draft.recruit = Some(hero.id);
                }
                "pack" => self.launch.content = self.launch.content.clone().with_source(&source)?,
                _ => self.draft.offer(&source, &self.launch)?,
            }
            self.screen.set(Screen::NewGame);
            Ok(())
        });
        let is_good = self.trouble.unless(opened).is_some();
        if !is_good && is_save && path.exists() {
            self.trouble.fallback = autosave::in_place_of(path);
        }
        is_good
    }
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut opener: Opener,
) {
    // That screen takes a dropped file as a token.
    for drop in drops.read().filter(|_| *screen != Screen::Party) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            if *screen == Screen::Lab {
                opener.examine_file(Source::read(path_buf));
            } else if *screen == Screen::Editor && import::ends_in(path_buf, &["ron"]) {
                opener
                    .trouble
                    .unless(Source::read(path_buf))
                    .into_iter()
                    .for_each(|it| opener.edit(Commission::Open(it)));
            } else {
                opener.open(path_buf);
            }
        }
    }
}
