//! The strip of tools beside the board: measuring, pinging, and the table's quickest switches.

use bevy_egui::egui::{Align2, Context, Key, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{Desk, Implement};
use crate::app::board::measure::Gauge;
use crate::app::panels::edges::{self, TOP};
use crate::app::state::{Settings, Showing, Table};
use crate::app::ui::keys::Shortcut::{self, Shift};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, landmarks, theme, widgets};

/// A tool: its icon, its name, its key, and how it is used.
pub struct Tool(&'static str, pub &'static str, pub Shortcut, pub &'static str);

const IMPLEMENTS: [(Implement, Tool); 6] = [
    (
        Implement::Gauge(Gauge::Ruler),
        Tool(icon::RULER, "Ruler", Shift(Key::M), "Drag from one square or token to another."),
    ),
    (
        Implement::Gauge(Gauge::Cone),
        Tool(icon::TRIANGLE, "Cone", Shift(Key::C), "Drag from its user, as far as it reaches."),
    ),
    (
        Implement::Gauge(Gauge::Sphere),
        Tool(icon::CIRCLE, "Sphere", Shift(Key::S), "Drag from its centre to its edge."),
    ),
    (
        Implement::Gauge(Gauge::Line),
        Tool(icon::LINE_SEGMENT, "Line", Shift(Key::L), "Drag from its user to its end."),
    ),
    (
        Implement::Gauge(Gauge::Cube),
        Tool(icon::SQUARE, "Cube", Shift(Key::U), "Drag from its user to its far side."),
    ),
    (
        Implement::Ping,
        Tool(icon::TARGET, "Ping", Shift(Key::P), "Click a square to point it out on both screens."),
    ),
];

const SHARE: Tool =
    Tool(icon::EYE, "Share", Shift(Key::E), "The players see the ruler and the templates too.");

const OPEN: Tool = Tool(icon::MONITOR, "Players' table", Shift(Key::T), "Open or close the players' window.");

const BLACKOUT: Tool = Tool(icon::MOON, "Blackout", keys::BLACKOUT, "The table goes black.");

const FREEZE: Tool =
    Tool(icon::SNOWFLAKE, "Freeze", keys::FREEZE, "The table holds its picture while you work.");

const OVERVIEW: Tool = Tool(
    icon::MAP_TRIFOLD,
    "Overview",
    Shift(Key::V),
    "The table shows all that is laid, and then goes back.",
);

/// Every one of them, for the page on the keys.
pub fn every_tool() -> impl Iterator<Item = Tool> {
    IMPLEMENTS.into_iter().map(|it| it.1).chain([SHARE, OPEN, BLACKOUT, FREEZE, OVERVIEW])
}

/// Whether it was used.
fn tool(ui: &mut Ui, Tool(icon, name, key, text): Tool, is_on: bool) -> bool {
    let shown = Button::new(icon, "").key(key).unmarked().size(34.0, 34.0).lit(is_on).explained(ui, |ui| {
        ui.label(widgets::styled(name, theme::bold(15.0), theme::BRASS));
        ui.label(aside(text));
    });
    landmarks::note(ui.ctx(), name, shown.response.rect.center());
    shown.used
}

pub fn show(ctx: &Context, desk: &mut Desk, table: &mut Table, showing: &mut Showing, settings: &Settings) {
    let offset = vec2(-edges::right_edge(settings) - 2.0, TOP + 6.0);
    widgets::float(ctx, "tools", Align2::RIGHT_TOP, offset, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (implement, it) in IMPLEMENTS {
            let is_taken = desk.implement == implement;
            if tool(ui, it, is_taken) {
                (desk.implement, desk.measure) = (if is_taken { Implement::Hand } else { implement }, None);
            }
        }
        desk.shares_measure ^= tool(ui, SHARE, desk.shares_measure);
        ui.add_space(10.0);
        table.open ^= tool(ui, OPEN, table.open);
        table.blackout ^= tool(ui, BLACKOUT, table.blackout);
        table.frozen ^= tool(ui, FREEZE, table.frozen);
        if tool(ui, OVERVIEW, *showing == Showing::Overview) {
            *showing = if *showing == Showing::Overview { Showing::Board } else { Showing::Overview };
        }
    });
}
