//! Panning and zooming a board with the mouse and the keys.

use bevy_egui::egui::{Key, Rect, Response, Vec2, vec2};

use super::BoardCamera;

/// Pans by a drag and by Shift with the arrows, within some bounds, and zooms by the wheel and by plus and minus.
pub fn pan_and_zoom(response: &Response, camera: &mut BoardCamera, drag: Vec2, bounds: Rect, has_keys: bool) {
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
    camera.pan(arrows * has_keys + drag, bounds);
    camera.zoom(1.2f32.powf(presses * has_keys), camera.clear.center());
    response.hover_pos().into_iter().for_each(|cursor| camera.zoom((wheel * 0.003).exp(), cursor));
}
