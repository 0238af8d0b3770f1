//! What the game stops for: a question, and the end of the delve.

use bevy_egui::egui::{Align2, Context, Grid, vec2};
use egui_phosphor::fill as icon;

use super::BOTTOM;
use crate::app::files::Opener;
use crate::app::keys::Shortcut;
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{Screen, keys, landmarks, theme};
use crate::engine::{Ending, Parts};
use crate::lab::Delved;

/// It leaves the board in view, since the answer may depend on it.
pub fn question(ctx: &Context, session: &mut Session) {
    let Some(question) = session.game().question().cloned() else { return };
    widgets::float(ctx, "question", Align2::CENTER_BOTTOM, vec2(0.0, -BOTTOM - 8.0), |ui| {
        theme::panel().stroke((2.0, theme::BRASS)).inner_margin(12).show(ui, |ui| {
            ui.set_width(520.0);
            ui.label(styled(&question.text, theme::text(17.0), theme::CREAM));
            ui.horizontal_wrapped(|ui| {
                for (index, option) in question.options.iter().enumerate() {
                    let is_usual = index == question.suggested;
                    let button = Button::new("", option)
                        .key(Shortcut::numbered(index))
                        .size(110.0, 34.0)
                        .lit(is_usual);
                    let shown = button.explained(ui, |ui| _ = ui.label("Enter takes the lit answer."));
                    landmarks::note(ctx, format_args!("answer {index}"), shown.response.rect.center());
                    if shown.used || (is_usual && keys::CONFIRM.pressed(ctx)) {
                        session.answer(index);
                    }
                }
            });
        });
    });
}

pub fn result(ctx: &Context, session: &mut Session, opener: &mut Opener) {
    let (world, delved) = (session.game().world(), Delved::of(session.game()));
    let (title, words) = match world.flow().ending {
        Some(Ending::Victory) => ("Victory", world.level().ending.clone()),
        Some(Ending::Defeat) => ("Defeat", "The last torch rolls across the floor, and goes out.".into()),
        Some(Ending::Retreat) => ("Retreat", "You climb back to the daylight. The dungeon will keep.".into()),
        None => return,
    };
    widgets::dialog(ctx, title, 520.0, |ui| {
        ui.label(styled(words, theme::story(17.0), theme::CREAM));
        ui.separator();
        Grid::new("figures").spacing([24.0, 4.0]).show(ui, |ui| {
            for (what, figure) in delved.figures() {
                ui.label(aside(what).size(15.0));
                ui.label(styled(figure, theme::bold(15.0), theme::CREAM));
                ui.end_row();
            }
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let button = |icon, name| Button::new(icon, name).size(169.0, 36.0);
            if button(icon::SWORD, "New game").key(keys::CONFIRM).used(ui) {
                opener.screen.set(Screen::NewGame);
            }
            if button(icon::DOOR_OPEN, "Title screen").key(keys::CANCEL).used(ui) {
                opener.screen.set(Screen::Title);
            }
            if session.can_undo() && button(icon::ARROW_U_UP_LEFT, "Undo").key(keys::UNDO).used(ui) {
                session.undo();
            }
        });
    });
}
