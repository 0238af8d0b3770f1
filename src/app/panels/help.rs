//! The page on the mouse and the keys.

use bevy_egui::egui::{Context, Grid, Ui};

use super::Dialog;
use super::actions::{Basic, every_basic};
use crate::app::widgets::{self, Button, styled};
use crate::app::{keys, theme};

pub fn list(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (String, String)>) {
    widgets::heading(ui, title);
    Grid::new(title).spacing([10.0, 2.0]).min_row_height(18.0).show(ui, |ui| {
        for (key, meaning) in rows {
            ui.label(styled(key, theme::bold(13.5), theme::BRASS));
            ui.label(styled(meaning, theme::text(13.5), theme::CREAM));
            ui.end_row();
        }
    });
}

pub fn show(ctx: &Context) -> Option<Dialog> {
    let board = [
        ("Click", "Move, attack, open, or choose a hero."),
        ("Right-click", "Put an action down, or see a creature's sheet."),
        ("Drag, arrows", "Pan."),
        ("Wheel, + −", "Zoom."),
        ("1 to 0, ⇧1…", "An attack, a spell, an item, or a page of them."),
        ("Ctrl+1…", "What the house rules offer, in the strip."),
    ];
    let game = [
        (keys::END_TURN, "End the turn, or go on after a pause."),
        (keys::INTERRUPT, "Interrupt an enemy between squares."),
        (keys::AUTO_PAUSE, "Pause whenever an enemy closes in."),
        (keys::FOLLOW, "The party follows, or goes one by one."),
        (keys::NEXT_HERO, "Choose the next hero."),
        (keys::SLOT, "Cast with another spell slot."),
        (keys::CONFIRM, "Cast at the targets chosen so far."),
        (keys::SHEET, "The character sheet."),
        (keys::GEAR, "The chosen hero's gear."),
        (keys::CENTRE, "Look at the chosen hero."),
        (keys::UNDO, "Undo."),
        (keys::REDO, "Redo."),
        (keys::SAVE, "Save."),
        (keys::LOAD, "Load."),
        (keys::LOG, "Hide or show the log."),
        (keys::CANCEL, "Cancel, or open the menu."),
    ];
    widgets::dialog(ctx, "Mouse and keys", 930.0, |ui| {
        let closed = ui.horizontal_top(|ui| {
            let left = ui.vertical(|ui| {
                ui.set_width(400.0);
                list(ui, "The board", board.map(|(key, meaning)| (key.into(), meaning.into())));
                list(ui, "The game", game.map(|(key, meaning)| (key.to_string(), meaning.into())));
                ui.add_space(8.0);
                let row = ui.horizontal(|ui| {
                    let closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
                    let turned =
                        Button::new("", "The DM's keys").key(keys::NEXT_HERO).size(170.0, 32.0).used(ui);
                    closed.then_some(Dialog::None).or(turned.then_some(Dialog::DmKeys))
                });
                row.inner
            });
            ui.vertical(|ui| {
                list(
                    ui,
                    "Actions",
                    every_basic().map(|Basic(name, key, text)| (key.to_string(), format!("{name}. {text}"))),
                );
            });
            left.inner
        });
        closed.inner.or(keys::HELP.pressed(ctx).then_some(Dialog::None))
    })
}
