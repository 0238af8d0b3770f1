//! The monitors that are plugged in, and which of them the DM's own window is on.

use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryMonitor, PrimaryWindow};

use crate::app::state::MonitorName;

#[derive(Clone, Debug, PartialEq)]
pub struct Display {
    pub name: MonitorName,
    /// The monitor's part of the desktop, in physical pixels.
    pub area: IRect,
    pub is_primary: bool,
    /// Bevy's entity for the monitor. Under X11 one that was plugged in late may have none.
    pub entity: Option<Entity>,
}

impl Display {
    /// Whether the middle of a window is on the monitor.
    pub fn holds(&self, window: &Window) -> bool {
        matches!(window.position, WindowPosition::At(corner) if self.area.contains(corner + window.physical_size().as_ivec2() / 2))
    }
}

#[derive(Resource, Default)]
pub struct Displays {
    pub all: Vec<Display>,
    /// The index of the DM's own.
    own: usize,
    /// The monitor that the DM's window was last said to be on. Wayland does not tell where a window is.
    reported: Option<Entity>,
}

impl Displays {
    /// Returns the monitors that show something other than the DM's. A mirrored one does not.
    pub fn others(&self) -> impl Iterator<Item = &Display> + Clone {
        let own = self.all.get(self.own).map(|it| it.area.min);
        self.all.iter().filter(move |it| Some(it.area.min) != own)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Displays>().add_systems(First, list).add_observer(
        |placed: On<Insert, OnMonitor>,
         own: Query<&OnMonitor, With<PrimaryWindow>>,
         mut displays: ResMut<Displays>,
         mut commands: Commands| {
            displays.reported = own.get(placed.entity).ok().map(|it| it.0).or(displays.reported);
            // Bevy despawns the windows of a monitor that is unplugged, which could be the DM's own.
            commands.entity(placed.entity).try_remove::<OnMonitor>();
        },
    );
    #[cfg(target_os = "linux")]
    app.add_systems(Startup, x11::watch);
}

fn list(
    mut displays: ResMut<Displays>,
    monitors: Query<(Entity, &Monitor, Has<PrimaryMonitor>)>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    let known = monitors.iter().map(|(entity, it, is_primary)| Display {
        name: MonitorName::new(it.name.as_deref().unwrap_or("Monitor"), it.physical_size()),
        area: IRect::from_corners(it.physical_position, it.physical_position + it.physical_size().as_ivec2()),
        is_primary,
        entity: Some(entity),
    });
    let all: Vec<Display> = known.collect();
    #[cfg(target_os = "linux")]
    let all = x11::corrected(all);
    let likeliest = (0..all.len()).rev().max_by_key(|&it| {
        (
            all[it].holds(&window),
            all[it].entity.is_some() && all[it].entity == displays.reported,
            all[it].is_primary,
        )
    });
    (displays.own, displays.all) = (likeliest.unwrap_or(0), all);
}

/// Under X11, winit keeps the list of monitors that it made at the start, so the server is asked directly.
#[cfg(target_os = "linux")]
mod x11 {
    use std::sync::{Mutex, PoisonError};
    use std::time::Duration;

    use bevy::prelude::*;
    use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
    use x11rb::connection::Connection;
    use x11rb::protocol::randr::ConnectionExt as _;
    use x11rb::protocol::xproto::ConnectionExt as _;

    use super::{Display, MonitorName};

    /// The monitors that the server listed last. Empty without X11.
    static LISTED: Mutex<Vec<Display>> = Mutex::new(Vec::new());

    fn ask(server: &impl Connection, root: u32) -> Option<Vec<Display>> {
        let monitors =
            server.randr_get_monitors(root, true).ok()?.reply().ok()?.monitors.into_iter().map(|it| {
                let name = server.get_atom_name(it.name).ok()?.reply().ok()?.name;
                let (corner, size) =
                    (IVec2::new(it.x.into(), it.y.into()), UVec2::new(it.width.into(), it.height.into()));
                let area = IRect::from_corners(corner, corner + size.as_ivec2());
                Some(Display {
                    name: MonitorName::new(&String::from_utf8_lossy(&name), size),
                    area,
                    is_primary: it.primary,
                    entity: None,
                })
            });
        monitors.collect()
    }

    /// Starts a thread that asks for the monitors every second, and wakes the window when they change.
    pub fn watch(event_loop: Res<EventLoopProxyWrapper>) {
        let connection = std::env::var_os("WAYLAND_DISPLAY").is_none().then(|| x11rb::connect(None).ok());
        let (Some(Some((server, screen))), waker) = (connection, (**event_loop).clone()) else { return };
        std::thread::spawn(move || {
            while let Some(now) = server.setup().roots.get(screen).and_then(|it| ask(&server, it.root)) {
                if std::mem::replace(&mut *LISTED.lock().unwrap_or_else(PoisonError::into_inner), now.clone())
                    != now
                {
                    _ = waker.send_event(WinitUserEvent::WakeUp);
                }
                std::thread::sleep(Duration::from_secs(1));
            }
        });
    }

    /// Returns the server's monitors if it lists any, each with the entity of the `known` one in its place.
    pub fn corrected(known: Vec<Display>) -> Vec<Display> {
        let mut listed = LISTED.lock().unwrap_or_else(PoisonError::into_inner).clone();
        listed.iter_mut().for_each(|it| {
            it.entity = known.iter().find(|own| own.area == it.area).and_then(|own| own.entity)
        });
        if listed.is_empty() { known } else { listed }
    }
}
