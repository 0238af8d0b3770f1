//! The DM's toolbar beside the board: measuring, pinging, and quick switches for the players' table.

use bevy_egui::egui::{Align2, Context, Key, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{DmPanel, DmTool};
use crate::app::board::measure::MeasureKind;
use crate::app::panels::edges::TOP;
use crate::app::state::{Showing, Table};
use crate::app::ui::keys::Shortcut::{self, Shift};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, landmarks, theme, widgets};

/// A toolbar button: its icon, name, key and help text.
pub struct ToolButton(&'static str, pub &'static str, pub Shortcut, pub &'static str);

const TOOLS: [(DmTool, ToolButton); 7] = [
    (
        DmTool::Select,
        ToolButton(
            icon::SELECTION,
            "Select",
            Shift(Key::J),
            "Click creatures, or drag round them. Holding Shift does the same.",
        ),
    ),
    (
        DmTool::Measure(MeasureKind::Ruler),
        ToolButton(icon::RULER, "Ruler", Shift(Key::M), "Drag from one square or token to another."),
    ),
    (
        DmTool::Measure(MeasureKind::Cone),
        ToolButton(icon::TRIANGLE, "Cone", Shift(Key::C), "Drag from its user, as far as it reaches."),
    ),
    (
        DmTool::Measure(MeasureKind::Sphere),
        ToolButton(
            icon::CIRCLE,
            "Sphere",
            Shift(Key::S),
            "Drag from its centre to its edge. Any template can then take an effect.",
        ),
    ),
    (
        DmTool::Measure(MeasureKind::Line),
        ToolButton(icon::LINE_SEGMENT, "Line", Shift(Key::L), "Drag from its user to its end."),
    ),
    (
        DmTool::Measure(MeasureKind::Cube),
        ToolButton(icon::SQUARE, "Cube", Shift(Key::U), "Drag from its user to its far side."),
    ),
    (
        DmTool::Ping,
        ToolButton(icon::TARGET, "Ping", Shift(Key::P), "Click a square to point it out on both screens."),
    ),
];

const SHARE: ToolButton =
    ToolButton(icon::EYE, "Share", Shift(Key::E), "The players see the ruler and the templates too.");

const OPEN: ToolButton =
    ToolButton(icon::MONITOR, "Players' table", Shift(Key::T), "Open or close the players' window.");

const BLACKOUT: ToolButton = ToolButton(icon::MOON, "Blackout", keys::BLACKOUT, "The table goes black.");

const FREEZE: ToolButton =
    ToolButton(icon::SNOWFLAKE, "Freeze", keys::FREEZE, "The table holds its picture while you work.");

const OVERVIEW: ToolButton = ToolButton(
    icon::MAP_TRIFOLD,
    "Overview",
    Shift(Key::V),
    "The table shows all that is laid, and then goes back.",
);

/// Returns every toolbar button, for the page that lists the DM's keys.
pub fn every_tool() -> impl Iterator<Item = ToolButton> {
    TOOLS.into_iter().map(|it| it.1).chain([SHARE, OPEN, BLACKOUT, FREEZE, OVERVIEW])
}

/// Shows a toolbar button, and returns whether it was pressed.
fn tool_button(ui: &mut Ui, ToolButton(icon, name, key, text): ToolButton, is_on: bool) -> bool {
    let shown =
        Button::new(icon, "").key(key).unmarked().size(34.0, 34.0).lit(is_on).with_tooltip(ui, |ui| {
            ui.label(widgets::styled(name, theme::bold(15.0), theme::BRASS));
            ui.label(aside(text));
        });
    landmarks::note(ui.ctx(), name, shown.response.rect.center());
    shown.used
}

pub fn show(ctx: &Context, panel: &mut DmPanel, table: &mut Table, showing: &mut Showing, right_edge: f32) {
    let offset = vec2(-right_edge - 4.0, TOP + 6.0);
    widgets::float(ctx, "tools", Align2::RIGHT_TOP, offset, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (tool, it) in TOOLS {
            let is_taken = panel.tool == tool;
            if tool_button(ui, it, is_taken) {
                (panel.tool, panel.measure) = (if is_taken { DmTool::Pointer } else { tool }, None);
            }
        }
        panel.shares_measure ^= tool_button(ui, SHARE, panel.shares_measure);
        ui.add_space(10.0);
        table.open ^= tool_button(ui, OPEN, table.open);
        table.blackout ^= tool_button(ui, BLACKOUT, table.blackout);
        table.frozen ^= tool_button(ui, FREEZE, table.frozen);
        if tool_button(ui, OVERVIEW, *showing == Showing::Overview) {
            *showing = if *showing == Showing::Overview { Showing::Board } else { Showing::Overview };
        }
    });
}
