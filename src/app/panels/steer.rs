//! Panning and zooming the main window.

use bevy::prelude::{Res, Single, With};
use bevy_egui::egui::{Key, Pos2, Rect, Response, Vec2, vec2};

use super::{Dialog, MainBoard};
use crate::app::board::{Lens, Stage};
use crate::app::board_pointer::BoardPointer;
use crate::app::keys;
use crate::app::session::Session;

/// Pans by a drag and by Shift with the arrows, within some bounds, and zooms by the wheel and by plus and minus.
pub fn pan_and_zoom(response: &Response, lens: &mut Lens, drag: Vec2, bounds: Rect, has_keys: bool) {
    let (ctx, has_keys) = (&response.ctx, f32::from(has_keys));
    let (arrows, presses, wheel) = ctx.input(|input| {
        let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let arrows = vec2(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowDown, Key::ArrowUp));
        let presses = |key| input.num_presses(key) as f32;
        (
            arrows * f32::from(input.modifiers.shift) * 700.0 * input.stable_dt.min(0.1),
            presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus),
            input.smooth_scroll_delta.y,
        )
    });
    lens.pan(arrows * has_keys + drag, bounds);
    lens.zoom(1.2f32.powf(presses * has_keys), lens.clear.center());
    response.hover_pos().into_iter().for_each(|cursor| lens.zoom((wheel * 0.003).exp(), cursor));
}

/// Pans and zooms the main board. A drag pans unless the DM is dragging something.
pub fn steer(
    board: Single<(&Stage, &mut Lens), With<MainBoard>>,
    (session, dialog, pointer): (Res<Session>, Res<Dialog>, Res<BoardPointer>),
) {
    let Some(response) = pointer.response.as_ref().filter(|_| *dialog == Dialog::None) else { return };
    let (stage, mut lens) = board.into_inner();
    let (ctx, map, chosen) = (&response.ctx, &stage.view.map, session.chosen());
    let bounds = Rect::from_min_size(Pos2::ZERO, vec2(map.width() as f32, map.height() as f32));
    pan_and_zoom(
        response,
        &mut lens,
        if pointer.dm_is_dragging { Vec2::ZERO } else { response.drag_delta() },
        bounds,
        !ctx.text_edit_focused(),
    );
    if !ctx.text_edit_focused() && keys::CENTRE.pressed(ctx) {
        lens.centre_on(chosen.and_then(|id| stage.pieces.get(&id)).map_or(stage.focus(), |piece| piece.at()));
    }
}
