//! How much room the panels take at each edge of the window during a game.

use crate::app::state::Settings;
use crate::client::Client;

/// The height that the panels take at the top of the window, in points.
pub const TOP: f32 = 52.0;

/// The width that the panels take at the left of the window, in points.
pub const LEFT: f32 = 148.0;

/// The width that the panels take at the right of the window, in points.
pub const RIGHT: f32 = 272.0;

/// The height that the panels take at the bottom of the window, in points.
pub const BOTTOM: f32 = 92.0;

/// The same, between a campaign's dungeons.
pub const CAMP_BOTTOM: f32 = 140.0;

/// The space between a panel and the window's edge.
pub const GAP: f32 = 6.0;

/// Whether the log is there to be read all the time: beside a DM's tools, or beside the region's map.
fn is_log_wanted(client: Client) -> bool {
    client.dm().is_some() || client.is_in_camp()
}

/// Whether the log's panel is open. Over a players' board it starts folded away.
pub fn is_log_open(settings: &Settings, client: Client) -> bool {
    if is_log_wanted(client) { !settings.hide_log } else { settings.unfold_log }
}

pub fn toggle_log(settings: &mut Settings, client: Client) {
    *(if is_log_wanted(client) { &mut settings.hide_log } else { &mut settings.unfold_log }) ^= true;
}

/// Returns the width in points that the log takes at the right of the window.
pub fn right_edge(settings: &Settings, client: Client) -> f32 {
    if is_log_open(settings, client) { RIGHT } else { 0.0 }
}
