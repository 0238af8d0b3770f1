//! The board, drawn only from a viewer's [`View`](crate::engine::view::View). Each window has one: an
//! entity with a [`Stage`], a [`Lens`] and a [`Lighting`], whose children are its tilemaps.

mod atlas;
mod effects;
mod lens;
mod lighting;
pub mod marks;
mod piece;
mod stage;
mod tiles;
pub mod token;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_egui::{PrimaryEguiContext, egui};
pub use lens::Lens;
pub use lighting::Lighting;
pub use stage::Stage;

use super::session::Session;
use super::settings::Settings;
use super::table::TableCamera;
use super::{Phase, Screen};
use crate::engine::Game;
use crate::engine::view::Viewer;

/// The board of the main window.
#[derive(Component)]
pub struct MainBoard;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Phase::Animate))
        .add_systems(Update, (lens::aim_cameras, tiles::lay).in_set(Phase::Show));
}

/// Puts a board in front of each window's camera.
pub fn set_up(
    mut commands: Commands,
    session: Res<Session>,
    (main, table): (Single<Entity, With<PrimaryEguiContext>>, Query<Entity, With<TableCamera>>),
    (mut images, mut atlas): (ResMut<Assets<Image>>, Local<Option<atlas::Atlas>>),
) {
    let atlas = atlas.get_or_insert_with(|| atlas::Atlas::new(&mut images));
    let mut spawn = |camera: Entity, viewer: Viewer, layers: RenderLayers| {
        let board = commands.spawn(parts(session.game(), viewer, camera)).id();
        tiles::spawn(&mut commands, board, session.game(), atlas, layers);
        board
    };
    table.iter().for_each(|camera| _ = spawn(camera, Viewer::Party, TableCamera::LAYERS));
    let board = spawn(*main, session.viewer, RenderLayers::default());
    commands.entity(board).insert(MainBoard);
}

fn parts(game: &Game, viewer: Viewer, camera: Entity) -> impl Bundle {
    let stage = Stage::new(game, viewer);
    let (lens, lighting) = (Lens::new(camera, stage.focus()), Lighting::new(&stage.view));
    (stage, lens, lighting, Transform::default(), Visibility::default(), DespawnOnExit(Screen::Play))
}

fn animate(
    mut boards: Query<(&mut Stage, &mut Lens, &mut Lighting)>,
    (session, settings, time): (Res<Session>, Res<Settings>, Res<Time>),
) {
    let (real, acted) = (time.delta_secs(), time.delta_secs() * settings.speed.rate());
    for (mut stage, mut lens, mut lighting) in &mut boards {
        stage.update(session.game(), session.revision, acted, real);
        lighting.update(&stage, acted.max(real));
        stage.take_sights().into_iter().for_each(|sight| lens.keep_in_view(sight));
        lens.ease(acted.max(real));
    }
}

/// Paints what lies on the tiles: the light, then `under_tokens`, the tokens and the effects.
pub fn paint(
    painter: &egui::Painter,
    stage: &Stage,
    lens: &Lens,
    lighting: &Lighting,
    under_tokens: impl FnOnce(),
) {
    marks::edges(painter, lens, &stage.view);
    lighting.paint(painter, lens, &stage.view);
    marks::heights(painter, lens, &stage.view);
    under_tokens();
    let mut pieces: Vec<_> = stage.pieces.values().collect();
    pieces.sort_by_key(|piece| (!piece.token.dead, piece.token.height, piece.is_walking()));
    pieces.into_iter().for_each(|piece| piece.paint(painter, lens, stage.current == Some(piece.token.id)));
    stage.effects.iter().for_each(|effect| effect.paint(painter, lens));
}
