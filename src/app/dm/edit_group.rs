//! The parts of the DM panel's Edit tab that act on one creature or on several at once.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::PendingChanges;
use super::edit_template::effect_field;
use crate::app::panels::pick::pick;
use crate::app::ui::fields::{self, ROW};
use crate::app::ui::keys;
use crate::app::ui::widgets::{self, Button, aside};
use crate::client::CreatureForm;
use crate::content::ConditionDef;
use crate::engine::commands::DmCommand;
use crate::engine::state::{Id, Seconds, Stance};

pub const STANCES: [(Stance, &str); 3] =
    [(Stance::Ally, "Ally"), (Stance::Neutral, "Neutral"), (Stance::Foe, "Foe")];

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

/// How long a marker can be set to last.
const DURATIONS: [(Option<Seconds>, &str); 9] = [
    (None, "Until taken off"),
    (Some(Seconds(6)), "1 round"),
    (Some(Seconds(12)), "2 rounds"),
    (Some(Seconds(18)), "3 rounds"),
    (Some(Seconds(30)), "5 rounds"),
    (Some(Seconds::minutes(1)), "1 minute"),
    (Some(Seconds::minutes(10)), "10 minutes"),
    (Some(Seconds::HOUR), "1 hour"),
    (Some(Seconds::DAY), "1 day"),
];

/// Returns the one step that gives a command for each of some creatures.
fn for_each(all: &[CreatureForm], command: impl Fn(Id) -> DmCommand) -> DmCommand {
    if let [one] = all {
        command(one.id)
    } else {
        DmCommand::Each(all.iter().map(|it| command(it.id)).collect())
    }
}

/// Shows the field for typed damage, healing and conditions.
pub fn effect(ui: &mut Ui, pending: &mut PendingChanges, all: &[CreatureForm]) {
    let key = ui.id().with("effect");
    let mut typed: String = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    if let (Some(effect), true) =
        effect_field(ui, pending.dm, ("12 fire, or: con 13, 2d6 poison, half", &mut typed), false)
    {
        pending.commands.push(DmCommand::Affect(all.iter().map(|it| it.id).collect(), effect));
        typed.clear();
    }
    ui.data_mut(|data| data.insert_temp(key, typed));
}

pub fn stance(ui: &mut Ui, pending: &mut PendingChanges, all: &[CreatureForm]) {
    let shared = all.first().map(|it| it.stance).filter(|first| all.iter().all(|it| it.stance == *first));
    if let Some(Some(stance)) = fields::choice(ui, &shared, &STANCES.map(|it| (Some(it.0), it.1))) {
        pending.commands.push(for_each(all, |who| DmCommand::Stance(who, stance)));
    }
}

/// Shows the form that puts a marker on.
pub fn new_marker(ui: &mut Ui, pending: &mut PendingChanges, all: &[CreatureForm]) {
    let key = ui.id().with("marker");
    let (mut name, mut place, mut secret): (String, usize, bool) =
        ui.data(|data| data.get_temp(key)).unwrap_or_default();
    let is_entered = fields::text(ui, "A marker's name", &mut name, ui.available_width() - 10.0).lost_focus()
        && keys::CONFIRM.pressed(ui.ctx());
    let durations = || (0..).zip(DURATIONS.map(|it| it.1.into())).collect();
    place = pick(ui, "The marker lasts", DURATIONS[place].1, ui.available_width() - 10.0, durations)
        .unwrap_or(place);
    ui.horizontal(|ui| {
        fields::switch(ui, "Secret", &mut secret);
        let command = for_each(all, |who| DmCommand::Mark {
            who,
            name: name.clone(),
            lasts: DURATIONS[place].0,
            secret,
        });
        pending.commands.extend(is_entered.then(|| command.clone()));
        (pending.button(ui, Button::new("", "Mark").size(ui.available_width(), ROW), command) || is_entered)
            .then(|| name.clear());
    });
    ui.data_mut(|data| data.insert_temp(key, (name, place, secret)));
}

pub fn conditions(ui: &mut Ui, pending: &mut PendingChanges, all: &[CreatureForm]) {
    widgets::heading(ui, "Conditions");
    let search = fields::search(ui, "Search the other conditions", ui.available_width() - 10.0);
    let is_listed = |def: &ConditionDef| match search.as_str() {
        "" => USUAL.contains(&def.id.as_ref()) || all.iter().any(|it| it.conditions.contains(&def.id)),
        words => def.name.to_lowercase().contains(words),
    };
    let mut listed = pending.dm.settable_conditions();
    listed.retain(|def| is_listed(def));
    listed.sort_by_key(|def| &def.name);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for def in listed {
            let has = all.iter().all(|it| it.conditions.contains(&def.id));
            if Button::new("", &def.name)
                .size(0.0, 22.0)
                .lit(has)
                .with_tooltip(ui, |ui| _ = ui.label(&def.text))
                .used
            {
                pending.commands.push(for_each(all, |who| DmCommand::Condition(who, def.id.clone(), !has)));
            }
        }
    });
}

/// Shows the form for the selected creatures.
pub fn show(ui: &mut Ui, pending: &mut PendingChanges, selected: &[Id]) {
    let all: Vec<CreatureForm> = selected.iter().filter_map(|&it| pending.dm.creature(it)).collect();
    widgets::heading(ui, &format!("{} selected", all.len()));
    ui.label(aside(widgets::shortened(
        &all.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "),
        150,
    )));
    effect(ui, pending, &all);
    stance(ui, pending, &all);
    ui.horizontal(|ui| {
        let third = ((ui.available_width() - 6.0) / 3.0).floor();
        let deeds = [
            (icon::EYE_SLASH, "Hide", DmCommand::Hide as fn(Id) -> DmCommand),
            (icon::EYE, "Reveal", DmCommand::Reveal),
            (icon::TRASH, "Remove", DmCommand::Remove),
        ];
        deeds.into_iter().for_each(|(sign, name, deed)| {
            _ = pending.button(ui, Button::new(sign, name).size(third, ROW), for_each(&all, deed))
        });
    });
    ui.label(aside("Drag one of them to move them all."));
    widgets::heading(ui, "Markers");
    new_marker(ui, pending, &all);
    conditions(ui, pending, &all);
}
