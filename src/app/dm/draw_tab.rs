//! The DM panel's Draw tab: the brushes, their settings, and the list of what has been drawn.

use bevy_egui::egui::{Align, Label, Layout, Ui};
use egui_phosphor::fill as icon;

use super::brushes::{Brush, COLOURS, Settings};
use super::{DmPanel, DmTool, PendingChanges};
use crate::app::ui::fields::{self, ROW, Search};
use crate::app::ui::widgets::{self, Button, aside, styled};
use crate::app::ui::{landmarks, theme};
use crate::client::{DmClient, GREATEST_DRAWN, LONGEST_NAME};
use crate::content::DoorKind;
use crate::engine::commands::DmCommand;
use crate::engine::state::{DoorState, Drawing, EdgeKind, Figure, Id};
use crate::engine::view::{Fixture, View};
use crate::grid::Feet;

const BRUSHES: [(Brush, &str, &str); 15] = [
    (Brush::Pen, icon::SCRIBBLE, "Drag a line. It changes no rule."),
    (Brush::Label, icon::TEXT_T, "Type the words, and click a square."),
    (Brush::Wall, icon::LINE_SEGMENTS, "Drag from corner to corner, or click an edge."),
    (Brush::Door, icon::DOOR, "Click an edge, or a square. A secret one goes in a wall."),
    (Brush::Rock, icon::WALL, "Solid from floor to ceiling."),
    (Brush::Floor, icon::BRIDGE, "Bridges a pit, dries water, and digs out rock."),
    (Brush::Pit, icon::ARROW_FAT_DOWN, "Whoever stands there falls in."),
    (Brush::Height, icon::STAIRS, "Raises the ground. A negative height lowers it."),
    (Brush::Difficult, icon::MOUNTAINS, "Each foot of movement costs two."),
    (Brush::Water, icon::WAVES, "Shallow water is difficult ground. Deep water is swum."),
    (Brush::Light, icon::FIRE, "Click a square. Dim light reaches as far again."),
    (Brush::Fog, icon::CLOUD, "Hides squares, and the monsters in them, from the players."),
    (Brush::Unfog, icon::SUN, "Shows squares to the players."),
    (Brush::Show, icon::EYE, "Click a secret drawing to show it, or a shown one to hide it."),
    (Brush::Erase, icon::ERASER, "Click something that you have drawn."),
];

/// Returns the command that shows a secret drawing, or makes a shown one secret.
pub fn flipped(dm: DmClient, view: &View, id: Id) -> Option<DmCommand> {
    let drawing = dm.drawing(id)?;
    Some(match drawing.figure {
        Figure::Door(_) => DmCommand::Door(
            id,
            if is_a_secret_door(view, id) { DoorKind::Plain } else { DoorKind::Secret },
            DoorState::Shut,
        ),
        _ => DmCommand::Redraw(id, Drawing { is_secret: !drawing.is_secret, ..drawing.clone() }),
    })
}

fn is_a_secret_door(view: &View, id: Id) -> bool {
    view.fixtures.iter().any(|it| it.0 == id && matches!(it.2, Fixture::Door(DoorKind::Secret, _)))
}

fn length(ui: &mut Ui, name: &str, feet: &mut Feet, least: i32) {
    fields::captioned(ui, name, 70.0, |ui| {
        if fields::number(ui, name, &mut feet.0, least..=GREATEST_DRAWN.0).changed() {
            *feet = (*feet + Feet(2)).floored();
        }
        ui.label(aside("ft"));
    });
}

fn settings(ui: &mut Ui, brush: Brush, own: &mut Settings) {
    fn choose<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
        *value = fields::choice(ui, value, options).unwrap_or(*value);
    }
    match brush {
        Brush::Pen => choose(ui, &mut own.colour, &COLOURS),
        Brush::Label => {
            fields::text(ui, "The label's words", &mut own.label, ui.available_width() - 10.0);
            own.label = own.label.chars().take(LONGEST_NAME).collect();
        }
        Brush::Wall => choose(
            ui,
            &mut own.edge,
            &[(EdgeKind::Wall, "Solid"), (EdgeKind::Window, "Window"), (EdgeKind::Gap, "Gap")],
        ),
        Brush::Door => choose(
            ui,
            &mut own.door,
            &[(DoorKind::Plain, "Plain"), (DoorKind::Stuck, "Stuck"), (DoorKind::Locked, "Locked")],
        ),
        Brush::Water => choose(ui, &mut own.is_deep, &[(false, "Shallow"), (true, "Deep")]),
        Brush::Pit => length(ui, "Depth", &mut own.depth, 5),
        Brush::Height => length(ui, "Rise", &mut own.rise, -GREATEST_DRAWN.0),
        Brush::Light => length(ui, "Bright for", &mut own.bright, 5),
        _ => {}
    }
    brush.is_broad().then(|| choose(ui, &mut own.is_freehand, &[(false, "Rectangle"), (true, "Freehand")]));
    if !matches!(brush, Brush::Fog | Brush::Unfog | Brush::Show | Brush::Erase) {
        choose(ui, &mut own.is_secret, &[(false, "Shown"), (true, "Secret")]);
        own.is_secret.then(|| ui.label(aside("Only you see it, until you show it or someone runs into it.")));
    }
}

fn list(ui: &mut Ui, pending: &mut PendingChanges, view: &View) {
    (!view.drawings.is_empty()).then(|| widgets::heading(ui, "On this map"));
    let search = Search::if_long(ui, "Search the drawings", view.drawings.len(), 6);
    for drawing in view.drawings.iter().rev().filter(|it| search.finds(&it.name)) {
        let is_secret = drawing.is_secret || is_a_secret_door(view, drawing.id);
        ui.horizontal(|ui| {
            let flip = (
                if is_secret { icon::EYE_SLASH } else { icon::EYE },
                if is_secret { "Show" } else { "Hide" },
                flipped(pending.dm, view, drawing.id),
            );
            for (sign, verb, command) in [flip, (icon::TRASH, "Erase", Some(DmCommand::Erase(drawing.id)))] {
                let shown = Button::new(sign, "").size(ROW, 22.0).with_tooltip(ui, |ui| _ = ui.label(verb));
                landmarks::note(
                    ui.ctx(),
                    format_args!("{verb} {}", drawing.name),
                    shown.response.rect.center(),
                );
                pending.commands.extend(command.filter(|_| shown.used));
            }
            let name = styled(
                &drawing.name,
                theme::text(13.5),
                if is_secret { theme::SECRET } else { theme::CREAM },
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    }
}

pub fn show(ui: &mut Ui, pending: &mut PendingChanges, panel: &mut DmPanel, view: &View) {
    let width = ((ui.available_width() - 12.0) / 5.0).floor();
    for row in BRUSHES.chunks(5) {
        ui.horizontal(|ui| {
            for &(brush, sign, _) in row {
                let is_taken = panel.tool == DmTool::Draw(brush);
                if Button::new(sign, &format!("{brush:?}")).tile("").size(width, 46.0).lit(is_taken).used(ui)
                {
                    panel.put_tool_down();
                    panel.tool = if is_taken { DmTool::Pointer } else { DmTool::Draw(brush) };
                }
            }
        });
    }
    match BRUSHES.iter().find(|it| panel.tool == DmTool::Draw(it.0)) {
        Some(&(brush, _, text)) => {
            ui.label(aside(format!("{text} Esc puts it down.")));
            settings(ui, brush, &mut panel.drawing);
        }
        None => _ = ui.label(aside("Pick a brush, and draw on the board. Ctrl+Z undoes a stroke.")),
    }
    list(ui, pending, view);
}
