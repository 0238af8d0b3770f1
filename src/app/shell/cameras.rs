//! The Bevy cameras. The main window has one for its board and another for its panels, so that no pixel of
//! the board is drawn under the log or the action bar. The players' table has one camera for both.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy_egui::{EguiContext, PrimaryEguiContext};

use crate::app::board::draw::DrawBoards;
use crate::app::board::{Animator, MainBoard, Scene};
use crate::app::state::Screen;
use crate::app::table::TableCamera;
use crate::app::ui::theme;

/// The clear colour outside a game. In a game, the panels' colour is used instead.
const BEHIND: Color = Color::srgb_u8(12, 9, 8);

#[derive(Component)]
struct MainBoardCamera;

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::INK.to_array();
    let clear_to = |colour: Color| move |mut clear: ResMut<ClearColor>| clear.0 = colour;
    app.insert_resource(ClearColor(BEHIND))
        .add_systems(OnEnter(Screen::Play), clear_to(Color::srgb_u8(red, green, blue)))
        .add_systems(OnExit(Screen::Play), clear_to(BEHIND))
        .add_systems(PostUpdate, (aim_at_the_board, aim_at_the_table).in_set(DrawBoards));
    // Both cameras draw on one texture, which the second copies to the window.
    let first = Camera { order: -1, output_mode: CameraOutputMode::Skip, ..default() };
    let clear_color = ClearColorConfig::None;
    let output_mode = CameraOutputMode::Write { blend_state: Some(BlendState::REPLACE), clear_color };
    let second = Camera { output_mode, clear_color, ..default() };
    app.world_mut().spawn((Camera2d, first, Msaa::Off, MainBoardCamera));
    app.world_mut().spawn((Camera2d, second, Msaa::Off, RenderLayers::none(), PrimaryEguiContext));
}

fn aim_at_the_board(
    scene: Single<&Scene, With<MainBoard>>,
    bevy_camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<MainBoardCamera>>,
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let (mut bevy_camera, mut place, mut projection) = bevy_camera.into_inner();
    let pixels = (scene.camera.window.size() * context.get_mut().pixels_per_point()).round();
    let physical_size = uvec2(pixels.x as u32, pixels.y as u32).max(UVec2::ONE);
    bevy_camera.viewport = Some(Viewport { physical_size, ..default() });
    scene.camera.aim(&mut place, &mut projection);
}

fn aim_at_the_table(
    scene: Single<&Scene, (With<Animator>, Without<MainBoard>)>,
    bevy_camera: Single<(&mut Transform, &mut Projection), With<TableCamera>>,
) {
    let (mut place, mut projection) = bevy_camera.into_inner();
    scene.camera.aim(&mut place, &mut projection);
}
