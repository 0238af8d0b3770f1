//! The help page that lists the mouse controls and the keys, and lets the player rebind keys.

use bevy_egui::egui::Context;

use super::action_buttons::basic_key;
use crate::app::panels::key_page::{KeyLabel, list, page};
use crate::app::state::Dialog;
use crate::app::ui::keys::{self, Keymap};
use crate::client::Basic;

pub fn show(ctx: &Context, map: &mut Keymap) -> Option<Dialog> {
    let board = [
        (KeyLabel::Words("Click"), "Move, attack, open, or choose a hero."),
        (KeyLabel::Words("Arrows, Enter"), "The same, with a cursor."),
        (KeyLabel::Key(keys::NEXT_TARGET), "Point at the next enemy, way on or friend."),
        (KeyLabel::Key(keys::LAST_TARGET), "Point at the one before."),
        (KeyLabel::Words("Right-click"), "Put an action down, or see a sheet."),
        (KeyLabel::Words("Drag, ⇧arrows"), "Pan. The wheel, + and − zoom."),
        (KeyLabel::Words("1 to 0, ⇧1…"), "An attack, a spell, an item, or a page of them."),
        (KeyLabel::Words("Ctrl+1…"), "What the house rules offer."),
        (KeyLabel::Words("Esc"), "Cancel, or open the menu."),
        (KeyLabel::Words("Tab, Enter"), "In a dialog: go to a control, and press it."),
    ];
    let game = [
        (keys::END_TURN, "End the turn."),
        (keys::SKIP, "Skip the animations."),
        (keys::INTERRUPT, "Interrupt an enemy between squares, or go on."),
        (keys::ALL_ACTIONS, "Show every action."),
        (keys::HAND_OVER, "Hand the hero to the computer, or take them all back."),
        (keys::SUGGEST, "In a fight: ask for a hint, and then take it."),
        (keys::DISMISS, "Put away the cards beside the board."),
        (keys::AUTO_PAUSE, "Pause whenever an enemy closes in."),
        (keys::FOLLOW, "The party follows, or goes one by one."),
        (keys::NEXT_HERO, "Choose the next hero."),
        (keys::SLOT, "Cast with another spell slot."),
        (keys::RING, "Cast a wall as a ring."),
        (keys::SHEET, "The character sheet."),
        (keys::GEAR, "The chosen hero's gear."),
        (keys::CENTRE, "Look at the chosen hero."),
        (keys::UNDO, "Undo."),
        (keys::REDO, "Redo."),
        (keys::SAVE, "Save."),
        (keys::LOAD, "Load."),
        (keys::LOG, "Fold or unfold the log."),
    ];
    page(ctx, ("Mouse and keys", 980.0), map, Some(("The DM's keys", Dialog::DmKeys)), |ui, map| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(420.0);
                list(ui, "The board", map, board);
                list(ui, "The game", map, game.map(|(key, meaning)| (KeyLabel::Key(key), meaning)));
            });
            let actions = Basic::all().map(|action| {
                let (name, text) = action.name_and_text();
                (KeyLabel::Key(basic_key(action)), format!("{name}. {text}"))
            });
            ui.vertical(|ui| list(ui, "Actions", map, actions));
        });
    })
}
