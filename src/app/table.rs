//! The players' window, which shows only what the party knows.

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::{WindowClosing, WindowRef};
use bevy_egui::{EguiContext, EguiSchedule, egui};

use super::board::{self, Lens, Lighting, MainBoard, Stage};
use super::{Launch, panels};

/// The camera of the players' window.
#[derive(Component)]
pub struct TableCamera(Entity);

impl TableCamera {
    /// Its board is kept apart from the main window's, which may show secrets.
    pub const LAYERS: RenderLayers = RenderLayers::layer(1);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct TablePass;

pub fn plugin(app: &mut App) {
    if app.world().resource::<Launch>().table {
        let window = Window { title: "Rushlight table".into(), resolution: (1280, 720).into(), ..default() };
        let window = app.world_mut().spawn(window).id();
        let target = RenderTarget::Window(WindowRef::Entity(window));
        let interface = EguiSchedule::new(TablePass);
        app.world_mut().spawn((
            Camera2d,
            Msaa::Off,
            target,
            interface,
            TableCamera::LAYERS,
            TableCamera(window),
        ));
        app.add_systems(TablePass, show).add_systems(Update, close);
    }
}

fn show(
    mut context: Single<&mut EguiContext, With<TableCamera>>,
    board: Single<(&Stage, &mut Lens, &Lighting), Without<MainBoard>>,
) {
    let (ctx, (stage, mut lens, lighting)) = (context.get_mut(), board.into_inner());
    let window = ctx.content_rect();
    lens.fit(window, window.with_min_y(panels::TOP));
    board::paint(&ctx.layer_painter(egui::LayerId::background()), stage, &lens, lighting, || {});
    panels::turn_order(ctx, stage, window.width());
}

fn close(
    mut commands: Commands,
    mut closing: MessageReader<WindowClosing>,
    camera: Single<(Entity, &TableCamera)>,
) {
    if closing.read().any(|it| it.window == camera.1.0) {
        commands.entity(camera.0).despawn();
    }
}
