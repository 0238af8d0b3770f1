//! The seeded streams. Each roller has one for each purpose, so two rulesets see the same dice for as long as they roll the same things.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::Resource;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::content::{Fault, Tag};
use crate::engine::state::Id;

/// What a die is rolled for.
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
    /// The purpose's part of a stream's number. A change to one changes every seeded game and every save.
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

    /// The purpose that a scenario names, if dice can show the faces that it lists for that.
    pub fn of_queue(name: &Tag, faces: &[u32]) -> Result<RollPurpose, Fault> {
        if faces.contains(&0) {
            return Err(Fault::quoting(name.as_ref(), "no die has a face of 0"));
        }
        let found = RollPurpose::NAMED.into_iter().find(|it| it.0 == name.as_ref()).map(|it| it.1);
        found.ok_or_else(|| Fault::unknown("dice queue", name.as_ref(), RollPurpose::NAMED.map(|it| it.0)))
    }
}

/// The state of every stream.
#[derive(Resource, Clone, Debug, Default)]
pub struct DiceRng {
    pub seed: u64,
    /// How many dice each stream has given.
    pub(in crate::engine) drawn: BTreeMap<u64, u64>,
    /// The faces that come up next, ahead of the streams.
    pub forced: BTreeMap<RollPurpose, VecDeque<u32>>,
}

impl DiceRng {
    /// Fresh streams from a seed.
    pub fn new(seed: u64) -> DiceRng {
        DiceRng { seed, ..Default::default() }
    }

    pub fn draw(&mut self, roller: Option<Id>, purpose: RollPurpose, sides: u32) -> u32 {
        if let Some(face) = self.forced.get_mut(&purpose).and_then(VecDeque::pop_front) {
            return face.clamp(1, sides);
        }
        let stream = roller.map_or(0, |id| u64::from(id.0) + 1) << 8 | purpose.stream_number();
        let drawn = self.drawn.entry(stream).or_default();
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(stream);
        generator.set_word_pos(u128::from(*drawn) * 2);
        *drawn = drawn.wrapping_add(1);
        // Scaling takes one draw for every die, and errs by less than 2⁻⁵⁴.
        ((u128::from(generator.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}
