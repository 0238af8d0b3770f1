//! Opens and closes the table's window, and keeps it on its monitor as monitors come and go.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::window::{
    ClosingWindow, CursorOptions, Monitor, OnMonitor, PrimaryMonitor, WindowCloseRequested, WindowDestroyed,
    WindowMode, WindowRef,
};
use bevy_egui::{EguiSchedule, egui};

use super::{LAYERS, TablePass};
use crate::app::state::{MonitorName, Output, Placement, Session, Table};

/// The camera of the table's window.
#[derive(Component)]
pub struct TableCamera {
    window: Entity,
    /// The monitor that the window fills, if it is full screen.
    fills: Option<Entity>,
    /// Whether the window has been seen on the monitor that it should fill.
    has_arrived: bool,
}

/// A monitor that is still listed, but that the table's window has been pushed off.
#[derive(Resource, Default)]
struct Unplugged(Option<Entity>);

type Monitors<'w, 's> = Query<'w, 's, (Entity, &'static Monitor, Has<PrimaryMonitor>)>;

pub fn plugin(app: &mut App) {
    app.init_resource::<Output>()
        .init_resource::<Unplugged>()
        .add_systems(
            PreUpdate,
            (notice_unplugging, keep_open, measure).chain().before(bevy_egui::EguiPreUpdateSet::InitContexts),
        )
        // Bevy despawns the windows of a monitor that is unplugged, which could be the DM's own.
        .add_observer(|placed: On<Insert, OnMonitor>, mut commands: Commands| {
            commands.entity(placed.entity).try_remove::<OnMonitor>();
        });
}

/// Whether the middle of a window is on a monitor.
fn holds(monitor: &Monitor, window: &Window) -> bool {
    let WindowPosition::At(corner) = window.position else { return false };
    let screen = IRect::from_corners(
        monitor.physical_position,
        monitor.physical_position + monitor.physical_size().as_ivec2(),
    );
    screen.contains(corner + window.physical_size().as_ivec2() / 2)
}

/// Detects an unplugged monitor under X11, where the list of monitors never changes. The only sign is that
/// the table's window turns up on the DM's screen.
fn notice_unplugging(
    table: Res<Table>,
    mut cameras: Query<&mut TableCamera>,
    (windows, monitors): (Query<&Window>, Monitors),
    mut unplugged: ResMut<Unplugged>,
) {
    unplugged.0 = unplugged.0.filter(|_| table.open);
    for mut camera in &mut cameras {
        let monitor = camera.fills.and_then(|it| monitors.get(it).ok());
        match monitor.zip(windows.get(camera.window).ok()).map(|(monitor, window)| holds(monitor.1, window)) {
            Some(true) => camera.has_arrived = true,
            Some(false) if camera.has_arrived => unplugged.0 = camera.fills,
            _ => {}
        }
    }
}

fn keep_open(
    mut commands: Commands,
    (mut table, session, unplugged): (ResMut<Table>, Option<Res<Session>>, Res<Unplugged>),
    (camera, monitors): (Option<Single<(Entity, &TableCamera)>>, Monitors),
    (mut requests, mut losses): (MessageReader<WindowCloseRequested>, MessageReader<WindowDestroyed>),
) {
    let closed: Vec<Entity> =
        requests.read().map(|it| it.window).chain(losses.read().map(|it| it.window)).collect();
    let suits = |&(_, monitor, is_primary): &(Entity, &Monitor, bool)| match &table.placement {
        Placement::SecondMonitor => !is_primary && monitors.iter().len() > 1,
        Placement::On(name) => MonitorName::of(monitor) == *name,
        Placement::Window => false,
    };
    let monitor = monitors
        .iter()
        .filter(suits)
        .filter(|it| Some(it.0) != unplugged.0)
        .max_by_key(|it| it.1.physical_position.to_array());
    let fills = monitor.map(|it| it.0);
    if let Some((entity, camera)) = camera.map(Single::into_inner) {
        table.open &= !closed.contains(&camera.window);
        // A window is moved to another monitor by opening it anew, which every window manager allows.
        if !table.open || camera.fills != fills {
            commands.entity(entity).despawn();
            commands.entity(camera.window).try_insert(ClosingWindow);
        }
    } else if table.open && session.is_some() {
        let mode = fills.map_or(WindowMode::Windowed, |it| {
            WindowMode::BorderlessFullscreen(MonitorSelection::Entity(it))
        });
        let size = monitor.map_or(UVec2::new(1280, 720), |it| it.1.physical_size());
        let window = Window {
            title: "Rushlight table".into(),
            resolution: size.into(),
            mode,
            focused: false,
            ..default()
        };
        let window = commands.spawn((window, CursorOptions { visible: fills.is_none(), ..default() })).id();
        let target = RenderTarget::Window(WindowRef::Entity(window));
        commands.spawn((
            Camera2d,
            Msaa::Off,
            target,
            EguiSchedule::new(TablePass),
            LAYERS,
            TableCamera { window, fills, has_arrived: false },
        ));
    }
}

fn measure(
    camera: Single<&TableCamera>,
    windows: Query<&Window>,
    monitors: Monitors,
    mut output: ResMut<Output>,
) {
    let Ok(window) = windows.get(camera.window) else { return };

    let likeliest = monitors.iter().max_by_key(|&(it, monitor, is_primary)| {
        (Some(it) == camera.fills, holds(monitor, window), is_primary)
    });
    let size = |pixels: UVec2| egui::vec2(pixels.x as f32, pixels.y as f32).max(egui::Vec2::splat(1.0));
    *output = Output {
        monitor: likeliest.map(|it| MonitorName::of(it.1)).unwrap_or_default(),
        monitor_pixels: size(likeliest.map_or(window.physical_size(), |it| it.1.physical_size())),
        pixels: size(window.physical_size()),
        is_full_screen: camera.fills.is_some(),
        monitors: monitors.iter().map(|it| MonitorName::of(it.1)).collect(),
    };
}
