//! The action bar at the bottom of the window: the chosen creature's actions, and the End turn button.

use bevy_egui::egui::{Align2, Context, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::action_buttons::Controls;
use super::{action_buttons, prompt};
use crate::app::board::Animator;
use crate::app::panels::edges::{BOTTOM, GAP};
use crate::app::state::{Session, Settings};
use crate::app::ui::widgets::Button;
use crate::app::ui::{keys, theme, widgets};
use crate::engine::commands::Command;

/// The width of the buttons at the right.
const SIDE: f32 = 132.0;

pub fn show(
    ctx: &Context,
    animator: &Animator,
    controls: &mut Controls,
    settings: &mut Settings,
    suggestion: &mut prompt::CachedSuggestion,
) {
    widgets::float(ctx, "bar", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), |ui| {
        theme::dock().inner_margin(6).show(ui, |ui| {
            let size = vec2(ctx.content_rect().width() - 2.0 * GAP - 14.0, BOTTOM - GAP - 16.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_min_size(size - vec2(SIDE + 4.0, 0.0));
                    ui.set_max_width(size.x - SIDE - 4.0);
                    ui.horizontal(|ui| {
                        prompt::show(ui, animator, controls.session, controls.notice, suggestion)
                    });
                    rows(ui, animator, controls);
                });
                ui.vertical(|ui| {
                    let session = &mut *controls.session;
                    if session.host.awaits_command() {
                        end_turn(ui, session)
                    } else {
                        skip(ui, session)
                    }
                    pausing(ui, session, settings);
                });
            });
        });
    });
}

fn rows(ui: &mut Ui, animator: &Animator, controls: &mut Controls) {
    let (client, selection) = (controls.session.client(), &controls.session.selection);
    let (own, basic) = (client.own_actions(selection), client.basic_actions(selection, &animator.view));
    let width = (ui.available_width() / own.len().max(1) as f32 - 4.0).clamp(60.0, 92.0).floor();
    for (name, row, tile_width) in [("own", own, Some(width)), ("common", basic, None)] {
        ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
            ui.horizontal(|ui| {
                action_buttons::with_keys(row, false).for_each(|it| controls.button(ui, it, tile_width))
            });
        });
    }
}

/// Shows the Skip button. Its key differs from End turn's, so that one press too many ends nobody's turn.
fn skip(ui: &mut Ui, session: &mut Session) {
    let button =
        Button::new(icon::FAST_FORWARD, "Skip").key(keys::SKIP).size(SIDE, 34.0).lit(session.is_skipping);
    session.is_skipping |=
        button.with_tooltip(ui, |ui| _ = ui.label("Skip the animations, until you are wanted.")).used;
}

fn end_turn(ui: &mut Ui, session: &mut Session) {
    let (is_held, is_theirs) = (session.host.pause().is_some(), session.host.is_computers_turn());
    let (icon, name) = match (is_held, is_theirs) {
        (true, _) => (icon::PLAY, "Go on"),
        (false, true) => (icon::HOURGLASS_MEDIUM, "Wait"),
        (false, false) => (icon::CHECK_FAT, "End turn"),
    };
    let shown =
        Button::new(icon, name).key(keys::END_TURN).size(SIDE, 34.0).lit(is_held).with_tooltip(ui, |ui| {
            ui.label(match (is_held, session.client().is_fighting()) {
                (true, _) => "Let the game go on.",
                (false, true) => "End this creature's turn.",
                (false, false) => "End the turn for the whole party.",
            });
        });
    if shown.used && is_held {
        session.interrupt();
    } else if shown.used {
        session.queue(Command::EndTurn);
    }
}

fn pausing(ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
    let (is_held, is_theirs) = (session.host.pause().is_some(), session.host.is_computers_turn());
    let is_under_way = !is_theirs && !session.host.awaits_command();
    let button =
        Button::new(icon::HAND_PALM, if is_under_way { "Stop" } else { "Interrupt" }).key(keys::INTERRUPT);
    let disabled = (!is_theirs && !is_under_way && !is_held).then_some("Nobody is moving.");
    let shown = button.size(SIDE, 34.0).disabled(disabled).with_tooltip(ui, |ui| {
        ui.label("Stop whoever is moving, between two squares. Where the rules allow, heroes can then spend the movement that they saved.");
    });
    if shown.used && is_under_way {
        session.host.halt();
    } else if shown.used {
        session.interrupt();
    }

    if session.client().turn(&session.selection).is_some_and(|it| it.may_move_off_turn) {
        let is_on = settings.pause_when_closed_on;
        let button = Button::new(if is_on { icon::TOGGLE_RIGHT } else { icon::TOGGLE_LEFT }, "Auto-pause")
            .key(keys::AUTO_PAUSE);
        let shown = button.size(SIDE, 28.0).lit(is_on).with_tooltip(ui, |ui| {
            ui.label("Pause when an enemy is about to close on a hero who can still move.");
        });
        settings.pause_when_closed_on ^= shown.used;
    }
}
