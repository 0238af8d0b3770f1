//! The mouse on the main board, which play and the DM's tools share.

use bevy::prelude::Resource;
use bevy_egui::egui::Response;

#[derive(Resource, Default)]
pub struct BoardPointer {
    /// What the mouse has done on the board in this frame. There is none while the board is not showing.
    pub response: Option<Response>,
    /// Whether play has used this frame's right click, to stop aiming.
    pub has_cancelled: bool,
    /// Whether clicks are for one of the DM's tools, and not for the chosen creature.
    pub dm_has_tool: bool,
    /// Whether the DM is dragging something, so that the drag does not pan.
    pub dm_is_dragging: bool,
}
