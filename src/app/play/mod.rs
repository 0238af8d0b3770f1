//! Playing a game: the turn order along the top, the party at the left, the actions along the bottom, and cards or the
//! log at the right, with their dialogs.

mod action_bar;
mod action_buttons;
pub mod aimed_strike;
mod body_figure;
mod camera_controls;
mod ending;
pub mod game_menu;
pub mod habits;
mod inventory;
pub mod invite;
pub mod key_list;
mod keyboard_cursor;
mod party_cards;
mod pointer;
pub mod preparing;
mod prompt;
mod question;
pub mod rest;
pub mod sheet;
mod side_cards;
mod turn_buttons;
mod turn_order;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::board::{Animator, BoardCamera, MainBoard};
use crate::app::panels::edges::RIGHT;
use crate::app::panels::log;
use crate::app::state::{
    BoardPointer, Dialog, Hosting, Layer, Notice, Opener, Phase, Scores, Screen, Session, Settings,
};
use crate::host::Revision;

pub fn plugin(app: &mut App) {
    let playing = || in_state(Screen::Play);
    crate::app::state::stored::keep::<Scores>(app, "scores.ron");
    app.init_resource::<Notice>()
        .init_resource::<BoardPointer>()
        .add_systems(Update, fade.after(Phase::Play).run_if(playing()))
        .add_systems(
            EguiPrimaryContextPass,
            (
                pointer::board.in_set(Layer::Board),
                camera_controls::steer.in_set(Layer::Camera),
                panels.in_set(Layer::Panels),
            )
                .run_if(playing()),
        );
}

/// Counts down the notice's time on screen, and clears it when the game changes.
fn fade(mut notice: ResMut<Notice>, session: Res<Session>, time: Res<Time>, mut seen: Local<Revision>) {
    let has_moved_on = std::mem::replace(&mut *seen, session.host.revision()) != session.host.revision();
    notice.seconds = if has_moved_on { 0.0 } else { notice.seconds - time.delta_secs() };
}

fn panels(
    mut contexts: EguiContexts,
    board: Single<(&Animator, &mut BoardCamera), With<MainBoard>>,
    (mut session, mut settings): (ResMut<Session>, ResMut<Settings>),
    (mut dialog, mut notice): (ResMut<Dialog>, ResMut<Notice>),
    (mut opener, mut scores, mut hosting): (Opener, ResMut<Scores>, ResMut<Hosting>),
    (mut typed, mut bar, mut cards, mut party): (
        Local<question::Typed>,
        Local<action_bar::BarState>,
        Local<side_cards::SideCards>,
        Local<party_cards::Shown>,
    ),
) -> Result {
    let (ctx, (animator, mut camera)) = (contexts.ctx_mut()?, board.into_inner());
    let is_still = animator.is_still(session.client()) && *dialog == Dialog::None;
    let is_asking = animator.is_still(session.client()) && session.client().has_question();
    if is_asking {
        question::show(ctx, &mut session, &mut typed, &notice);
    } else {
        *typed = default();
    }
    if !is_asking && !session.client().is_in_camp() && session.host.prepared().is_none() {
        let mut controls =
            action_buttons::Controls { session: &mut session, notice: &mut notice, dialog: &mut dialog };
        action_bar::show(ctx, animator, &mut controls, &mut settings, &mut bar);
    }
    turn_order::turn_order(ctx, animator, ctx.content_rect().width() - 2.0 * RIGHT + 70.0);
    turn_order::clock(ctx, animator, &session);
    if session.host.prepared().is_none() {
        party_cards::show(ctx, (animator, &mut party), &mut session, &mut camera, &mut dialog, &mut notice);
    }
    if camera.is_added() {
        *cards = side_cards::SideCards::new(animator, session.client());
    }
    if !session.is_dm() {
        log::frame(ctx, &settings, session.client(), |ui| _ = log::lines(ui, animator, session.client()));
        cards.show(ctx, animator, &mut camera, &mut session, &mut settings, &mut notice);
    } else {
        camera.card = bevy_egui::egui::Rect::NOTHING;
    }
    invite::proposals(ctx, &mut hosting, &mut session);
    game_menu::corner(ctx, &mut session, &mut settings, &mut dialog);

    if is_still {
        ending::result(ctx, &mut session, &mut opener, &mut scores);
    }
    Ok(())
}
