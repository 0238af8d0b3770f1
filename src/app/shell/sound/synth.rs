//! Synthesises each sound from decaying tones and filtered noise.

use std::f32::consts::{PI, TAU};
use std::num::NonZero;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Cue;

/// The sample rate, in hertz.
pub const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

const TICK: f32 = 1.0 / RATE.get() as f32;

/// A sound that is being built up.
struct SoundBuilder {
    samples: Vec<f32>,
    rng: ChaCha8Rng,
}

impl SoundBuilder {
    /// Mixes in a wave, which is a function of the elapsed fraction of its length.
    fn add(&mut self, start: f32, seconds: f32, mut wave: impl FnMut(f32, &mut ChaCha8Rng) -> f32) {
        let (first, count) = ((start / TICK) as usize, (seconds / TICK) as usize);
        self.samples.resize(self.samples.len().max(first + count), 0.0);
        for (nth, sample) in self.samples[first..first + count].iter_mut().enumerate() {
            *sample += wave(nth as f32 / count as f32, &mut self.rng);
        }
    }

    /// Adds a decaying tone at about a pitch, like something struck.
    fn ring(&mut self, start: f32, seconds: f32, hertz: f32, loud: f32) {
        let turns = hertz * seconds * self.rng.random_range(0.96..1.04);
        self.add(start, seconds, |gone, _| loud * (TAU * turns * gone).sin() * (1.0 - gone).powi(4));
    }

    /// Adds noise, low-pass filtered at `hertz`, whose loudness follows a curve.
    fn rush(&mut self, start: f32, seconds: f32, hertz: f32, curve: impl Fn(f32) -> f32) {
        let (mut level, share) = (0.0, (TAU * hertz * TICK).min(1.0));
        self.add(start, seconds, |gone, rng| {
            level += (rng.random_range(-1.0..1.0) - level) * share;
            level * curve(gone)
        });
    }

    /// Adds a knock of wood on wood.
    fn knock(&mut self, start: f32, hertz: f32, loud: f32) {
        self.ring(start, 0.05, hertz, loud);
        self.ring(start, 0.03, hertz * 2.7, loud / 2.0);
        self.rush(start, 0.012, 5000.0, |gone| loud * (1.0 - gone));
    }

    /// Adds a rolling die, whose bounces get closer together and softer.
    fn tumble(&mut self, hertz: f32, mut gap: f32, mut loud: f32) {
        let mut start = 0.0;
        while gap > 0.018 {
            let face = self.rng.random_range(0.8..1.25);
            self.knock(start, hertz * face, loud);
            (start, gap, loud) = (start + gap * face, gap * 0.72, loud * 0.78);
        }
    }
}

/// Returns the samples of a sound, from −1 to 1. Each `nth` gives a slight variation.
pub fn samples(cue: Cue, nth: u64) -> Vec<f32> {
    let mut sound = SoundBuilder { samples: Vec::new(), rng: ChaCha8Rng::seed_from_u64(nth) };
    match cue {
        Cue::Step => {
            sound.ring(0.0, 0.08, 105.0, 0.22);
            sound.rush(0.0, 0.07, 900.0, |gone| 0.35 * (1.0 - gone).powi(3));
        }
        Cue::Dice => sound.tumble(1500.0, 0.075, 0.25),
        Cue::EventDie => {
            sound.tumble(620.0, 0.12, 0.4);
            sound.ring(0.38, 0.9, 147.0, 0.25);
        }
        Cue::Swing => sound.rush(0.0, 0.16, 1400.0, |gone| 0.5 * (PI * gone).sin().powi(2)),
        Cue::Blow => {
            sound.ring(0.0, 0.2, 82.0, 0.7);
            sound.ring(0.0, 0.12, 190.0, 0.3);
            sound.rush(0.0, 0.09, 2200.0, |gone| 0.8 * (1.0 - gone).powi(3));
        }
        Cue::Blast => {
            sound.ring(0.0, 0.6, 55.0, 0.6);
            sound.rush(0.0, 0.7, 420.0, |gone| 2.5 * (1.0 - gone).powi(3));
        }
        Cue::Healing => [(0.0, 523.0), (0.08, 659.0), (0.16, 784.0)]
            .into_iter()
            .for_each(|(start, hertz)| sound.ring(start, 0.6, hertz, 0.16)),
        Cue::Door => {
            sound.knock(0.0, 420.0, 0.35);
            // A creak is a hinge that sticks and slips, faster and faster.
            (1..26).for_each(|slip| sound.ring(0.06 + 0.075 * (slip as f32).sqrt(), 0.03, 640.0, 0.1));
            sound.ring(0.46, 0.22, 70.0, 0.5);
        }
    }
    sound.samples.into_iter().map(f32::tanh).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_is_short_can_be_heard_and_ends_without_a_click() {
        for cue in
            [Cue::Step, Cue::Dice, Cue::EventDie, Cue::Swing, Cue::Blow, Cue::Blast, Cue::Healing, Cue::Door]
        {
            let wave = samples(cue, 1);
            let peak = wave.iter().map(|it| it.abs()).fold(0.0, f32::max);
            assert!((0.1..1.0).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(wave.len() < 2 * RATE.get() as usize && wave.last().unwrap().abs() < 0.001, "{cue:?}");
            assert_ne!(wave, samples(cue, 2));
        }
    }
}
