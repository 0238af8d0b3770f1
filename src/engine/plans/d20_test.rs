//! An attack roll, a saving throw or a check, whose odds and whose roll come from the same numbers.

use std::sync::Arc;

use super::other_dice::{OtherDice, ROLLS};
use crate::content::{Ability, ConditionId, Dice, Half, Properties, Property, Rolls, Skill};
use crate::engine::dice::{Chance, RollPurpose};
use crate::engine::events::{Label, Modifier, Reason};
use crate::engine::state::Id;
use crate::grid::Space;

/// The most d20s that one test rolls.
const MOST_D20S: i32 = 10;

const FACES: [i32; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];

/// The kind of a d20 test, such as an attack roll, a saving throw or a check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum D20Kind {
    /// An attack roll. `weapon` holds the weapon's properties, or `None` for a spell attack.
    Attack {
        target: Id,
        melee: bool,
        weapon: Option<Properties>,
        ability: Ability,
    },
    /// An attack on an object, such as a web or a wall.
    AttackObject {
        melee: bool,
        is_weapon: bool,
        ability: Ability,
    },
    Save(Ability),
    /// The Constitution saving throw to keep concentration.
    Concentration,
    DeathSave,
    Check(Ability, Option<Skill>),
    Initiative(Ability),
    Jump,
    /// A Perception check that relies on hearing.
    Listening,
}

impl D20Kind {
    /// Whether this kind of test belongs to a category of rolls.
    pub fn is(&self, rolls: Rolls) -> bool {
        let checked = match *self {
            D20Kind::Check(ability, _) | D20Kind::Initiative(ability) => Some(ability),
            D20Kind::Jump => Some(Ability::Str),
            D20Kind::Listening => Some(Ability::Wis),
            _ => None,
        };
        match rolls {
            Rolls::Attacks => matches!(self, D20Kind::Attack { .. } | D20Kind::AttackObject { .. }),
            Rolls::WeaponAttacks => matches!(
                self,
                D20Kind::Attack { weapon: Some(_), .. } | D20Kind::AttackObject { is_weapon: true, .. }
            ),
            Rolls::Checks => checked.is_some(),
            Rolls::Saves => matches!(self, D20Kind::Save(_) | D20Kind::DeathSave | D20Kind::Concentration),
            Rolls::Concentration | Rolls::Save(Ability::Con) | Rolls::Using(Ability::Con)
                if *self == D20Kind::Concentration =>
            {
                true
            }
            Rolls::Check(ability) => checked == Some(ability),
            Rolls::Save(ability) => *self == D20Kind::Save(ability),
            Rolls::Skill(Skill::Perception) if *self == D20Kind::Listening => true,
            Rolls::Skill(skill) => matches!(self, D20Kind::Check(_, Some(used)) if *used == skill),
            Rolls::Initiative => matches!(self, D20Kind::Initiative(_)),
            Rolls::Jumps => *self == D20Kind::Jump,
            Rolls::RangedAttacks => {
                matches!(
                    self,
                    D20Kind::Attack { melee: false, .. } | D20Kind::AttackObject { melee: false, .. }
                )
            }
            Rolls::Using(wanted) => {
                checked == Some(wanted)
                    || matches!(*self, D20Kind::Save(ability) | D20Kind::Attack { ability, .. } | D20Kind::AttackObject { ability, .. } if ability == wanted)
            }
            Rolls::Sight => matches!(self, D20Kind::Check(_, Some(Skill::Perception))),
            Rolls::Hearing => *self == D20Kind::Listening,
            Rolls::Hand(half) => self.takes_hand(half),
            Rolls::ThatHand | Rolls::Concentration => false,
            Rolls::AttacksAgainst
            | Rolls::AttacksAgainstFromNear
            | Rolls::AttacksAgainstFromAfar
            | Rolls::SavesAgainstMagic => false,
        }
    }

    /// Whether the test uses a hand. A spell attack uses the right hand, and a bite uses neither.
    fn takes_hand(&self, half: Half) -> bool {
        match self {
            D20Kind::Attack { weapon, .. } => {
                let is = |property| weapon.as_ref().is_some_and(|it| it.contains(&property));
                let is_held = !is(Property::Natural) || is(Property::Paired);
                is_held && (is(Property::TwoHanded) || is(Property::LeftHand) == (half == Half::Left))
            }
            D20Kind::Check(_, Some(skill)) => matches!(
                skill,
                Skill::Athletics | Skill::Medicine | Skill::SleightOfHand | Skill::ThievesTools
            ),
            _ => false,
        }
    }

    pub fn purpose(&self) -> RollPurpose {
        match self {
            D20Kind::Attack { .. } | D20Kind::AttackObject { .. } => RollPurpose::Attack,
            D20Kind::Save(_) | D20Kind::DeathSave | D20Kind::Concentration => RollPurpose::Save,
            D20Kind::Check(..) | D20Kind::Jump | D20Kind::Listening => RollPurpose::Check,
            D20Kind::Initiative(_) => RollPurpose::Initiative,
        }
    }
}

/// What a saving throw is against.
#[derive(Clone, Copy, Debug, Default)]
pub struct SaveCause {
    pub by: Option<Id>,
    pub is_magic: bool,
    pub is_spell: bool,
}

/// An attack roll, saving throw or check that is about to be rolled. Rules modify it as a hook.
#[derive(Clone, Debug)]
pub struct D20Test {
    pub who: Id,
    /// The space that the roll is made from. In a preview, it may not be the creature's current space.
    pub from: Space,
    pub kind: D20Kind,
    pub label: Label,
    pub cause: SaveCause,
    pub modifiers: Vec<Modifier>,
    pub bonus_dice: Vec<(Dice, Reason)>,
    pub penalty_dice: Vec<(Dice, Reason)>,
    pub advantage: Vec<Reason>,
    pub disadvantage: Vec<Reason>,
    /// The reason why the test fails automatically, if it does.
    pub fails: Option<Reason>,
    /// The DC or armour class.
    pub needs: Option<i32>,
    /// The modifiers that have raised `needs`.
    pub raised: Vec<Modifier>,
    /// The lowest face that is a critical hit.
    pub critical_on: i32,
    /// Whether every source of advantage and disadvantage counts, instead of at most one of each.
    pub stacks: bool,
    /// The number of extra d20s of disadvantage, which always stack.
    pub handicap: i32,
    /// Whether failure would be serious, so that the computer spends resources on the roll.
    pub is_serious: bool,
    /// The minimum that the d20 counts as, and the name of the effect that sets it.
    pub(in crate::engine) floor: Option<(i32, Arc<str>)>,
    pub(in crate::engine) rerolls_ones: bool,
    /// The dice that are rolled in place of the d20.
    pub other_dice: Option<Box<OtherDice>>,
    /// Whether the target of the attack rolls the dice, to defend.
    pub is_defended: bool,
    /// Whether the roll is for the DM and the roller's own player alone.
    pub is_secret: bool,
    /// The allies whose positions help the roll, as in flanking. A preview draws a line to each.
    pub helpers: Vec<Id>,
    /// The conditions that the roll uses up, each with the creature that has it.
    pub(in crate::engine) spends: Vec<(Id, ConditionId)>,
    /// The conditions that a saving throw would avoid or end.
    pub(in crate::engine) avoids: Vec<ConditionId>,
}

impl D20Test {
    /// Returns the passive score: 10 plus modifiers, with +5 for advantage or -5 for disadvantage.
    pub fn passive(&self) -> i32 {
        if self.fails.is_some() { -99 } else { 10 + self.bonus() + 5 * self.edge() }
    }

    /// Returns this test with a DC.
    pub fn against(mut self, dc: impl Into<i32>) -> D20Test {
        self.needs = Some(dc.into());
        self
    }

    /// Adds a modifier, unless it is 0.
    pub fn add(&mut self, value: i32, reason: impl Into<Reason>) {
        if value != 0 {
            self.modifiers.push(Modifier { value, reason: reason.into() });
        }
    }

    /// Returns the sum of the modifiers.
    pub fn bonus(&self) -> i32 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }

    /// Returns the number of extra d20s: positive with advantage, and negative with disadvantage.
    pub fn edge(&self) -> i32 {
        let count = |sources: &[Reason]| sources.len().min(if self.stacks { 99 } else { 1 }) as i32;
        (count(&self.advantage) - count(&self.disadvantage) - self.handicap)
            .clamp(1 - MOST_D20S, MOST_D20S - 1)
    }

    /// Returns how many of 160,000 rolls keep this face or a lower one.
    fn at_most(&self, face: i32, edge: i32) -> i32 {
        let one_die = if self.rerolls_ones { (21 * face - 20).max(0) } else { 20 * face };
        let all = |share: i32| (0..edge.abs()).fold(400 * share, |so_far, _| so_far * share / 400);
        if edge < 0 { 160_000 - all(400 - one_die) } else { all(one_die) }
    }

    /// Returns the bonus and penalty dice, each with its sign.
    pub fn extra_dice(&self) -> impl Iterator<Item = (i32, &(Dice, Reason))> {
        self.bonus_dice.iter().map(|it| (1, it)).chain(self.penalty_dice.iter().map(|it| (-1, it)))
    }

    /// Returns the chance that `accepts` is true of the face and the total. Bonus dice past about the first
    /// three count as their average.
    pub fn chance_that(&self, accepts: impl Fn(i32, i32) -> bool) -> Chance {
        let mut totals =
            vec![self.bonus() + self.extra_dice().map(|(sign, it)| sign * it.0.bonus()).sum::<i32>()];
        for (sign, sides) in
            self.extra_dice().flat_map(|(sign, it)| it.0.each().map(move |sides| (sign, sides as i32)))
        {
            let faces = if totals.len() * sides as usize > 512 {
                (sides + 1) / 2..=(sides + 1) / 2
            } else {
                1..=sides
            };
            totals =
                totals.iter().flat_map(|total| faces.clone().map(move |face| total + sign * face)).collect();
        }
        let (edge, floor) = (self.edge(), self.floor.as_ref().map_or(0, |it| it.0));
        let ways = |(face, rolls): (i32, i32)| {
            rolls * totals.iter().filter(|&bonus| accepts(face, face.max(floor) + bonus)).count() as i32
        };
        let on_d20 = |face| (face, self.at_most(face, edge) - self.at_most(face - 1, edge));
        let accepted: i32 = match &self.other_dice {
            Some(dice) => dice.odds(edge, self.rerolls_ones).into_iter().map(ways).sum(),
            None => (1..=20).map(on_d20).map(ways).sum(),
        };
        Chance(accepted / (ROLLS / Chance::CERTAIN.0) / totals.len() as i32)
    }

    /// Returns the face of a d20 that the dice count as, for natural 1s, natural 20s and critical ranges.
    pub fn natural(&self, face: i32) -> i32 {
        self.other_dice.as_ref().map_or(face, |dice| dice.natural(face))
    }

    /// Returns the chance of success.
    pub fn chance(&self) -> Chance {
        if self.extra_dice().next().is_some() || self.other_dice.is_some() {
            return self.chance_that(|face, total| self.succeeds(face, total));
        }
        // Each face gives one total, so the test succeeds on every face from some threshold up.
        let (bonus, floor) = (self.bonus(), self.floor.as_ref().map_or(0, |it| it.0));
        let misses = FACES.partition_point(|&face| !self.succeeds(face, face.max(floor) + bonus));
        Chance((160_000 - self.at_most(misses as i32, self.edge())) / 16)
    }

    pub fn succeeds(&self, face: i32, total: i32) -> bool {
        let face = self.natural(face);
        match self.kind {
            _ if self.fails.is_some() => false,
            D20Kind::Attack { .. } | D20Kind::AttackObject { .. } if face == 1 => false,
            D20Kind::Attack { .. } | D20Kind::AttackObject { .. } if face >= self.critical_on => true,
            _ => self.needs.is_none_or(|needs| total >= needs),
        }
    }
}

/// Returns the chance that the first test beats the second in a contest. The second wins a tie.
pub fn contest_chance(first: &D20Test, second: &D20Test) -> Chance {
    let wins_with = |total: i32| match first.chance_that(|_, rolled| rolled == total) {
        Chance(0) => 0,
        chance => chance.of(second.chance_that(|_, rolled| rolled < total).0),
    };
    Chance((first.bonus() - 20..=first.bonus() + 60).map(wins_with).sum())
}
