//! The window. It sends commands to a [`Game`], animates the journal, and decides nothing.

mod art;
mod autosave;
mod board;
mod board_pointer;
mod browser;
mod crash;
mod desk;
mod editor;
mod fields;
mod files;
mod focus;

mod idle;
mod importing;
mod keys;
mod lab;
mod landmarks;
mod layout;
mod panels;
mod region;
mod screens;
mod session;
mod settings;
mod shading;
#[cfg(any(test, feature = "sound"))]
mod sound;
mod stored;
mod table;

mod theme;
mod typing;
mod widgets;

use std::sync::Arc;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{ExitCondition, WindowResizeConstraints};
use bevy_egui::{EguiGlobalSettings, EguiPrimaryContextPass};

use crate::content::Content;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

pub use editor::Commission;

/// The least width and height that every screen fits in, in points.
const SMALLEST: [f32; 2] = [1100.0, 640.0];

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
    pub editor: Option<Commission>,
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
    fn way_back(self) -> (&'static str, Screen) {
        match self {
            Playtest::Lab => ("Back to the Lab", Screen::Lab),
            Playtest::Editor => ("Back to the editor", Screen::Editor),
        }
    }
}

/// There is nowhere to open a window.
#[derive(Debug, thiserror::Error)]
#[error("Rushlight found no display to draw on; `rushlight --help` lists the commands that need none.")]
pub struct NoDisplay;

/// What fills the main window.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Screen {
    Title,
    NewGame,
    /// Entering a group's own characters.
    Party,
    /// Making a hero.
    Maker,
    Play,
    Lab,
    Editor,
}

/// The steps of a frame, in order. The panels come after them, and so draw what the tiles show.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// The game takes its next command.
    Play,
    /// The boards act out the journal.
    Animate,
    /// Cameras and tiles catch up.
    Show,
}

/// The layers of the main window's interface, from the back.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layer {
    Board,
    /// The DM's tools on the board.
    BoardTools,
    /// Panning and zooming, which get the drags that nothing else has taken.
    Camera,
    DmPanel,
    Campaign,
    Panels,
    Dialogs,
}

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<(), NoDisplay> {
    let mut app = with_a_window().ok_or(NoDisplay)?;
    app.add_plugins((shading::plugin, bevy_ecs_tilemap::TilemapPlugin))
        .insert_state(if launch.game.is_some() {
            Screen::Play
        } else if launch.lab.is_some() {
            Screen::Lab
        } else if launch.editor.is_some() {
            Screen::Editor
        } else {
            Screen::Title
        })
        .insert_resource(launch)
        .configure_sets(
            Update,
            (Phase::Play, Phase::Animate, Phase::Show).chain().run_if(in_state(Screen::Play)),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            (
                Layer::Board,
                Layer::BoardTools,
                Layer::Camera,
                Layer::DmPanel,
                Layer::Campaign,
                Layer::Panels,
                Layer::Dialogs,
            )
                .chain(),
        )
        .add_plugins((
            theme::plugin,
            settings::plugin,
            files::plugin,
            autosave::plugin,
            session::plugin,
            landmarks::plugin,
        ))
        .add_plugins((
            board::plugin,
            panels::plugin,
            panels::dialogs::plugin,
            region::plugin,
            screens::plugin,
            table::plugin,
            desk::plugin,
            idle::plugin,
            lab::plugin,
            editor::plugin,
            importing::plugin,
            focus::plugin,
            crash::plugin,
        ));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.run();
    Ok(())
}

/// Bevy's own way to say that there is no display or no graphics driver is to panic.
fn with_a_window() -> Option<App> {
    let window = Window {
        title: "Rushlight".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST[0],
            min_height: SMALLEST[1],
            ..default()
        },
        ..default()
    };
    let plugins = || {
        let exit_condition = ExitCondition::OnPrimaryClosed;
        let windows = WindowPlugin { primary_window: Some(window), exit_condition, ..default() };
        DefaultPlugins.set(windows).set(LogPlugin { level: Level::ERROR, ..default() })
    };
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let app = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins());
        app
    }));
    std::panic::set_hook(usual_hook);
    app.ok()
}
