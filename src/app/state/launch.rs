//! What the command line, or one screen, asks the next screen to open.

use std::sync::Arc;

use bevy::prelude::*;

use super::screen::Screen;
use crate::content::{Content, Source};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

/// What the command line or a screen has asked the window to open.
#[derive(Resource, Default)]
pub struct Launch {
    /// The game to open next. With none at the start, the title screen opens.
    pub game: Option<Game>,
    /// The rules that override a level's own.
    pub rules: Option<Ruleset>,
    /// The game's own content, and the packs that the command line or a dropped file has added.
    pub content: Arc<Content>,
    /// Whether the players' table opens with the next game. `None` leaves the table as it was.
    pub table: Option<bool>,
    /// The address at which to invite players to the next game.
    pub listen: Option<std::net::SocketAddr>,
    /// The screen that started the next game, if it is a playtest.
    pub playtest: Option<Playtest>,
    /// The request that the Lab opens with next.
    pub lab: Option<crate::lab::Request>,
    /// Whether the Lab's request is the editor's level, which is to be rated.
    pub wants_rating: bool,
    /// The request that the editor opens with next.
    pub editor: Option<EditorRequest>,
    /// The file to import next.
    pub import: Option<std::path::PathBuf>,
    /// The level, hero or pack to add to the DM's game next.
    pub addition: Option<Source>,
}

/// The screen that a playtest was started from. A playtest is not autosaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playtest {
    Lab,
    Editor,
}

impl Playtest {
    /// Returns the label of the back button, and the screen that it leads to.
    pub fn way_back(self) -> (&'static str, Screen) {
        match self {
            Playtest::Lab => ("Back to the Lab", Screen::Lab),
            Playtest::Editor => ("Back to the editor", Screen::Editor),
        }
    }
}

/// What the editor is asked to open.
pub enum EditorRequest {
    /// The level that the editor had open last, or else a new level.
    Resume,
    Open(Source),
}
