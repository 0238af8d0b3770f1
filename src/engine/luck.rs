//! The dice. Each roller has a stream of its own for each purpose, so that two rulesets see the same
//! luck for as long as they roll the same things.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;

use bevy::prelude::{Resource, World};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::ask::{Answer, Question, Wants, answer_to};
use super::dm::amend;
use super::journal::{Happened, Journal, Record};
use super::{Id, Parts, Roller, Rule, Seats};
use crate::content::{Dice, Fault, Side, Tag};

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

    /// The purpose that a scenario names, if dice can show the faces that it lists for that.
    pub fn of_queue(name: &Tag, faces: &[u32]) -> Result<Purpose, Fault> {
        if faces.contains(&0) {
            return Err(Fault::quoting(name.as_ref(), "no die has a face of 0"));
        }
        let found = Purpose::NAMED.into_iter().find(|it| it.0 == name.as_ref()).map(|it| it.1);
        found.ok_or_else(|| Fault::unknown("dice queue", name.as_ref(), Purpose::NAMED.map(|it| it.0)))
    }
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

/// The faces of real dice, if this roll is made with them. A secret roll never is.
fn by_hand(world: &mut World, roller: Option<Id>, dice: &Dice, why: impl Display) -> Option<Vec<u32>> {
    let real = Some(&world.resource::<Seats>().real_dice).filter(|real| !real.is_empty())?;
    let creature = roller.map(|who| world.creature(who));
    let whose =
        creature.map_or(Roller::Dungeon, |it| if it.is_hero() { Roller::Heroes } else { Roller::Monsters });
    let is_open =
        !world.resource::<Journal>().is_screened && creature.is_none_or(|it| it.is_known_to(Side::Party));
    if !real.contains(&whose) || !is_open || dice.each().next().is_none() {
        return None;
    }
    let text =
        creature.map_or(super::describe::capitalised(&why.to_string()), |it| format!("{}: {why}", it.name()));
    match answer_to(world, Question { text, wants: Wants::Faces(dice.clone()) })? {
        Answer::Faces(faces) => Some(faces),
        Answer::Option(_) | Answer::Square(_) | Answer::Roll => None,
    }
}

/// Rolls some dice. With no roller, they are the dungeon's. `why` is told to whoever rolls them by hand.
pub fn throw(
    world: &mut World,
    roller: Option<Id>,
    purpose: Purpose,
    dice: &Dice,
    why: impl Display,
) -> Thrown {
    let faces = by_hand(world, roller, dice, why).unwrap_or_else(|| {
        let mut luck = world.resource_mut::<Luck>();
        dice.each().map(|sides| luck.draw(roller, purpose, sides)).collect()
    });
    Thrown { dice: dice.clone(), faces }
}

/// Rolls some dice, writes them in the journal, and gives their total.
pub fn throw_openly(
    world: &mut World,
    rule: Option<&Rule>,
    who: Option<Id>,
    purpose: Purpose,
    dice: &Dice,
    what: &str,
) -> i32 {
    let rolled = throw(world, who, purpose, dice, what);
    let thrown =
        amend::next_figure(world).map_or(rolled, |it| Thrown { dice: Dice::flat(it), faces: Vec::new() });
    let total = thrown.total();
    world.record_for(rule, Happened::Threw { who, what: what.into(), thrown });
    total
}

/// Lets the dungeon's dice choose among some options, in secret.
pub fn pick<T: Copy>(world: &mut World, options: &[T]) -> Option<T> {
    let index = match options.len() {
        0 | 1 => 0,
        count => world.resource_mut::<Luck>().draw(None, Purpose::Other, count as u32) - 1,
    };
    options.get(index as usize).copied()
}
