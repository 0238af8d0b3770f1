//! Keyboard focus. Tab moves through the controls of a dialog or a screen, and Enter presses one. On the
//! board those keys are game shortcuts, so no control there takes the focus.

use bevy_egui::egui::{Context, Id, Rect, Response, Sense, Ui, Vec2};

/// A marker in egui's temporary data, set while a game is being played and no dialog is open.
#[derive(Clone, Copy)]
pub struct AtTheBoard;

/// Whether the keyboard focus is on a control other than a text field.
pub fn is_on_a_control(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_some()) && !ctx.text_edit_focused()
}

/// Allocates space for a clickable widget, which can take the keyboard focus except on the board.
pub fn pressable(ui: &mut Ui, size: Vec2) -> (Rect, Response) {
    let is_at_board = ui.data(|data| data.get_temp::<Option<AtTheBoard>>(Id::NULL)).flatten().is_some();
    let (rect, response) =
        ui.allocate_exact_size(size, if is_at_board { Sense::CLICK } else { Sense::click() });
    (rect, scroll_on_focus(response))
}

/// Scrolls a control into view when it gains the focus.
pub fn scroll_on_focus(response: Response) -> Response {
    response.gained_focus().then(|| response.scroll_to_me(None));
    response
}
