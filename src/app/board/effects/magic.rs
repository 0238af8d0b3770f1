//! The sigil that each school of magic draws round a caster, and the blast of an area.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Vec2};

use super::particles::{self, Burst};
use crate::app::board::sketch::shining;
use crate::app::board::{Sketch, area, colours};
use crate::client::tile_art;
use crate::content::{DamageKind, School};
use crate::grid::Square;

/// The most squares of a blast that have a burst of their own.
const MOST_BURSTS: usize = 64;
/// The share of a blast's time in which it spreads from its origin to its edge.
const SPREADING: f32 = 0.35;

/// Draws a school's sigil: a ring round a figure that no other school has.
pub fn sigil(sketch: &mut Sketch, at: Pos2, radius: f32, school: School, share: f32) {
    // Each figure is a star polygon: its points, and the step from one to the next.
    let (points, step) = match school {
        School::Abjuration => (6, 1),
        School::Conjuration => (8, 3),
        School::Divination => (4, 1),
        School::Enchantment => (9, 2),
        School::Evocation => (3, 1),
        School::Illusion => (7, 3),
        School::Necromancy => (5, 2),
        School::Transmutation => (7, 2),
    };
    let (colour, strength) = (colours::school_colour(school), (3.0 * (1.0 - share)).min(1.0));
    let radius = radius * (0.7 + 0.3 * (5.0 * share).min(1.0));
    let corner =
        |it: u8| at + radius * Vec2::angled(TAU * f32::from(it * step) / f32::from(points) + 1.2 * share);
    sketch.glow(at, 1.4 * radius, shining(colour, 0.55 * strength));
    sketch.ring(at, radius, 0.05, colour.gamma_multiply(strength));
    (0..points)
        .for_each(|it| sketch.line([corner(it), corner(it + 1)], 0.035, colour.gamma_multiply(strength)));
}

/// An area that a power or a trap has covered.
pub struct Blast {
    pub squares: Vec<Square>,
    /// The point that it spreads from.
    pub origin: Pos2,
    pub kind: Option<DamageKind>,
    /// Its colour, if it deals no damage.
    pub colour: Color32,
}

impl Blast {
    pub fn sketch(&self, sketch: &mut Sketch, share: f32) {
        let (colour, centres) = (self.kind.map_or(self.colour, colours::damage_colour), || {
            self.squares.iter().map(|&it| area(it).center())
        });
        let Some(furthest) =
            centres().max_by(|a, b| a.distance(self.origin).total_cmp(&b.distance(self.origin)))
        else {
            return;
        };
        let (reach, stride) =
            (furthest.distance(self.origin).max(1.0), self.squares.len().div_ceil(MOST_BURSTS));
        let is_round = centres().any(|it| it.distance(self.origin) < 1.0)
            && self.squares.len() as f32 > 2.0 * reach * reach;
        for &square in self.squares.iter().step_by(stride) {
            let (at, seed) = (area(square).center(), tile_art::scramble(square));
            let own = (share - SPREADING * at.distance(self.origin) / reach) / (1.0 - SPREADING);
            let burst =
                Burst { at, size: 0.85 * (stride as f32).sqrt().min(2.0), share: own, seed, count: 3 };
            match self.kind {
                _ if !(0.0..1.0).contains(&own) => {}
                Some(kind) => burst.of(sketch, kind),
                None => Burst { count: 1, ..burst }.motes(sketch, colour),
            }
        }
        if is_round && share < 2.0 * SPREADING {
            let (spread, strength) = ((share / SPREADING).min(1.0), 1.0 - share / (2.0 * SPREADING));
            sketch.glow(
                self.origin,
                (reach + 1.5) * spread.sqrt(),
                shining(colour.lerp_to_gamma(Color32::WHITE, 0.4), strength),
            );
            sketch.ring(self.origin, (reach + 0.5) * spread, 0.25 * strength, shining(colour, strength));
        } else if self.kind == Some(DamageKind::Lightning) && !is_round {
            particles::bolt(sketch, self.origin, furthest, (share * 14.0) as u32, 1.0 - share);
        }
    }
}
