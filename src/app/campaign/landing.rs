//! The screen between two floors of an endless campaign.

use bevy_egui::egui::{Align2, Context, Key, vec2};
use egui_phosphor::fill as icon;

use super::next_level_up;
use crate::app::panels::summary;
use crate::app::state::{Dialog, Session};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::client::DescentView;

const WIDTH: f32 = 480.0;

/// Shows the run so far, and returns the dialog that it asks for.
pub fn show(ctx: &Context, session: &mut Session, run: &DescentView, is_ready: bool) -> Option<Dialog> {
    let (client, busy) =
        (session.client(), (!is_ready || !session.host.awaits_command()).then_some("Wait a moment."));
    let level_up = next_level_up(client);
    let (rises, descends) = widgets::float(ctx, "landing", Align2::CENTER_CENTER, vec2(-60.0, 0.0), |ui| {
        theme::panel()
            .inner_margin(18)
            .show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.label(styled(&run.name, theme::display(26.0), theme::BRASS));
                ui.label(
                    aside(format!("Seed {}, on {:?}. Score {}.", run.seed, run.difficulty, run.score))
                        .size(15.0),
                );
                if run.floors_won == 0 {
                    ui.label(styled(&run.about, theme::story(16.0), theme::CREAM));
                } else {
                    widgets::heading(
                        ui,
                        &format!("Floor {} is behind you, and the party has rested", run.floors_won),
                    );
                    summary::show(ui, &client.dungeon_summary());
                }
                ui.add_space(10.0);
                ui.horizontal(|ui| {
                    let (button, name) = (
                        |icon, name, key| Button::new(icon, name).key(key).size(WIDTH / 2.0 - 3.0, 38.0),
                        format!("Down to floor {}", run.floors_won + 1),
                    );
                    let rise = button(icon::ARROW_FAT_LINES_UP, "Level up", Shortcut::Plain(Key::U))
                        .lit(level_up.is_some());
                    let descend = button(icon::STAIRS, &name, keys::CONFIRM).lit(level_up.is_none());
                    (
                        rise.disabled(busy.or(level_up.is_none().then_some("Nobody has a level to gain.")))
                            .used(ui),
                        descend
                            .disabled(
                                busy.or(level_up.is_some().then_some("There are levels to gain first.")),
                            )
                            .used(ui),
                    )
                })
                .inner
            })
            .inner
    });
    descends
        .then(|| session.client().descend())
        .flatten()
        .into_iter()
        .for_each(|it| _ = session.submit_now(it));
    level_up.filter(|_| rises)
}
