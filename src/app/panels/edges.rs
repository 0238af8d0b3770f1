//! How much room the panels take at each edge of the window during a game.

use crate::app::state::Settings;

/// The height that the panels take at the top of the window, in points.
pub const TOP: f32 = 66.0;

/// The width that the panels take at the left of the window, in points.
pub const LEFT: f32 = 186.0;

/// The width that the panels take at the right of the window, in points.
pub const RIGHT: f32 = 272.0;

/// The height that the panels take at the bottom of the window, in points.
pub const BOTTOM: f32 = 140.0;

/// The height of the house rules' strip above the action bar, in points.
pub const STRIP: f32 = 38.0;

/// The space between a panel and the window's edge.
pub const GAP: f32 = 6.0;

/// Returns the width in points that the log takes at the right of the window.
pub fn right_edge(settings: &Settings) -> f32 {
    if settings.hide_log { GAP } else { RIGHT }
}
