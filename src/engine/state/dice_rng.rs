//! The seeded random streams for dice.
//!
//! Each roller has one stream for each purpose, so two rulesets get the same dice for as long as they roll
//! the same things.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::Resource;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::id::Id;
use crate::content::{Fault, Tag};

/// The purpose of a roll, which selects its random stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RollPurpose {
    Initiative,
    Attack,
    Confirm,
    Damage,
    Save,
    Check,
    Table,
    Other,
}

impl RollPurpose {
    /// Returns the purpose's part of a stream's number. Changing one changes every seeded game and every
    /// save.
    fn stream_number(self) -> u64 {
        match self {
            RollPurpose::Initiative => 0,
            RollPurpose::Attack => 1,
            RollPurpose::Confirm => 2,
            RollPurpose::Damage => 3,
            RollPurpose::Save => 4,
            RollPurpose::Check => 5,
            RollPurpose::Table => 6,
            RollPurpose::Other => 7,
        }
    }

    /// Every purpose, with its name in a scenario.
    pub const NAMED: [(&str, RollPurpose); 8] = [
        ("initiative", RollPurpose::Initiative),
        ("attack", RollPurpose::Attack),
        ("confirm", RollPurpose::Confirm),
        ("damage", RollPurpose::Damage),
        ("save", RollPurpose::Save),
        ("check", RollPurpose::Check),
        ("table", RollPurpose::Table),
        ("other", RollPurpose::Other),
    ];

    /// Returns the purpose that a scenario's dice queue names. Fails on an unknown name or a face of 0.
    pub fn of_queue(name: &Tag, faces: &[u32]) -> Result<RollPurpose, Fault> {
        if faces.contains(&0) {
            return Err(Fault::quoting(name.as_ref(), "no die has a face of 0"));
        }
        let found = RollPurpose::NAMED.into_iter().find(|it| it.0 == name.as_ref()).map(|it| it.1);
        found.ok_or_else(|| Fault::unknown("dice queue", name.as_ref(), RollPurpose::NAMED.map(|it| it.0)))
    }
}

/// The seeded random number generator for dice, with the position of every stream.
#[derive(Resource, Clone, Debug, Default)]
pub struct DiceRng {
    pub seed: u64,
    /// The number of dice drawn from each stream.
    pub(in crate::engine) drawn: BTreeMap<u64, u64>,
    /// The queued faces for each purpose, which are used before the streams.
    pub forced: BTreeMap<RollPurpose, VecDeque<u32>>,
    pub(in crate::engine) generators: Generators,
}

/// The generator of each stream in use, at its next draw. They follow from the seed and the counts, so a copy starts with none.
#[derive(Debug, Default)]
pub struct Generators(BTreeMap<u64, Box<ChaCha8Rng>>);

impl Clone for Generators {
    fn clone(&self) -> Generators {
        Generators::default()
    }
}

impl DiceRng {
    /// Creates unused streams from a seed.
    pub fn new(seed: u64) -> DiceRng {
        DiceRng { seed, ..Default::default() }
    }

    /// Rolls one die: the next forced face, or else a draw from the roller's stream for the purpose.
    pub fn draw(&mut self, roller: Option<Id>, purpose: RollPurpose, sides: u32) -> u32 {
        if let Some(face) = self.forced.get_mut(&purpose).and_then(VecDeque::pop_front) {
            return face.clamp(1, sides);
        }
        let stream = roller.map_or(0, |id| u64::from(id.0) + 1) << 8 | purpose.stream_number();
        let drawn = self.drawn.entry(stream).or_default();
        let generator = self.generators.0.entry(stream).or_insert_with(|| {
            let mut generator = Box::new(ChaCha8Rng::seed_from_u64(self.seed));
            generator.set_stream(stream);
            generator.set_word_pos(u128::from(*drawn) * 2);
            generator
        });
        *drawn = drawn.wrapping_add(1);
        // Scaling needs exactly one draw for each die, and its bias is less than 2⁻⁵⁴.
        ((u128::from(generator.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}
