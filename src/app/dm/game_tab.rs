//! The DM panel's Game tab: fights, calls for rolls, real dice, the rules, and the event table.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::PendingChanges;
use crate::app::panels::pick::pick;
use crate::app::state::Dialog;
use crate::app::ui::fields::{ROW, Search};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::content::{Ability, CheckOrSave, Side, Skill};
use crate::engine::commands::DmCommand;
use crate::engine::state::{Dm, Id, Roller, Seat};

/// The form in which the DM calls for a check or a saving throw.
pub struct RollRequest {
    /// The creatures switched from their side's default, which is that heroes roll and monsters do not.
    exceptions: BTreeSet<Id>,
    roll: CheckOrSave,
    dc: u8,
    secret: bool,
}

impl Default for RollRequest {
    fn default() -> RollRequest {
        RollRequest {
            exceptions: BTreeSet::new(),
            roll: CheckOrSave::Skill(Skill::Perception),
            dc: 12,
            secret: false,
        }
    }
}

pub fn show(
    ui: &mut Ui,
    pending: &mut PendingChanges,
    call: &mut RollRequest,
    forecast: impl FnOnce(&mut Ui),
) {
    let half = ((ui.available_width() - 3.0) / 2.0).floor();
    let button = |icon, name| Button::new(icon, name).size(half, ROW);
    ui.horizontal_wrapped(|ui| {
        match pending.dm.client.is_fighting() {
            true => pending.button(ui, button(icon::HANDSHAKE, "End the fight"), DmCommand::EndFight),
            false => pending.button(ui, button(icon::SWORD, "Start a fight"), DmCommand::StartFight),
        };
        if button(icon::TOGGLE_RIGHT, "House rules").used(ui) {
            pending.dialog = Some(Dialog::Rules);
        }
        let ahead =
            Button::new(icon::LIST_NUMBERS, "Roll monsters' initiative ahead").size(2.0 * half + 3.0, ROW);
        pending.button(ui, ahead, DmCommand::RollAhead);
    });
    seats(ui, pending);
    purse(ui, pending);
    forecast(ui);
    call_for_a_roll(ui, pending, call);
    events(ui, pending);
}

fn seats(ui: &mut Ui, pending: &mut PendingChanges) {
    let mut seats = pending.dm.client.seats().clone();
    let players = [(Seat::Person, "You"), (Seat::Computer, "Computer")];
    if let Some(seat) =
        fields::captioned(ui, "Monsters", 62.0, |ui| fields::choice(ui, &seats.foes, &players))
    {
        seats = pending.dm.seats_with_monsters(seat);
    }
    let mut is_asked = seats.dm == Dm::Asked;
    fields::switch(ui, "Ask me the DM's choices", &mut is_asked)
        .on_hover_text("Whatever the rules leave to a DM, such as whether an event or a throw goes ahead.");
    seats.dm = if is_asked { Dm::Asked } else { Dm::Unasked };

    widgets::heading(ui, "Real dice, typed in");
    ui.horizontal(|ui| {
        let width = ((ui.available_width() - 6.0) / 3.0).floor();
        for (roller, whose) in [
            (Roller::Heroes, "the heroes' dice"),
            (Roller::Monsters, "the dice of the monsters that the party sees"),
            (Roller::Dungeon, "the event die, the event table and traps"),
        ] {
            let (name, is_real) = (format!("{roller:?}"), seats.real_dice.contains(&roller));
            let button = Button::new("", &name).size(width, ROW).lit(is_real);
            if button
                .with_tooltip(ui, |ui| _ = ui.label(format!("Roll {whose} by hand, and type the faces.")))
                .used
                && !seats.real_dice.remove(&roller)
            {
                seats.real_dice.insert(roller);
            }
        }
    });
    pending.commands.extend((seats != *pending.dm.client.seats()).then_some(DmCommand::Seats(seats)));
}

fn purse(ui: &mut Ui, pending: &mut PendingChanges) {
    let Some(before) = pending.dm.purse() else { return };
    let (mut gold, mut rations) = before;
    widgets::heading(ui, "The party's purse");
    ui.horizontal(|ui| {
        fields::number(ui, "Gold", &mut gold.0, 0..=999_999);
        ui.label(aside("gp  "));
        fields::number(ui, "Rations", &mut rations, 0..=9999);
        ui.label(aside("rations"));
    });
    pending.commands.extend(((gold, rations) != before).then_some(DmCommand::Purse(gold, rations)));
}

fn call_for_a_roll(ui: &mut Ui, pending: &mut PendingChanges, call: &mut RollRequest) {
    widgets::heading(ui, "Call for a roll");
    let mut who = Vec::new();
    ui.horizontal_wrapped(|ui| {
        for (id, name, side) in pending.dm.present() {
            let is_called = (side == Side::Party) != call.exceptions.contains(&id);
            who.extend(is_called.then_some(id));
            if Button::new("", &widgets::shortened(name, 24)).size(0.0, 22.0).lit(is_called).used(ui)
                && !call.exceptions.remove(&id)
            {
                call.exceptions.insert(id);
            }
        }
    });
    ui.horizontal(|ui| {
        let rolls = || {
            let saves_and_skills =
                Ability::ALL.map(CheckOrSave::Save).into_iter().chain(Skill::ALL.map(CheckOrSave::Skill));
            saves_and_skills
                .chain(Ability::ALL.map(CheckOrSave::Check))
                .map(|it| (it, it.to_string()))
                .collect()
        };
        call.roll = pick(ui, "The roll", &call.roll.to_string(), 160.0, rolls).unwrap_or(call.roll);
        ui.label(aside("DC"));
        fields::number(ui, "DC", &mut call.dc, 0..=40).on_hover_text("0 for none.");
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        fields::switch(ui, "In secret", &mut call.secret)
            .on_hover_text("The game rolls it, and only you see it.");
        let command = DmCommand::Call {
            who,
            trial: call.roll,
            dc: Some(call.dc).filter(|&dc| dc > 0),
            secret: call.secret,
        };
        pending.button(ui, Button::new(icon::DICE_FIVE, "Roll").size(ui.available_width(), ROW), command);
    });
}

fn events(ui: &mut Ui, pending: &mut PendingChanges) {
    let events = pending.dm.events();
    if !events.is_empty() {
        widgets::heading(ui, "Fire an event");
    }
    let search = Search::if_long(ui, "Search the events", events.len(), 6);
    for event in events.iter().filter(|it| search.finds(&it.text)) {
        ui.horizontal_top(|ui| {
            let (low, high) = event.on;
            let rolls = if low == high { low.to_string() } else { format!("{low}–{high}") };
            pending.button(ui, Button::new(icon::LIGHTNING, &rolls).size(68.0, ROW), DmCommand::Event(low));
            ui.add(bevy_egui::egui::Label::new(aside(&event.text)).wrap());
        });
    }
}
