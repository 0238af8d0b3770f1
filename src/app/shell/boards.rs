//! Spawns a board each for the main window and the players' table, and keeps them in step with the game.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::cameras;
use crate::app::board::{Animator, BoardCamera, Lighting, MainBoard};
use crate::app::state::{BoardPointer, Phase, Screen, Session, Settings, Speed, Table};
use crate::app::table;
use crate::engine::events::Viewer;
use crate::host::LevelKey;

/// The level that a board was made for.
#[derive(Component)]
struct MadeFor(LevelKey);

/// The middle of a battlefield, and a scale that shows both sides on it.
const BATTLEFIELD: (bevy_egui::egui::Pos2, f32) = (bevy_egui::egui::pos2(11.0, 7.0), 36.0);

/// The size in points that a map is fitted to, when the DM turns to prepare it.
const PREPARED_VIEW: bevy_egui::egui::Vec2 = bevy_egui::egui::vec2(780.0, 540.0);

pub fn plugin(app: &mut App) {
    app.add_plugins((cameras::plugin, crate::app::board::draw::plugin))
        .add_systems(Update, set_up.after(Phase::Play).before(Phase::Animate).run_if(in_state(Screen::Play)))
        .add_systems(Update, animate.in_set(Phase::Animate));
}

/// Spawns the main window's board, and the table's when it is first needed. In a campaign, each map gets new
/// boards.
fn set_up(
    mut commands: Commands,
    (session, table): (Res<Session>, Res<Table>),
    boards: Query<(Entity, &MadeFor, Has<MainBoard>)>,
) {
    let level = |is_main: bool| {
        session.host.level_key(if is_main { session.client().viewer() } else { Viewer::Party })
    };
    let is_good = |made: &MadeFor, is_main: bool| made.0 == level(is_main) || (!is_main && table.frozen);
    boards.iter().filter(|it| !is_good(it.1, it.2)).for_each(|it| commands.entity(it.0).despawn());
    for (is_main, viewer, layers) in
        [(true, session.client().viewer(), RenderLayers::default()), (false, Viewer::Party, table::LAYERS)]
    {
        if (is_main || table.open) && boards.iter().all(|it| it.2 != is_main || !is_good(it.1, it.2)) {
            let animator = Animator::new(session.host.client_for(viewer), session.host.revision());
            let mut camera = BoardCamera::new(animator.focus());
            if session.client().status().is_on_the_road {
                camera.look(BATTLEFIELD.0, BATTLEFIELD.1);
            } else if is_main && session.host.prepared().is_some() {
                let whole = animator.known_area();
                camera.look(
                    whole.center(),
                    (PREPARED_VIEW / whole.size()).min_elem().clamp(camera.least_scale, camera.scale),
                );
            }
            let parts = (camera, Lighting::new(&animator.view), Transform::default(), Visibility::default());
            let bundle = (parts, MadeFor(level(is_main)), DespawnOnExit(Screen::Play));
            commands.spawn((bundle, layers, animator)).insert_if(MainBoard, || is_main);
        }
    }
}

fn animate(
    mut boards: Query<(&mut Animator, &mut BoardCamera, &mut Lighting, Has<MainBoard>)>,
    (session, settings, time): (Res<Session>, Res<Settings>, Res<Time>),
    pointer: Res<BoardPointer>,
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
            let areas = animator.take_areas_to_show();
            // With reduced motion every pan is a cut, so there is none while the action is in view.
            let is_wanted = areas.iter().any(|&it| !settings.reduce_motion || !camera.shows(it));
            // The map must not slide under a DM who is placing or drawing one thing after another.
            if is_main && is_wanted && !(session.is_dm() && pointer.dm_has_tool) {
                camera.fill_with(animator.known_area());
                camera.show_fight(animator.fight_area());
                areas.into_iter().for_each(|it| camera.keep_in_view(it));
            }
        }
        camera.ease(eased);
    }
}
