//! Attack rolls, saves and checks: one test, whose odds and whose roll come from the same numbers.

use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

pub use super::chance::Chance;
use super::conditions;
use super::dm::amend;
use super::journal::{Happened, Reason, Record};
use super::luck::{self, Purpose};
use super::preview::Mark;
pub use super::roll::Roll;
use super::status::Applied;
use super::{Creature, Hooks, Id, Label, Parts, points, reactions};
use crate::content::{Ability, ConditionId, Dice, Effect, Properties, Rolls, Skill, Trial};
use crate::content::{Half, Property};
use crate::grid::Space;

/// The most d20s that one test rolls.
const MOST_D20S: i32 = 10;
const FACES: [i32; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];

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

impl Kind {
    fn is(&self, rolls: Rolls) -> bool {
        let checked = match *self {
            Kind::Check(ability, _) | Kind::Initiative(ability) => Some(ability),
            Kind::Jump => Some(Ability::Str),
            Kind::Listening => Some(Ability::Wis),
            _ => None,
        };
        match rolls {
            Rolls::Attacks => matches!(self, Kind::Attack { .. } | Kind::AttackObject { .. }),
            Rolls::WeaponAttacks => matches!(
                self,
                Kind::Attack { weapon: Some(_), .. } | Kind::AttackObject { is_weapon: true, .. }
            ),
            Rolls::Checks => checked.is_some(),
            Rolls::Saves => matches!(self, Kind::Save(_) | Kind::DeathSave),
            Rolls::Check(ability) => checked == Some(ability),
            Rolls::Save(ability) => *self == Kind::Save(ability),
            Rolls::Skill(Skill::Perception) if *self == Kind::Listening => true,
            Rolls::Skill(skill) => matches!(self, Kind::Check(_, Some(used)) if *used == skill),
            Rolls::Initiative => matches!(self, Kind::Initiative(_)),
            Rolls::Jumps => *self == Kind::Jump,
            Rolls::RangedAttacks => {
                matches!(self, Kind::Attack { melee: false, .. } | Kind::AttackObject { melee: false, .. })
            }
            Rolls::Using(wanted) => {
                checked == Some(wanted)
                    || matches!(*self, Kind::Save(ability) | Kind::Attack { ability, .. } | Kind::AttackObject { ability, .. } if ability == wanted)
            }
            Rolls::Sight => matches!(self, Kind::Check(_, Some(Skill::Perception))),
            Rolls::Hearing => *self == Kind::Listening,
            Rolls::Hand(half) => self.takes_hand(half),
            Rolls::ThatHand => false,
            Rolls::AttacksAgainst | Rolls::AttacksAgainstFromNear | Rolls::AttacksAgainstFromAfar => false,
        }
    }

    /// A spell is thrown with the right hand, and a bite takes neither.
    fn takes_hand(&self, half: Half) -> bool {
        match self {
            Kind::Attack { weapon, .. } => {
                let is = |property| weapon.as_ref().is_some_and(|it| it.contains(&property));
                let is_held = !is(Property::Natural) || is(Property::Paired);
                is_held && (is(Property::TwoHanded) || is(Property::LeftHand) == (half == Half::Left))
            }
            Kind::Check(_, Some(skill)) => matches!(
                skill,
                Skill::Athletics | Skill::Medicine | Skill::SleightOfHand | Skill::ThievesTools
            ),
            _ => false,
        }
    }

    fn purpose(&self) -> Purpose {
        match self {
            Kind::Attack { .. } | Kind::AttackObject { .. } => Purpose::Attack,
            Kind::Save(_) | Kind::DeathSave => Purpose::Save,
            Kind::Check(..) | Kind::Jump | Kind::Listening => Purpose::Check,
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
    pub grave: bool,
    /// The least that the d20 counts for, and why.
    floor: Option<(i32, Arc<str>)>,
    rerolls_ones: bool,
    /// What a preview draws for it.
    pub marks: Vec<Mark>,
    /// The conditions that rolling it uses up, and whose they are.
    spends: Vec<(Id, ConditionId)>,
}

impl Test {
    /// A test with the creature's effects and the rules in force applied.
    pub fn new(who: Creature, kind: Kind, label: impl Into<Label>, base: &[(&'static str, i32)]) -> Test {
        let mut test = Test {
            who: who.id,
            from: who.space,
            kind,
            label: label.into(),
            modifiers: Vec::with_capacity(2),
            bonus_dice: Vec::new(),
            penalty_dice: Vec::new(),
            advantage: Vec::new(),
            disadvantage: Vec::new(),
            fails: None,
            needs: None,
            raised: Vec::new(),
            critical_on: 20,
            stacks: false,
            handicap: 0,
            grave: false,
            floor: None,
            rerolls_ones: false,
            marks: Vec::new(),
            spends: Vec::new(),
        };
        base.iter().for_each(|&(reason, value)| test.add(value, reason));
        let kind = &test.kind.clone();
        let other = if let Kind::Attack { target, .. } = *kind { who.other(target) } else { who };
        for applied in who.status.effects.iter().filter(|applied| applied.counts_for(who)) {
            test.apply(who, other, applied, |rolls| kind.is(rolls));
            let is_trained = matches!(*kind, Kind::Check(_, Some(skill)) if who.sheet.training(skill) > 0);
            match applied.effect {
                Effect::RerollsOnes => test.rerolls_ones = true,
                Effect::Reliable if is_trained => test.floor = Some((10, applied.name.clone())),
                Effect::HalfTrained(ability) if !is_trained && kind.is(Rolls::Check(ability)) => {
                    test.add((who.sheet.proficiency() + 1) / 2, &applied.name)
                }
                _ => {}
            }
        }
        who.scene.consult(who.world, &mut test);
        test
    }

    /// A saving throw.
    pub fn save(who: Creature, ability: Ability) -> Test {
        let trained = if who.sheet.saves.contains(&ability) { who.sheet.proficiency() } else { 0 };
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", trained)];
        Test::new(who, Kind::Save(ability), format!("{} save", ability.name()), &base)
    }

    /// A check with a skill. Perception is of what is around the creature.
    pub fn skill(who: Creature, skill: Skill) -> Test {
        if skill == Skill::Perception { Test::looking(who, who.space) } else { Test::with_skill(who, skill) }
    }

    /// A Perception check to see something in a space.
    pub fn looking(who: Creature, at: Space) -> Test {
        let mut test = Test::with_skill(who, Skill::Perception);
        test.disadvantage.extend(who.sees_dimly(at).then(|| "dim light".into()));
        test
    }

    fn with_skill(who: Creature, skill: Skill) -> Test {
        let ability = skill.ability();
        let base = [(ability.name(), who.modifier(ability)), ("proficiency", who.sheet.training(skill))];
        Test::new(who, Kind::Check(ability, Some(skill)), format!("{skill} check"), &base)
    }

    /// A Perception check by ear.
    pub fn listening(who: Creature) -> Test {
        let base =
            [("Wisdom", who.modifier(Ability::Wis)), ("proficiency", who.sheet.training(Skill::Perception))];
        Test::new(who, Kind::Listening, "Perception check", &base)
    }

    /// What it comes to when it is not rolled.
    pub fn passive(&self) -> i32 {
        if self.fails.is_some() { -99 } else { 10 + self.bonus() + 5 * self.edge() }
    }

    /// The save or check that a DM calls for.
    pub fn of(who: Creature, trial: Trial) -> Test {
        match trial {
            Trial::Save(ability) => Test::save(who, ability),
            Trial::Skill(skill) => Test::skill(who, skill),
            Trial::Check(ability) => Test::new(
                who,
                Kind::Check(ability, None),
                trial.to_string(),
                &[(ability.name(), who.modifier(ability))],
            ),
        }
    }

    /// A check with whichever of two skills the creature is better at.
    pub fn either_skill(who: Creature, first: Skill, second: Skill) -> Test {
        let (first, second) = (Test::skill(who, first), Test::skill(who, second));
        if second.passive() > first.passive() { second } else { first }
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

    /// Applies one of `owner`'s effects, if it is about rolls that `touches` accepts. `other` is the other creature
    /// in an attack, or else the owner again.
    pub(super) fn apply(
        &mut self,
        owner: Creature,
        other: Creature,
        applied: &Applied,
        touches: impl Fn(Rolls) -> bool,
    ) {
        let reason = || Reason::from(&applied.name);
        // A condition that several have given is one reason.
        let add = |reasons: &mut Vec<Reason>| {
            let is_new = applied.source.is_none() || !reasons.contains(&reason());
            reasons.extend(is_new.then(reason));
        };
        let effect = match &applied.effect {
            Effect::OnRoll(is, effect) if other.meets_from(is, owner, applied.source) => effect,
            effect => effect,
        };
        match effect {
            Effect::Advantage(rolls) if touches(*rolls) => add(&mut self.advantage),
            Effect::Disadvantage(rolls) if touches(*rolls) => add(&mut self.disadvantage),
            Effect::PenaltyDice(rolls, dice) if touches(*rolls) => {
                self.penalty_dice.push((dice.clone(), reason()))
            }
            Effect::Bonus(rolls, value) if touches(*rolls) => self.add(i32::from(*value), reason()),
            Effect::BonusDice(rolls, dice) if touches(*rolls) => {
                self.bonus_dice.push((dice.clone(), reason()))
            }
            Effect::Fails(rolls) if touches(*rolls) => self.fails = Some(reason()),
            Effect::SpentBy(rolls) if touches(*rolls) => {
                self.spends.extend(applied.condition.clone().map(|condition| (owner.id, condition)));
            }
            _ => {}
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

    /// Gives it advantage if the creature is resilient against a condition.
    pub(super) fn resist(&mut self, who: Creature, condition: &ConditionId) {
        let helps = |it: &&Applied| matches!(&it.effect, Effect::Resilient(id) if who.scene.content().implies(condition, id));
        let reason = who.status.effects.iter().find(helps).map(|it| Reason::from(&it.name));
        self.advantage.extend(reason.filter(|reason| !self.advantage.contains(reason)));
    }

    /// Of 160,000 rolls, how many have this face or a lower one as the face that counts.
    fn at_most(&self, face: i32, edge: i32) -> i32 {
        let one_die = if self.rerolls_ones { (21 * face - 20).max(0) } else { 20 * face };
        let all = |share: i32| (0..edge.abs()).fold(400 * share, |so_far, _| so_far * share / 400);
        if edge < 0 { 160_000 - all(400 - one_die) } else { all(one_die) }
    }

    /// The dice that are added to it and taken off it, each with its sign.
    fn extra_dice(&self) -> impl Iterator<Item = (i32, &(Dice, Reason))> {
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

    fn succeeds(&self, face: i32, total: i32) -> bool {
        match self.kind {
            _ if self.fails.is_some() => false,
            Kind::Attack { .. } | Kind::AttackObject { .. } if face == 1 => false,
            Kind::Attack { .. } | Kind::AttackObject { .. } if face >= self.critical_on => true,
            _ => self.needs.is_none_or(|needs| total >= needs),
        }
    }

    /// Rolls it, with all that the creature and the rules can do about that.
    pub fn roll(self, world: &mut World) -> Roll {
        // An offer, or anything that came of the face, would tell the players of a secret roll.
        if world.resource::<super::journal::Journal>().is_screened {
            return self.throw(world);
        }
        let scene = world.scene();
        let (is_heeded_before, is_heeded_after) =
            (scene.is_heeded::<points::Rolling>(), scene.is_heeded::<points::Rolled>());
        let test = if is_heeded_before { world.announce(points::Rolling(self)).0 } else { self };
        let mut roll = test.throw(world);
        if matches!(test.kind, Kind::Save(_) | Kind::DeathSave) && !roll.success && !roll.amended {
            roll = reactions::defy(world, &test, roll);
        }
        test.spends.iter().for_each(|(owner, condition)| conditions::remove(world, *owner, condition));
        if is_heeded_after { world.announce(points::Rolled { kind: test.kind, roll }).roll } else { roll }
    }

    /// Rolls its dice once, and writes the roll in the journal.
    pub(super) fn throw(&self, world: &mut World) -> Roll {
        let count = if self.fails.is_some() { 0 } else { 1 + self.edge().unsigned_abs() };
        let against = if let Kind::Attack { target, .. } = self.kind { Some(target) } else { None };
        let edge = [", with disadvantage", "", ", with advantage"][(self.edge().signum() + 1) as usize];
        let name = against.map(|target| world.creature(target).name().clone());
        let (on, name) = name.as_deref().map_or(("", ""), |name| (" on ", name));
        let (dice, why) =
            (Dice::new(count, 20).plus(self.bonus()), format_args!("{}{on}{name}{edge}", self.label));
        let thrown = luck::throw(world, Some(self.who), self.kind.purpose(), &dice, why);
        let mut faces: Vec<i32> = thrown.faces.into_iter().map(|face| face as i32).collect();
        if let Some(one) = faces.iter_mut().find(|face| self.rerolls_ones && **face == 1) {
            world.say(self.who, "{who} is lucky, and rolls a 1 again.");
            *one = luck::throw(world, Some(self.who), self.kind.purpose(), &Dice::new(1, 20), "a 1, again")
                .total();
        }
        let face =
            if self.edge() < 0 { faces.iter().min() } else { faces.iter().max() }.copied().unwrap_or(0);
        let mut modifiers = self.modifiers.clone();
        let floor = self.floor.iter().filter(|(least, _)| (1..*least).contains(&face));
        modifiers.extend(floor.map(|(least, why)| Modifier { value: least - face, reason: why.into() }));
        for (sign, (dice, reason)) in self.extra_dice().filter(|_| count > 0) {
            let value =
                sign * luck::throw(world, Some(self.who), Purpose::Other, dice, &reason.label).total();
            modifiers.push(Modifier { value, reason: reason.clone() });
        }
        let total = face + modifiers.iter().map(|modifier| modifier.value).sum::<i32>();
        let success = self.succeeds(face, total);
        let mut roll = Roll {
            who: self.who,
            against,
            label: self.label.clone(),
            faces,
            face,
            modifiers,
            advantage: self.advantage.clone(),
            disadvantage: self.disadvantage.clone(),
            fails: self.fails.clone(),
            total,
            needs: self.needs,
            raised: self.raised.clone(),
            success,
            critical: success && against.is_some() && face >= self.critical_on,
            amended: false,
        };
        amend::next(world).into_iter().for_each(|to| roll.amend(to));
        world.record(Happened::Rolled(Box::new(roll.clone())));
        roll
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

/// The chance that the first test beats the second, which wins a tie.
pub fn contest_chance(first: &Test, second: &Test) -> Chance {
    let wins_with = |total: i32| match first.chance_that(|_, rolled| rolled == total) {
        Chance(0) => 0,
        chance => chance.of(second.chance_that(|_, rolled| rolled < total).0),
    };
    Chance((first.bonus() - 20..=first.bonus() + 60).map(wins_with).sum())
}

/// Rolls a contest, and says whether the first test won it.
pub fn contest(world: &mut World, first: Test, second: Test) -> bool {
    let total = first.roll(world).total;
    !second.against(total).roll(world).success
}
