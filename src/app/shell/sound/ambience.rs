//! A quiet loop for each look of dungeon: a wind that rises and falls, a hum, and perhaps water dripping.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::synth::TICK;
use crate::content::Look;

/// The length of a loop in seconds. Every pitch fits a whole number of times into it, so that it has no seam.
const SECONDS: f32 = 10.0;

pub fn samples(look: Look) -> Vec<f32> {
    // The wind's pitch in hertz, the hum's, and the drips in a loop.
    let (wind, hum, drips) = match look {
        Look::Stone => (140.0, 55.0, 2),
        Look::Cave => (110.0, 41.0, 7),
        Look::Crypt => (90.0, 49.0, 1),
        Look::Grass => (900.0, 0.0, 0),
        Look::Snow => (620.0, 0.0, 0),
        Look::Timber => (260.0, 65.0, 0),
        Look::Ice => (480.0, 131.0, 4),
        Look::Forge => (170.0, 46.0, 0),
        Look::Marble => (760.0, 196.0, 0),
        Look::Basalt => (70.0, 36.0, 0),
    };
    let (mut rng, mut air, share) = (ChaCha8Rng::seed_from_u64(look as u64), 0.0, TAU * wind * TICK);
    let mut wave: Vec<f32> = (0..(SECONDS / TICK) as usize)
        .map(|it| it as f32 * TICK)
        .map(|time| {
            air += (rng.random_range(-1.0..1.0) - air) * share;
            let gust = 0.6 - 0.25 * (TAU * time / SECONDS).cos() - 0.15 * (3.0 * TAU * time / SECONDS).cos();
            0.03 * gust * air / share.sqrt() + 0.006 * (TAU * hum * time).sin()
        })
        .collect();
    for _ in 0..drips {
        let (start, hertz) =
            ((rng.random_range(0.0..SECONDS - 1.0) / TICK) as usize, rng.random_range(900.0..1700.0));
        for (sample, time) in wave[start..].iter_mut().zip((0..8000).map(|it| it as f32 * TICK)) {
            *sample += 0.035 * (TAU * hertz * time * (1.0 + 2.0 * time)).sin() * (-40.0 * time).exp();
        }
    }
    wave
}

#[cfg(test)]
mod tests {
    use super::super::synth::tests::rendered;
    use super::*;

    #[test]
    fn each_ambience_is_quiet_and_loops_without_a_click() {
        for look in Look::ALL {
            let wave = samples(look);
            let [peak, level, seconds] = rendered(&format!("Ambience({look:?})"), &wave);
            assert!(
                peak < 0.1 && (0.003..0.02).contains(&level) && seconds > 9.9,
                "{look:?} peaks at {peak}, at a level of {level}"
            );
            assert!((wave[0] - wave[wave.len() - 1]).abs() < 0.015, "{look:?}");
        }
    }
}
