//! Attack rolls, by weapon and by spell.

use std::sync::Arc;

use bevy::prelude::World;

use super::budget::Budget;
use super::conditions::{DISTRACTED, DODGING, SURPRISED};
use super::d20::{Chance, Kind, Modifier, Test};
use super::damage::{Blow, Wound};
use super::journal::{Happened, Record};
use super::*;
use crate::content::{AttackDef, DamageKind, Dice, Effect, Property, Rolls, When};
use crate::grid::Feet;

/// An attack that could be made: its roll and its damage.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub target: Id,
    pub test: Test,
    /// The dice of an ordinary hit, each with the name of what gives them.
    pub damage: Vec<(Dice, DamageKind, Arc<str>)>,
    pub explosive: bool,
    gentle: bool,
    /// Any hit is a critical hit.
    helpless: bool,
    /// It uses the attacker's once-a-turn extra damage.
    extra: bool,
}

/// What cover adds to a target's armour class and Dexterity saves against something from `from`.
pub fn cover(from: Creature, target: Creature) -> Option<Modifier> {
    if from.space.steps_to(target.space) <= 1 {
        return None;
    }
    let (world, map) = (from.world, from.world.map());
    let end = target.space.footprint().nearest_to(from.space.at);
    let start = from.space.footprint().nearest_to(end);
    let (eye, mark) = (from.space.z + from.space.height() / 2, target.space.z + target.space.height() / 2);
    let steps = start.steps_to(end).max(1);
    let between = map.clear_line(start, end).into_iter().flatten().zip(1..steps);
    let line: Vec<_> = between.map(|(square, step)| (square, eye + (mark - eye) * step / steps)).collect();
    let screens = |other: Creature| {
        let heights = other.space.z..other.space.z + other.space.height();
        other.id != from.id
            && other.id != target.id
            && line.iter().any(|(square, z)| other.space.footprint().contains(*square) && heights.contains(z))
            && other.is_known_to(from.side())
            && !other.is_incapacitated()
    };
    let behind_ledge = line.last().is_some_and(|&(square, z)| map.cell(square).floor > z);
    let (value, reason) = match map.corners_cut(start, end) + usize::from(behind_ledge) {
        0 if !world.present().any(screens) => return None,
        0 | 1 => (2, "half cover"),
        _ => (5, "three-quarters cover"),
    };
    Some(Modifier { value, reason: reason.into() })
}

/// Refuses to let a creature harm its charmer.
pub(super) fn may_harm(by: Creature, target: Creature) -> Verdict {
    let charmed =
        by.status.effects.iter().any(|it| it.effect == Effect::SparesSource && it.source == Some(target.id));
    require(!charmed, Refusal::Charmed)
}

fn ally_beside(by: Creature, target: Creature) -> bool {
    by.allies().any(|ally| ally.id != target.id && !ally.is_incapacitated() && ally.is_beside(target))
}

impl Prospect {
    /// An attack roll that is known to be in range, with no damage yet.
    pub(super) fn new(
        by: Creature,
        target: Creature,
        name: &str,
        bonus: i32,
        melee: bool,
        weapon: Option<&AttackDef>,
    ) -> Prospect {
        let kind = Kind::Attack { target: target.id, melee, weapon: weapon.map(|it| it.properties.clone()) };
        let mut test = Test::new(by, kind, name, &[("to hit", bonus)]);
        let (near, sees, is_seen) = (by.space.steps_to(target.space) <= 1, by.sees(target), target.sees(by));
        let against = [
            Rolls::AttacksAgainst,
            if near { Rolls::AttacksAgainstFromNear } else { Rolls::AttacksAgainstFromAfar },
        ];
        // Nobody dodges what they cannot see coming, and nobody is their own distraction.
        let counts = |it: &&conditions::Applied| match it.condition.as_ref() {
            Some(id) if *id == DODGING => is_seen,
            Some(id) if *id == DISTRACTED => it.source != Some(by.id),
            _ => true,
        };
        for applied in target.status.effects.iter().filter(counts) {
            test.apply(target.id, applied, |rolls| against.contains(&rolls));
        }
        if !sees {
            test.disadvantage.push("cannot see the target".into());
        }
        if !is_seen {
            test.advantage.push("unseen by the target".into());
        }
        let crowds = |enemy: Creature| enemy.is_beside(by) && !enemy.is_incapacitated() && enemy.sees(by);
        if !melee && by.enemies().any(crowds) {
            test.disadvantage.push("an enemy within 5 ft".into());
        }
        if let Some(why) = by.why(&Effect::PackTactics).filter(|_| ally_beside(by, target)) {
            test.advantage.push(why.into());
        }
        let bonuses = target.armour_bonuses().map(|(name, value)| Modifier { value, reason: name.into() });
        test.raised = bonuses.chain(cover(by, target)).collect();
        test.needs = Some(i32::from(target.sheet.ac) + test.raised.iter().map(|it| it.value).sum::<i32>());
        let helpless = near && target.is(&Effect::Helpless);
        Prospect {
            target: target.id,
            test,
            damage: Vec::new(),
            explosive: false,
            gentle: false,
            helpless,
            extra: false,
        }
    }

    /// An attack with one of a creature's weapons, if the target is in reach or range.
    pub fn weapon(by: Creature, target: Creature, with: usize) -> Result<Prospect, Refusal> {
        let attack = by.sheet.attacks.get(with).ok_or(Refusal::NotKnown)?;
        may_harm(by, target)?;
        let distance = by.distance_to(target);
        match attack.range {
            Some((normal, long)) => require(distance <= normal.max(long), Refusal::OutOfRange)?,
            None => {
                require(by.world.metric().reaches(by.space, target.space, attack.reach), Refusal::OutOfReach)?
            }
        }
        require(
            by.world.map().has_line_between(by.space.footprint(), target.space.footprint()),
            Refusal::NoLine,
        )?;
        Prospect::regardless(by, target, with)
    }

    /// The same, wherever the target is.
    pub(super) fn regardless(by: Creature, target: Creature, with: usize) -> Result<Prospect, Refusal> {
        let (attack, distance) =
            (by.sheet.attacks.get(with).ok_or(Refusal::NotKnown)?, by.distance_to(target));
        require(by.id != target.id, Refusal::BadTarget)?;

        let mut it = Prospect::new(
            by,
            target,
            &attack.name,
            attack.to_hit.into(),
            attack.range.is_none(),
            Some(attack),
        );
        if attack.range.is_some_and(|(normal, _): (Feet, Feet)| distance > normal) {
            it.test.disadvantage.push("long range".into());
        }
        (it.explosive, it.gentle) = (attack.is(Property::Explosive), attack.is(Property::Gentle));
        let dwindled = by.is(&Effect::Dwindles) && by.hp() * 2 <= by.max_hp();
        let dice = if dwindled { attack.damage.halved() } else { attack.damage.clone() };
        it.damage.push((dice, attack.kind, it.test.label.clone()));
        it.damage.extend(attack.plus.iter().map(|(dice, kind)| (dice.clone(), *kind, it.test.label.clone())));
        for applied in &by.status.effects {
            match &applied.effect {
                Effect::CriticalOn(face) => it.test.critical_on = it.test.critical_on.min(i32::from(*face)),
                Effect::ExtraDamage(dice, when) if !by.budget().struck_extra => {
                    let edge = it.test.edge();
                    let deft = attack.range.is_some() || attack.is(Property::Finesse);
                    let earned = match when {
                        When::Sneaking => deft && (edge > 0 || (edge == 0 && ally_beside(by, target))),
                        When::AllyBeside => ally_beside(by, target),
                        When::Surprising => target.has(&SURPRISED),
                    };
                    it.damage.extend(earned.then(|| (dice.clone(), attack.kind, applied.name.clone())));
                    it.extra |= earned;
                }
                _ => {}
            }
        }
        Ok(it)
    }

    fn blow(&self, wounds: Vec<Wound>, critical: bool) -> Blow {
        let from = Some((self.test.who, self.test.from.footprint()));
        Blow {
            critical,
            from,
            explosive: self.explosive,
            gentle: self.gentle,
            ..Blow::new(self.target, wounds)
        }
    }

    /// The blow of an ordinary hit with average dice.
    pub fn typical_blow(&self) -> Blow {
        let dice = |dice: &Dice| if self.helpless { dice.doubled() } else { dice.clone() };
        self.blow(
            self.damage.iter().map(|(it, kind, _)| Wound::typical(&dice(it), *kind)).collect(),
            self.helpless,
        )
    }

    /// The chance to hit.
    pub fn chance(&self) -> Chance {
        self.test.chance()
    }

    /// Rolls the attack and deals its damage. Says whether it hit.
    pub(super) fn resolve(self, world: &mut World) -> bool {
        let (who, target) = (self.test.who, self.target);
        let ranged = matches!(self.test.kind, Kind::Attack { melee: false, .. });
        let kind = self.damage.first().map(|it| it.1).unwrap_or_default();
        senses::betray(world, who);
        world.record(Happened::Aimed { who, target, ranged, kind });
        let roll = self.test.clone().roll(world);
        let margin = roll.total - roll.needs.unwrap_or(0);
        if !roll.success || (!roll.critical && powers::ward_off(world, target, margin)) {
            return false;
        }
        let critical = roll.critical || self.helpless;
        if critical && !roll.critical {
            world.say(target, "{who} is helpless: the hit is critical.");
        }
        world.edit(who, |budget: &mut Budget| budget.struck_extra |= self.extra);
        let rolled = |(dice, kind, label): &(Dice, DamageKind, Arc<str>)| {
            damage::roll(
                world,
                Some(who),
                &if critical { dice.doubled() } else { dice.clone() },
                *kind,
                label,
            )
        };
        let wounds = self.damage.iter().map(rolled).collect();
        damage::deal(world, self.blow(wounds, critical));
        true
    }
}

pub(super) fn with_weapon(world: &mut World, by: Id, target: Id, with: usize) -> Verdict {
    Prospect::weapon(world.creature(by), world.creature(target), with).map(|it| strike(world, it, with))
}

/// Makes a weapon attack, with whatever else its hit does.
pub(super) fn strike(world: &mut World, prospect: Prospect, with: usize) {
    let (by, target) = (prospect.test.who, prospect.target);
    let attack = &world.creature(by).sheet.attacks[with];
    let rider = attack.rider.clone().map(|rider| (rider, attack.name.clone()));
    if prospect.resolve(world)
        && let Some((rider, name)) = rider
    {
        outcomes::harm(world, &rider, &name, Some(by), target);
    }
}
