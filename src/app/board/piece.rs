//! The animation of a token towards its position in the game.

use std::collections::VecDeque;
use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

use super::camera::middle;
use super::sketch::shining;
use super::{Sketch, TokenSprite, marks, token};
use crate::app::ui::theme;
use crate::engine::events::MoveKind;
use crate::engine::view::{Token, TokenHalf};
use crate::grid::{Feet, Space};

/// The seconds that one square's step takes.
const STEP: f32 = 0.12;

/// The seconds that a lunge or a flinch takes.
const JOLT: f32 = 0.28;

/// The seconds that a creature takes to fall dead.
const DYING: f32 = 0.55;
/// The width of a dead creature's token, as a share of its space.
const BODY: f32 = 0.66;

/// The square root of the height past which a token is lifted no further, so that it never covers its neighbour.
const MOST_LIFT: f32 = 4.0;

/// Where and how a piece is drawn in one frame. Its lengths are in squares.
pub struct Pose {
    /// The point of the floor that the piece is over.
    pub ground: Pos2,
    pub centre: Pos2,
    pub radius: f32,
    /// How far the piece is lifted off the floor, to show its height.
    pub lift: f32,
    spin: f32,
}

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
    /// The seconds left of the flash from a wound.
    flash: f32,
    /// The seconds left of the creature's fall at its death.
    dying: f32,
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
            flash: 0.0,
            dying: 0.0,
        }
    }

    /// Queues a move, to follow any that the piece is already making. Returns the seconds that it takes.
    pub fn send(&mut self, to: Space, height: Feet, manner: MoveKind) -> f32 {
        let from = self.legs.back().map_or(self.from, |it| it.to);
        self.legs.push_back_mut(Leg { to: middle(to), height, manner }).seconds(from)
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

    /// Starts a flinch away from a blow, with a flash.
    pub fn wound(&mut self, way: Vec2) {
        (self.jolt, self.flash) = ((way, JOLT), JOLT);
    }

    pub fn die(&mut self) {
        (self.token.dead, self.dying) = (true, DYING);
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
        !self.is_walking() && !self.leaving && self.presence >= 1.0 && self.jolt.1 <= 0.0 && self.dying <= 0.0
    }

    /// Whether the piece has faded out.
    pub fn is_gone(&self) -> bool {
        self.leaving && self.presence <= 0.0
    }

    pub fn update(&mut self, seconds: f32) {
        let fading = if self.leaving && !self.is_walking() { -1.0 } else { 1.0 };
        self.presence = (self.presence + fading * seconds / 0.2).clamp(0.0, 1.0);
        [&mut self.jolt.1, &mut self.flash, &mut self.dying]
            .into_iter()
            .for_each(|left| *left = (*left - seconds).max(0.0));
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

    /// Returns the piece's pose. `time` makes a flyer bob.
    pub fn pose(&self, time: f32, reduces_motion: bool) -> Pose {
        let lift_of = |height: Feet| (height.0 as f32).max(0.0).sqrt().min(MOST_LIFT) * 0.06;
        let (mut lift, mut size, mut spin) =
            (lift_of(self.token.height), if reduces_motion { 1.0 } else { self.presence }, 0.0);
        if let Some((leg, share)) = self.progress().filter(|_| !reduces_motion) {
            lift += (lift_of(leg.height) - lift) * share;
            match leg.manner {
                MoveKind::Jump => lift += 0.7 * (PI * share).sin(),
                MoveKind::Thrown => (lift, spin) = (lift + 0.4 * (PI * share).sin(), 2.0 * PI * share),
                MoveKind::Teleport => size *= (1.0 - 2.0 * share).abs(),
                MoveKind::Fall => {
                    (size, spin) = (size * (1.0 - 0.45 * share * share), 2.0 * PI * share * share)
                }
                MoveKind::Step => lift += 0.04 * (PI * share).sin(),
            }
        }
        let falling = if reduces_motion { 0.0 } else { self.dying / DYING };
        let half = self.token.half.filter(|_| !self.is_walking());
        let shrunk = if self.token.dead {
            BODY + (1.0 - BODY) * falling
        } else if half.is_some() {
            BODY
        } else if self.token.depth > Feet::ZERO {
            0.8
        } else {
            1.0
        };
        let span = shrunk * self.token.space.span as f32;
        let aside = half.map_or(0.0, |it| if it == TokenHalf::Upper { -0.3 } else { 0.3 });
        let ground = if reduces_motion {
            self.from
        } else {
            self.at() + self.jolt.0 * (PI * self.jolt.1 / JOLT).sin()
        } + Vec2::splat(aside * span);
        let bob = if self.token.height > Feet::ZERO { 0.025 * (2.5 * time).sin() } else { 0.0 };
        lift += 0.3 * (PI * falling).sin();
        Pose {
            ground,
            centre: ground - vec2(0.2 * lift, 0.8 * lift + bob),
            radius: (span / 2.0 - 0.055) * size * (1.0 - 0.3 * lift.min(0.25)),
            lift,
            spin: spin + if self.token.dead { 1.2 * (1.0 - falling) } else { 0.0 },
        }
    }

    pub fn sprite(&self, pose: &Pose) -> TokenSprite {
        let Token { stance, ref face, space, health, depth, dead, secret, .. } = self.token;
        let is_dim = dead || health.0 == 0 || depth > Feet::ZERO;
        let tint = Color32::from_gray(if is_dim { 165 } else { 255 }).gamma_multiply(if dead || secret {
            0.8
        } else {
            1.0
        });
        TokenSprite {
            stance,
            face: face.clone(),
            centre: pose.centre,
            radius: pose.radius,
            span: space.span as f32,
            spin: pose.spin,
            tint,
        }
    }

    /// Draws what goes with the piece's sprite: on the floor under it, in the air over it, and as text.
    pub fn sketch(
        &self,
        pose: &Pose,
        (floor, air): (&mut Sketch, &mut Sketch),
        painter: &Painter,
        has_turn: bool,
    ) {
        let (token, scale) = (&self.token, air.camera.scale);
        let (centre, radius) = (air.camera.to_screen(pose.centre), pose.radius * scale);
        if token.dead {
            floor.glow(
                pose.ground + vec2(0.08, 0.1),
                1.7 * pose.radius,
                Color32::from_rgba_unmultiplied(50, 6, 6, 210),
            );
        } else if token.height > Feet::ZERO {
            floor.ring(pose.ground, 0.55 * pose.radius, 0.03, theme::SKY.gamma_multiply(0.8));
            floor.line([pose.ground, pose.centre], 0.03, theme::SKY.gamma_multiply(0.8));
        }
        if has_turn {
            floor.glow(pose.centre, 1.7 * pose.radius + 0.2, shining(theme::BRASS, 0.9));
            floor.ring(
                pose.centre,
                pose.radius + 0.06 + 0.015 * (4.0 * theme::pulse_time(painter.ctx())).sin(),
                0.045,
                theme::BRASS,
            );
        }
        if self.flash > 0.0 && !theme::reduces_motion(painter.ctx()) {
            air.disc(pose.centre, pose.radius, shining(Color32::WHITE, 0.8 * self.flash / JOLT));
        }
        if self.dying <= 0.0 {
            air.add(token::trim(centre, radius, token));
        }
        token::paint_badges(painter, centre, radius, token);
        token::paint_labels(painter, centre, radius, token);
        if !token.dead && !self.is_walking() && scale >= 22.0 {
            token::paint_height(painter, centre, radius, token);
        }
        if token.secret {
            marks::unseen(painter, centre - Vec2::splat(radius * 0.75), radius * 0.45);
        }
    }
}
