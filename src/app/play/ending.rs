//! The dialog at the end of a game.

use bevy_egui::egui::{Align, Context, Grid, Layout};
use egui_phosphor::fill as icon;

use crate::app::panels::summary;
use crate::app::state::{Opener, Playtest, Scores, Screen, Session};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::engine::commands::{Command, DmCommand};
use crate::host::UndoDirection;

/// Shows the game's outcome and statistics, once it is over.
pub fn result(ctx: &Context, session: &mut Session, opener: &mut Opener, scores: &mut Scores) {
    let Some(ending) = session.client().ending() else { return };
    let run = session.client().descent();
    run.iter().for_each(|it| scores.record(it));
    widgets::dialog(ctx, ending.title, 640.0, |ui| {
        ui.label(styled(ending.story, theme::story(17.0), theme::CREAM));
        ui.separator();
        ui.columns(2, |columns| {
            columns[0].with_layout(Layout::top_down(Align::Min), |ui| {
                if session.client().status().is_campaign {
                    ui.label(aside(if run.is_some() { "On the last floor" } else { "In the last dungeon" }));
                }
                summary::show(ui, &session.client().dungeon_summary());
            });
            if session.client().status().is_campaign {
                columns[1].label(aside(if run.is_some() {
                    "In the whole run"
                } else {
                    "In the whole campaign"
                }));
            }
            Grid::new("figures").spacing([16.0, 3.0]).show(&mut columns[1], |ui| {
                let seed = run.iter().flat_map(|it| {
                    [
                        ("Seed to share", it.seed.to_string()),
                        ("Best score", scores.best(it.difficulty).to_string()),
                    ]
                });
                for (what, figure) in ending.figures.into_iter().chain(seed) {
                    ui.label(aside(what).size(14.0));
                    ui.label(styled(figure, theme::bold(14.0), theme::CREAM));
                    ui.end_row();
                }
            });
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let button = |icon, name| Button::new(icon, name).size(209.0, 36.0);
            let (sign, name, screen) = match session.playtest {
                Some(Playtest::Lab) => (icon::FLASK, "The Lab", Screen::Lab),
                Some(Playtest::Editor) => (icon::PENCIL_RULER, "The editor", Screen::Editor),
                None => (icon::SWORD, "New game", Screen::NewGame),
            };
            if button(sign, name).key(keys::CONFIRM).used(ui) {
                opener.screen.set(screen);
            }
            if button(icon::DOOR_OPEN, "Title screen").key(keys::CANCEL).used(ui) {
                opener.screen.set(Screen::Title);
            }
            if session.host.can_go(UndoDirection::Back)
                && button(icon::ARROW_U_UP_LEFT, "Undo").key(keys::UNDO).used(ui)
            {
                session.go(UndoDirection::Back);
            }
        });
        if session.is_dm() && Button::new(icon::GAVEL, "Overrule it, and play on").size(639.0, 32.0).used(ui)
        {
            _ = session.submit_now(Command::Dm(DmCommand::PlayOn));
        }
    });
}
