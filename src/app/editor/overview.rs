//! The form for the level as a whole: its story, its goal, its party and its rules.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::document::LevelAnalysis;
use super::forms::CAPTION;
use super::{forms, tools};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::content::{Goal, Level, Look, Party, TileDef};
use crate::generate::LEVELS;
use crate::import::rooms;

fn goal(ui: &mut Ui, level: &mut Level, analysis: &LevelAnalysis) {
    let words = |goal: &Goal| match goal {
        Goal::Clear => "Beat every monster".into(),
        Goal::Defeat(name) => format!("Beat {name}"),
        Goal::Reach(square) => format!("Reach {square}"),
        Goal::Fetch(item) => format!("Fetch {}", forms::item_name(item, &analysis.content)),
    };
    let others = || {
        let chiefs = level.monsters.iter().filter_map(|it| it.name.clone()).map(Goal::Defeat);
        let items: std::collections::BTreeSet<_> =
            level.chests.iter().flat_map(|it| it.items.clone()).collect();
        [Goal::Clear]
            .into_iter()
            .chain(chiefs)
            .chain(items.into_iter().map(Goal::Fetch))
            .map(|it| (it.clone(), words(&it)))
            .collect()
    };
    let picked = fields::captioned(ui, "Goal", CAPTION, |ui| {
        forms::pick(ui, "The goal", &words(&level.goal), 190.0, others)
    });
    picked.into_iter().for_each(|it| level.goal = it);
}

fn party(ui: &mut Ui, level: &mut Level, analysis: &LevelAnalysis) {
    let (heroes, count) = (&analysis.content.heroes, level.party.len());
    fields::captioned(ui, "Level", CAPTION, |ui| {
        fields::number(ui, "The party's level", &mut level.party_level, LEVELS)
    });
    forms::each(ui, "party", &mut level.party, |ui, id| {
        let name = heroes.get(id).map_or(id.to_string(), |it| format!("{}, {}", it.name, it.class));
        ui.horizontal(|ui| (forms::remover(ui, &name), ui.label(name)).0).inner && count > 1
    });
    if count < Party::MOST {
        let all =
            || heroes.values().map(|it| (it.id.clone(), format!("{}, {}", it.name, it.class))).collect();
        level.party.extend(forms::pick(ui, "Add a hero", "Add a hero", 190.0, all));
    }
    if let Some(&leader) = level.start.first().filter(|_| level.party.len() > count.max(level.start.len())) {
        tools::gather_party(level, analysis, leader);
    }
}

/// Draws a text field for a comma-separated list.
fn list(ui: &mut Ui, name: &str, list: &mut Vec<String>) {
    let typed = fields::captioned(ui, name, CAPTION, |ui| {
        fields::prefilled_text(
            ui,
            &format!("The level's {name}"),
            &list.join(", "),
            ui.available_width() - 10.0,
        )
    });
    typed.into_iter().for_each(|it| {
        *list = it.split(',').map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect()
    });
}

/// Draws the Level page.
pub fn page(ui: &mut Ui, level: &mut Level, analysis: &LevelAnalysis) {
    forms::line(ui, "Name", "The level's name", &mut level.name);
    forms::prose(ui, "What the players read beforehand", &mut level.about, 3);
    goal(ui, level, analysis);
    forms::prose(ui, "The goal in the players' words", &mut level.quest, 1);
    forms::prose(ui, "What they read on winning", &mut level.ending, 2);
    list(ui, "Rules", &mut level.rules);
    list(ui, "Packs", &mut level.packs);
    widgets::heading(ui, "The party that it is for");
    party(ui, level, analysis);
    widgets::heading(ui, "Tiles");
    if level.tiles.is_empty() {
        ui.label(aside("With no tiles, it is one lit place under the sky."));
        forms::keyword(ui, "Look", &mut level.look, &Look::ALL, 120.0);
    }
    let about = "Cuts the map into new tiles along its walls and doors. The old tiles' words go with them.";
    if Button::new(icon::MAGIC_WAND, "Find the rooms")
        .size(0.0, 26.0)
        .with_tooltip(ui, |ui| _ = ui.label(about))
        .used
    {
        let (look, light, ceiling) =
            level.tiles.first().map_or((level.look, Default::default(), TileDef::named("").ceiling), |it| {
                (it.look, it.light, it.ceiling)
            });
        rooms::find(level, &TileDef { look, light, ceiling, ..TileDef::named("") })
            .unwrap_or_else(|fault| forms::set_input_error(ui, fault));
    }
}
