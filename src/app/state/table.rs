//! How the DM has set up the players' table, and what it is showing.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::Monitor;
use bevy_egui::egui;
use serde::{Deserialize, Serialize};

use super::table_scale::Scale;
use crate::app::board::measure;
use crate::grid::Square;

/// Whose eyes the table sees through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vision {
    #[default]
    Party,
    ActiveHero,
}

/// How the DM has set the table. It outlasts the window, and the program.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub open: bool,
    pub placement: Placement,
    /// The square at its top left.
    pub corner: Square,
    /// It stays where the DM has put it, and does not follow the party.
    pub pinned: bool,
    pub blackout: bool,
    pub frozen: bool,
    pub hide_order: bool,
    pub hide_roll: bool,
    pub hide_heroes: bool,
    pub vision: Vision,
    pub scales: BTreeMap<MonitorName, Scale>,
}

impl Table {
    pub fn scale(&self, output: &Output) -> Scale {
        self.scales.get(&output.monitor).copied().unwrap_or_default()
    }

    /// The part of the board that it covers.
    pub fn frame(&self, output: &Output) -> egui::Rect {
        let squares = output.pixels / self.scale(output).square_in_pixels(output);
        egui::Rect::from_min_size(egui::pos2(self.corner.x as f32, self.corner.y as f32), squares)
    }
}

/// What the table shows for a while, in place of the board at its usual scale.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Showing {
    #[default]
    Board,
    /// All that has been laid.
    Overview,
    /// A ruler, to hold a real one against.
    Ruler,
    Words {
        title: String,
        text: String,
    },
    Picture(Arc<egui::ColorImage>),
}

/// The ruler or the template that the DM is showing the players.
#[derive(Resource, Default)]
pub struct SharedMeasure(pub Option<measure::Measure>);

/// The edge of the screen at which its readers sit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// The bottom, as for any screen.
    #[default]
    Near,
    Left,
    Far,
    Right,
}

/// A monitor's name and its resolution, by which it is known again.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MonitorName(pub String);

impl MonitorName {
    pub fn of(monitor: &Monitor) -> MonitorName {
        let name = monitor.name.as_deref().unwrap_or("Monitor");
        MonitorName(format!("{name}, {}×{}", monitor.physical_width, monitor.physical_height))
    }
}

/// Where the DM wants the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placement {
    /// Full screen on a second monitor, if there is one.
    #[default]
    SecondMonitor,
    /// Full screen on this one, while it is plugged in.
    On(MonitorName),
    Window,
}

/// Where the table is, or was last.
#[derive(Resource, Clone, Debug, Default)]
pub struct Output {
    pub monitor: MonitorName,
    pub monitor_pixels: egui::Vec2,
    /// The size of its window.
    pub pixels: egui::Vec2,
    pub is_full_screen: bool,
    /// Every monitor that is plugged in.
    pub monitors: Vec<MonitorName>,
}
