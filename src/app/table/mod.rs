//! The table: a second window for the players, with a board of its own that is drawn from the party's view.

mod frame;
mod monitors;
mod overlay;
mod window;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_egui::{EguiContext, egui};
pub use window::TableCamera;

use crate::app::board::{Animator, BoardCamera, Lighting, MainBoard, Scene, marks, measure};
use crate::app::panels::region_map;
use crate::app::state::{
    Launch, Output, Phase, Placement, Screen, Session, SharedAim, SharedMeasure, Showing, Table, Vision,
    session, stored,
};
use crate::app::ui::{art, keys};
use crate::client::Client;
use crate::engine::events::Viewer;
use crate::engine::plans::BoardMark;
use crate::engine::state::Id;

/// The render layer of the table's board, which keeps it apart from the main window's board and its secrets.
pub const LAYERS: RenderLayers = RenderLayers::layer(1);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct TablePass;

pub fn plugin(app: &mut App) {
    stored::keep::<Table>(app, "table.ron");
    app.init_resource::<Showing>()
        .init_resource::<SharedMeasure>()
        .init_resource::<SharedAim>()
        .add_plugins((monitors::plugin, window::plugin))
        .add_systems(OnEnter(Screen::Play), set_for_game.after(session::open))
        .add_systems(
            Update,
            sync_animator.after(Phase::Play).before(Phase::Animate).run_if(in_state(Screen::Play)),
        )
        .add_systems(TablePass, show);
}

/// Sets up the table for a game. A new game starts with a clear table. A resumed game keeps the table as it
/// was, so that miniatures stay in place.
fn set_for_game(
    mut table: ResMut<Table>,
    mut showing: ResMut<Showing>,
    mut launch: ResMut<Launch>,
    session: Res<Session>,
) {
    let is_new = session.client().status().is_new;
    table.open = launch.table.take().unwrap_or(table.open && session.is_dm());
    // The frozen picture is gone, and the DM did not want the current one seen, so a freeze becomes a
    // blackout.
    table.blackout |= std::mem::take(&mut table.frozen);
    if is_new || !session.is_dm() {
        (table.blackout, table.pinned) = (false, false);
    }
    *showing = Showing::Board;
}

/// Sets the viewer of the table's animator, and whether the animator is frozen.
fn sync_animator(
    mut animator: Single<&mut Animator, Without<MainBoard>>,
    (table, session): (Res<Table>, Res<Session>),
    mut active: Local<Option<Id>>,
) {
    *active = session.host.client_for(Viewer::Party).active_hero(&session.selection, *active);
    animator.shows_heroes = !table.hide_heroes;
    if std::mem::replace(&mut animator.frozen, table.frozen) && !table.frozen {
        let client = session.host.client_for(animator.viewer);
        animator.catch_up(client, session.host.revision());
    }
    if !table.frozen {
        let hero = active.filter(|_| table.vision == Vision::ActiveHero);
        animator.set_viewer(session.host.client_for(hero.map_or(Viewer::Party, Viewer::Hero)));
    }
}

fn show(
    (mut commands, mut context): (Commands, Single<&mut EguiContext, With<TableCamera>>),
    mut board: Query<(Entity, &Animator, &mut BoardCamera, &Lighting), Without<MainBoard>>,
    (mut table, showing, output): (ResMut<Table>, Res<Showing>, Res<Output>),
    (measure, aim, session): (Res<SharedMeasure>, Res<SharedAim>, Option<Res<Session>>),
) {
    let ctx = context.get_mut();
    // Text keeps the same size relative to the screen, whatever the resolution.
    ctx.set_pixels_per_point((output.pixels.min_elem() / 800.0).max(1.0));
    // A click on this window takes the keyboard focus from the DM's, so the table's shortcuts work here too.
    table.blackout ^= keys::BLACKOUT.pressed(ctx);
    table.frozen ^= keys::FREEZE.pressed(ctx);
    if output.is_full_screen && keys::CANCEL.pressed(ctx) {
        table.placement = Placement::Window;
    }

    let (painter, window) = (ctx.layer_painter(egui::LayerId::background()), ctx.content_rect());
    let Ok((entity, animator, mut camera, lighting)) = board.single_mut() else {
        return art::backdrop(ctx, egui::Color32::WHITE);
    };
    camera.fit(window, window);
    if !animator.frozen {
        frame::aim(
            &mut camera,
            &mut table,
            &output,
            animator,
            *showing == Showing::Overview,
            ctx.pixels_per_point(),
        );
    }
    if table.blackout {
        painter.rect_filled(window.expand(2.0), 0, egui::Color32::BLACK);
        return;
    }
    let client = session.as_ref().map(|it| it.host.client_for(Viewer::Party));
    match client.filter(|it| it.is_in_camp() && !animator.frozen).and_then(Client::campaign) {
        Some(_) if client.and_then(Client::descent).is_some() => {
            art::backdrop(ctx, egui::Color32::from_gray(90))
        }
        Some(campaign) => {
            art::backdrop(ctx, egui::Color32::from_gray(90));
            region_map::paint(&painter, window.shrink(20.0), &campaign, &[]);
        }
        None => {
            // Only the aim of a caster whom the party sees is shown, and nothing of what it would do.
            let aimed = aim
                .0
                .iter()
                .filter(|it| !table.hide_aim && !animator.frozen && animator.view.token(it.0).is_some());
            let aimed = || {
                aimed
                    .clone()
                    .flat_map(|it| &it.1)
                    .filter(|it| matches!(it, BoardMark::Area(_) | BoardMark::Caught(_)))
            };
            let scene = Scene::of_game(&painter, animator, &camera, lighting, |floor| {
                aimed().for_each(|it| floor.add(marks::on_the_floor(&animator.view, &camera, it)))
            });
            aimed().for_each(|it| marks::paint(&painter, animator, &camera, it));
            commands.entity(entity).try_insert(scene);
        }
    }
    measure
        .0
        .filter(|_| !animator.frozen)
        .into_iter()
        .for_each(|it| measure::paint(&painter, animator, &camera, it));
    overlay::show(ctx, animator, &camera, &table, &showing, table.scale(&output));
}
