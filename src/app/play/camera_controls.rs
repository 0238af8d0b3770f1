//! Panning and zooming the main window.

use bevy::prelude::{Res, Single, With};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use super::MainBoard;
use crate::app::board::pan_and_zoom::pan_and_zoom;
use crate::app::board::{Animator, BoardCamera};
use crate::app::state::{BoardPointer, Dialog, Session};
use crate::app::ui::keys;

/// Pans and zooms the main board. A drag pans unless the DM is dragging something.
pub fn steer(
    board: Single<(&Animator, &mut BoardCamera), With<MainBoard>>,
    (session, dialog, pointer): (Res<Session>, Res<Dialog>, Res<BoardPointer>),
) {
    let Some(response) = pointer.response.as_ref().filter(|_| *dialog == Dialog::None) else { return };
    let (animator, mut camera) = board.into_inner();
    let (ctx, map, chosen) = (&response.ctx, &animator.view.map, session.chosen());
    let bounds = Rect::from_min_size(Pos2::ZERO, vec2(map.width() as f32, map.height() as f32));
    pan_and_zoom(
        response,
        &mut camera,
        if pointer.dm_is_dragging { Vec2::ZERO } else { response.drag_delta() },
        bounds,
        !ctx.text_edit_focused(),
    );
    if !ctx.text_edit_focused() && keys::CENTRE.pressed(ctx) {
        camera.centre_on(
            chosen.and_then(|id| animator.pieces.get(&id)).map_or(animator.focus(), |piece| piece.at()),
        );
    }
}
