//! The dice. Each roller has a stream of its own for each purpose, so that two rulesets see the same
//! luck for as long as they roll the same things.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::{Resource, World};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::ask::{Question, Seat, Seats, ask};
use super::{Id, Parts};
use crate::content::Dice;

/// What a die is rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Initiative,
    Attack,
    Confirm,
    Damage,
    Save,
    Check,
    Table,
    Other,
}

impl Purpose {
    /// Every purpose, with its name in a scenario.
    pub const NAMED: [(&str, Purpose); 8] = [
        ("initiative", Purpose::Initiative),
        ("attack", Purpose::Attack),
        ("confirm", Purpose::Confirm),
        ("damage", Purpose::Damage),
        ("save", Purpose::Save),
        ("check", Purpose::Check),
        ("table", Purpose::Table),
        ("other", Purpose::Other),
    ];
}

/// The state of every stream.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Luck {
    pub seed: u64,
    /// How many dice each stream has given.
    drawn: BTreeMap<u64, u64>,
    /// The faces that come up next, ahead of the streams.
    pub forced: BTreeMap<Purpose, VecDeque<u32>>,
}

impl Luck {
    /// Fresh streams from a seed.
    pub fn new(seed: u64) -> Luck {
        Luck { seed, ..Default::default() }
    }

    fn draw(&mut self, roller: Option<Id>, purpose: Purpose, sides: u32) -> u32 {
        if let Some(face) = self.forced.get_mut(&purpose).and_then(VecDeque::pop_front) {
            return face.clamp(1, sides);
        }
        let stream = roller.map_or(0, |id| u64::from(id.0) + 1) << 8 | purpose as u64;
        let drawn = self.drawn.entry(stream).or_default();
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(stream);
        generator.set_word_pos(u128::from(*drawn) * 2);
        *drawn = drawn.wrapping_add(1);
        // Scaling takes one draw for every die, and errs by less than 2⁻⁵⁴.
        ((u128::from(generator.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}

/// Dice that have been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thrown {
    pub dice: Dice,
    pub faces: Vec<u32>,
}

impl Thrown {
    /// The faces and the bonus, added up.
    pub fn total(&self) -> i32 {
        self.faces.iter().sum::<u32>() as i32 + self.dice.bonus()
    }
}

impl std::fmt::Display for Thrown {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.faces.is_empty() { self.dice.fmt(f) } else { write!(f, "{} {:?}", self.dice, self.faces) }
    }
}

/// Rolls one die. With no roller, it is the dungeon's.
pub fn die(world: &mut World, roller: Option<Id>, purpose: Purpose, sides: u32) -> u32 {
    let sides = sides.max(1);
    let seats = world.resource::<Seats>();
    if let Some(who) = roller.filter(|&who| seats.real_dice && seats.of(world.creature(who)) == Seat::Person)
    {
        let text = format!("Roll a d{sides} for {}.", world.creature(who).name());
        let options = (1..=sides).map(|face| face.to_string()).collect();
        return ask(world, Question { who, text, options, suggested: 0, passive: 0 }) as u32 + 1;
    }
    world.resource_mut::<Luck>().draw(roller, purpose, sides)
}

/// Rolls some dice.
pub fn throw(world: &mut World, roller: Option<Id>, purpose: Purpose, dice: &Dice) -> Thrown {
    let faces = dice.each().map(|sides| die(world, roller, purpose, sides)).collect();
    Thrown { dice: dice.clone(), faces }
}

/// Lets the dungeon's dice choose among some options.
pub fn pick<T: Copy>(world: &mut World, options: &[T]) -> Option<T> {
    match options.len() {
        0 | 1 => options.first().copied(),
        count => options.get(die(world, None, Purpose::Other, count as u32) as usize - 1).copied(),
    }
}
