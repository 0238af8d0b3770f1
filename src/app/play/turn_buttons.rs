//! The buttons at the right of the action bar, which move the game on or stop it. No two of them share a key, so
//! one press too many throws no turn away.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::action_buttons::Controls;
use crate::app::state::{Notice, Session};
use crate::app::ui::keys;
use crate::app::ui::widgets::Button;
use crate::engine::commands::Command;
use crate::host::Revision;

pub const WIDTH: f32 = 128.0;

/// The point of the game at which the player was warned that a turn has not been used.
#[derive(Default)]
pub struct Warned(Option<Revision>);

pub fn show(ui: &mut Ui, controls: &mut Controls, warned: &mut Warned) {
    let session = &mut *controls.session;
    if session.host.pause().is_some() && session.host.awaits_command() {
        let button = Button::new(icon::PLAY, "Go on").key(keys::INTERRUPT).size(WIDTH, 46.0).lit(true);
        if button.used(ui) {
            session.interrupt();
        }
        return;
    }
    if session.host.awaits_command() {
        end_turn(ui, session, controls.notice, warned)
    } else {
        skip(ui, session)
    }
    let is_under_way = !session.host.is_computers_turn() && !session.host.awaits_command();
    let button =
        Button::new(icon::HAND_PALM, if is_under_way { "Stop" } else { "Interrupt" }).key(keys::INTERRUPT);
    let shown = button.size(WIDTH, 30.0).disabled(session.host.awaits_command().then_some("Nobody is moving.")).with_tooltip(ui, |ui| {
        ui.label("Stop whoever is moving, between two squares. Where the rules allow, heroes can then spend the movement that they saved.");
    });
    if shown.used && is_under_way {
        session.host.halt();
    } else if shown.used {
        session.interrupt();
    }
}

fn skip(ui: &mut Ui, session: &mut Session) {
    let button = Button::new(icon::FAST_FORWARD, "Skip")
        .key(keys::SKIP)
        .unmarked()
        .size(WIDTH, 46.0)
        .lit(session.is_skipping);
    session.is_skipping |=
        button.with_tooltip(ui, |ui| _ = ui.label("Skip the animations, until you are wanted.")).used;
}

fn end_turn(ui: &mut Ui, session: &mut Session, notice: &mut Notice, warned: &mut Warned) {
    let (client, revision) = (session.client(), Some(session.host.revision()));
    let text =
        if client.is_fighting() { "End this creature's turn." } else { "End the turn for the whole party." };
    let shown = Button::new("", "End turn")
        .key(keys::END_TURN)
        .size(WIDTH, 46.0)
        .with_tooltip(ui, |ui| _ = ui.label(text));
    match client.unused_turn().filter(|_| !shown.response.clicked() && warned.0 != revision) {
        _ if !shown.used => {}
        Some(name) => {
            notice.post(format!("{name} has done nothing yet. Press {{Space}} again to end the turn."));
            warned.0 = revision;
        }
        None => session.queue(Command::EndTurn),
    }
}
