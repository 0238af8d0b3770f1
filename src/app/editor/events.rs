//! The editor's page for the 2d12 event table, and the forms for what an event, a tile or a trap does.

use bevy_egui::egui::{Align, Layout, Sense, Ui, vec2};
use egui_phosphor::fill as icon;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::forms;
use super::tools::{usual_harm, usual_item};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme, widgets};
use crate::content::language::RuleEffect;
use crate::content::{
    Ability, CheckOrSave, ConditionId, Content, CreatureId, DamageKind, Dice, Duration, EventAction,
    EventDef, EventOption, Gold, Harm, Level, Outcome, Skill, parse_ron,
};
use crate::grid::Feet;

/// Draws the form for an outcome, and returns whether to remove it. An outcome with no form of its own is
/// edited as RON.
fn outcome(ui: &mut Ui, outcome: &mut Outcome, content: &Content) -> bool {
    let row = ui.horizontal(|ui| {
        let is_removed = forms::remover(ui, "the outcome");
        match outcome {
            Outcome::Damage(dice, kind) => {
                forms::dice(ui, "Damage dice", dice);
                forms::keyword(ui, "Kind of damage", kind, &DamageKind::ALL, 120.0);
            }
            Outcome::Heal(dice) => {
                forms::dice(ui, "Healing dice", dice);
                ui.label(aside("hit points back"));
            }
            Outcome::Apply(id, Duration::Minutes(minutes)) => {
                let shown = content.conditions.get(id).map_or(id.to_string(), |it| it.name.to_string());
                let all =
                    || content.conditions.values().map(|it| (it.id.clone(), it.name.to_string())).collect();
                forms::pick(ui, "Condition", &shown, 120.0, all).into_iter().for_each(|it| *id = it);
                fields::number(ui, "Minutes", minutes, 1..=1440);
                ui.label(aside("min"));
            }
            _ => as_in_a_file(ui, "Outcome", outcome),
        }
        is_removed
    });
    row.inner
}

/// Draws a field that edits a value as RON.
fn as_in_a_file<T: Serialize + DeserializeOwned>(ui: &mut Ui, name: &str, value: &mut T) {
    let typed = fields::prefilled_text(
        ui,
        name,
        &ron::to_string(value).unwrap_or_default(),
        ui.available_width() - 12.0,
    );
    match typed.map(|it| parse_ron(&it)) {
        Some(Ok(typed)) => *value = typed,
        Some(Err((_, cause))) => forms::set_input_error(ui, cause),
        None => {}
    }
}

fn named_option(name: &str) -> EventOption {
    EventOption { name: name.into(), ..EventOption::default() }
}

/// Draws the form for the options of a choice.
fn choice(ui: &mut Ui, options: &mut Vec<EventOption>, content: &Content) {
    forms::each(ui, "options", options, |ui, option| {
        let row = ui.horizontal(|ui| {
            let is_removed = forms::remover(ui, "the option");
            fields::text(ui, "The option's name", &mut option.name, ui.available_width() - 12.0);
            is_removed
        });
        forms::optional(
            ui,
            "Roll",
            &mut option.roll,
            (CheckOrSave::Skill(Skill::Athletics), 12),
            |ui, (roll, dc)| {
                let all = || {
                    Skill::ALL
                        .map(CheckOrSave::Skill)
                        .into_iter()
                        .chain(Ability::ALL.map(CheckOrSave::Save))
                        .map(|it| (it, it.to_string()))
                        .collect()
                };
                forms::pick(ui, "Skill or save", &roll.to_string(), 110.0, all)
                    .into_iter()
                    .for_each(|it| *roll = it);
                forms::figure(ui, "DC", "DC of the roll", dc, 1..=40);
            },
        );
        let can_fail = option.roll.is_some() || !option.otherwise.is_empty();
        can_fail.then(|| ui.colored_label(theme::GOOD, "On a success"));
        event_actions(ui, "Then…", &mut option.then, content);
        if can_fail {
            ui.colored_label(theme::BAD, "On a failure");
            event_actions(ui, "On a failure…", &mut option.otherwise, content);
        }
        row.inner
    });
    options.extend(Button::new(icon::PLUS, "Add an option").used(ui).then(|| named_option("Another way")));
}

/// Draws the form for a [`Harm`]: its outcomes, saving throw and radius.
pub fn harm(ui: &mut Ui, harm: &mut Harm, content: &Content) {
    forms::each(ui, "outcomes", &mut harm.outcomes, |ui, it| outcome(ui, it, content));
    let kinds = [
        (Outcome::Damage(Dice::new(1, 6), DamageKind::Fire), "Damage"),
        (Outcome::Heal(Dice::new(1, 4)), "Healing"),
        (Outcome::Apply(ConditionId::of("poisoned"), Duration::Minutes(1)), "A condition"),
        (Outcome::Exhaust, "Another, as in a file"),
    ];
    harm.outcomes.extend(forms::pick(ui, "Add an outcome", "Add an outcome", 150.0, || {
        kinds.map(|it| (it.0, it.1.into())).into()
    }));
    forms::optional(ui, "Save", &mut harm.save, (Ability::Dex, 12), |ui, (ability, dc)| {
        forms::keyword(ui, "Saving throw", ability, &Ability::ALL, 84.0);
        forms::figure(ui, "DC", "DC of the save", dc, 1..=40);
    });
    ui.horizontal(|ui| {
        fields::switch(ui, "Half", &mut harm.half)
            .on_hover_text("Passing the save still costs half the damage.");
        fields::switch(ui, "Blast", &mut harm.explosive)
            .on_hover_text("It counts as an explosion for knockback.");
        ui.label(aside("Radius"));
        forms::feet(ui, "Radius", &mut harm.radius, Feet::ZERO.0);
    });
}

/// Draws the form for a list of event actions.
pub fn event_actions(ui: &mut Ui, name: &str, list: &mut Vec<EventAction>, content: &Content) {
    forms::each(ui, name, list, |ui, happening| {
        let row = ui.horizontal(|ui| {
            let is_removed = forms::remover(ui, "what happens");
            match happening {
                EventAction::Monsters(id, count) => {
                    forms::dice(ui, "How many", count);
                    forms::creature(ui, "Wanderer", id, 170.0, content);
                }
                EventAction::Find(id) => {
                    ui.label(aside("They find"));
                    forms::item(ui, "Find", &forms::item_name(id, content), 170.0, content)
                        .into_iter()
                        .for_each(|it| *id = it);
                }
                EventAction::OneHero(_) => _ = ui.label("To one hero:"),
                EventAction::EveryHero(_) => _ = ui.label("To every hero:"),
                EventAction::Gold(Gold(gold)) => forms::figure(ui, "Gold", "Gold", gold, 1..=100_000),
                EventAction::Say(text) => {
                    _ = fields::text(ui, "What is said", text, ui.available_width() - 12.0)
                }
                EventAction::Choice(question, _) => {
                    _ = fields::text(ui, "The question", question, ui.available_width() - 12.0)
                }
                EventAction::Do(_) | EventAction::If(..) => as_in_a_file(ui, "Action", happening),
            }
            is_removed
        });
        if let EventAction::OneHero(it) | EventAction::EveryHero(it) = happening {
            ui.indent("harm", |ui| harm(ui, it, content));
        } else if let EventAction::Choice(_, options) = happening {
            ui.indent("options", |ui| choice(ui, options, content));
        }
        row.inner
    });
    let kinds = [
        (EventAction::Monsters(CreatureId::of("giant-rat"), Dice::new(1, 2)), "Monsters come"),
        (EventAction::OneHero(usual_harm()), "Something befalls one hero"),
        (EventAction::EveryHero(usual_harm()), "Something befalls every hero"),
        (EventAction::Find(usual_item()), "The party finds an item"),
        (EventAction::Gold(Gold(10)), "The party finds gold"),
        (EventAction::Say(String::new()), "The players are told something"),
        (
            EventAction::Choice(
                "What does the party do?".into(),
                ["Try it", "Leave it"].map(named_option).into(),
            ),
            "The players choose",
        ),
        (EventAction::Do(vec![RuleEffect::Stabilise]), "Effects of the rule language"),
    ];
    list.extend(forms::pick(ui, name, name, ui.available_width().min(190.0), || {
        kinds.map(|it| (it.0, it.1.into())).into()
    }));
}

/// Draws a bar chart of the chance of each 2d12 roll, coloured by entry. A roll with no entry or several is
/// red.
fn chart(ui: &mut Ui, events: &[EventDef]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::hover());
    let stride = rect.width() / 23.0;
    for roll in 2..=24_u8 {
        let entries: Vec<_> =
            events.iter().enumerate().filter(|it| (it.1.on.0..=it.1.on.1).contains(&roll)).collect();
        let (colour, sign) = match entries[..] {
            [(place, _)] => (if place % 2 == 0 { theme::BRASS } else { theme::DULL }, roll.to_string()),
            _ => (theme::BAD, "!".into()),
        };
        let (foot, height) = (
            rect.left_bottom() + vec2(stride * f32::from(roll - 2), -14.0),
            3.5 * EventDef::ways_to_roll(roll) as f32,
        );
        ui.painter().rect_filled(
            [foot - vec2(0.0, height), foot + vec2(stride - 1.0, 0.0)].into(),
            1,
            colour,
        );
        if roll % 2 == 0 || entries.len() != 1 {
            widgets::outlined(
                ui.painter(),
                foot + vec2(stride / 2.0, 8.0),
                &sign,
                theme::text(11.0),
                theme::CREAM,
            );
        }
    }
}

/// Adds an event on the first rolls that have none or, failing that, on half of the widest event's rolls.
pub fn add(events: &mut Vec<EventDef>) {
    let is_free = |roll: &u8| events.iter().all(|it| !(it.on.0..=it.on.1).contains(roll));
    let gap =
        (2..=24).find(is_free).map(|first| (first, (first..=24).take_while(is_free).last().unwrap_or(first)));
    let halve = |widest: &mut EventDef| {
        let middle = widest.on.0.midpoint(widest.on.1);
        (middle + 1, std::mem::replace(&mut widest.on.1, middle))
    };
    let on = gap.or_else(|| {
        events.iter_mut().filter(|it| it.on.0 < it.on.1).max_by_key(|it| it.on.1 - it.on.0).map(halve)
    });
    events.extend(on.map(|on| EventDef { on, text: String::new(), then: Vec::new() }));
    events.sort_by_key(|it| it.on);
}

/// Draws the Events page, which edits the level's 2d12 table.
pub fn page(ui: &mut Ui, level: &mut Level, content: &Content) {
    ui.label(aside("Unexpected events are rolled on 2d12. Each roll needs exactly one entry."));
    chart(ui, &level.events);
    if Button::new(icon::PLUS, "Add an entry").size(ui.available_width(), 26.0).used(ui) {
        add(&mut level.events);
    }
    forms::each(ui, "events", &mut level.events, |ui, event| {
        ui.separator();
        let (first, chance) = (event.on.0, format!("{:.1}%", event.ways() as f32 / 1.44));
        let row = ui.horizontal(|ui| {
            forms::figure(ui, "On", &format!("Lowest roll {first}"), &mut event.on.0, 2..=24);
            forms::figure(ui, "to", &format!("Highest roll {first}"), &mut event.on.1, 2..=24);
            let shown = ui
                .label(styled(&chance, theme::bold(15.0), theme::BRASS))
                .on_hover_text(format!("{} of the 144 ways that 2d12 can fall", event.ways()));
            landmarks::note(ui.ctx(), &chance, shown.rect.center());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                forms::remover(ui, &format!("entry {first}"))
            })
            .inner
        });
        forms::prose(ui, "What the players are told", &mut event.text, 1);
        event_actions(ui, "And then…", &mut event.then, content);
        row.inner
    });
}
