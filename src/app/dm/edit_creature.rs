//! The DM panel's Edit tab for a creature.

use bevy_egui::egui::{Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::PendingChanges;
use crate::app::board::disc;
use crate::app::state::Dialog;
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::client::CreatureForm;
use crate::content::{ConditionDef, Side};
use crate::engine::commands::DmCommand;
use crate::engine::dice::amendments;
use crate::engine::state::Seat;
use crate::grid::Feet;

/// Parses typed text as a new value: "12" is 12, while "-5" and "+5" change `current`, to no more than
/// `most`.
fn typed_over(current: i32, most: i32, typed: &str) -> Option<i32> {
    let typed: String = typed.replace('−', "-").split_whitespace().collect();
    let number = typed.parse::<i32>().ok()?;
    Some(if typed.starts_with(['+', '-']) { current.saturating_add(number).min(most) } else { number })
}

/// Shows an editable number, with buttons that change it by `step`. No relative change takes it past `most`.
fn figure(
    ui: &mut Ui,
    pending: &mut PendingChanges,
    name: &str,
    (now, step, most): (Option<i32>, i32, i32),
    unit: &str,
    set: impl Fn(i32) -> DmCommand,
) {
    fields::captioned(ui, name, 70.0, |ui| {
        let (shown, now) = (now.map_or("none".into(), |it| it.to_string()), now.unwrap_or(0));
        pending.button(ui, Button::new("", "−").size(ROW, ROW), set(now - step));
        match fields::entry(ui, name, &shown, 46.0).map(|typed| typed_over(now, most, &typed)) {
            Some(Some(number)) => pending.commands.push(set(number)),
            Some(None) => {
                pending.input_error = Some("Type a whole number, such as 12, or a change, such as -5.")
            }
            None => {}
        }
        pending.button(ui, Button::new("", "+").size(ROW, ROW), set((now + step).min(most)));
        ui.label(aside(unit));
    });
}

/// Shows the form, and returns whether the DM wants to play the creature now.
pub fn show(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) -> bool {
    // Each creature has fields of its own, or a half-typed number would pass to the next one shown.
    ui.push_id(who.id, |ui| form(ui, pending, who)).inner
}

fn form(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) -> bool {
    let id = who.id;
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(36.0, 36.0), Sense::hover());
        disc::disc(ui.painter(), rect.center(), 15.0, who.side, &who.face);
        let name = fields::entry(ui, "Name", &who.name, ui.available_width() - 10.0);
        pending.commands.extend(name.map(|name| DmCommand::Rename(id, name)));
    });
    ui.label(aside(&who.standing));
    figure(ui, pending, "Hit points", (Some(who.hp), 1, who.max_hp), &format!("of {}", who.max_hp), |hp| {
        DmCommand::HitPoints(id, hp.clamp(0, amendments::MOST.into()) as u16)
    });
    figure(ui, pending, "Height", (Some(who.height.0), 5, i32::MAX), "ft", |feet| {
        DmCommand::Height(id, Feet(feet.clamp(-5, 10_000)).floored())
    });
    figure(ui, pending, "Initiative", (who.initiative, 1, i32::MAX), "", |total| {
        DmCommand::Initiative(id, total.clamp(-99, 999) as i16)
    });
    let fatal = who.fatal_exhaustion;
    figure(
        ui,
        pending,
        "Exhaustion",
        (Some(who.exhaustion.into()), 1, i32::MAX),
        &format!("of {fatal}"),
        |level| DmCommand::Exhaustion(id, level.clamp(0, fatal.into()) as u8),
    );
    let plays = buttons(ui, pending, who);
    rule_actions(ui, pending, who);
    give_item(ui, pending, who);
    conditions(ui, pending, who);
    plays
}

fn buttons(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) -> bool {
    let (id, seats) = (who.id, pending.dm.client.seats());
    let players = [(Seat::Person, "A person plays"), (Seat::Computer, "The computer")];
    pending
        .commands
        .extend(fields::choice(ui, &who.seat, &players).map(|seat| DmCommand::Seats(seats.with(id, seat))));
    let half = ((ui.available_width() - 3.0) / 2.0).floor();
    let button = |icon, name| Button::new(icon, name).size(half, ROW);
    let row = ui.horizontal_wrapped(|ui| {
        if who.side != Side::Party {
            let is_out = who.is_present && !who.is_hidden;
            if !who.is_hidden {
                pending.button(ui, button(icon::EYE_SLASH, "Hide"), DmCommand::Hide(id));
            }
            if !is_out {
                pending.button(ui, button(icon::EYE, "Reveal"), DmCommand::Reveal(id));
            }
        }
        pending.button(ui, button(icon::PLAY, "Give the turn"), DmCommand::GiveTurn(id));
        let disabled = (!who.is_present || who.seat != Seat::Person)
            .then_some("It has to be on the board, and a person's.");
        let plays = button(icon::HAND_POINTING, "Play it now").disabled(disabled).used(ui);
        if button(icon::IDENTIFICATION_CARD, "Stat block").used(ui) {
            pending.dialog = Some(Dialog::sheet(id));
        }
        pending.button(ui, button(icon::TRASH, "Remove"), DmCommand::Remove(id));
        plays
    });
    row.inner
}

fn rule_actions(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) {
    let list = &who.rule_actions;
    if !list.is_empty() {
        widgets::heading(ui, "House rules");
    }
    ui.horizontal_wrapped(|ui| {
        for it in list {
            let command = DmCommand::Invoke(who.id, it.id.clone());
            let button = Button::new("", it.name).size(0.0, 22.0).disabled(pending.dm.check(&command).err());
            pending
                .commands
                .extend(button.with_tooltip(ui, |ui| _ = ui.label(it.text)).used.then_some(command));
        }
    });
}

fn give_item(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) {
    let search = fields::search(ui, "Give an item: search", ui.available_width() - 10.0);
    let found = pending
        .dm
        .content()
        .items
        .values()
        .filter(|it| !search.is_empty() && it.name.to_lowercase().contains(&search));
    ui.horizontal_wrapped(|ui| {
        found.take(12).for_each(|def| {
            _ = pending.button(
                ui,
                Button::new("", &def.name).size(0.0, 22.0),
                DmCommand::Give(who.id, def.id.clone()),
            )
        });
    });
}

/// The conditions that are listed before anything is searched for.
const USUAL: [&str; 16] = [
    "blinded",
    "charmed",
    "dazed",
    "deafened",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "sickened",
    "stunned",
    "unconscious",
];

fn conditions(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) {
    widgets::heading(ui, "Conditions");
    let search = fields::search(ui, "Search the other conditions", ui.available_width() - 10.0);
    let is_listed = |def: &ConditionDef| match search.as_str() {
        "" => USUAL.contains(&def.id.as_ref()) || who.conditions.contains(&def.id),
        words => def.name.to_lowercase().contains(words),
    };
    let mut all = pending.dm.settable_conditions();
    all.retain(|def| is_listed(def));
    all.sort_by_key(|def| &def.name);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for def in all {
            let has = who.conditions.contains(&def.id);
            if Button::new("", &def.name)
                .size(0.0, 22.0)
                .lit(has)
                .with_tooltip(ui, |ui| _ = ui.label(&def.text))
                .used
            {
                pending.commands.push(DmCommand::Condition(who.id, def.id.clone(), !has));
            }
        }
    });
}

#[cfg(test)]
mod tests {

    use super::typed_over;

    #[test]
    fn a_sign_makes_a_number_a_change() {
        let results = ["12", "-5", "+ 5", "−5", "lots", "1.5"].map(|typed| typed_over(20, 99, typed));
        assert_eq!(["+10", "37"].map(|typed| typed_over(27, 33, typed)), [Some(33), Some(37)]);
        assert_eq!(results, [Some(12), Some(15), Some(25), Some(15), None, None]);
    }
}
