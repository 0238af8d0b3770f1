//! The burst and the missile of each type of damage. A particle has no state: its place follows from a seed and the time.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};

use crate::app::board::sketch::shining;
use crate::app::board::{Sketch, colours};
use crate::content::DamageKind;

const HOT: Color32 = Color32::from_rgb(255, 232, 150);
const DUST: Color32 = Color32::from_rgb(170, 150, 120);

/// Returns a number from 0 to 1 that looks random, and is always the same for a seed and an index.
pub fn noise(seed: u32, index: u32) -> f32 {
    let mixed = (seed ^ index.wrapping_mul(0x9e37_79b1)).wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xc2b2_ae35) >> 16) as f32 / 65536.0
}

/// Draws a jagged bolt of lightning.
pub fn bolt(sketch: &mut Sketch, from: Pos2, to: Pos2, seed: u32, strength: f32) {
    let (steps, across) =
        ((from.distance(to) * 3.0).clamp(3.0, 30.0) as u32, (to - from).normalized().rot90());
    let swerve = |step: u32| if step == 0 || step == steps { 0.0 } else { 0.45 * (noise(seed, step) - 0.5) };
    let points = || (0..=steps).map(|step| from.lerp(to, step as f32 / steps as f32) + across * swerve(step));
    sketch.line(points(), 0.16, shining(colours::damage_colour(DamageKind::Lightning), 0.6 * strength));
    sketch.line(points(), 0.05, shining(Color32::WHITE, strength));
}

/// A burst of particles at one moment.
#[derive(Clone, Copy)]
pub struct Burst {
    pub at: Pos2,
    /// The radius that the particles reach, in squares.
    pub size: f32,
    /// How much of the burst is over, from 0 to 1.
    pub share: f32,
    pub seed: u32,
    pub count: u32,
}

impl Burst {
    /// Returns how far the burst has spread, from 0 to 1. It is quick at first.
    fn spread(self) -> f32 {
        1.0 - (1.0 - self.share).powi(3)
    }

    /// Returns how strong the burst still is, from 1 to 0.
    fn strength(self) -> f32 {
        (1.6 * (1.0 - self.share)).min(1.0)
    }

    /// Returns each particle's direction, and a number from 0 to 1 that varies it.
    fn ways(self) -> impl Iterator<Item = (Vec2, f32)> {
        (0..self.count).map(move |it| {
            (
                Vec2::angled(TAU * (it as f32 + 0.8 * noise(self.seed, 2 * it)) / self.count as f32),
                noise(self.seed, 2 * it + 1),
            )
        })
    }

    /// Returns where a particle is that flies straight out.
    fn out(self, way: Vec2, vary: f32) -> Pos2 {
        self.at + way * self.size * self.spread() * (0.45 + 0.55 * vary)
    }

    fn flames(self, sketch: &mut Sketch) {
        let (size, strength) = (self.size, self.strength());
        for (way, vary) in self.ways() {
            let at = self.out(way, vary) - vec2(0.0, 0.45 * size * self.share * self.share);
            sketch.glow(
                at,
                size * (0.3 + 0.35 * self.share),
                Color32::from_black_alpha((130.0 * self.share * strength) as u8),
            );
            let flame =
                Color32::from_rgb(255, 150, 40).lerp_to_gamma(Color32::from_rgb(220, 50, 10), self.share);
            sketch.glow(at, size * (0.4 + 0.25 * vary), flame.gamma_multiply(strength));
            sketch.shard(
                at + vec2(0.0, 0.1 * size),
                at - vec2(0.1 * way.x, 0.5) * size * strength,
                0.2 * size * strength,
                shining(HOT, strength),
            );
        }
    }

    /// Draws a cloud of dust, as a landing or a death raises.
    pub fn dust(self, sketch: &mut Sketch) {
        self.ways().for_each(|(way, vary)| {
            sketch.glow(
                self.out(way, 0.6 + 0.4 * vary),
                0.35 * self.size,
                DUST.gamma_multiply(0.8 * self.strength()),
            )
        });
    }

    /// Draws motes that rise, as healing and treasure give off.
    pub fn motes(self, sketch: &mut Sketch, colour: Color32) {
        sketch.glow(self.at, self.size, shining(colour, 0.7 * self.strength()));
        for (way, vary) in self.ways() {
            let at = self.at + 0.55 * self.size * way - vec2(0.0, self.size * self.share * (0.4 + vary));
            [Vec2::X, Vec2::Y].into_iter().for_each(|arm| {
                sketch.line([at - 0.09 * arm, at + 0.09 * arm], 0.05, colour.gamma_multiply(self.strength()))
            });
        }
    }

    /// Draws the burst of a type of damage. Each has a shape of its own, so that colour is not the only sign of it.
    pub fn of(self, sketch: &mut Sketch, kind: DamageKind) {
        let Burst { at, size, share, seed, .. } = self;
        let (colour, strength, reach) = (colours::damage_colour(kind), self.strength(), size * self.spread());
        let (paint, light, turn) =
            (colour.gamma_multiply(strength), shining(colour, strength), TAU * noise(seed, 99));
        match kind {
            DamageKind::Fire => self.flames(sketch),
            DamageKind::Cold => {
                sketch.glow(at, size, Color32::WHITE.gamma_multiply(0.6 * strength));
                self.ways().for_each(|(way, vary)| {
                    sketch.shard(at + way * 0.15 * reach, self.out(way, 0.5 + vary), 0.2 * size, paint)
                });
            }
            DamageKind::Lightning => {
                sketch.glow(at, size, shining(colour, 0.7 * strength));
                self.ways().step_by(2).zip(0..).for_each(|((way, _), it)| {
                    bolt(sketch, at, at + way * size, seed + it + (share * 9.0) as u32, strength)
                });
            }
            DamageKind::Thunder => [1.0, 0.68, 0.36]
                .into_iter()
                .for_each(|it| sketch.ring(at, 1.1 * it * reach, 0.1 * it * strength, paint)),
            DamageKind::Acid => {
                sketch.glow(at, 0.8 * reach, paint);
                self.ways().for_each(|(way, vary)| {
                    sketch.disc(
                        self.out(way, vary) + vec2(0.0, size * share * (share - 0.7)),
                        size * (0.06 + 0.08 * vary),
                        paint,
                    )
                });
            }
            DamageKind::Poison => self.ways().for_each(|(way, vary)| {
                sketch.glow(
                    self.out(way * 0.7, vary),
                    size * (0.35 + 0.4 * share),
                    colour.gamma_multiply(0.85 * strength),
                )
            }),
            DamageKind::Necrotic => {
                sketch.glow(at, 1.1 * size, Color32::from_black_alpha((240.0 * strength) as u8));
                for (way, vary) in self.ways() {
                    let inwards = |lag: f32| {
                        at + Vec2::angled(way.angle() + 2.0 * (share - lag))
                            * size
                            * (1.0 - 0.8 * (share - lag))
                            * (0.6 + 0.4 * vary)
                    };
                    sketch.shard(inwards(0.0), inwards(0.3), 0.13 * size, paint);
                }
            }
            DamageKind::Radiant => {
                sketch.glow(at, size, light);
                self.ways().for_each(|(way, vary)| {
                    sketch.shard(
                        at,
                        at + way * reach * (0.9 + 0.6 * vary),
                        0.11 * size,
                        shining(Color32::WHITE, strength),
                    )
                });
            }
            DamageKind::Force => {
                sketch.glow(at, 0.8 * size, light);
                sketch.line(
                    (0..=6).map(|it| at + reach * Vec2::angled(turn + TAU * it as f32 / 6.0)),
                    0.09 * strength,
                    paint,
                );
            }
            DamageKind::Psychic => {
                sketch.glow(at, 0.8 * size, shining(colour, 0.6 * strength));
                sketch.line(
                    (0..24).map(|it| {
                        at + reach * it as f32 / 24.0 * Vec2::angled(turn + 0.55 * it as f32 - 7.0 * share)
                    }),
                    0.06,
                    paint,
                );
            }
            DamageKind::Slashing => {
                let along = Vec2::angled(turn) * size;
                for offset in [-0.16, 0.0, 0.16].map(|it| along.rot90() * it) {
                    sketch.shard(
                        at + offset - along,
                        at + offset - along + 2.0 * along * self.spread(),
                        0.11 * size * strength,
                        shining(Color32::WHITE, strength),
                    );
                }
            }
            DamageKind::Piercing => {
                sketch.glow(at, 0.45 * size, shining(Color32::WHITE, strength));
                self.ways().for_each(|(way, vary)| {
                    sketch.shard(self.out(way * 0.5, vary), self.out(way, vary), 0.06 * size, paint)
                });
            }
            DamageKind::Bludgeoning => {
                self.dust(sketch);
                let point = |it: u32| {
                    at + Vec2::angled(turn + PI * it as f32 / 6.0)
                        * reach
                        * if it.is_multiple_of(2) { 0.75 } else { 0.35 }
                };
                sketch.fan(
                    [at].into_iter()
                        .chain((0..=12).map(point))
                        .map(|it| (it, shining(HOT, (1.0 - 2.0 * share).max(0.0)))),
                );
            }
        }
    }
}

/// Draws a missile that has flown a share of its way: an arrow, a bolt, a ray or a glowing ball, by its type of damage.
pub fn missile(sketch: &mut Sketch, [from, to]: [Pos2; 2], kind: DamageKind, share: f32, seed: u32) {
    let (colour, way) = (colours::damage_colour(kind), (to - from).normalized());
    let arched = |share: f32| from.lerp(to, share) - vec2(0.0, 0.06 * from.distance(to) * (PI * share).sin());
    let head = from.lerp(to, share);
    match kind {
        DamageKind::Piercing | DamageKind::Slashing => {
            let tip = arched(share);
            sketch.line([tip - 0.7 * way, tip], 0.045, DUST);
            sketch.shard(tip - 0.12 * way, tip + 0.16 * way, 0.14, Color32::WHITE);
            sketch.shard(tip - 0.5 * way, tip - 0.8 * way, 0.15, colour);
        }
        DamageKind::Bludgeoning => {
            sketch.shard(arched(share), arched((share - 0.25).max(0.0)), 0.14, DUST.gamma_multiply(0.6));
            sketch.disc(arched(share), 0.12, DUST);
        }
        DamageKind::Lightning => bolt(sketch, from, head, seed + (share * 6.0) as u32, 1.0),
        DamageKind::Cold | DamageKind::Radiant | DamageKind::Necrotic => {
            sketch.line([from, head], 0.22, colour.gamma_multiply(0.45));
            sketch.line(
                [from, head],
                0.07,
                if kind == DamageKind::Necrotic { Color32::BLACK } else { Color32::WHITE },
            );
            sketch.glow(head, 0.5, shining(colour, 1.0));
        }
        DamageKind::Thunder | DamageKind::Psychic => (0..4).for_each(|it| {
            sketch.ring(
                from.lerp(to, (share - 0.09 * it as f32).max(0.0)),
                0.26 - 0.05 * it as f32,
                0.05,
                colour,
            )
        }),
        DamageKind::Fire | DamageKind::Acid | DamageKind::Poison | DamageKind::Force => {
            let weave = |share: f32| {
                if kind == DamageKind::Force {
                    way.rot90() * 1.6 * (noise(seed, 0) - 0.5) * (PI * share).sin()
                } else {
                    Vec2::ZERO
                }
            };
            for (lag, share) in
                (0..7).map(|it| it as f32 / 7.0).map(|lag| (lag, (share - 0.35 * lag).max(0.0)))
            {
                sketch.glow(
                    from.lerp(to, share) + weave(share),
                    0.42 * (1.0 - 0.7 * lag),
                    colour.gamma_multiply(1.0 - 0.7 * lag),
                );
            }
            sketch.disc(head + weave(share), 0.09, Color32::WHITE);
        }
    }
}
