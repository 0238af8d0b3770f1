//! What is shown over a board and not on it: banners, and the dungeon's dice.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::TUMBLE;
use crate::app::ui::theme;
use crate::engine::events::DiceRoll;

/// Draws a banner near the top of the board or, if it would cover more of the `tokens` there, near the bottom.
pub fn banner(painter: &Painter, clear: Rect, text: &str, tokens: &[Rect]) {
    let size = if text.len() < super::SHORT_BANNER { 30.0 } else { 19.0 };
    let words =
        painter.layout(text.into(), theme::display(size), theme::CREAM, (clear.width() - 120.0).min(640.0));
    let (size, half) = (words.size() + vec2(56.0, 20.0), vec2(0.0, words.size().y / 2.0));
    let places =
        [clear.center_top() + vec2(0.0, 100.0) + half, clear.center_bottom() - vec2(0.0, 110.0) - half];
    let covered = |plate: &Rect| tokens.iter().filter(|it| it.intersects(*plate)).count();
    let [top, bottom] = places.map(|it| Rect::from_center_size(it, size));
    let plate = if covered(&bottom) < covered(&top) { bottom } else { top };
    painter.rect(
        plate,
        6,
        theme::INK.gamma_multiply(0.92),
        Stroke::new(1.0, theme::BRASS),
        StrokeKind::Inside,
    );
    painter.galley(plate.center() - words.size() / 2.0, words, theme::CREAM);
}

/// Draws dice in a tray with their name under them, `age` seconds after they were thrown.
pub fn tray(painter: &Painter, centre: Pos2, what: &str, thrown: &DiceRoll, age: f32) {
    let tray = Rect::from_center_size(
        centre + vec2(0.0, 9.0),
        vec2(80.0 + 54.0 * thrown.faces.len().min(6) as f32, 84.0),
    );
    painter.rect(tray, 8, theme::INK.gamma_multiply(0.9), Stroke::new(1.0, theme::EDGE), StrokeKind::Inside);
    painter.text(
        tray.center_bottom() - vec2(0.0, 5.0),
        Align2::CENTER_BOTTOM,
        what,
        theme::bold(14.0),
        theme::BRASS,
    );
    dice(painter, centre, 28.0, thrown, age);
}

/// Draws up to six dice of a radius in a row. They tumble at first.
pub fn dice(painter: &Painter, centre: Pos2, radius: f32, thrown: &DiceRoll, age: f32) {
    let unrest = if theme::reduces_motion(painter.ctx()) { 0.0 } else { (1.0 - age / TUMBLE).max(0.0) };
    let count = thrown.faces.len().min(6);
    for (index, (&face, sides)) in thrown.faces.iter().zip(thrown.dice.each()).take(count).enumerate() {
        let at = centre + radius * vec2(1.93 * (index as f32 - (count as f32 - 1.0) / 2.0) - unrest, 0.0);
        let face = if unrest > 0.0 { (face + (age * 24.0) as u32) % sides.max(1) + 1 } else { face };
        let (corners, turn) = (if sides == 6 { 4 } else { 5u8 }, unrest * unrest * 5.0);
        let start = if sides == 6 { TAU / 8.0 } else { -TAU / 4.0 };
        let corner =
            |it: u8| at + radius * Vec2::angled(start + turn + TAU * f32::from(it) / f32::from(corners));
        painter.add(Shape::convex_polygon(
            (0..corners).map(corner).collect(),
            theme::CREAM,
            Stroke::new(2.0, theme::BRASS),
        ));
        painter.text(at, Align2::CENTER_CENTER, face.to_string(), theme::display(radius - 2.0), theme::INK);
    }
}
