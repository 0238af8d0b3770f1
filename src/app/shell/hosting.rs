//! Keeps the players' server in step with the window's game, and with the DM's settings for the table.

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use crate::app::state::table_scale::MM_PER_INCH;
use crate::app::state::{
    Dialog, FileErrors, Hosting, Launch, MonitorName, Output, Phase, Screen, Session, SharedAim, Showing,
    Table, Vision,
};
use crate::engine::events::Viewer;
use crate::engine::plans::BoardMark;
use crate::engine::state::Id;
use crate::server::{TableSetup, TableShowing};

pub fn plugin(app: &mut App) {
    let is_serving = |hosting: Res<Hosting>| hosting.server.is_some();
    app.add_systems(PreStartup, insert_hosting)
        .add_systems(OnEnter(Screen::Title), |mut hosting: If<ResMut<Hosting>>| hosting.server = None)
        .add_systems(
            Update,
            (follow_the_game, take_requests.run_if(is_serving))
                .chain()
                .before(Phase::Play)
                .run_if(in_state(Screen::Play)),
        )
        .add_systems(
            Last,
            (set_the_table, publish.run_if(is_serving))
                .chain()
                .after(super::autosave::save)
                .run_if(in_state(Screen::Play)),
        );
}

fn insert_hosting(mut commands: Commands, event_loop: Res<EventLoopProxyWrapper>) {
    let waker = (**event_loop).clone();
    commands.insert_resource(Hosting::new(move || _ = waker.send_event(WinitUserEvent::WakeUp)));
}

/// Starts the server that the command line asks for, and stops one whose game has been left for another.
fn follow_the_game(
    mut hosting: ResMut<Hosting>,
    session: Res<Session>,
    mut launch: ResMut<Launch>,
    mut dialog: ResMut<Dialog>,
) {
    hosting.server.take_if(|it| !it.room.invitation.is_to(&session.host));
    if let Some(address) = launch.listen.take() {
        hosting.invite(&session.host, address);
        *dialog = Dialog::Invite;
    }
}

fn take_requests(mut hosting: ResMut<Hosting>, mut session: ResMut<Session>) {
    hosting.server.iter_mut().for_each(|server| session.serve(server));
}

/// Gives TVs the table's settings. With no table window open, the first TV is what those settings are for.
fn set_the_table(
    (mut hosting, session): (ResMut<Hosting>, Res<Session>),
    (mut table, mut output): (ResMut<Table>, ResMut<Output>),
    (showing, aim): (Res<Showing>, Res<SharedAim>),
    mut active: Local<Option<Id>>,
) {
    output.is_browser = false;
    let Some((tv, server)) = hosting.server.as_mut().map(|it| (it.room.first_tv(), it)) else { return };
    let [page, screen] = tv.map_or([[1.0; 2]; 2], |it| [it.page, it.screen]);
    let monitor = MonitorName::new("A TV's browser", Vec2::from(screen).as_uvec2());
    let own =
        Output { monitor, monitor_pixels: screen.into(), pixels: page.into(), is_browser: true, ..default() };
    let (scale, client) = (table.scale(&own), session.host.client_for(Viewer::Party));
    *active = client.active_hero(&session.selection, *active);
    // Only the aim of a hero is shown, and nothing of what it would do.
    let aimed =
        aim.0.iter().filter(|it| !table.hide_aim && client.master_of(it.0).is_some()).flat_map(|it| &it.1);
    server.room.set_table(TableSetup {
        viewer: active.filter(|_| table.vision == Vision::ActiveHero).map_or(Viewer::Party, Viewer::Hero),
        pinned: table.pinned.then_some(table.corner),
        squares_high: scale.squares_high,
        squares_on_diagonal: scale.is_true.then(|| scale.diagonal(&own) * MM_PER_INCH / scale.square_mm),
        turns: scale.facing as u8,
        is_black: table.blackout,
        is_frozen: table.frozen,
        hides_order: table.hide_order,
        hides_roll: table.hide_roll,
        hides_heroes: table.hide_heroes,
        aim: aimed.filter(|it| matches!(it, BoardMark::Area(_) | BoardMark::Caught(_))).cloned().collect(),
        showing: match showing.clone() {
            Showing::Board => TableShowing::Board,
            Showing::Overview => TableShowing::Overview,
            Showing::Ruler => TableShowing::Ruler(scale.diagonal(&own)),
            Showing::Words { title, text } => TableShowing::Words(title, text),
            Showing::Picture(_, picture) => TableShowing::Picture(picture),
        },
    });
    if let Some(tv) = tv.filter(|_| !table.open) {
        *output = own;
        if !table.pinned && table.corner != tv.corner {
            table.corner = tv.corner;
        }
    }
}

fn publish(mut hosting: ResMut<Hosting>, mut session: ResMut<Session>, mut file_errors: ResMut<FileErrors>) {
    for server in hosting.server.iter_mut() {
        if std::mem::take(&mut session.is_new) {
            server.room.start_over();
        }
        file_errors.ok_or_show(server.publish(&session.host));
    }
}
