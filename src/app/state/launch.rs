//! What the command line, or one screen, asks the next screen to open.

use std::sync::Arc;

use bevy::prelude::*;

use super::screen::Screen;
use crate::content::{Content, Source};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

/// What the command line asks of the window.
#[derive(Resource, Default)]
pub struct Launch {
    /// The game to open next. With none at the start, the title screen opens.
    pub game: Option<Game>,
    /// Rules in place of a level's own.
    pub rules: Option<Ruleset>,
    /// The game's own content, and the packs that the command line or a dropped file has added.
    pub content: Arc<Content>,
    /// Whether the players' table opens with that game. With no word, it is as it was left.
    pub table: Option<bool>,
    /// Where the game to open next comes from, if it is only a trial.
    pub playtest: Option<Playtest>,
    /// What the Lab is to open with next.
    pub lab: Option<crate::lab::Request>,
    /// That is the editor's level, and is to be rated.
    pub wants_rating: bool,
    /// What the editor is to open with next.
    pub editor: Option<EditorRequest>,
    /// The file to import next.
    pub import: Option<std::path::PathBuf>,
}

/// Where a game has come from that leaves the autosave alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playtest {
    Lab,
    Editor,
}

impl Playtest {
    /// The way back there: what its button says, and the screen.
    pub fn way_back(self) -> (&'static str, Screen) {
        match self {
            Playtest::Lab => ("Back to the Lab", Screen::Lab),
            Playtest::Editor => ("Back to the editor", Screen::Editor),
        }
    }
}

/// What the editor is asked to open.
pub enum EditorRequest {
    /// What it had last, or else a new level.
    Resume,
    Open(Source),
}
