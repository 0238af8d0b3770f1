//! The DM panel's Edit tab for a creature.

use bevy_egui::egui::{Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{PendingChanges, Sequel, edit_group};
use crate::app::board::disc;
use crate::app::state::Dialog;
use crate::app::ui::fields::ROW;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::client::CreatureForm;
use crate::engine::commands::{DmCommand, Stat};
use crate::engine::dice::amendments;
use crate::engine::state::{Seat, Stance};
use crate::engine::view::View;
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
    fields::captioned(ui, &widgets::shortened(name, 15), 92.0, |ui| {
        let (shown, now) = (now.map_or("none".into(), |it| it.to_string()), now.unwrap_or(0));
        pending.button(ui, Button::new("", "−").size(ROW, ROW), set(now - step));
        match fields::entry(ui, name, &shown, 46.0).map(|typed| typed_over(now, most, &typed)) {
            Some(Some(number)) => pending.commands.push(set(number)),
            Some(None) => {
                pending.input_error = Some("Type a whole number, such as 12, or a change, such as -5.".into())
            }
            None => {}
        }
        pending.button(ui, Button::new("", "+").size(ROW, ROW), set((now + step).min(most)));
        ui.label(aside(unit));
    });
}

pub fn show(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm, view: &View) {
    // Each creature has fields of its own, or a half-typed number would pass to the next one shown.
    ui.push_id(who.id, |ui| form(ui, pending, who, view));
}

/// Shows the numbers that `is_wanted` picks, of those that the DM can set.
fn stats(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm, is_wanted: impl Fn(&Stat) -> bool) {
    for it in who.stats.iter().filter(|it| is_wanted(&it.stat)) {
        let unit = it.most.map(|most| format!("of {most}")).unwrap_or_default();
        figure(ui, pending, &it.name, (Some(it.value), 1, i32::MAX), &unit, |to| {
            DmCommand::Set(who.id, it.stat.clone(), to.clamp(0, amendments::MOST.into()) as u16)
        });
    }
}

fn markers(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm, view: &View) {
    widgets::heading(ui, "Markers");
    ui.horizontal_wrapped(|ui| {
        for marker in view.token(who.id).into_iter().flat_map(|it| &it.markers) {
            let name =
                [marker.name.as_str(), &marker.left].join(if marker.left.is_empty() { "" } else { ", " });
            pending.button(
                ui,
                Button::new(icon::X, &widgets::shortened(&name, 32)).size(0.0, 22.0),
                DmCommand::Unmark(who.id, marker.name.clone()),
            );
        }
    });
    edit_group::new_marker(ui, pending, std::slice::from_ref(who));
}

fn form(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm, view: &View) {
    let (alone, is_spent) = (std::slice::from_ref(who), |it: &Stat| {
        matches!(it, Stat::Slots(_) | Stat::Uses(_) | Stat::Counter(_))
    });
    let id = who.id;
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(36.0, 36.0), Sense::hover());
        disc::disc(ui.painter(), rect.center(), 15.0, who.stance, &who.face);
        let name = fields::entry(ui, "Name", &who.name, ui.available_width() - 10.0);
        pending.commands.extend(name.map(|name| DmCommand::Rename(id, name)));
    });
    ui.label(aside(&who.standing));
    edit_group::effect(ui, pending, alone);
    figure(ui, pending, "Hit points", (Some(who.hp), 1, who.max_hp), &format!("of {}", who.max_hp), |hp| {
        DmCommand::HitPoints(id, hp.clamp(0, amendments::MOST.into()) as u16)
    });
    stats(ui, pending, who, |it| !is_spent(it));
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
    edit_group::stance(ui, pending, alone);
    buttons(ui, pending, who);
    markers(ui, pending, who, view);
    who.stats.iter().any(|it| is_spent(&it.stat)).then(|| widgets::heading(ui, "Slots and uses left"));
    stats(ui, pending, who, is_spent);
    rule_actions(ui, pending, who);
    give_item(ui, pending, who);
    edit_group::conditions(ui, pending, alone);
}

fn buttons(ui: &mut Ui, pending: &mut PendingChanges, who: &CreatureForm) {
    let (id, seats) = (who.id, pending.dm.client.seats());
    let players = [(Seat::Person, "A person plays"), (Seat::Computer, "The computer")];
    pending
        .commands
        .extend(fields::choice(ui, &who.seat, &players).map(|seat| DmCommand::Seats(seats.with(id, seat))));
    let half = ((ui.available_width() - 3.0) / 2.0).floor();
    let button = |icon, name| Button::new(icon, name).size(half, ROW);
    ui.horizontal_wrapped(|ui| {
        if who.stance != Stance::Ally {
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
        if button(icon::HAND_POINTING, "Play it now").disabled(disabled).used(ui) {
            pending.sequel = Some(Sequel::Play(id));
        }
        if button(icon::IDENTIFICATION_CARD, "Stat block").used(ui) {
            pending.dialog = Some(Dialog::sheet(id));
        }
        pending.button(ui, button(icon::TRASH, "Remove"), DmCommand::Remove(id));
        let rise = button(icon::ARROW_FAT_LINES_UP, "Gain a level");
        match who.is_character.then(|| pending.dm.client.suggested_level(id)) {
            Some(Some(choices)) => {
                let busy = pending.dm.client.is_fighting().then_some("Not during a fight.");
                pending.dialog = rise
                    .disabled(busy)
                    .used(ui)
                    .then(|| Dialog::LevelUp(id, choices.into()))
                    .or(pending.dialog.take());
            }
            Some(None) => _ = pending.button(ui, rise, DmCommand::GainLevel(id)),
            None => {}
        }
    });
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
