//! An attack roll, a save or a check, whose odds and whose roll come from the same numbers.

use std::sync::Arc;

use crate::content::{Ability, ConditionId, Dice, Half, Properties, Property, Rolls, Skill};
use crate::engine::dice::{Chance, RollPurpose};
use crate::engine::events::{Label, Modifier, Reason};
use crate::engine::state::Id;
use crate::grid::Space;

/// The most d20s that one test rolls.
const MOST_D20S: i32 = 10;

const FACES: [i32; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];

/// What a test is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum D20Kind {
    /// `weapon` holds the weapon's properties; a spell attack has none.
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
    DeathSave,
    Check(Ability, Option<Skill>),
    Initiative(Ability),
    Jump,
    /// Perception by ear.
    Listening,
}

impl D20Kind {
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
            Rolls::Saves => matches!(self, D20Kind::Save(_) | D20Kind::DeathSave),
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
            Rolls::ThatHand => false,
            Rolls::AttacksAgainst | Rolls::AttacksAgainstFromNear | Rolls::AttacksAgainstFromAfar => false,
        }
    }

    /// A spell is thrown with the right hand, and a bite takes neither.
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
            D20Kind::Save(_) | D20Kind::DeathSave => RollPurpose::Save,
            D20Kind::Check(..) | D20Kind::Jump | D20Kind::Listening => RollPurpose::Check,
            D20Kind::Initiative(_) => RollPurpose::Initiative,
        }
    }
}

/// A d20 that is about to be rolled. Rules amend it as a hook.
#[derive(Clone, Debug)]
pub struct D20Test {
    pub who: Id,
    /// Where it is rolled from. For a preview, that may not be where the creature is.
    pub from: Space,
    pub kind: D20Kind,
    pub label: Label,
    pub modifiers: Vec<Modifier>,
    pub bonus_dice: Vec<(Dice, Reason)>,
    pub penalty_dice: Vec<(Dice, Reason)>,
    pub advantage: Vec<Reason>,
    pub disadvantage: Vec<Reason>,
    /// Why it fails without a roll.
    pub fails: Option<Reason>,
    /// The DC or armour class.
    pub needs: Option<i32>,
    /// What has raised `needs`.
    pub raised: Vec<Modifier>,
    /// The lowest face that is a critical hit.
    pub critical_on: i32,
    /// Every source of advantage and of disadvantage counts, and not only whether there is one.
    pub stacks: bool,
    /// How many more d20s its disadvantage rolls.
    pub handicap: i32,
    /// Failing it would be serious, so the computer spends what it has on it.
    pub is_serious: bool,
    /// The least that the d20 counts for, and why.
    pub(in crate::engine) floor: Option<(i32, Arc<str>)>,
    pub(in crate::engine) rerolls_ones: bool,
    /// The allies whose places help the roll, as a flanker's does. A preview draws a line to each.
    pub helpers: Vec<Id>,
    /// The conditions that rolling it uses up, and whose they are.
    pub(in crate::engine) spends: Vec<(Id, ConditionId)>,
}

impl D20Test {
    /// What it comes to when it is not rolled.
    pub fn passive(&self) -> i32 {
        if self.fails.is_some() { -99 } else { 10 + self.bonus() + 5 * self.edge() }
    }

    /// The same test, against a DC.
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

    /// The sum of its modifiers.
    pub fn bonus(&self) -> i32 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }

    /// How many more d20s it rolls: above 0 with advantage, and below 0 with disadvantage.
    pub fn edge(&self) -> i32 {
        let count = |sources: &[Reason]| sources.len().min(if self.stacks { 99 } else { 1 }) as i32;
        (count(&self.advantage) - count(&self.disadvantage) - self.handicap)
            .clamp(1 - MOST_D20S, MOST_D20S - 1)
    }

    /// Of 160,000 rolls, how many have this face or a lower one as the face that counts.
    fn at_most(&self, face: i32, edge: i32) -> i32 {
        let one_die = if self.rerolls_ones { (21 * face - 20).max(0) } else { 20 * face };
        let all = |share: i32| (0..edge.abs()).fold(400 * share, |so_far, _| so_far * share / 400);
        if edge < 0 { 160_000 - all(400 - one_die) } else { all(one_die) }
    }

    /// The dice that are added to it and taken off it, each with its sign.
    pub fn extra_dice(&self) -> impl Iterator<Item = (i32, &(Dice, Reason))> {
        self.bonus_dice.iter().map(|it| (1, it)).chain(self.penalty_dice.iter().map(|it| (-1, it)))
    }

    /// The chance that the face and the total are ones that `accepts` likes. Bonus dice past the
    /// first three count as their average.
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
        let ways = |face: i32| {
            let accepted = totals.iter().filter(|&bonus| accepts(face, face.max(floor) + bonus)).count();
            (self.at_most(face, edge) - self.at_most(face - 1, edge)) * accepted as i32
        };
        Chance((1..=20).map(ways).sum::<i32>() / 16 / totals.len() as i32)
    }

    /// The chance of success.
    pub fn chance(&self) -> Chance {
        if self.extra_dice().next().is_some() {
            return self.chance_that(|face, total| self.succeeds(face, total));
        }
        // With one total for each face, it succeeds from some face up.
        let (bonus, floor) = (self.bonus(), self.floor.as_ref().map_or(0, |it| it.0));
        let misses = FACES.partition_point(|&face| !self.succeeds(face, face.max(floor) + bonus));
        Chance((160_000 - self.at_most(misses as i32, self.edge())) / 16)
    }

    pub fn succeeds(&self, face: i32, total: i32) -> bool {
        match self.kind {
            _ if self.fails.is_some() => false,
            D20Kind::Attack { .. } | D20Kind::AttackObject { .. } if face == 1 => false,
            D20Kind::Attack { .. } | D20Kind::AttackObject { .. } if face >= self.critical_on => true,
            _ => self.needs.is_none_or(|needs| total >= needs),
        }
    }
}

/// The chance that the first test beats the second, which wins a tie.
pub fn contest_chance(first: &D20Test, second: &D20Test) -> Chance {
    let wins_with = |total: i32| match first.chance_that(|_, rolled| rolled == total) {
        Chance(0) => 0,
        chance => chance.of(second.chance_that(|_, rolled| rolled < total).0),
    };
    Chance((first.bonus() - 20..=first.bonus() + 60).map(wins_with).sum())
}
