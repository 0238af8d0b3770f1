//! The dialog at the end of a game.

use bevy_egui::egui::{Context, Grid};
use egui_phosphor::fill as icon;

use crate::app::state::{Opener, Playtest, Screen, Session};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::engine::commands::{Command, DmCommand};
use crate::host::UndoDirection;

/// Shows the game's outcome and statistics, once it is over.
pub fn result(ctx: &Context, session: &mut Session, opener: &mut Opener) {
    let Some(ending) = session.client().ending() else { return };
    widgets::dialog(ctx, ending.title, 520.0, |ui| {
        ui.label(styled(ending.story, theme::story(17.0), theme::CREAM));
        ui.separator();
        Grid::new("figures").spacing([24.0, 4.0]).show(ui, |ui| {
            for (what, figure) in ending.figures {
                ui.label(aside(what).size(15.0));
                ui.label(styled(figure, theme::bold(15.0), theme::CREAM));
                ui.end_row();
            }
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let button = |icon, name| Button::new(icon, name).size(169.0, 36.0);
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
        if session.is_dm() && Button::new(icon::GAVEL, "Overrule it, and play on").size(519.0, 32.0).used(ui)
        {
            _ = session.submit_now(Command::Dm(DmCommand::PlayOn));
        }
    });
}
