//! Synthesises each sound from decaying tones and filtered noise.

use std::f32::consts::{PI, TAU};
use std::num::NonZero;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Cue;
use crate::content::DamageKind;

/// The sample rate, in hertz.
pub const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

pub const TICK: f32 = 1.0 / RATE.get() as f32;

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

impl SoundBuilder {
    /// Adds notes one after another.
    fn tune(&mut self, notes: &[f32], gap: f32, loud: f32) {
        (0..).zip(notes).for_each(|(nth, &hertz)| self.ring(gap * nth as f32, 0.4 + 2.0 * gap, hertz, loud));
    }

    /// Adds a tone that slides from one pitch to another, and swells and fades.
    fn glide(&mut self, seconds: f32, [from, to]: [f32; 2], loud: f32) {
        self.add(0.0, seconds, |gone, _| {
            loud * (TAU * seconds * gone * (from + (to - from) * gone / 2.0)).sin() * (PI * gone).sin()
        });
    }

    /// Adds sharp clicks at random moments.
    fn crackle(&mut self, seconds: f32, count: u8, hertz: f32, loud: f32) {
        for _ in 0..count {
            let start = self.rng.random_range(0.0..seconds);
            self.rush(start, 0.015, hertz, |gone| loud * (1.0 - gone));
        }
    }

    fn blow(&mut self, kind: DamageKind) {
        let fading = |loud: f32| move |gone: f32| loud * (1.0 - gone).powi(3);
        self.ring(0.0, 0.2, 82.0, if kind.is_physical() { 0.6 } else { 0.25 });
        match kind {
            DamageKind::Bludgeoning => self.rush(0.0, 0.12, 700.0, fading(1.4)),
            DamageKind::Piercing => self.knock(0.0, 380.0, 0.4),
            DamageKind::Slashing => {
                self.rush(0.0, 0.14, 5000.0, fading(0.5));
                self.ring(0.0, 0.25, 2400.0, 0.08);
            }
            DamageKind::Fire => {
                self.rush(0.0, 0.5, 900.0, fading(1.2));
                self.crackle(0.45, 10, 4000.0, 0.4);
            }
            DamageKind::Cold => self.tune(&[2637.0, 3520.0, 2093.0, 3136.0], 0.035, 0.12),
            DamageKind::Lightning => self.crackle(0.25, 40, 7000.0, 0.45),
            DamageKind::Thunder => self.rush(0.0, 0.8, 180.0, fading(5.0)),
            DamageKind::Acid => self.rush(0.0, 0.6, 7000.0, |gone| 0.25 * (1.0 - gone)),
            DamageKind::Poison => self.tune(&[310.0, 420.0, 350.0, 470.0, 290.0], 0.06, 0.12),
            DamageKind::Necrotic => self.glide(0.6, [220.0, 70.0], 0.3),
            DamageKind::Radiant => self.tune(&[880.0, 1320.0, 1760.0], 0.01, 0.16),
            DamageKind::Force => self.glide(0.2, [900.0, 200.0], 0.3),
            DamageKind::Psychic => {
                [700.0, 712.0].into_iter().for_each(|it| self.glide(0.55, [it, 1.5 * it], 0.13))
            }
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
        Cue::Shot => {
            sound.ring(0.0, 0.12, 240.0, 0.3);
            sound.rush(0.02, 0.22, 3000.0, |gone| 0.25 * (PI * gone).sin());
        }
        Cue::Blow(kind) => sound.blow(kind),
        // Each school starts on its own note of a scale.
        Cue::Spell(school) => {
            let hertz = [262.0, 294.0, 330.0, 392.0, 440.0, 523.0, 196.0, 587.0][school as usize];
            sound.glide(0.35, [hertz, 2.0 * hertz], 0.1);
            sound.tune(&[2.0 * hertz, 3.0 * hertz], 0.1, 0.12);
        }
        Cue::Thud => {
            sound.ring(0.3, 0.3, 60.0, 0.7);
            sound.rush(0.3, 0.2, 500.0, |gone| 1.2 * (1.0 - gone).powi(3));
        }
        Cue::Death => {
            sound.glide(0.35, [160.0, 60.0], 0.25);
            sound.knock(0.35, 150.0, 0.4);
            sound.ring(0.35, 0.3, 55.0, 0.5);
        }
        Cue::Loot => sound.tune(&[1568.0, 2093.0, 2637.0], 0.06, 0.14),
        Cue::Alarm => sound.tune(&[73.0, 73.0, 98.0], 0.16, 0.55),
        Cue::Victory => sound.tune(&[392.0, 523.0, 659.0, 784.0], 0.13, 0.18),
        Cue::Defeat => sound.tune(&[220.0, 208.0, 147.0], 0.3, 0.25),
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
pub(super) mod tests {
    use super::*;

    /// Writes a sound as a WAV file in `target/sounds`, and returns the peak, the RMS level and the seconds of what is read back.
    pub fn rendered(name: &str, wave: &[f32]) -> [f32; 3] {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("target/sounds");
        let path = folder.join(format!("{name}.wav"));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE.get(),
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        std::fs::create_dir_all(folder).unwrap();
        let mut file = hound::WavWriter::create(&path, spec).unwrap();
        wave.iter().for_each(|&it| file.write_sample(it).unwrap());
        file.finalize().unwrap();
        let read: Vec<f32> = hound::WavReader::open(path).unwrap().samples().map(Result::unwrap).collect();
        let mean_square = read.iter().map(|it| it * it).sum::<f32>() / read.len() as f32;
        [read.iter().map(|it| it.abs()).fold(0.0, f32::max), mean_square.sqrt(), read.len() as f32 * TICK]
    }

    #[test]
    fn each_sound_is_short_can_be_heard_is_its_own_and_ends_without_a_click() {
        use crate::content::School::{
            Abjuration, Conjuration, Divination, Enchantment, Evocation, Illusion, Necromancy, Transmutation,
        };
        let plain = [
            Cue::Step,
            Cue::Dice,
            Cue::EventDie,
            Cue::Swing,
            Cue::Shot,
            Cue::Blast,
            Cue::Healing,
            Cue::Thud,
            Cue::Death,
            Cue::Door,
            Cue::Loot,
            Cue::Alarm,
            Cue::Victory,
            Cue::Defeat,
        ];
        let spells = [
            Abjuration,
            Conjuration,
            Divination,
            Enchantment,
            Evocation,
            Illusion,
            Necromancy,
            Transmutation,
        ]
        .map(Cue::Spell);
        let mut heard = Vec::new();
        for cue in plain.into_iter().chain(spells).chain(DamageKind::ALL.map(Cue::Blow)) {
            let wave = samples(cue, 1);
            let [peak, level, seconds] = rendered(&format!("{cue:?}"), &wave);
            assert!(
                (0.1..0.95).contains(&peak) && (0.01..0.35).contains(&level),
                "{cue:?} peaks at {peak}, at a level of {level}"
            );
            assert!(
                (0.05..2.0).contains(&seconds) && wave.last().unwrap().abs() < 0.005,
                "{cue:?} lasts {seconds} s"
            );
            assert!(wave != samples(cue, 2) && !heard.contains(&wave), "{cue:?}");
            heard.push(wave);
        }
    }
}
