//! The application shell round the screens: windows, cameras, autosave, crash reports and sound.

mod autosave;
mod boards;
mod cameras;
mod crash;
mod dialogs;
mod dropped_files;
mod hosting;
mod idle;
mod keyboard;
mod landmarks_file;
#[cfg(any(test, feature = "sound"))]
mod sound;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{ExitCondition, WindowResizeConstraints};
use bevy_egui::{EguiGlobalSettings, EguiPrimaryContextPass};

use crate::app::panels::importing;
use crate::app::state::screen::SMALLEST;
use crate::app::state::{Launch, Layer, Phase, Screen, session, settings};
use crate::app::ui::{shading, theme};
use crate::app::{campaign, dm, editor, lab, menus, play, table};

/// The error when there is no display to open a window on.
#[derive(Debug, thiserror::Error)]
#[error("Rushlight found no display to draw on; `rushlight --help` lists the commands that need none.")]
pub struct NoDisplay;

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
            dropped_files::plugin,
            autosave::plugin,
            session::plugin,
            landmarks_file::plugin,
            hosting::plugin,
        ))
        .add_plugins((
            boards::plugin,
            play::plugin,
            dialogs::plugin,
            campaign::plugin,
            menus::plugin,
            table::plugin,
            dm::plugin,
            idle::plugin,
            lab::plugin,
            editor::plugin,
            importing::plugin,
            keyboard::plugin,
            crash::plugin,
        ));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.run();
    Ok(())
}

/// Creates the app with its window, or returns `None` if there is no display or graphics driver. Bevy reports
/// those by panicking.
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
        // The window stops drawing when nothing moves, so it cannot wait for a shader to be ready in a later frame.
        let rendering = bevy::render::RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        DefaultPlugins.set(windows).set(rendering).set(LogPlugin { level: Level::ERROR, ..default() })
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
