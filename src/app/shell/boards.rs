//! Spawns a board each for the main window and the players' table, and keeps them in step with the game.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::cameras;
use crate::app::board::{Animator, BoardCamera, Lighting, MainBoard, atlas, materials, tiles, wood};
use crate::app::state::{Phase, Screen, Session, Settings, Speed, Table};
use crate::app::table;
use crate::engine::events::Viewer;
use crate::host::LevelKey;

/// The level that a board's tilemaps were made for.
#[derive(Component)]
struct MadeFor(LevelKey);

/// The middle of a battlefield, and a scale that shows both sides on it.
const BATTLEFIELD: (bevy_egui::egui::Pos2, f32) = (bevy_egui::egui::pos2(11.0, 7.0), 36.0);

pub fn plugin(app: &mut App) {
    app.add_plugins((cameras::plugin, materials::plugin))
        .add_systems(Update, set_up.after(Phase::Play).before(Phase::Animate).run_if(in_state(Screen::Play)))
        .add_systems(Update, animate.in_set(Phase::Animate))
        .add_systems(Update, tiles::lay.in_set(Phase::Show));
}

/// Spawns the main window's board, and the table's when it is first needed. In a campaign, each map gets new
/// boards.
fn set_up(
    mut commands: Commands,
    (session, table): (Res<Session>, Res<Table>),
    boards: Query<(Entity, &MadeFor, Has<MainBoard>)>,
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut art: Local<Option<(Handle<Image>, wood::Wood)>>,
) {
    let (atlas, wood) = art.get_or_insert_with(|| (images.add(atlas::image()), wood::Wood::new(&mut meshes)));
    let level = session.host.level_key();
    let is_good = |made: &MadeFor, is_main: bool| made.0 == level || (!is_main && table.frozen);
    boards.iter().filter(|it| !is_good(it.1, it.2)).for_each(|it| commands.entity(it.0).despawn());
    for (is_main, viewer, layers) in
        [(true, session.client().viewer(), RenderLayers::default()), (false, Viewer::Party, table::LAYERS)]
    {
        if (is_main || table.open) && boards.iter().all(|it| it.2 != is_main || !is_good(it.1, it.2)) {
            let animator = Animator::new(session.host.client_for(viewer), session.host.revision());
            let mut camera = BoardCamera::new(animator.focus());
            if session.client().status().is_on_the_road {
                camera.look(BATTLEFIELD.0, BATTLEFIELD.1);
            }
            let parts = (camera, Lighting::new(&animator.view), Transform::default(), Visibility::default());
            let bundle = (parts, MadeFor(level.clone()), DespawnOnExit(Screen::Play));
            let board = commands.spawn(bundle).insert_if(MainBoard, || is_main).id();
            let map = &animator.view.map;
            tiles::spawn(&mut commands, board, map, atlas, &layers);
            wood.panes(map).for_each(|pane| _ = commands.spawn((pane, layers.clone(), ChildOf(board))));
            commands.entity(board).insert(animator);
        }
    }
}

fn animate(
    mut boards: Query<(&mut Animator, &mut BoardCamera, &mut Lighting, Has<MainBoard>)>,
    (session, settings, time): (Res<Session>, Res<Settings>, Res<Time>),
) {
    let speed = if session.is_skipping { Speed::Instant } else { settings.speed };
    let (real, acted) = (time.delta_secs(), time.delta_secs() * speed.rate());
    // With reduced motion, the lighting and the camera reach their targets at once.
    let eased = if settings.reduce_motion { 10.0 } else { acted.max(real) };
    for (mut animator, mut camera, mut lighting, is_main) in &mut boards {
        if is_main {
            animator.set_viewer(session.client());
        }
        if !animator.frozen {
            let client = session.host.client_for(animator.viewer);
            animator.update(client, session.host.revision(), acted, real);
        }
        lighting.update(&animator, eased);
        // Only the main board's camera follows the action, so that the players' table stays where the DM has
        // it.
        // A new camera does not know where the panels are until they have been laid out once.
        if !camera.is_added() {
            animator
                .take_areas_to_show()
                .into_iter()
                .filter(|_| is_main)
                .for_each(|sight| camera.keep_in_view(sight));
        }
        camera.ease(eased);
    }
}
