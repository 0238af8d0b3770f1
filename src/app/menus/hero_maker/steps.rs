//! The hero maker's steps for ancestry, class, ability scores, levels, gear and name.

use bevy_egui::egui::{Label, Stroke, Ui, vec2};

use super::StepInput;
use crate::app::board::disc;
use crate::app::panels::level_up_form;
use crate::app::ui::art::HERO_EMBLEMS;
use crate::app::ui::widgets::{Button, aside, entry};
use crate::app::ui::{fields, focus, theme, widgets};
use crate::content::{Ability, Alignment, Content, Face, HeroDef, HeroFile, Side, Tag};
use crate::grid::Feet;

/// The point-buy budget for the six ability scores.
const BUDGET: i32 = 27;

/// The point-buy cost of each ability score from 8 to 15.
const COSTS: [i32; 8] = [0, 1, 2, 3, 4, 5, 7, 9];

/// The standard array of ability scores.
const STANDARD_ARRAY: [u8; 6] = [15, 14, 13, 12, 10, 8];

/// Shows a button and a description for an option, disabled if the rules in force forbid it. Returns whether
/// it was newly picked.
pub(super) fn option(
    ui: &mut Ui,
    input: StepInput,
    (id, name): (&impl ToString, &str),
    text: &str,
    is_chosen: bool,
) -> bool {
    let row = ui.horizontal(|ui| {
        let is_used = Button::new("", name)
            .size(150.0, 34.0)
            .lit(is_chosen)
            .disabled(input.client.may_choose(id).err())
            .used(ui);
        ui.add(Label::new(aside(text)).wrap());
        is_used
    });
    row.inner && !is_chosen
}

/// Gives a hero the scores and the emblem that suit its class, and clears its choices.
pub(super) fn suit_class(build: &mut HeroDef, content: &Content) {
    let wanted =
        content.classes.get(&build.class).into_iter().flat_map(|it| it.choices.abilities.iter().copied());
    let mut order: Vec<Ability> = Vec::new();
    wanted.chain(Ability::ALL).for_each(|it| order.extend((!order.contains(&it)).then_some(it)));
    order
        .into_iter()
        .zip(STANDARD_ARRAY)
        .for_each(|(ability, score)| *build.abilities.score_mut(ability) = score);
    build.emblem =
        HERO_EMBLEMS.into_iter().find(|it| it.trim_end_matches("-hero") == build.class.as_ref()).map(Tag::of);
    build.levels.clear();
    build.prepared = Some(Vec::new());
}

pub(super) fn ancestry(ui: &mut Ui, input: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    let ancestries = &input.content.ancestries;
    for it in ancestries.values() {
        let more = |ability: Ability| {
            Some(it.gains.abilities.iter().filter(|&&own| own == ability).count())
                .filter(|&it| it > 0)
                .map(|count| format!("{ability:?} +{count}"))
        };
        let scores = Ability::ALL.into_iter().filter_map(more).collect::<Vec<_>>().join(", ");
        let feats = [
            (it.speed.unwrap_or_default(), "Walks"),
            (it.fly, "Flies"),
            (it.darkvision, "Sees in the dark to"),
        ];
        let feats =
            feats.into_iter().filter(|it| it.0 > Feet::ZERO).map(|(feet, what)| format!(" {what} {feet}."));
        let text = format!("{:?}. {scores}.{}", it.size, feats.collect::<String>());
        if option(ui, input, (&it.id, &it.name), &text, it.id == build.ancestry) {
            (build.ancestry, build.languages) = (it.id.clone(), Vec::new());
        }
    }
    ui.add_space(6.0);
    ancestries
        .get(&build.ancestry)
        .into_iter()
        .flat_map(|it| &it.gains.traits)
        .for_each(|it| entry(ui, &it.name, &it.text));
}

pub(super) fn class(ui: &mut Ui, input: StepInput, HeroFile { build, level, .. }: &mut HeroFile) {
    let content = input.content;
    for it in content.classes.values() {
        if option(ui, input, (&it.id, &it.name), &it.text, it.id == build.class) {
            (build.class, *level) = (it.id.clone(), (*level).min(it.top_level()));
            suit_class(build, content);
        }
    }
    ui.add_space(6.0);
    if let Some(it) = content.classes.get(&build.class) {
        entry(ui, "Hit die", &format!("d{}", it.hit_die));
        entry(ui, "Saves", &it.saves.iter().map(|it| it.name()).collect::<Vec<_>>().join(", "));
        entry(
            ui,
            "Armour",
            &format!("{:?}{}", it.training.armour, if it.training.shields { ", and shields" } else { "" }),
        );
        entry(
            ui,
            "Weapons",
            &it.training
                .weapons
                .iter()
                .map(|it| it.as_ref().replace('-', " "))
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
}

pub(super) fn abilities(ui: &mut Ui, input: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    let cost = |score: i32| COSTS.get((score - 8).max(0) as usize).copied().unwrap_or(BUDGET);
    let left = BUDGET - Ability::ALL.into_iter().map(|it| cost(build.abilities.score(it))).sum::<i32>();
    ui.label(format!(
        "{left} of {BUDGET} points are left. A score runs from 8 to 15, and 14 and 15 take two points each."
    ));
    for ability in Ability::ALL {
        let score = build.abilities.score(ability);
        fields::captioned(ui, ability.name(), 100.0, |ui| {
            let change = fields::stepper(
                ui,
                ability.name(),
                &score.to_string(),
                [score > 8, score < 15 && cost(score + 1) - cost(score) <= left],
            );
            *build.abilities.score_mut(ability) = (score as u8).saturating_add_signed(change);
            let (score, modifier) = input.hero.scores[ability as usize];
            ui.label(aside(format!("  comes to {score}, which gives {modifier:+}")));
        });
    }
}

pub(super) fn levels(ui: &mut Ui, input: StepInput, HeroFile { build, level, .. }: &mut HeroFile) {
    let top = input.content.classes.get(&build.class).map_or(1, |it| it.top_level());
    ui.horizontal(|ui| {
        *level = level.saturating_add_signed(fields::stepper(
            ui,
            "Level",
            &format!("Level {level}"),
            [*level > 1, *level < top],
        ));
        ui.add(
            Label::new(aside("Each level keeps its choices. Those that you leave are made for you.")).wrap(),
        );
    });
    if let Some((due, mut chosen)) =
        build.chosen_at(*level).and_then(|it| Some((input.client.level_up(build, it)?, it.clone())))
    {
        let class = chosen.class.clone();
        level_up_form::form(ui, &due, &mut chosen);
        if chosen.class != class {
            chosen = input.client.completed(build, &chosen);
        }
        build.choose(chosen);
    }
    let lists = input.client.preparations(build, *level);
    // Until the player changes the list, the game keeps it up to date as levels and scores change.
    let shown =
        build.prepared.clone().filter(|it| !it.is_empty()).unwrap_or_else(|| level_up_form::prepared(&lists));
    let mut prepared = shown.clone();
    level_up_form::preparing(ui, &lists, &mut prepared);
    if prepared.len() != shown.len() || prepared.iter().any(|id| !shown.contains(id)) {
        build.prepared = Some(prepared);
    }
}

pub(super) fn gear(ui: &mut Ui, input: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    let content = input.content;
    let Some(first) = build.levels.first_mut() else { return };
    for (name, kit) in content.classes.get(&build.class).into_iter().flat_map(|it| &it.choices.kits) {
        let mut names: Vec<&str> =
            kit.iter().filter_map(|id| Some(content.items.get(id)?.name.as_str())).collect();
        names.dedup();
        if option(ui, input, (name, name), &names.join(", "), *kit == first.gear) {
            first.gear.clone_from(kit);
        }
        ui.add_space(4.0);
    }
    widgets::heading(ui, "Carried");
    input.hero.gear.iter().for_each(|it| entry(ui, &it.name, &it.text));
}

pub(super) fn name(ui: &mut Ui, _: StepInput, HeroFile { build, .. }: &mut HeroFile) {
    fields::text(ui, "The hero's name", &mut build.name, 300.0);
    build.name = build.name.chars().take(crate::client::LONGEST_NAME).collect();
    widgets::heading(ui, "Token");
    ui.horizontal_wrapped(|ui| {
        for emblem in HERO_EMBLEMS.map(|it| Some(Tag::of(it))) {
            let (rect, response) = focus::pressable(ui, vec2(74.0, 68.0));
            disc::disc(
                ui.painter(),
                rect.center(),
                27.0,
                Side::Party,
                &Face { emblem: emblem.clone(), portrait: None },
            );
            if emblem == build.emblem {
                ui.painter().circle_stroke(rect.center(), 32.0, Stroke::new(3.0, theme::BRASS));
            } else if response.clicked() {
                build.emblem = emblem;
            }
        }
    });
    widgets::heading(ui, "Alignment");
    let options = [(Alignment::Good, "Good"), (Alignment::Neutral, "Neutral"), (Alignment::Evil, "Evil")];
    build.alignment =
        fields::choice(ui, &build.alignment.unwrap_or(Alignment::Neutral), &options).or(build.alignment);
}
