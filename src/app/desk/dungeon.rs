//! The Edit tab for a door, a trap or a room.

use bevy_egui::egui::{TextEdit, Ui};
use egui_phosphor::fill as icon;

use super::Clerk;
use crate::app::fields::{self, ROW};
use crate::app::table::Showing;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{landmarks, theme};
use crate::content::{DoorKind, TileIndex};
use crate::engine::commands::DmCommand;
use crate::engine::dm::commands;
use crate::engine::state::{Door, DoorState, Fog, Id, Trap, TrapState, WorldExt};

pub fn thing(ui: &mut Ui, clerk: &mut Clerk, id: Id) {
    let world = clerk.game.world();
    if let Some(Door { def, door_state, .. }) = world.component(id) {
        widgets::heading(ui, "Door");
        let key = def.key.as_ref().and_then(|key| world.content().items.get(key));
        let key = key.map(|key| format!(" Its key: {}.", key.name)).unwrap_or_default();
        ui.label(aside(format!("DC {} to force, pick or find. {} hit points.{key}", def.dc, def.hp)));
        let leaves =
            [(DoorState::Open, "Opened"), (DoorState::Shut, "Closed"), (DoorState::Broken, "Broken")];
        clerk
            .edicts
            .extend(fields::choice(ui, door_state, &leaves).map(|leaf| DmCommand::Door(id, def.kind, leaf)));
        use DoorKind::*;
        let kinds = [(Plain, "Plain"), (Stuck, "Stuck"), (Locked, "Locked"), (Secret, "Secret")];
        clerk.edicts.extend(
            fields::choice(ui, &def.kind, &kinds).map(|kind| DmCommand::Door(id, kind, DoorState::Shut)),
        );
    }
    if let Some(Trap { def, state }) = world.component(id) {
        widgets::heading(ui, &def.name);
        let save = def.harm.save.map(|(ability, dc)| format!(" DC {dc} {} save.", ability.name()));
        ui.label(aside(format!("A trap. DC {} to find or disarm.{}", def.dc, save.unwrap_or_default())));
        let states =
            [(TrapState::Hidden, "Hidden"), (TrapState::Found, "Found"), (TrapState::Spent, "Spent")];
        clerk.edicts.extend(fields::choice(ui, state, &states).map(|state| DmCommand::Trap(id, state)));
    }
}

pub fn room(ui: &mut Ui, clerk: &mut Clerk, tile: TileIndex, showing: &mut Showing) {
    let world = clerk.game.world();
    let Some(def) = world.level().tiles.get(tile.0) else { return };
    let width = ui.available_width();
    let button = |icon, name| Button::new(icon, name).size(width, ROW);
    widgets::heading(ui, &def.name);
    ui.label(styled(&def.text, theme::story(14.5), theme::CREAM));
    let words = Showing::Words { title: def.name.clone(), text: def.text.clone() };
    if button(icon::MONITOR, "Show this on the table").lit(*showing == words).used(ui) {
        *showing = if *showing == words { Showing::Board } else { words };
    }
    if world.resource::<Fog>().is_laid(tile) {
        clerk.button(ui, button(icon::EYE_SLASH, "Take the tile back"), DmCommand::TakeBack(tile));
    } else {
        clerk.button(ui, button(icon::EYE, "Lay the tile"), DmCommand::Lay(tile));
    }

    widgets::heading(ui, "Your notes");
    let mut note = commands::note(world, tile).to_string();
    let field = TextEdit::multiline(&mut note).hint_text("Only you see these. The save keeps them.");
    let field = ui.add_enabled(
        clerk.game.question().is_none(),
        field.char_limit(commands::LONGEST_NOTE).desired_rows(7).desired_width(width),
    );
    landmarks::note(ui.ctx(), "Notes", field.rect.center());
    clerk.edicts.extend(field.changed().then_some(DmCommand::Note(tile, note)));
}
