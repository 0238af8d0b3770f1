//! The presets, and a switch for each house rule.

use std::path::Path;
use std::sync::LazyLock;

use bevy_egui::egui::Ui;

use crate::app::widgets::{Button, aside};
use crate::app::{fields, theme};
use crate::engine::Ruleset;
use crate::rules::{self, CATALOGUE};

static PRESETS: LazyLock<Vec<(&str, Ruleset)>> = LazyLock::new(|| {
    let preset = |id: &'static str| Some((id, rules::choose(&[id.into()], Path::new("")).ok()?));
    rules::PRESETS.into_iter().filter_map(preset).collect()
});

/// Says whether anything was switched.
pub fn house_rules(ui: &mut Ui, chosen: &mut Ruleset) -> bool {
    let (mut matched, mut is_switched) = (false, false);
    ui.horizontal_wrapped(|ui| {
        for (id, preset) in PRESETS.iter() {
            let is_it = !matched && CATALOGUE.iter().all(|rule| preset.has(rule) == chosen.has(rule));
            matched |= is_it;
            if Button::new("", id).size(0.0, 26.0).lit(is_it).used(ui) {
                (*chosen, is_switched) = (preset.clone(), true);
            }
        }
    });
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 4.0;
    for rule in CATALOGUE {
        let mut is_on = chosen.has(rule);
        let switch = fields::switch(ui, rule.name, &mut is_on).on_hover_ui(|ui| {
            ui.label(rule.summary);
            rule.clauses.iter().for_each(|clause| _ = ui.label(aside(*clause)));
            rule.sets.iter().for_each(|set| _ = ui.label(aside(set.name()).color(theme::BRASS)));
        });
        if switch.changed() {
            rules::toggle(chosen, rule, is_on);
            is_switched = true;
        }
    }
    is_switched
}
