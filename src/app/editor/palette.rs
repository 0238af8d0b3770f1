//! The editor's panel of tools, with the settings of the selected tool.

use bevy_egui::egui::{Key, Ui};
use egui_phosphor::fill as icon;

use super::forms;
use super::forms::PROPS;
use super::tools::{Tool, Toolbox};
use crate::app::panels::bestiary;
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, layout};
use crate::content::words::capitalised;
use crate::content::{Content, Ground, Side, Tag};
use crate::grid::{Feet, Thin};

const TOOLS: [(Tool, &str, Key, &str); 15] = [
    (
        Tool::Select,
        icon::CURSOR,
        Key::V,
        "Click a square, or drag round several. Drag what is selected to move it.",
    ),
    (Tool::Room, icon::SQUARE, Key::R, "Drag out a room, as a tile of its own."),
    (Tool::Corridor, icon::PATH, Key::C, "Drag from one room to another."),
    (Tool::Ground, icon::PAINT_BRUSH, Key::G, "New floor joins the tile beside it."),
    (Tool::Wall, icon::WALL, Key::W, "A thin wall: drag from corner to corner, or click an edge."),
    (
        Tool::Height,
        icon::STAIRS,
        Key::H,
        "Drag over some squares. With neither ticked, they go back to their tile's.",
    ),
    (Tool::Door, icon::DOOR, Key::D, "Click a wall or, for a thin door, the edge between two floors."),
    (Tool::Monster, icon::SKULL, Key::M, ""),
    (Tool::Trap, icon::WARNING, Key::T, "Click a square, and then say what it does."),
    (Tool::Chest, icon::TREASURE_CHEST, Key::B, "Click a square, and then fill it."),
    (Tool::Light, icon::FIRE, Key::L, "Click a square."),
    (Tool::Prop, icon::ARMCHAIR, Key::F, "Scenery, which blocks nothing."),
    (Tool::Writing, icon::SCROLL, Key::I, "An inscription: click a square, and then write it."),
    (Tool::Start, icon::USERS_THREE, Key::S, "Click where the leader stands."),
    (
        Tool::Goal,
        icon::FLAG_PENNANT,
        Key::O,
        "Click a monster to beat, a chest to rob, or a square to reach.",
    ),
];

/// Draws option buttons, two to a row, with the current option highlighted.
fn pairs<T: PartialEq + Clone>(ui: &mut Ui, current: &mut T, options: &[(T, &str)]) {
    for pair in options.chunks(2) {
        fields::choice(ui, current, pair).into_iter().for_each(|it| *current = it);
    }
}

fn monsters(ui: &mut Ui, toolbox: &mut Toolbox, content: &Content) {
    if Button::new(icon::PENCIL_SIMPLE, "Make a monster").size(ui.available_width(), fields::ROW).used(ui) {
        super::own_monsters::ask(ui, super::own_monsters::Request::New);
    }
    let search = fields::search(ui, "Search the bestiary", ui.available_width() - 10.0);
    let mut found: Vec<_> = content
        .creatures
        .values()
        .filter(|it| it.class.is_none() && bestiary::is_found(it, &search))
        .collect();
    found.sort_by_key(|it| bestiary::rank(it, &search));
    if let Some(first) = found.first().filter(|_| !search.is_empty() && keys::CONFIRM.pressed(ui.ctx())) {
        toolbox.monster = first.id.clone();
    }
    layout::scrolling(ui, "bestiary", |ui| {
        for def in found {
            if bestiary::entry(ui, def, Side::Foes, def.id == toolbox.monster).clicked() {
                toolbox.monster = def.id.clone();
            }
        }
    });
}

fn settings(ui: &mut Ui, toolbox: &mut Toolbox) {
    match toolbox.tool {
        Tool::Corridor => _ = fields::switch(ui, "Hang doors", &mut toolbox.corridor_doors),
        Tool::Ground => {
            pairs(
                ui,
                &mut toolbox.ground,
                &[
                    (Ground::Floor, "Floor"),
                    (Ground::Wall, "Rock"),
                    (Ground::Rubble, "Rubble"),
                    (Ground::Water, "Water"),
                    (Ground::DeepWater, "Deep water"),
                    (Ground::Pit, "Pit"),
                    (Ground::Obstacle, "Obstacle"),
                ],
            );
            ui.separator();
            pairs(ui, &mut toolbox.is_freehand, &[(true, "Freehand"), (false, "Rectangle")]);
        }
        Tool::Wall => pairs(
            ui,
            &mut toolbox.thin,
            &[(Some(Thin::Wall), "Thin wall"), (Some(Thin::Window), "Window"), (None, "Rub out")],
        ),
        Tool::Height => {
            forms::optional(ui, "Floor at", &mut toolbox.floor, Feet(5), |ui, it| {
                forms::feet(ui, "New floor", it, -500)
            });
            forms::optional(ui, "Headroom", &mut toolbox.ceiling, Feet(20), |ui, it| {
                forms::feet(ui, "New headroom", it, 5)
            });
        }
        Tool::Door => pairs(ui, &mut toolbox.door, &forms::DOORS),
        Tool::Prop => {
            let names = PROPS.map(capitalised);
            pairs(
                ui,
                &mut toolbox.prop,
                &PROPS.into_iter().map(Tag::of).zip(names.iter().map(String::as_str)).collect::<Vec<_>>(),
            );
        }
        _ => {}
    }
}

pub fn show(ui: &mut Ui, toolbox: &mut Toolbox, content: &Content) {
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    let width = ((ui.available_width() - 8.0) / 3.0).floor();
    for row in TOOLS.chunks(3) {
        ui.horizontal(|ui| {
            for &(tool, icon, key, _) in row {
                if Button::new(icon, &format!("{tool:?}"))
                    .key(Plain(key))
                    .tile("")
                    .size(width, 48.0)
                    .lit(toolbox.tool == tool)
                    .used(ui)
                {
                    toolbox.tool = tool;
                }
            }
        });
    }
    if toolbox.tool == Tool::Monster {
        return monsters(ui, toolbox, content);
    }
    layout::scrolling(ui, "settings", |ui| {
        TOOLS.iter().filter(|it| it.0 == toolbox.tool).for_each(|it| _ = ui.label(aside(it.3)));
        settings(ui, toolbox);
    });
}
