//! Mixes the sounds that are playing into one stream of samples, which the audio device's thread reads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most sounds at once. A device that has stopped reading would otherwise pile them up.
const MOST_VOICES: usize = 24;

#[derive(Default)]
struct Voices {
    effects: Vec<std::vec::IntoIter<f32>>,
    /// A loop that plays under the effects.
    ambience: Vec<f32>,
    played: usize,
    volume: f32,
}

/// A handle to the sounds that are playing. As an iterator it gives their sum, for ever.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Voices>>);

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Voices> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn play(&self, samples: Vec<f32>) {
        let effects = &mut self.voices().effects;
        if effects.len() < MOST_VOICES {
            effects.push(samples.into_iter());
        }
    }

    /// Replaces the loop. An empty one is silence.
    pub fn set_ambience(&self, samples: Vec<f32>) {
        self.voices().ambience = samples;
    }

    pub fn set_volume(&self, volume: f32) {
        self.voices().volume = volume;
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let voices = &mut *self.voices();
        voices.played = (voices.played + 1) % voices.ambience.len().max(1);
        let mut sum = voices.ambience.get(voices.played).copied().unwrap_or_default();
        voices.effects.retain_mut(|effect| effect.next().inspect(|sample| sum += sample).is_some());
        Some((sum * voices.volume).clamp(-1.0, 1.0))
    }
}
