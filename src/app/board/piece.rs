//! The animation of a token towards its position in the game.

use std::collections::VecDeque;
use std::f32::consts::PI;

use bevy_egui::egui::{Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::camera::{BoardCamera, middle};
use super::{disc, marks, token};
use crate::app::ui::{theme, widgets};
use crate::engine::events::MoveKind;
use crate::engine::view::{Token, TokenHalf};
use crate::grid::{Feet, Space};

/// The seconds that one square's step takes.
const STEP: f32 = 0.12;

/// The seconds that a lunge or a flinch takes.
const JOLT: f32 = 0.28;

/// One segment of a piece's movement.
struct Leg {
    to: Pos2,
    height: Feet,
    manner: MoveKind,
}

/// A token on the board, with its animation state.
pub struct Piece {
    pub token: Token,
    /// The position at which the first leg starts.
    from: Pos2,
    legs: VecDeque<Leg>,
    /// The seconds spent on the first leg.
    gone: f32,
    /// How far the piece has faded in, from 0 (absent) to 1.
    presence: f32,
    /// Whether the viewer no longer sees the creature, so that the piece fades out.
    pub leaving: bool,
    /// The direction of the piece's lunge or flinch, and the seconds left of it.
    jolt: (Vec2, f32),
}

impl Leg {
    fn seconds(&self, from: Pos2) -> f32 {
        match self.manner {
            MoveKind::Step => STEP,
            MoveKind::Jump | MoveKind::Thrown => 0.3 + 0.05 * from.distance(self.to),
            MoveKind::Fall | MoveKind::Teleport => 0.35,
        }
    }
}

impl Piece {
    /// Creates a piece that is about to fade in at a space.
    pub fn new(token: Token, at: Space) -> Piece {
        Piece {
            token,
            from: middle(at),
            legs: VecDeque::new(),
            gone: 0.0,
            presence: 0.0,
            leaving: false,
            jolt: (Vec2::ZERO, 0.0),
        }
    }

    /// Queues a move, to follow any that the piece is already making.
    pub fn send(&mut self, to: Space, height: Feet, manner: MoveKind) {
        self.legs.push_back(Leg { to: middle(to), height, manner });
    }

    /// Updates the piece to match the game's token.
    pub fn settle(&mut self, token: &Token) {
        if !self.is_walking() {
            self.from = middle(token.space);
        }
        let height = if self.is_walking() { self.token.height } else { token.height };
        (self.token, self.leaving) = (Token { height, ..token.clone() }, false);
    }

    /// Starts a lunge or a flinch in a direction.
    pub fn jolt(&mut self, way: Vec2) {
        self.jolt = (way, JOLT);
    }

    pub fn is_walking(&self) -> bool {
        !self.legs.is_empty()
    }

    /// Whether the piece has stopped moving, or will in a frame or two.
    pub fn is_arriving(&self) -> bool {
        self.legs.len() <= 1 && self.legs.iter().all(|leg| leg.seconds(self.from) - self.gone < STEP / 2.0)
    }

    /// Whether all of the piece's animations have finished.
    pub fn is_at_rest(&self) -> bool {
        !self.is_walking() && !self.leaving && self.presence >= 1.0 && self.jolt.1 <= 0.0
    }

    /// Whether the piece has faded out.
    pub fn is_gone(&self) -> bool {
        self.leaving && self.presence <= 0.0
    }

    pub fn update(&mut self, seconds: f32) {
        let fading = if self.leaving && !self.is_walking() { -1.0 } else { 1.0 };
        self.presence = (self.presence + fading * seconds / 0.2).clamp(0.0, 1.0);
        self.jolt.1 = (self.jolt.1 - seconds).max(0.0);
        self.gone += seconds;
        while let Some(leg) = self.legs.pop_front_if(|leg| leg.seconds(self.from) <= self.gone) {
            self.gone -= leg.seconds(self.from);
            (self.from, self.token.height) = (leg.to, leg.height);
        }
        if !self.is_walking() {
            self.gone = 0.0;
        }
    }

    /// Returns the current leg and the progress along it, from 0 to 1.
    fn progress(&self) -> Option<(&Leg, f32)> {
        self.legs.front().map(|leg| (leg, self.gone / leg.seconds(self.from)))
    }

    /// Returns the piece's centre, in board coordinates.
    pub fn at(&self) -> Pos2 {
        match self.progress() {
            Some((leg, share)) if leg.manner == MoveKind::Teleport => self.from.lerp(leg.to, share.round()),
            Some((leg, share)) => self.from.lerp(leg.to, share),
            None => self.from,
        }
    }

    /// Returns the rectangle that the piece occupies, in board coordinates.
    pub fn area(&self) -> Rect {
        Rect::from_center_size(self.at(), Vec2::splat(self.token.space.span as f32))
    }

    pub fn paint(&self, painter: &Painter, camera: &BoardCamera, has_turn: bool) {
        let lift_of = |height: Feet| (height.0 as f32).max(0.0).sqrt().min(6.0) * 0.055;
        let reduces_motion = theme::reduces_motion(painter.ctx());
        let (mut lift, mut size) =
            (lift_of(self.token.height), if reduces_motion { 1.0 } else { self.presence });
        if let Some((leg, share)) = self.progress().filter(|_| !reduces_motion) {
            lift += (lift_of(leg.height) - lift) * share;
            match leg.manner {
                MoveKind::Jump | MoveKind::Thrown => lift += 0.5 * (PI * share).sin(),
                MoveKind::Teleport => size *= (1.0 - 2.0 * share).abs(),
                MoveKind::Fall => size *= 1.0 - 0.3 * (PI * share).sin(),
                MoveKind::Step => {}
            }
        }
        let ground = camera.to_screen(if reduces_motion {
            self.from
        } else {
            self.at() + self.jolt.0 * (PI * self.jolt.1 / JOLT).sin()
        });
        let half = self.token.half.filter(|_| !self.is_walking());
        let span = if self.token.dead || half.is_some() { 0.66 } else { 1.0 } * self.token.space.span as f32;
        let aside = half.map_or(0.0, |it| if it == TokenHalf::Upper { -0.3 } else { 0.3 });
        let ground = ground + Vec2::splat(aside * span * camera.scale);
        let radius = camera.scale * (span / 2.0 - 0.055) * size * (1.0 + 0.2 * lift);
        let centre = ground - vec2(0.25, 0.8) * lift * camera.scale;

        let mut painter = painter.clone();
        painter.set_opacity(if self.token.dead || self.token.secret { 0.7 } else { 1.0 });
        // A token on the ground needs only the shadow in its disc's texture.
        if lift > 0.0 {
            let (shade, fall) = disc::SHADOW;
            painter.circle_filled(ground + fall * radius, radius * (1.02 - 0.5 * lift), shade);
        }
        if has_turn {
            let pulse = 3.5 + (theme::pulse_time(painter.ctx()) * 4.0).sin();
            painter.circle(
                centre,
                radius + pulse,
                theme::BRASS.gamma_multiply(0.3),
                Stroke::new(2.0, theme::BRASS),
            );
        }
        token::paint(&painter, centre, radius, &self.token);
        let level = match (self.token.height, self.token.depth) {
            _ if self.token.dead || camera.scale < 22.0 => None,
            (_, depth @ Feet(1..)) => (!self.is_walking()).then(|| (format!("▼{depth}"), theme::BAD)),
            (height, _) => (height > Feet::ZERO).then(|| (format!("▲{height}"), theme::SKY)),
        };
        if let Some((words, colour)) = level {
            widgets::outlined(&painter, centre + vec2(0.0, radius + 7.0), &words, theme::bold(13.0), colour);
        }
        if self.token.secret {
            painter.set_opacity(1.0);
            marks::unseen(&painter, centre - Vec2::splat(radius * 0.75), radius * 0.45);
        }
    }
}
