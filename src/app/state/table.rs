//! How the DM has set up the players' table, and what it is showing.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::table_scale::Scale;
use crate::app::board::measure;
use crate::grid::Square;

/// The point of view that the players' table shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vision {
    #[default]
    Party,
    ActiveHero,
}

/// The DM's settings for the players' table. They persist after the window or the program is closed.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub open: bool,
    pub placement: Placement,
    /// The square at the top left of the table's window.
    pub corner: Square,
    /// Whether the view stays where the DM has put it, instead of following the party.
    pub pinned: bool,
    pub blackout: bool,
    pub frozen: bool,
    pub hide_order: bool,
    pub hide_roll: bool,
    pub hide_heroes: bool,
    pub hide_aim: bool,
    pub vision: Vision,
    pub scales: BTreeMap<MonitorName, Scale>,
}

impl Table {
    pub fn scale(&self, output: &Output) -> Scale {
        self.scales.get(&output.monitor).copied().unwrap_or_default()
    }

    /// Returns the part of the board that the table shows, in squares.
    pub fn frame(&self, output: &Output) -> egui::Rect {
        let squares = output.pixels / self.scale(output).square_in_pixels(output);
        egui::Rect::from_min_size(egui::pos2(self.corner.x as f32, self.corner.y as f32), squares)
    }
}

/// What the players' table shows: the board at its usual scale, or something temporary in its place.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Showing {
    #[default]
    Board,
    /// An overview of every revealed square.
    Overview,
    /// A calibration ruler, to hold a real one against.
    Ruler,
    Words {
        title: String,
        text: String,
    },
    /// A picture, for the table's window and for a TV's browser.
    Picture(Arc<egui::ColorImage>, crate::server::Picture),
}

/// The ruler or the template that the DM is showing the players.
#[derive(Resource, Default)]
pub struct SharedMeasure(pub Option<measure::Measure>);

/// The creature that is aiming a spell on the main board, with the marks of its preview.
#[derive(Resource, Default)]
pub struct SharedAim(pub Option<(crate::engine::state::Id, Vec<crate::engine::plans::BoardMark>)>);

/// The edge of the screen at which the players sit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// The bottom edge, as for an upright screen.
    #[default]
    Near,
    Left,
    Far,
    Right,
}

/// A monitor's name and resolution, which identify it between runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MonitorName(pub String);

impl MonitorName {
    pub fn new(name: &str, size: UVec2) -> MonitorName {
        MonitorName(format!("{name}, {}×{}", size.x, size.y))
    }
}

/// Where the DM wants the table's window.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placement {
    /// Full screen on a monitor other than the DM's, if there is one.
    #[default]
    SecondMonitor,
    /// Full screen on the named monitor, while it is plugged in.
    On(MonitorName),
    Window,
}

/// The monitor and window that the players' table is on, or was last on.
#[derive(Resource, Clone, Debug, Default)]
pub struct Output {
    pub monitor: MonitorName,
    pub monitor_pixels: egui::Vec2,
    /// The size of the table's window, in physical pixels.
    pub pixels: egui::Vec2,
    pub is_full_screen: bool,
    /// The monitors that the table may fill.
    pub monitors: Vec<MonitorName>,
    /// Whether the table is a TV's browser, and not a window of the game's.
    pub is_browser: bool,
}
