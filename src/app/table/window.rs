//! Opens and closes the table's window, and keeps it on its monitor as monitors come and go.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::{
    ClosingWindow, CursorOptions, WindowCloseRequested, WindowDestroyed, WindowLevel, WindowMode, WindowRef,
};
use bevy_egui::{EguiSchedule, egui};

use super::monitors::{Display, Displays};
use super::{LAYERS, TablePass};
use crate::app::state::{Output, Placement, Session, Table};

/// The camera of the table's window.
#[derive(Component)]
pub struct TableCamera {
    window: Entity,
    /// The part of the desktop that the window fills, if it is full screen.
    fills: Option<IRect>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Output>().add_systems(
        PreUpdate,
        (keep_open, measure).chain().before(bevy_egui::EguiPreUpdateSet::InitContexts),
    );
}

/// Returns the monitors that the table may fill: all but the DM's, unless there is no other.
fn choices(displays: &Displays) -> Vec<&Display> {
    if displays.others().next().is_some() {
        displays.others().collect()
    } else {
        displays.all.iter().collect()
    }
}

/// Returns the table's window: full screen on a monitor, or else a plain window that is on the `spare` one if there is one.
fn window(fills: Option<&Display>, spare: Option<&Display>) -> Window {
    let plain = Window {
        title: "Rushlight table".into(),
        resolution: (1280, 720).into(),
        focused: false,
        ..default()
    };
    let Some(display) = fills else {
        return Window {
            position: spare.map_or(WindowPosition::Automatic, |it| WindowPosition::At(it.area.min + 40)),
            ..plain
        };
    };
    let sized = Window { resolution: display.area.size().as_uvec2().into(), ..plain };
    match display.entity {
        Some(it) => Window { mode: WindowMode::BorderlessFullscreen(MonitorSelection::Entity(it)), ..sized },
        None => Window {
            resolution: sized.resolution.clone().with_scale_factor_override(1.0),
            position: WindowPosition::At(display.area.min),
            decorations: false,
            window_level: WindowLevel::AlwaysOnTop,
            ..sized
        },
    }
}

fn keep_open(
    mut commands: Commands,
    (mut table, session, displays): (ResMut<Table>, Option<Res<Session>>, Res<Displays>),
    camera: Option<Single<(Entity, &TableCamera)>>,
    (mut requests, mut losses): (MessageReader<WindowCloseRequested>, MessageReader<WindowDestroyed>),
) {
    let closed: Vec<Entity> =
        requests.read().map(|it| it.window).chain(losses.read().map(|it| it.window)).collect();
    let spare = displays.others().max_by_key(|it| it.area.min.to_array());
    let display = match &table.placement {
        Placement::SecondMonitor => spare,
        Placement::On(name) => choices(&displays).into_iter().find(|it| it.name == *name).or(spare),
        Placement::Window => None,
    };
    let fills = display.map(|it| it.area);
    if let Some((entity, camera)) = camera.map(Single::into_inner) {
        table.open &= !closed.contains(&camera.window);
        // A window is moved to another monitor by opening it anew, which every window manager allows.
        if !table.open || camera.fills != fills {
            commands.entity(entity).despawn();
            commands.entity(camera.window).try_insert(ClosingWindow);
        }
    } else if table.open && session.is_some() {
        let window = commands
            .spawn((window(display, spare), CursorOptions { visible: fills.is_none(), ..default() }))
            .id();
        let target = RenderTarget::Window(WindowRef::Entity(window));
        commands.spawn((
            Camera2d,
            Msaa::Off,
            target,
            EguiSchedule::new(TablePass),
            LAYERS,
            TableCamera { window, fills },
        ));
    }
}

fn measure(
    camera: Single<&TableCamera>,
    windows: Query<&Window>,
    displays: Res<Displays>,
    mut output: ResMut<Output>,
) {
    let Ok(window) = windows.get(camera.window) else { return };
    let likeliest =
        displays.all.iter().max_by_key(|it| (Some(it.area) == camera.fills, it.holds(window), it.is_primary));
    let size = |pixels: UVec2| egui::vec2(pixels.x as f32, pixels.y as f32).max(egui::Vec2::splat(1.0));
    *output = Output {
        monitor: likeliest.map(|it| it.name.clone()).unwrap_or_default(),
        monitor_pixels: size(likeliest.map_or(window.physical_size(), |it| it.area.size().as_uvec2())),
        pixels: size(window.physical_size()),
        is_full_screen: camera.fills.is_some(),
        is_browser: false,
        monitors: choices(&displays).into_iter().map(|it| it.name.clone()).collect(),
    };
}
