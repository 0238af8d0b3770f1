//! The mouse on the main board, which play and the DM's tools share.

use bevy::prelude::Resource;
use bevy_egui::egui::Response;

/// The state of the mouse on the main board in this frame.
#[derive(Resource, Default)]
pub struct BoardPointer {
    /// The board's egui response in this frame, or `None` while the board is not showing.
    pub response: Option<Response>,
    /// Whether play has used this frame's right click, to stop aiming.
    pub has_cancelled: bool,
    /// Whether clicks are for one of the DM's tools, and not for the chosen creature.
    pub dm_has_tool: bool,
    /// Whether the DM is dragging something, so that the drag does not pan.
    pub dm_is_dragging: bool,
}
