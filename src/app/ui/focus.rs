//! Working the controls by keyboard. Tab goes through those of a dialog or a screen, and Enter presses one. At
//! the board those keys are the game's, so nothing there takes the focus.

use bevy_egui::egui::{Context, Id, Rect, Response, Sense, Ui, Vec2};

#[derive(Clone, Copy)]
pub struct AtTheBoard;

/// Whether the focus is on something to press, and not on a line to type in.
pub fn is_on_a_control(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_some()) && !ctx.text_edit_focused()
}

/// Makes room for something to press.
pub fn pressable(ui: &mut Ui, size: Vec2) -> (Rect, Response) {
    let is_at_board = ui.data(|data| data.get_temp::<Option<AtTheBoard>>(Id::NULL)).flatten().is_some();
    let (rect, response) =
        ui.allocate_exact_size(size, if is_at_board { Sense::CLICK } else { Sense::click() });
    (rect, followed(response))
}

/// Scrolls to a control as it gets the focus.
pub fn followed(response: Response) -> Response {
    response.gained_focus().then(|| response.scroll_to_me(None));
    response
}
