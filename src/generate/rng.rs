//! Seeded random choices for the dungeon generator.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The dungeon generator's seeded source of random choices.
pub struct DungeonRng(ChaCha8Rng);

impl DungeonRng {
    pub fn new(seed: u64, stream: u64) -> DungeonRng {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        DungeonRng(generator)
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.random_range(range)
    }

    /// Returns a random index into a list of this length.
    pub fn below(&mut self, length: usize) -> usize {
        self.0.random_range(0..length.max(1) as u32) as usize
    }

    /// Returns true with a probability of `chance` in 100.
    pub fn percent(&mut self, chance: i32) -> bool {
        self.within(1..=100) <= chance
    }

    pub fn pick<'l, T>(&mut self, list: &'l [T]) -> Option<&'l T> {
        list.get(self.below(list.len()))
    }

    /// Returns a random element of a list, or the default value if the list is unexpectedly empty.
    pub fn any<T: Clone + Default>(&mut self, list: &[T]) -> T {
        self.pick(list).cloned().unwrap_or_default()
    }

    pub fn shuffled<T>(&mut self, things: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut list: Vec<T> = things.into_iter().collect();
        list.shuffle(&mut self.0);
        list
    }
}
