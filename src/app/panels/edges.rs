//! How much room the panels take at each edge of the window during a game.

use crate::app::state::Settings;

/// How many points the panels take at each edge of the window.
pub const TOP: f32 = 66.0;

pub const LEFT: f32 = 186.0;

pub const RIGHT: f32 = 272.0;

pub const BOTTOM: f32 = 140.0;

/// The strip above those at the bottom.
pub const STRIP: f32 = 38.0;

/// The space between a panel and the window's edge.
pub const GAP: f32 = 6.0;

/// How many points the log takes at the right.
pub fn right_edge(settings: &Settings) -> f32 {
    if settings.hide_log { GAP } else { RIGHT }
}
