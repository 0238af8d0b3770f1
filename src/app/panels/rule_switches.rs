//! The presets, the player's own rulesets, and a switch for each house rule.

use bevy_egui::egui::{Id, Ui};
use egui_phosphor::fill as icon;

use crate::app::state::files;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, theme, widgets};
use crate::content::Source;
use crate::engine::ruleset::{Rule, Ruleset};
use crate::rules::{self};

/// The side effects or errors of the last click, as messages, with the rule that was clicked.
#[derive(Clone, Default)]
struct Remarks(Option<&'static Rule>, Vec<String>);

/// Shows the remarks about a rule or, with none, about a ruleset file.
fn remarks(ui: &mut Ui, about: Option<&'static Rule>, status: Option<Vec<String>>) {
    let key = Id::new("remarks");
    status
        .into_iter()
        .for_each(|status| _ = ui.data_mut(|data| data.insert_temp(key, Remarks(about, status))));
    let Remarks(rule, lines) = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    for line in lines.iter().filter(|_| rule.map(|it| &it.id) == about.map(|it| &it.id)) {
        ui.label(aside(format!("{} {line}", icon::INFO)).color(if about.is_some() {
            theme::BRASS
        } else {
            theme::BAD
        }));
    }
}

/// Shows a button for each preset and each of the player's ruleset files, which replaces the chosen rules or
/// is added to them. Returns whether one was picked.
pub fn presets(ui: &mut Ui, chosen: &mut Ruleset) -> bool {
    let (mut matched, mut picked) = (!chosen.name.is_empty(), None);
    let key = Id::new("presets are added");
    let mut adds = ui.data(|data| data.get_temp(key)).unwrap_or(false);
    ui.horizontal_wrapped(|ui| {
        for (id, preset) in rules::presets() {
            let is_within = preset.rules.iter().all(|rule| chosen.has(rule));
            let is_it = is_within && (adds || (!matched && preset.rules.len() == chosen.rules.len()));
            matched |= is_it;
            if Button::new("", id).size(0.0, 26.0).lit(is_it).used(ui) {
                picked = Some(Ok(preset.clone()));
            }
        }
        for path in files::listed("rulesets", "ron") {
            let is_it = files::path_for("rulesets", &chosen.name, "ron") == path;
            let name = widgets::shortened(&files::stem(&path), 24);
            if Button::new(icon::SCROLL, &name).size(0.0, 26.0).lit(is_it).used(ui) {
                picked = Some(Source::read(&path).and_then(|file| rules::from_file(&file)));
            }
        }
    });
    fields::switch(ui, "Combine presets", &mut adds)
        .on_hover_text("A preset is added to the rules that are on.");
    ui.data_mut(|data| data.insert_temp(key, adds));
    let is_picked = matches!(picked, Some(Ok(_)));
    let status = picked.map(|it| match it {
        Ok(more) if adds => rules::add(chosen, &more),
        Ok(rules) => {
            *chosen = rules;
            Vec::new()
        }
        Err(error) => vec![error.to_string()],
    });
    remarks(ui, None, status);
    is_picked
}

/// Returns a sentence for each rule that `rule` needs or excludes.
pub fn relations(rule: &Rule) -> impl Iterator<Item = String> {
    let known = rules::known(&Ruleset::default());
    let needs = known.iter().filter(|it| rule.needs.contains(&it.id)).map(|it| format!("Needs {}.", it.name));
    let excludes =
        known.iter().filter(|it| rule.clashes_with(it)).map(|it| format!("Cannot be on with {}.", it.name));
    needs.chain(excludes).collect::<Vec<_>>().into_iter()
}

/// Shows one house rule's switch, and returns whether it was switched.
pub fn switch(ui: &mut Ui, chosen: &mut Ruleset, rule: &'static Rule) -> bool {
    let mut is_on = chosen.has(rule);
    let switch = fields::switch(ui, rule.name, &mut is_on).on_hover_ui(|ui| {
        ui.label(rules::wording::worded(chosen, rule, rule.summary));
        rule.clauses
            .iter()
            .for_each(|clause| _ = ui.label(aside(rules::wording::worded(chosen, rule, clause))));
        let notes = relations(rule).chain(rule.sets.iter().map(|set| set.name().into()));
        notes.for_each(|note| _ = ui.label(aside(note).color(theme::BRASS)));
    });
    remarks(ui, Some(rule), switch.changed().then(|| rules::toggle(chosen, rule, is_on)));
    switch.changed()
}

/// Shows the presets and every house rule's switch, and returns whether any was used.
pub fn house_rules(ui: &mut Ui, chosen: &mut Ruleset) -> bool {
    let mut is_switched = presets(ui, chosen);
    let search = fields::search(ui, "Search the rules", ui.available_width() - 10.0);
    let is_found = |rule: &&Rule| {
        format!("{} {:?} {}", rule.name, rule.topic, rule.summary).to_lowercase().contains(&search)
    };
    ui.spacing_mut().item_spacing.y = 4.0;
    for error in rules::files::at_home().into_iter().filter_map(|it| it.rule.err()) {
        ui.label(aside(error.to_string()).color(theme::BAD));
    }
    for (topic, mut rules) in rules::by_topic(chosen) {
        rules.retain(is_found);
        (!rules.is_empty()).then(|| widgets::heading(ui, &format!("{topic:?}")));
        rules.into_iter().for_each(|rule| is_switched |= switch(ui, chosen, rule));
    }
    is_switched
}
