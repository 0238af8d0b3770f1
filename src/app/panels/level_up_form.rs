//! The level-up form: what a hero gains at a level, and the choices to make for it.

use bevy_egui::egui::Ui;

use crate::app::ui::widgets::aside;
use crate::app::ui::{fields, widgets};
use crate::client::LevelUpView;
use crate::content::{Ability, Advance, Skill};

fn title(ui: &mut Ui, what: &str, picked: usize, most: usize) {
    widgets::heading(ui, &format!("{what}: {picked} of {most}"));
}

fn scores(ui: &mut Ui, due: &LevelUpView, picked: &mut Vec<Ability>) {
    title(ui, "Points for the scores", picked.len(), due.points);
    for pair in Ability::ALL.chunks(2) {
        ui.horizontal_top(|ui| {
            for &ability in pair {
                let added = picked.iter().filter(|&&it| it == ability).count() as i32;
                let score = due.scores[ability as usize] + added;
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

fn skills(ui: &mut Ui, due: &LevelUpView, picked: &mut Vec<Skill>) {
    let (mut new, mut expert) = (Vec::new(), Vec::new());
    picked.drain(..).for_each(|it| {
        if due.known_skills.contains(&it) || new.contains(&it) { expert.push(it) } else { new.push(it) }
    });
    let option = |skill: &Skill| (*skill, skill.to_string(), format!("With {}.", skill.ability().name()));
    if due.skill_count > 0 {
        title(ui, "Skills", new.len(), due.skill_count);
        fields::several(ui, &mut new, due.skill_count, due.skill_options.iter().map(option));
    }
    let known = [&due.known_skills[..], &new].concat();
    let single: Vec<Skill> =
        known.iter().copied().filter(|skill| known.iter().filter(|&it| it == skill).count() == 1).collect();
    expert.retain(|it| single.contains(it));
    if due.expertise_count > 0 {
        title(ui, "Expertise", expert.len(), due.expertise_count);
        fields::several(ui, &mut expert, due.expertise_count, single.iter().map(option));
    }
    *picked = [new, expert].concat();
}

/// Shows what a level brings, and lets a player change the choices for it.
pub fn form(ui: &mut Ui, due: &LevelUpView, chosen: &mut Advance) {
    due.gains.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
    if due.points > 0 {
        scores(ui, due, &mut chosen.abilities);
    }
    if due.skill_count + due.expertise_count > 0 {
        skills(ui, due, &mut chosen.skills);
    }
    if due.spell_count > 0 {
        title(ui, "Spells", chosen.powers.len(), due.spell_count);
    }
    for tier in (0..=9).filter(|_| due.spell_count > 0) {
        let spells = due.spell_options.iter().filter(|it| it.level == tier);
        let options: Vec<_> = spells.map(|it| (it.id.clone(), it.name.clone(), it.text.clone())).collect();
        if !options.is_empty() {
            ui.label(aside(if tier == 0 { "Cantrips".into() } else { format!("Level {tier}") }));
            fields::several(ui, &mut chosen.powers, due.spell_count, options);
        }
    }
}
