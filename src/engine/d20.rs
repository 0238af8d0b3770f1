//! Attack rolls, saves and checks: one test, whose odds and whose roll come from the same numbers.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::conditions::{self, Applied};
use super::dm::amend::{self, Amendment};
use super::journal::{Happened, Reason, Record};
use super::luck::{self, Purpose};
use super::preview::Mark;
use super::{Creature, Hooks, Id, Parts};
use crate::content::{Ability, ConditionId, Dice, Effect, Property, Rolls, Skill, Trial};
use crate::grid::Space;

/// A probability in ten-thousandths, so that no float decides anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(pub i32);

impl Chance {
    /// What always happens.
    pub const CERTAIN: Chance = Chance(10_000);

    /// The chance that it does not happen.
    pub fn not(self) -> Chance {
        Chance(Chance::CERTAIN.0 - self.0)
    }

    /// This share of an amount.
    pub fn of(self, amount: i32) -> i32 {
        (i64::from(amount) * i64::from(self.0) / i64::from(Chance::CERTAIN.0)) as i32
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.0 + 50) / 100 {
            0 if self.0 > 0 => f.write_str("<1%"),
            100 if *self < Chance::CERTAIN => f.write_str(">99%"),
            percent => write!(f, "{percent}%"),
        }
    }
}

/// A number added to a roll, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub value: i32,
    pub reason: Reason,
}

/// What a test is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `weapon` holds the weapon's properties; a spell attack has none.
    Attack {
        target: Id,
        melee: bool,
        weapon: Option<Vec<Property>>,
    },
    Save(Ability),
    DeathSave,
    Check(Ability, Option<Skill>),
    Initiative(Ability),
    Jump,
}

impl Kind {
    fn is(&self, rolls: Rolls) -> bool {
        let checked = match *self {
            Kind::Check(ability, _) | Kind::Initiative(ability) => Some(ability),
            Kind::Jump => Some(Ability::Str),
            _ => None,
        };
        match rolls {
            Rolls::Attacks => matches!(self, Kind::Attack { .. }),
            Rolls::Checks => checked.is_some(),
            Rolls::Saves => matches!(self, Kind::Save(_) | Kind::DeathSave),
            Rolls::Check(ability) => checked == Some(ability),
            Rolls::Save(ability) => *self == Kind::Save(ability),
            Rolls::Skill(skill) => matches!(self, Kind::Check(_, Some(used)) if *used == skill),
            Rolls::Initiative => matches!(self, Kind::Initiative(_)),
            Rolls::Jumps => *self == Kind::Jump,
            Rolls::AttacksAgainst | Rolls::AttacksAgainstFromNear | Rolls::AttacksAgainstFromAfar => false,
        }
    }

    fn purpose(&self) -> Purpose {
        match self {
            Kind::Attack { .. } => Purpose::Attack,
            Kind::Save(_) | Kind::DeathSave => Purpose::Save,
            Kind::Check(..) | Kind::Jump => Purpose::Check,
            Kind::Initiative(_) => Purpose::Initiative,
        }
    }
}

/// A d20 that is about to be rolled. Rules amend it as a hook.
#[derive(Clone, Debug)]
pub struct Test {
    pub who: Id,
    /// Where it is rolled from. For a preview, that may not be where the creature is.
    pub from: Space,
    pub kind: Kind,
    pub label: Arc<str>,
    pub modifiers: Vec<Modifier>,
    pub bonus_dice: Vec<(Dice, Reason)>,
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
    /// What a preview draws for it.
    pub marks: Vec<Mark>,
    /// The conditions that rolling it uses up, and whose they are.
    spends: Vec<(Id, ConditionId)>,
}

impl Test {
    /// A test with the creature's effects and the rules in force applied.
    pub fn new(who: Creature, kind: Kind, label: &str, base: &[(&str, i32)]) -> Test {
        let mut test = Test {
            who: who.id,
            from: who.space,
            kind,
            label: label.into(),
            modifiers: Vec::new(),
            bonus_dice: Vec::new(),
            advantage: Vec::new(),
            disadvantage: Vec::new(),
            fails: None,
            needs: None,
            raised: Vec::new(),
            critical_on: 20,
            marks: Vec::new(),
            spends: Vec::new(),
        };
        base.iter().for_each(|&(reason, value)| test.add(value, reason));
        let kind = test.kind.clone();
        for applied in who.status.effects.iter().filter(|applied| applied.counts_for(who)) {
            test.apply(who.id, applied, |rolls| kind.is(rolls));
        }
        who.world.consult(test)
    }

    /// A saving throw.
    pub fn save(who: Creature, ability: Ability) -> Test {
        let trained = if who.sheet.saves.contains(&ability) { who.sheet.proficiency() } else { 0 };
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", trained)];
        Test::new(who, Kind::Save(ability), &format!("{} save", ability.name()), &base)
    }

    /// A check with a skill.
    pub fn skill(who: Creature, skill: Skill) -> Test {
        let ability = skill.ability();
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", who.sheet.training(skill))];
        Test::new(who, Kind::Check(ability, Some(skill)), &format!("{skill} check"), &base)
    }

    /// The save or check that a DM calls for.
    pub fn of(who: Creature, trial: Trial) -> Test {
        match trial {
            Trial::Save(ability) => Test::save(who, ability),
            Trial::Skill(skill) => Test::skill(who, skill),
            Trial::Check(ability) => Test::new(
                who,
                Kind::Check(ability, None),
                &trial.to_string(),
                &[(ability.name(), who.modifier(ability))],
            ),
        }
    }

    /// A check with whichever of two skills the creature is better at.
    pub fn either_skill(who: Creature, first: Skill, second: Skill) -> Test {
        Test::skill(who, if who.sheet.skill(second) > who.sheet.skill(first) { second } else { first })
    }

    /// The same test, against a DC.
    pub fn against(mut self, dc: impl Into<i32>) -> Test {
        self.needs = Some(dc.into());
        self
    }

    /// Adds a modifier, unless it is 0.
    pub fn add(&mut self, value: i32, reason: impl Into<Reason>) {
        if value != 0 {
            self.modifiers.push(Modifier { value, reason: reason.into() });
        }
    }

    /// Applies one of `owner`'s effects, if it is about rolls that `touches` accepts.
    pub(super) fn apply(&mut self, owner: Id, applied: &Applied, touches: impl Fn(Rolls) -> bool) {
        let reason = || Reason::from(&applied.name);
        match &applied.effect {
            Effect::Advantage(rolls) if touches(*rolls) => self.advantage.push(reason()),
            Effect::Disadvantage(rolls) if touches(*rolls) => self.disadvantage.push(reason()),
            Effect::Bonus(rolls, value) if touches(*rolls) => self.add(i32::from(*value), reason()),
            Effect::BonusDice(rolls, dice) if touches(*rolls) => {
                self.bonus_dice.push((dice.clone(), reason()))
            }
            Effect::Fails(rolls) if touches(*rolls) => self.fails = Some(reason()),
            Effect::SpentBy(rolls) if touches(*rolls) => {
                self.spends.extend(applied.condition.clone().map(|condition| (owner, condition)));
            }
            _ => {}
        }
    }

    /// The sum of its modifiers.
    pub fn bonus(&self) -> i32 {
        self.modifiers.iter().map(|modifier| modifier.value).sum()
    }

    /// 1 with advantage, -1 with disadvantage, and 0 with neither or both.
    pub fn edge(&self) -> i32 {
        i32::from(!self.advantage.is_empty()) - i32::from(!self.disadvantage.is_empty())
    }

    /// The chance that the face and the total are ones that `accepts` likes. Bonus dice past the
    /// first three count as their average.
    pub fn chance_that(&self, accepts: impl Fn(i32, i32) -> bool) -> Chance {
        let mut totals = vec![self.bonus() + self.bonus_dice.iter().map(|it| it.0.bonus()).sum::<i32>()];
        for sides in self.bonus_dice.iter().flat_map(|(dice, _)| dice.each()).map(|sides| sides as i32) {
            let faces = if totals.len() * sides as usize > 512 {
                (sides + 1) / 2..=(sides + 1) / 2
            } else {
                1..=sides
            };
            totals = totals.iter().flat_map(|total| faces.clone().map(move |face| total + face)).collect();
        }
        // Of the 400 pairs of d20s, 2n − 1 have n as their higher face.
        let pairs = |face: i32| [41 - 2 * face, 20, 2 * face - 1][(self.edge() + 1) as usize];
        let ways = |face: i32| {
            pairs(face) * totals.iter().filter(|&bonus| accepts(face, face + bonus)).count() as i32
        };
        Chance((1..=20).map(ways).sum::<i32>() * 25 / totals.len() as i32)
    }

    /// The chance of success.
    pub fn chance(&self) -> Chance {
        self.chance_that(|face, total| self.succeeds(face, total))
    }

    fn succeeds(&self, face: i32, total: i32) -> bool {
        match self.kind {
            _ if self.fails.is_some() => false,
            Kind::Attack { .. } if face == 1 => false,
            Kind::Attack { .. } if face >= self.critical_on => true,
            _ => self.needs.is_none_or(|needs| total >= needs),
        }
    }

    /// Rolls it, and writes the roll in the journal.
    pub fn roll(self, world: &mut World) -> Roll {
        let count = if self.fails.is_some() { 0 } else { 1 + self.edge().unsigned_abs() };
        let against = if let Kind::Attack { target, .. } = self.kind { Some(target) } else { None };
        let on = against.map(|target| format!(" on {}", world.creature(target).name())).unwrap_or_default();
        let edge = [", with disadvantage", "", ", with advantage"][(self.edge() + 1) as usize];
        let (dice, why) = (Dice::new(count, 20).plus(self.bonus()), format!("{}{on}{edge}", self.label));
        let thrown = luck::throw(world, Some(self.who), self.kind.purpose(), &dice, &why);
        let faces: Vec<i32> = thrown.faces.into_iter().map(|face| face as i32).collect();
        let face =
            if self.edge() < 0 { faces.iter().min() } else { faces.iter().max() }.copied().unwrap_or(0);
        let mut modifiers = self.modifiers.clone();
        for (dice, reason) in self.bonus_dice.iter().filter(|_| count > 0) {
            let value = luck::throw(world, Some(self.who), Purpose::Other, dice, &reason.label).total();
            modifiers.push(Modifier { value, reason: reason.clone() });
        }
        let total = face + modifiers.iter().map(|modifier| modifier.value).sum::<i32>();
        let success = self.succeeds(face, total);
        let mut roll = Roll {
            who: self.who,
            against,
            label: self.label,
            faces,
            face,
            modifiers,
            advantage: self.advantage,
            disadvantage: self.disadvantage,
            fails: self.fails,
            total,
            needs: self.needs,
            raised: self.raised,
            success,
            critical: success && against.is_some() && face >= self.critical_on,
            amended: false,
        };
        amend::next(world).into_iter().for_each(|to| roll.amend(to));
        world.record(Happened::Rolled(Box::new(roll.clone())));
        self.spends.iter().for_each(|(owner, condition)| conditions::remove(world, *owner, condition));
        roll
    }
}

/// A d20 that has been rolled, with everything that went into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub who: Id,
    /// The target, if it is an attack.
    pub against: Option<Id>,
    pub label: Arc<str>,
    pub faces: Vec<i32>,
    /// The face that counts.
    pub face: i32,
    pub modifiers: Vec<Modifier>,
    pub advantage: Vec<Reason>,
    pub disadvantage: Vec<Reason>,
    pub fails: Option<Reason>,
    pub total: i32,
    pub needs: Option<i32>,
    pub raised: Vec<Modifier>,
    pub success: bool,
    pub critical: bool,
    /// The DM has changed the result, so its face counts for nothing.
    pub amended: bool,
}

impl Roll {
    fn amend(&mut self, to: Amendment) {
        let needs = self.needs.unwrap_or(i32::MIN);
        self.total = match to {
            Amendment::Success(true) => self.total.max(needs),
            Amendment::Success(false) => self.total.min(needs.saturating_sub(1)),
            Amendment::Figure(total) => total.into(),
        };
        (self.success, self.critical, self.amended) = (self.total >= needs, false, true);
    }
}

/// Has a creature make a saving throw, and says whether it succeeded.
pub fn saves(world: &mut World, who: Id, ability: Ability, dc: impl Into<i32>) -> bool {
    Test::save(world.creature(who), ability).against(dc).roll(world).success
}

/// Has a creature make a skill check, and says whether it succeeded.
pub fn passes(world: &mut World, who: Id, skill: Skill, dc: impl Into<i32>) -> bool {
    Test::skill(world.creature(who), skill).against(dc).roll(world).success
}
