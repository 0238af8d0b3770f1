//! One level of a hero's: what it brings, and the form for what it leaves to choose.

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use crate::app::fields;
use crate::app::panels::repertoire::price_in_words;
use crate::app::panels::sheet::entry;
use crate::app::widgets::{self, aside};
use crate::content::{Ability, Advance, Content, CreatureDef, Due, HeroDef, Skill};
use crate::engine::character::levels;
use crate::engine::state::WorldExt;

fn gains(ui: &mut Ui, content: &Content, build: &HeroDef, level: u8) {
    let Some(class) = content.classes.get(&build.class) else { return };
    if level > 1 {
        entry(
            ui,
            "Hit points",
            &format!("{} more, with the Constitution modifier on top.", class.hit_die / 2 + 1),
        );
    }
    for gain in class.levels.iter().filter(|it| it.level == level) {
        gain.traits.iter().for_each(|it| entry(ui, &it.name, &it.text));
        gain.powers
            .iter()
            .filter_map(|id| content.powers.get(id))
            .for_each(|it| entry(ui, &it.name, &it.text));
        let slots =
            gain.slots.iter().flatten().zip(1..).map(|(count, level)| format!("{count} of level {level}"));
        Some(slots.collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
            .into_iter()
            .for_each(|it| entry(ui, "Spell slots", &it.join(", ")));
    }
}

fn title(ui: &mut Ui, what: &str, picked: usize, most: usize) {
    widgets::heading(ui, &format!("{what}: {picked} of {most}"));
}

fn scores(ui: &mut Ui, due: &Due, before: &CreatureDef, picked: &mut Vec<Ability>) {
    title(ui, "Points for the scores", picked.len(), due.points);
    for pair in Ability::ALL.chunks(2) {
        ui.horizontal_top(|ui| {
            for &ability in pair {
                let added = picked.iter().filter(|&&it| it == ability).count() as i32;
                let score = before.abilities.score(ability) + added;
                let ways = [added > 0, picked.len() < due.points && score < 20];
                match fields::captioned(ui, ability.name(), 90.0, |ui| {
                    fields::stepper(ui, ability.name(), &score.to_string(), ways)
                }) {
                    1 => picked.push(ability),
                    -1 => _ = picked.iter().position(|&it| it == ability).map(|place| picked.remove(place)),
                    _ => {}
                }
                ui.add_space(20.0);
            }
        });
    }
}

fn skills(ui: &mut Ui, due: &Due, before: &CreatureDef, picked: &mut Vec<Skill>) {
    let (mut new, mut expert) = (Vec::new(), Vec::new());
    picked.drain(..).for_each(|it| {
        if before.skills.contains(&it) || new.contains(&it) { expert.push(it) } else { new.push(it) }
    });
    let option = |skill: &Skill| (*skill, skill.to_string(), format!("With {}.", skill.ability().name()));
    if due.skills.0 > 0 {
        title(ui, "Skills", new.len(), due.skills.0);
        fields::several(ui, &mut new, due.skills.0, due.skills.1.iter().map(option));
    }
    let known = [&before.skills[..], &new].concat();
    let single: Vec<Skill> =
        known.iter().copied().filter(|skill| known.iter().filter(|&it| it == skill).count() == 1).collect();
    expert.retain(|it| single.contains(it));
    if due.expertise > 0 {
        title(ui, "Expertise", expert.len(), due.expertise);
        fields::several(ui, &mut expert, due.expertise, single.iter().map(option));
    }
    *picked = [new, expert].concat();
}

/// Shows what a level brings, and lets a player change the choices for it.
pub fn form(ui: &mut Ui, world: &World, build: &HeroDef, chosen: &mut Advance) {
    let (content, level) = (world.content(), chosen.level);
    let (Ok(due), Ok(before)) = (levels::due(world, build, level), build.on_reaching(level, content)) else {
        return;
    };
    gains(ui, content, build, level);
    if due.points > 0 {
        scores(ui, &due, &before, &mut chosen.abilities);
    }
    if due.skills.0 + due.expertise > 0 {
        skills(ui, &due, &before, &mut chosen.skills);
    }
    if due.spells.0 > 0 {
        title(ui, "Spells", chosen.powers.len(), due.spells.0);
    }
    for tier in (0..=9).filter(|_| due.spells.0 > 0) {
        let spells = due
            .spells
            .1
            .iter()
            .filter_map(|id| content.powers.get(id))
            .filter(|it| it.spell.unwrap_or(0) == tier);
        let options: Vec<_> = spells
            .map(|it| (it.id.clone(), it.name.clone(), format!("{}.\n{}", price_in_words(it), it.text)))
            .collect();
        if !options.is_empty() {
            ui.label(aside(if tier == 0 { "Cantrips".into() } else { format!("Level {tier}") }));
            fields::several(ui, &mut chosen.powers, due.spells.0, options);
        }
    }
}
