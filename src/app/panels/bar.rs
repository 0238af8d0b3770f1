//! The bottom of the window: the chosen creature's actions, and the end of the turn.

use bevy_egui::egui::{Align2, Context, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::actions::{self, Action, Deed};
use super::{BOTTOM, Dialog, GAP, Notice, prompt, repertoire};
use crate::ai::orders::Tool;
use crate::app::board::Stage;
use crate::app::session::{Page, Session};
use crate::app::settings::Settings;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{keys, theme};
use crate::engine::commands::Command;
use crate::engine::movement::planning;
use crate::engine::plans::Preview;
use crate::engine::state::WorldExt;
use crate::engine::view::preview;

/// The width of the buttons at the right.
const SIDE: f32 = 132.0;

/// What a command would do, in words.
pub fn preview(ui: &mut Ui, preview: &Preview) {
    if !preview.headline.is_empty() {
        ui.label(styled(&preview.headline, theme::bold(15.0), theme::CREAM));
    }
    preview.lines.iter().for_each(|line| _ = ui.label(aside(line)));
    for warning in &preview.warnings {
        ui.label(styled(format!("{} {warning}", icon::WARNING), theme::text(13.5), theme::BAD));
    }
}

pub fn show(
    ctx: &Context,
    stage: &Stage,
    session: &mut Session,
    settings: &mut Settings,
    notice: &mut Notice,
    suggestion: &mut prompt::Suggestion,
) {
    widgets::float(ctx, "bar", Align2::CENTER_BOTTOM, vec2(0.0, -GAP), |ui| {
        theme::dock().inner_margin(6).show(ui, |ui| {
            let size = vec2(ctx.content_rect().width() - 2.0 * GAP - 14.0, BOTTOM - GAP - 16.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_min_size(size - vec2(SIDE + 4.0, 0.0));
                    ui.set_max_width(size.x - SIDE - 4.0);
                    ui.horizontal(|ui| prompt::show(ui, stage, session, notice, suggestion));
                    rows(ui, stage, session, notice);
                });
                ui.vertical(|ui| {
                    if session.awaits_order() {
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

fn rows(ui: &mut Ui, stage: &Stage, session: &mut Session, notice: &mut Notice) {
    let Some(who) = session.chosen() else { return };
    let own = repertoire::listed(who, session.page);
    let common =
        if session.page == Page::Ready { actions::to_ready(who) } else { actions::common(who, &stage.view) };
    let width = (ui.available_width() / own.len().max(1) as f32 - 4.0).clamp(60.0, 92.0).floor();
    for (name, row, tile) in [("own", own, Some(width)), ("common", common, None)] {
        ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
            ui.horizontal(|ui| row.into_iter().for_each(|action| button(ui, session, notice, action, tile)));
        });
    }
}

pub fn button(ui: &mut Ui, session: &mut Session, notice: &mut Notice, action: Action, tile: Option<f32>) {
    let is_taken = match (&action.deed, &session.tool) {
        (Deed::Aim(Tool::Power { id, .. }), Tool::Power { id: taken, .. }) => id == taken,
        (Deed::Aim(tool), taken) => tool == taken,
        (Deed::Do(_) | Deed::Show(_), _) => false,
        (Deed::Turn(page), _) => *page == session.page,
        (Deed::Declare(tag), _) => session.declared.contains(tag),
    };
    let is_switch = matches!(action.deed, Deed::Declare(_));
    let icon = if !is_switch {
        action.icon
    } else if is_taken {
        "☑"
    } else {
        "☐"
    };
    let button = Button::new(icon, &action.name)
        .key(action.key)
        .lit(is_taken)
        .barred(action.verdict.as_ref().err().filter(|_| !(is_switch && is_taken)));
    let button = match tile {
        None if matches!(action.key, Some(keys::Shortcut::Ctrl(_))) => button.unmarked(),
        Some(width) => button.tile(&action.note).size(width, 58.0),
        None => button,
    };
    let shown = button.explained(ui, |ui| {
        ui.label(styled(&action.name, theme::bold(15.0), theme::BRASS));
        ui.label(&action.text);
        if let (Deed::Do(command), Ok(())) = (&action.deed, &action.verdict) {
            let foreseen = preview::preview(session.game().world(), std::slice::from_ref(command));
            let is_news = foreseen.headline != action.name;
            preview(
                ui,
                &Preview {
                    headline: if is_news { foreseen.headline.clone() } else { String::new() },
                    ..foreseen
                },
            );
        }
    });
    match (action.deed, action.verdict) {
        // The DM may take up anything, and is asked to overrule when it is used.
        (Deed::Aim(tool), _) if shown.refused && session.is_dm() && session.awaits_order() => {
            session.tool = tool
        }
        // A page can be read even when nothing on it can be used.
        (Deed::Turn(page), _) if shown.used || (shown.refused && page != Page::Ready) => {
            (session.page, session.tool) = (if is_taken { Page::Top } else { page }, Tool::Hand)
        }
        (deed, Err(refusal)) if shown.refused => {
            let command = match deed {
                Deed::Do(command) => Some(command),
                Deed::Show(Dialog::Rest(it)) => Some(it.order()),
                _ => None,
            };
            notice.refuse(format!("{}: {refusal}", action.name), command, session)
        }
        _ if !shown.used || !session.awaits_order() => {}
        (Deed::Aim(tool), _) => session.tool = if is_taken { Tool::Hand } else { tool },
        (Deed::Do(command), _) => session.command(command),
        (Deed::Show(dialog), _) => session.wanted = Some(dialog),
        (Deed::Declare(tag), _) if is_taken => session.declared.retain(|it| *it != tag),
        (Deed::Declare(tag), _) => session.declared.push(tag),
        (Deed::Turn(_), _) => {}
    }
}

/// It has a key of its own, so that one press too many ends nobody's turn.
fn skip(ui: &mut Ui, session: &mut Session) {
    let button =
        Button::new(icon::FAST_FORWARD, "Skip").key(keys::SKIP).size(SIDE, 34.0).lit(session.is_hurried);
    session.is_hurried |=
        button.explained(ui, |ui| _ = ui.label("Skip the animations, until you are wanted.")).used;
}

fn end_turn(ui: &mut Ui, session: &mut Session) {
    let (is_held, is_theirs) = (session.hold.is_some(), session.is_computers_turn());
    let (icon, name) = match (is_held, is_theirs) {
        (true, _) => (icon::PLAY, "Go on"),
        (false, true) => (icon::HOURGLASS_MEDIUM, "Wait"),
        (false, false) => (icon::CHECK_FAT, "End turn"),
    };
    let shown =
        Button::new(icon, name).key(keys::END_TURN).size(SIDE, 34.0).lit(is_held).explained(ui, |ui| {
            match session.game().world().fight() {
                _ if is_held => ui.label("Let the game go on."),
                Some(_) => ui.label("End this creature's turn."),
                None => ui.label("End the turn for the whole party."),
            };
        });
    if shown.used && is_held {
        session.interrupt();
    } else if shown.used {
        session.command(Command::EndTurn);
    }
}

fn pausing(ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
    let (is_held, is_theirs) = (session.hold.is_some(), session.is_computers_turn());
    let is_under_way = !is_theirs && !session.awaits_order();
    let button =
        Button::new(icon::HAND_PALM, if is_under_way { "Stop" } else { "Interrupt" }).key(keys::INTERRUPT);
    let barred = (!is_theirs && !is_under_way && !is_held).then_some("Nobody is moving.");
    let shown = button.size(SIDE, 34.0).barred(barred).explained(ui, |ui| {
        ui.label("Stop whoever is moving, between two squares. Where the rules allow, heroes can then spend the movement that they saved.");
    });
    if shown.used && is_under_way {
        session.halt();
    } else if shown.used {
        session.interrupt();
    }

    if session.chosen().is_some_and(planning::may_move_off_turn) {
        let is_on = settings.pause_when_closed_on;
        let button = Button::new(if is_on { icon::TOGGLE_RIGHT } else { icon::TOGGLE_LEFT }, "Auto-pause")
            .key(keys::AUTO_PAUSE);
        let shown = button.size(SIDE, 28.0).lit(is_on).explained(ui, |ui| {
            ui.label("Pause when an enemy is about to close on a hero who can still move.");
        });
        settings.pause_when_closed_on ^= shown.used;
    }
}
