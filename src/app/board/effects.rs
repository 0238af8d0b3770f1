//! Short-lived visual effects: floating numbers, missiles, blasts, banners and the dungeon's dice.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::camera::BoardCamera;
use crate::app::ui::{theme, widgets};
use crate::engine::events::DiceRoll;
use crate::grid::Square;

/// The seconds for which dice tumble.
pub const TUMBLE: f32 = 0.35;

/// The seconds that a missile takes to fly.
pub const FLIGHT: f32 = 0.25;

/// The kind of a visual effect, and what it shows.
pub enum EffectKind {
    /// Text that floats up from a point of the board.
    Words {
        at: Pos2,
        text: String,
        size: f32,
    },
    Missile {
        from: Pos2,
        to: Pos2,
    },
    Blast(Vec<Square>),
    /// The DM's ping on a square.
    Ping(Square),
    /// A banner of text across the board.
    Banner(String),
    /// Dice that are rolled for all to see.
    Dice {
        what: String,
        thrown: DiceRoll,
    },
}

/// A visual effect that is playing.
pub struct Effect {
    pub show: EffectKind,
    pub colour: Color32,
    /// The seconds since the effect started.
    pub age: f32,
}

impl Effect {
    fn lifetime(&self) -> f32 {
        match &self.show {
            EffectKind::Words { .. } => 1.3,
            EffectKind::Missile { .. } => FLIGHT,
            EffectKind::Blast(_) => 0.6,
            EffectKind::Ping(_) => 2.4,
            EffectKind::Banner(text) => 1.1 + 0.04 * text.len() as f32,
            EffectKind::Dice { .. } => 2.0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.lifetime()
    }

    /// Returns the elapsed fraction of the effect's lifetime, and a painter that fades out towards its end.
    fn fading(&self, painter: &Painter) -> (f32, Painter) {
        let (share, mut painter) = (self.age / self.lifetime(), painter.clone());
        painter.set_opacity((4.0 * (1.0 - share)).min(1.0));
        (share, painter)
    }

    /// Draws the effect, if it has a position on the board.
    pub fn paint(&self, painter: &Painter, camera: &BoardCamera) {
        let (share, painter) = self.fading(painter);
        let (share, age) = if theme::reduces_motion(painter.ctx()) { (0.6, 0.4) } else { (share, self.age) };
        match &self.show {
            EffectKind::Words { at, text, size } => {
                let at = camera.to_screen(*at) - vec2(0.0, 0.3 * camera.scale + 38.0 * share);
                widgets::outlined(&painter, at, text, theme::bold(*size), self.colour);
            }
            EffectKind::Missile { from, to } => {
                let [tail, head] =
                    [(share - 0.3).max(0.0), share].map(|it| camera.to_screen(from.lerp(*to, it)));
                painter.line_segment([tail, head], Stroke::new(7.0, self.colour.gamma_multiply(0.3)));
                painter.line_segment([tail, head], Stroke::new(2.5, self.colour));
                painter.circle_filled(head, 4.5, self.colour);
            }
            EffectKind::Blast(squares) => {
                let colour = self.colour.gamma_multiply(0.75 * (1.0 - share));
                squares.iter().for_each(|&square| _ = painter.rect_filled(camera.square(square), 0, colour));
            }
            EffectKind::Ping(square) => {
                for ring in [0.0, 0.33, 0.67].map(|lag| (age / 0.8 + lag).fract()) {
                    let stroke = Stroke::new(5.0, self.colour.gamma_multiply(ring));
                    painter.circle_stroke(
                        camera.square(*square).center(),
                        camera.scale * (1.9 - 1.6 * ring),
                        stroke,
                    );
                }
            }
            EffectKind::Banner(_) | EffectKind::Dice { .. } => {}
        }
    }

    /// Draws the effect, if it is a banner or dice, which have no position on the board.
    pub fn paint_notice(&self, painter: &Painter, clear: Rect) {
        let (_, painter) = self.fading(painter);
        match &self.show {
            EffectKind::Banner(text) => {
                let size = if text.len() < 24 { 30.0 } else { 20.0 };
                let words =
                    painter.layout(text.clone(), theme::display(size), self.colour, clear.width() - 120.0);
                let plate = Rect::from_center_size(
                    clear.center_top() + vec2(0.0, 140.0),
                    words.size() + vec2(56.0, 20.0),
                );
                painter.rect(
                    plate,
                    6,
                    theme::INK.gamma_multiply(0.92),
                    Stroke::new(1.0, theme::BRASS),
                    StrokeKind::Inside,
                );
                painter.galley(plate.center() - words.size() / 2.0, words, self.colour);
            }
            EffectKind::Dice { what, thrown } => {
                self.paint_dice(&painter, clear.center_top() + vec2(0.0, 40.0), what, thrown)
            }
            _ => {}
        }
    }

    fn paint_dice(&self, painter: &Painter, centre: Pos2, what: &str, thrown: &DiceRoll) {
        let unrest =
            if theme::reduces_motion(painter.ctx()) { 0.0 } else { (1.0 - self.age / TUMBLE).max(0.0) };
        let count = thrown.faces.len().min(6);
        let tray = Rect::from_center_size(centre + vec2(0.0, 9.0), vec2(80.0 + 54.0 * count as f32, 84.0));
        painter.rect(
            tray,
            8,
            theme::INK.gamma_multiply(0.9),
            Stroke::new(1.0, theme::EDGE),
            StrokeKind::Inside,
        );
        painter.text(
            tray.center_bottom() - vec2(0.0, 5.0),
            Align2::CENTER_BOTTOM,
            what,
            theme::bold(14.0),
            theme::BRASS,
        );
        for (index, (&face, sides)) in thrown.faces.iter().zip(thrown.dice.each()).take(count).enumerate() {
            let at = centre + vec2(54.0 * (index as f32 - (count as f32 - 1.0) / 2.0) - 30.0 * unrest, 0.0);
            let face = if unrest > 0.0 { (face + (self.age * 24.0) as u32) % sides.max(1) + 1 } else { face };
            let (corners, turn) = (if sides == 6 { 4 } else { 5u8 }, unrest * unrest * 5.0);
            let start = if sides == 6 { TAU / 8.0 } else { -TAU / 4.0 };
            let corner =
                |it: u8| at + 28.0 * Vec2::angled(start + turn + TAU * f32::from(it) / f32::from(corners));
            painter.add(bevy_egui::egui::Shape::convex_polygon(
                (0..corners).map(corner).collect(),
                self.colour,
                Stroke::new(2.0, theme::BRASS),
            ));
            painter.text(at, Align2::CENTER_CENTER, face.to_string(), theme::display(26.0), theme::INK);
        }
    }
}
