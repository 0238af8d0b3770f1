//! The DM panel's Edit tab for a door, a trap or a room.

use bevy_egui::egui::{TextEdit, Ui};
use egui_phosphor::fill as icon;

use super::PendingChanges;
use crate::app::state::Showing;
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme, widgets};
use crate::client::FixtureForm;
use crate::content::{DoorKind, TileIndex};
use crate::engine::commands::DmCommand;
use crate::engine::state::{DoorState, Id, TrapState};

/// Shows the form for a door or a trap.
pub fn thing(ui: &mut Ui, pending: &mut PendingChanges, id: Id) {
    match pending.dm.fixture(id) {
        Some(FixtureForm::Door { kind, state, about }) => {
            widgets::heading(ui, "Door");
            ui.label(aside(about));
            let states =
                [(DoorState::Open, "Opened"), (DoorState::Shut, "Closed"), (DoorState::Broken, "Broken")];
            pending
                .commands
                .extend(fields::choice(ui, &state, &states).map(|state| DmCommand::Door(id, kind, state)));
            let kinds = [
                (DoorKind::Plain, "Plain"),
                (DoorKind::Stuck, "Stuck"),
                (DoorKind::Locked, "Locked"),
                (DoorKind::Secret, "Secret"),
            ];
            pending.commands.extend(
                fields::choice(ui, &kind, &kinds).map(|kind| DmCommand::Door(id, kind, DoorState::Shut)),
            );
        }
        Some(FixtureForm::Trap { name, state, about }) => {
            widgets::heading(ui, &name);
            ui.label(aside(about));
            let states =
                [(TrapState::Hidden, "Hidden"), (TrapState::Found, "Found"), (TrapState::Spent, "Spent")];
            pending
                .commands
                .extend(fields::choice(ui, &state, &states).map(|state| DmCommand::Trap(id, state)));
        }
        None => {}
    }
}

/// Shows the form for a room: its description, whether its tile is laid, and the DM's notes.
pub fn room(ui: &mut Ui, pending: &mut PendingChanges, tile: TileIndex, showing: &mut Showing) {
    let Some(def) = pending.dm.room(tile) else { return };
    let width = ui.available_width();
    let button = |icon, name| Button::new(icon, name).size(width, ROW);
    widgets::heading(ui, &def.name);
    ui.label(styled(&def.text, theme::story(14.5), theme::CREAM));
    let words = Showing::Words { title: def.name.clone(), text: def.text.clone() };
    if button(icon::MONITOR, "Show this on the table").lit(*showing == words).used(ui) {
        *showing = if *showing == words { Showing::Board } else { words };
    }
    if def.is_laid {
        pending.button(ui, button(icon::EYE_SLASH, "Take the tile back"), DmCommand::TakeBack(tile));
    } else {
        pending.button(ui, button(icon::EYE, "Lay the tile"), DmCommand::Lay(tile));
    }

    widgets::heading(ui, "Your notes");
    let mut note = def.note;
    let field = TextEdit::multiline(&mut note).hint_text("Only you see these. The save keeps them.");
    let field = ui.add_enabled(
        !pending.dm.client.has_question(),
        field.char_limit(crate::client::LONGEST_NOTE).desired_rows(4).desired_width(width),
    );
    landmarks::note(ui.ctx(), "Notes", field.rect.center());
    pending.commands.extend(field.changed().then_some(DmCommand::Note(tile, note)));
}
