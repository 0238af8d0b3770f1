//! The level-up form: what a hero gains at a level, and the choices to make for it.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::client::{LevelUpView, OptionView, PickView};
use crate::content::{Ability, Advance, Chosen, PickKind, PowerId};

/// The number of options above which a choice has a search field.
const MANY: usize = 20;

fn points(ui: &mut Ui, pick: &PickView, scores: [i32; 6], taken: &mut Vec<Chosen>) {
    for pair in Ability::ALL.chunks(2) {
        ui.horizontal_top(|ui| {
            for &ability in pair {
                let own = Chosen::Ability(ability);
                let added = taken.iter().filter(|it| **it == own).count() as i32;
                let score = scores[ability as usize] + added;
                let ways = [added > 0, taken.len() < pick.count && score < 20];
                match fields::captioned(ui, ability.name(), 90.0, |ui| {
                    fields::stepper(ui, ability.name(), &score.to_string(), ways)
                }) {
                    1 => taken.push(own),
                    -1 => _ = taken.iter().position(|it| *it == own).map(|place| taken.remove(place)),
                    _ => {}
                }
                ui.add_space(20.0);
            }
        });
    }
}

fn options(ui: &mut Ui, pick: &PickView, taken: &mut Vec<Chosen>) {
    let search = if pick.options.len() > MANY {
        fields::search(ui, &format!("Search: {}", pick.name.to_lowercase()), 260.0)
    } else {
        String::new()
    };
    let is_found = |it: &&OptionView| {
        pick.taken.contains(&it.value) || format!("{} {}", it.name, it.text).to_lowercase().contains(&search)
    };
    let found: Vec<&OptionView> = pick.options.iter().filter(is_found).collect();
    let has_levels = pick.options.iter().any(|it| it.level > Some(0));
    for group in found.chunk_by(|a, b| a.level == b.level) {
        if let Some(level) = group[0].level.filter(|_| has_levels) {
            ui.label(aside(if level == 0 { "Cantrips".into() } else { format!("Level {level}") }));
        }
        fields::several(
            ui,
            taken,
            pick.count,
            group.iter().map(|it| (it.value.clone(), it.name.clone(), it.text.clone())),
        );
    }
    let is_feature =
        |it: &&OptionView| matches!(it.value, Chosen::Feature(_)) && pick.taken.contains(&it.value);
    pick.options.iter().filter(is_feature).for_each(|it| widgets::entry(ui, &it.name, &it.text));
}

/// Shows one choice, and returns what is taken for it now.
fn choice(ui: &mut Ui, pick: &PickView, scores: [i32; 6]) -> Vec<Chosen> {
    let mut taken = pick.taken.clone();
    match pick.kind {
        PickKind::Optional => widgets::heading(ui, &format!("{}, if you like", pick.name)),
        _ => widgets::heading(ui, &format!("{}: {} of {}", pick.name, taken.len(), pick.count)),
    }
    if pick.kind == PickKind::Points {
        points(ui, pick, scores, &mut taken)
    } else {
        options(ui, pick, &mut taken)
    }
    taken
}

/// Shows what a level brings, and lets a player change the choices for it.
pub fn form(ui: &mut Ui, due: &LevelUpView, chosen: &mut Advance) {
    let mut class = vec![chosen.class.clone()];
    if due.classes.len() > 1 {
        widgets::heading(ui, "The class of this level");
        fields::several(
            ui,
            &mut class,
            1,
            due.classes.iter().map(|(id, name)| (id.clone(), name.clone(), String::new())),
        );
    }
    due.gains.iter().for_each(|it| widgets::entry(ui, &it.name, &it.text));
    let is_open = due.picks.iter().any(|it| it.kind != PickKind::Optional && it.taken.len() < it.count);
    let button = Button::new(icon::MAGIC_WAND, "Choose for me")
        .size(170.0, 28.0)
        .disabled((!is_open).then_some("Every choice is made."));
    let is_left_to_us = !due.picks.is_empty() && button.used(ui);
    let taken: Vec<Chosen> = due.picks.iter().flat_map(|it| choice(ui, it, due.scores)).collect();
    match class.pop().filter(|it| *it != chosen.class) {
        Some(class) => *chosen = Advance { class, ..chosen.with_chosen([]) },
        None if is_left_to_us => chosen.clone_from(&due.completed),
        // A hero that was written by hand may have more than its choices allow, and keeps it until something is changed.
        None if taken.iter().ne(due.picks.iter().flat_map(|it| &it.taken)) => {
            *chosen = chosen.with_chosen(taken)
        }
        None => {}
    }
}

/// Shows the spells that a hero can prepare, and lets a player change which are. Those that `prepared` leaves open are chosen
/// for the player.
pub fn preparing(ui: &mut Ui, lists: &[PickView], prepared: &mut Vec<PowerId>) {
    let taken =
        Vec::from_iter(lists.iter().flat_map(|list| choice(ui, &list.with_prepared(prepared), [0; 6])));
    *prepared = Advance::default().with_chosen(taken).powers;
}

/// Returns the spells that are prepared in some lists.
pub fn prepared(lists: &[PickView]) -> Vec<PowerId> {
    Advance::default().with_chosen(lists.iter().flat_map(|it| it.taken.clone())).powers
}
