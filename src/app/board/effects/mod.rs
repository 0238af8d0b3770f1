//! Short-lived visual effects: missiles, impacts, blasts, floating numbers, banners and the dungeon's dice.

mod magic;
mod notices;
pub mod particles;

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
pub use magic::Blast;
use particles::Burst;

use super::{Sketch, area};
use crate::app::ui::{theme, widgets};
use crate::content::{DamageKind, School};
use crate::engine::events::DiceRoll;
use crate::grid::Square;

/// The seconds for which dice tumble.
pub const TUMBLE: f32 = 0.35;
/// The seconds that a missile takes to fly.
pub const FLIGHT: f32 = 0.3;

/// The kind of a visual effect, and what it shows. Places and sizes are in squares.
pub enum EffectKind {
    /// Text that floats up from a point of the board.
    Words {
        at: Pos2,
        text: String,
        size: f32,
        colour: Color32,
    },
    Missile {
        from: Pos2,
        to: Pos2,
        kind: DamageKind,
    },
    /// Damage lands. `weight` is from 0 to 1, by how much of the creature it takes.
    Impact {
        at: Pos2,
        size: f32,
        kind: DamageKind,
        weight: f32,
    },
    /// Something comes down hard: a body, or a creature that was thrown or has fallen.
    Thud {
        at: Pos2,
        size: f32,
    },
    /// Healing, or a find.
    Motes {
        at: Pos2,
        colour: Color32,
    },
    Sigil {
        at: Pos2,
        size: f32,
        school: School,
    },
    Blast(Blast),
    /// The DM's ping on a square.
    Ping(Square),
    /// A banner of text across the board.
    Banner(String),
    /// Dice that are rolled for all to see.
    Dice {
        what: String,
        thrown: DiceRoll,
    },
    /// Dice that came to nothing, shown small in a corner.
    IdleDice(DiceRoll),
}

/// The length from which a banner is a passage to read, and not a headline.
pub const SHORT_BANNER: usize = 24;

/// A visual effect that is playing.
pub struct Effect {
    pub show: EffectKind,
    /// The seconds since the effect started. Negative while it waits to.
    pub age: f32,
    /// What varies its particles.
    pub seed: u32,
}

impl Effect {
    fn lifetime(&self) -> f32 {
        match &self.show {
            EffectKind::Words { .. } | EffectKind::IdleDice(_) => 1.3,
            EffectKind::Missile { .. } => FLIGHT,
            EffectKind::Impact { .. } | EffectKind::Thud { .. } => 0.5,
            EffectKind::Motes { .. } | EffectKind::Sigil { .. } => 0.8,
            EffectKind::Blast(_) => 1.0,
            EffectKind::Ping(_) => 2.4,
            EffectKind::Banner(text) => 1.1 + 0.04 * text.len() as f32,
            EffectKind::Dice { .. } => 2.0,
        }
    }

    /// Returns the seconds until the effect is over.
    pub fn time_left(&self) -> f32 {
        self.lifetime() - self.age
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.lifetime()
    }

    /// Returns how far the effect shakes the board at this moment.
    pub fn shake(&self) -> Vec2 {
        let force = match &self.show {
            EffectKind::Impact { weight, .. } => 0.09 * weight * weight,
            EffectKind::Thud { size, .. } => 0.04 * size,
            EffectKind::Blast(Blast { kind: Some(_), squares, .. }) => 0.004 * squares.len().min(40) as f32,
            _ => 0.0,
        };
        let left = if self.age < 0.0 { 0.0 } else { (1.0 - self.age / 0.35).max(0.0) };
        force * left * vec2((70.0 * self.age).sin(), (53.0 * self.age).cos())
    }

    /// Returns a painter that fades out towards the effect's end.
    fn fading(&self, painter: &Painter) -> Painter {
        let mut painter = painter.clone();
        painter.set_opacity((4.0 * (1.0 - self.age / self.lifetime())).min(1.0));
        painter
    }

    /// Draws the effect, if it has a place on the board. With reduced motion, it stands still at one moment.
    pub fn sketch(&self, sketch: &mut Sketch, painter: &Painter) {
        let share = if theme::reduces_motion(painter.ctx()) { 0.5 } else { self.age / self.lifetime() };
        let burst = |at: Pos2, size: f32| Burst { at, size, share, seed: self.seed, count: 8 };
        match self.show {
            _ if self.age < 0.0 => {}
            EffectKind::Words { at, ref text, size, colour } => {
                let at = sketch.camera.to_screen(at) - vec2(0.0, 0.3 * sketch.camera.scale + 38.0 * share);
                widgets::outlined(&self.fading(painter), at, text, theme::bold(size), colour);
            }
            EffectKind::Missile { from, to, kind } => {
                particles::missile(sketch, [from, to], kind, share, self.seed)
            }
            EffectKind::Impact { at, size, kind, weight } => {
                burst(at, size * (0.7 + 0.5 * weight)).of(sketch, kind)
            }
            EffectKind::Thud { at, size } => burst(at, size).dust(sketch),
            EffectKind::Motes { at, colour } => burst(at, 0.8).motes(sketch, colour),
            EffectKind::Sigil { at, size, school } => magic::sigil(sketch, at, size, school, share),
            EffectKind::Blast(ref blast) => blast.sketch(sketch, share),
            EffectKind::Ping(square) => {
                for ring in [0.0, 0.33, 0.67].map(|lag| (3.0 * share + lag).fract()) {
                    sketch.ring(
                        area(square).center(),
                        1.9 - 1.6 * ring,
                        0.1,
                        theme::BRASS.gamma_multiply(ring),
                    );
                }
            }
            EffectKind::Banner(_) | EffectKind::Dice { .. } | EffectKind::IdleDice(_) => {}
        }
    }

    /// Draws the effect, if it is a banner or dice, which have no place on the board.
    pub fn paint_notice(&self, painter: &Painter, clear: Rect, tokens: &[Rect]) {
        let painter = &self.fading(painter);
        match &self.show {
            _ if self.age < 0.0 => {}
            EffectKind::Banner(text) => notices::banner(painter, clear, text, tokens),
            EffectKind::Dice { what, thrown } => {
                notices::tray(painter, clear.center_top() + vec2(0.0, 40.0), what, thrown, self.age)
            }
            EffectKind::IdleDice(thrown) => {
                notices::dice(painter, clear.left_top() + vec2(34.0, -26.0), 17.0, thrown, self.age)
            }
            _ => {}
        }
    }
}
