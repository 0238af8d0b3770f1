//! Opens a game or a file on the screen that suits it, without harm to the game in progress.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::file_errors::FileErrors;
use super::files;
use super::launch::{EditorRequest, Launch, Playtest};
use super::new_game_draft::NewGameDraft;
use super::screen::Screen;
use crate::content::{FileError, Party, Source, embedded};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::lab::{Request, Subject};
use crate::{import, lab, rules};

/// A system parameter that opens games and files.
#[derive(SystemParam)]
pub struct Opener<'w> {
    pub launch: ResMut<'w, Launch>,
    pub screen: ResMut<'w, NextState<Screen>>,
    pub file_errors: ResMut<'w, FileErrors>,
    pub draft: ResMut<'w, NewGameDraft>,
}

impl Opener<'_> {
    /// Opens a game on the play screen, in place of any other.
    pub fn play(&mut self, game: Game) {
        self.launch.game = Some(game);
        self.screen.set(Screen::Play);
    }

    /// Opens a game as a playtest.
    pub fn playtest(&mut self, game: Game, from: Playtest) {
        (self.launch.playtest, self.launch.table) = (Some(from), Some(false));
        self.play(game);
    }

    /// Opens the editor with a request.
    pub fn edit(&mut self, request: EditorRequest) {
        self.launch.editor = Some(request);
        self.screen.set(Screen::Editor);
    }

    /// Opens a subject in the Lab, with its rules.
    pub fn open_in_lab(&mut self, subject: Subject, rules: Ruleset) {
        self.launch.lab =
            Some(Request { subject, rules, other: None, watch: None, tactics: None, is_named: true });
        self.screen.set(Screen::Lab);
    }

    /// Opens a file in the Lab, and returns whether it was valid.
    pub fn open_file_in_lab(&mut self, source: Result<Source, FileError>) -> bool {
        let read = source.and_then(|it| Subject::read(&it, &files::content(&self.launch)?, None));
        self.file_errors.ok_or_show(read).map(|(subject, rules)| self.open_in_lab(subject, rules)).is_some()
    }

    /// Adds a level, a hero or a pack to the DM's game. Any other file is opened as usual.
    pub fn add_to_game(&mut self, path: &Path) {
        let source = import::ends_in(path, &["ron"]).then(|| Source::read(path).ok()).flatten();
        match source.filter(|it| ["level", "hero", "pack"].contains(&it.kind().as_str())) {
            Some(source) => self.launch.addition = Some(source),
            None => _ = self.open(path),
        }
    }

    /// Opens a file by its kind. A save is played, a scenario or a rule goes to the Lab, and a level, campaign,
    /// pack, hero or party goes to the new-game screen. Another tool's file is imported. Returns whether the file
    /// is valid, as far as is known yet.
    pub fn open(&mut self, path: &Path) -> bool {
        if import::is_a_map(path) {
            self.launch.import = Some(path.into());
            return true;
        }
        let is_save = import::ends_in(path, &["json"]);
        let opened = Source::read(path).and_then(|source| {
            if import::is_foreign(&source.text) {
                self.launch.import = Some(path.into());
                return Ok(());
            } else if source.is_json() || is_save {
                return lab::open_save(&source).map(|game| self.play(game));
            }
            match source.kind().as_str() {
                "scenario" => {
                    return Subject::read(&source, &files::content(&self.launch)?, None)
                        .map(|(it, rules)| self.open_in_lab(it, rules));
                }
                "party" => self.draft.bring(Some(Party::read(&source, &*files::content(&self.launch)?)?)),
                "hero" => {
                    let file = crate::content::HeroFile::read(&source, &files::content(&self.launch)?)?;
                    let hero = file.build;
                    self.draft.own_levels.insert(hero.id.clone(), file.level);
                    self.launch.content = files::content(&self.launch)?
                        .with_hero(&hero)
                        .map_err(|fault| source.blame(fault))?;
                    self.draft.recruit = Some(hero.id);
                }
                "rule" | "ruleset" => {
                    let (fight, rules) = (
                        embedded::subject_or_file(embedded::FIGHTS[0].as_ref())?,
                        rules::from_file(&source)?,
                    );
                    return Subject::read(&fight, &files::content(&self.launch)?, Some(rules))
                        .map(|(it, rules)| self.open_in_lab(it, rules));
                }
                "pack" => self.launch.content = self.launch.content.clone().with_source(&source)?,
                _ => self.draft.offer(&source, &self.launch)?,
            }
            self.screen.set(Screen::NewGame);
            Ok(())
        });
        let is_good = self.file_errors.ok_or_show(opened).is_some();
        if !is_good && is_save && path.exists() {
            self.file_errors.fallback = files::in_place_of(path);
        }
        is_good
    }
}
