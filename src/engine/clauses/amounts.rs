//! Works out amounts.

use bevy::prelude::World;

use super::scope::Scope;
use super::{counters, prices};
use crate::content::language::{
    Amount, Expression, Operator, Quantity, Requirement, RuleTrigger, SettingValue,
};
use crate::content::{Ability, Dice};
use crate::engine::combat::initiative;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::plans::D20Kind;
use crate::engine::query::{cover, items};
use crate::engine::state::{Creature, WorldExt};

/// The size of the largest amount.
pub const LARGEST: i32 = 10_000;
/// The most dice of one kind in an amount.
const MOST_DICE: i32 = 100;

/// An amount whose dice have not been rolled.
#[derive(Clone, Default)]
pub struct Unrolled {
    /// The dice that are added, and the flat part.
    pub added: Dice,
    pub subtracted: Dice,
}

impl Unrolled {
    fn flat(number: i32) -> Unrolled {
        Unrolled { added: Dice::flat(number.clamp(-LARGEST, LARGEST)), subtracted: Dice::default() }
    }

    pub fn average(&self) -> i32 {
        self.added.average() - self.subtracted.average()
    }

    /// Returns the amount as dice that can be added to damage or healing. Subtracted dice count as their
    /// average.
    pub fn as_dice(&self) -> Dice {
        self.added.clone().plus(-self.subtracted.average())
    }
}

impl Scope<'_> {
    fn quantity(&self, world: &World, who: Creature, quantity: Quantity) -> i32 {
        let (situation, result) = (self.situation, self.situation.result);
        let attack = || {
            let [from, to] = [situation.attacker.or(Some(self.me))?, situation.target?];
            Some((self.creature(world, from), self.creature(world, to)))
        };
        let is_able_beside =
            |other: &Creature| !other.is_incapacitated() && who.is_beside(self.creature(world, other.id));
        match quantity {
            Quantity::Level => who.sheet.level.into(),
            Quantity::Proficiency => who.sheet.proficiency(),
            Quantity::Str => who.modifier(Ability::Str),
            Quantity::Dex => who.modifier(Ability::Dex),
            Quantity::Con => who.modifier(Ability::Con),
            Quantity::Int => who.modifier(Ability::Int),
            Quantity::Wis => who.modifier(Ability::Wis),
            Quantity::Cha => who.modifier(Ability::Cha),
            Quantity::StrScore => who.score(Ability::Str),
            Quantity::WeaponModifier => match situation.roll {
                Some(D20Kind::Attack { ability, .. } | D20Kind::AttackObject { ability, .. }) => {
                    who.modifier(ability)
                }
                _ => 0,
            },
            Quantity::Steps => {
                let given = world
                    .creature(self.me)
                    .active_conditions()
                    .iter()
                    .filter(|it| Some(&it.id) == self.active.condition.as_ref());
                given.filter_map(|it| it.steps).max().unwrap_or(0).into()
            }
            Quantity::Range => situation.used.as_ref().map_or(0, |it| it.power.range.0),
            Quantity::Targets => situation.used.as_ref().map_or(0, |it| it.targets.into()),
            Quantity::Casting => who.modifier(who.sheet.casting),
            Quantity::SpellDc => who.spell_dc(),
            Quantity::Size => who.sheet.size as i32,
            Quantity::Hp => who.hp(),
            Quantity::MaxHp => who.max_hp(),
            Quantity::TemporaryHp => who.health().temporary,
            Quantity::Ac => who.armour_class(),
            Quantity::Speed => who.speed().0,
            Quantity::Load => who.load(),
            Quantity::Moved => who.budget().moved.0,
            Quantity::Height => who.space.z.0,
            Quantity::HeightAbove => {
                situation.target.map_or(0, |it| (who.space.z - self.creature(world, it).space.z).0)
            }
            Quantity::Exhaustion => who.exhaustion().into(),
            Quantity::HitDice => who.sheet.level.saturating_sub(who.spent().hit_dice).into(),
            Quantity::Heads => who.heads().unwrap_or(1).into(),
            Quantity::FailedSaves => who.health().saves_failed.into(),
            Quantity::PassedSaves => who.health().saves_passed.into(),
            Quantity::AttacksMade => who.budget().turn.attacks_made.into(),
            Quantity::Initiative => initiative::of(who).unwrap_or(0),
            Quantity::AlliesBeside => who.allies().filter(is_able_beside).count() as i32,
            Quantity::EnemiesBeside => who.enemies().filter(is_able_beside).count() as i32,
            Quantity::Round => world.fight().map_or(0, |it| it.round as i32),
            Quantity::Distance => attack().map_or(0, |(from, to)| from.distance_to(to).0),
            Quantity::Cover => {
                attack().and_then(|(from, to)| cover::cover(from, to).bonus()).map_or(0, |it| it.value)
            }
            Quantity::Damage => {
                // A clause about one type of damage counts only that, when it is what its creature takes.
                let is_named =
                    |kind| self.active.clause.requirements.contains(&Requirement::DamageType(kind));
                let named: i32 = situation.damage.iter().filter(|it| is_named(it.1)).map(|it| it.0).sum();
                if named > 0 && self.active.clause.when == RuleTrigger::TakingDamage {
                    named
                } else {
                    situation.total_damage()
                }
            }
            Quantity::Roll => result.map_or(0, |it| it.face),
            Quantity::Total => result.map_or(0, |it| it.total),
            Quantity::Needed => result.and_then(|it| it.needs).unwrap_or(0),
            Quantity::Slot => situation.slot.into(),
            Quantity::Healed => situation.healed,
            Quantity::Feet => situation.feet.0,
        }
    }

    fn evaluate(&self, world: &World, expression: &Expression) -> Unrolled {
        let number = |inner| self.evaluate(world, inner).added.bonus();
        let whose = |owner| self.owner(owner).map(|id| self.creature(world, id));
        Unrolled::flat(match expression {
            Expression::Number(number) => *number,
            Expression::Quantity(owner, quantity) => {
                whose(*owner).map_or(0, |who| self.quantity(world, who, *quantity))
            }
            Expression::Dice(count, sides) => match number(count).min(MOST_DICE) {
                count @ 1.. => {
                    return Unrolled { added: Dice::new(count as u32, *sides), ..Unrolled::default() };
                }
                _ => 0,
            },
            Expression::Name(owner, name) => match self.rule.and_then(|it| it.setting(name.as_ref())) {
                Some(SettingValue::Number(number)) => (*number).into(),
                Some(SettingValue::Dice(dice)) => {
                    return Unrolled { added: dice.clone(), ..Unrolled::default() };
                }
                Some(SettingValue::Switch(is_on)) => (*is_on).into(),
                None => whose(*owner).map_or(0, |who| match name.as_ref().strip_suffix("-level") {
                    Some(class) if let Some(level) = who.sheet.level_in(class, who.game_state.content()) => {
                        level.into()
                    }
                    _ if let Some(id) = who.game_state.content().charged_item(name) => {
                        prices::charged(who, id).map_or(0, |it| items::charges_left(world, it).into())
                    }
                    _ => counters::value(who, self, name),
                }),
            },
            Expression::Operation(operator @ (Operator::Add | Operator::Subtract), both) => {
                let (left, mut right) = (self.evaluate(world, &both.0), self.evaluate(world, &both.1));
                if *operator == Operator::Subtract {
                    right = Unrolled {
                        added: right.subtracted.plus(-right.added.bonus()),
                        subtracted: right.added.bare(),
                    };
                }
                return Unrolled {
                    added: left.added.and(&right.added, 1),
                    subtracted: left.subtracted.and(&right.subtracted, 1),
                };
            }
            Expression::Operation(operator, both) => match (operator, number(&both.0), number(&both.1)) {
                (Operator::Multiply, left, right) => left.saturating_mul(right),
                (Operator::Divide, left, right) => {
                    (left * right.signum()).checked_div_euclid(right.abs()).unwrap_or(0)
                }
                (Operator::Min, left, right) => left.min(right),
                (_, left, right) => left.max(right),
            },
        })
    }

    /// Returns an amount with its dice unrolled.
    pub fn dice(&self, world: &World, amount: &Amount) -> Unrolled {
        self.evaluate(world, &amount.expression)
    }

    /// Returns an amount that has no dice, or else its average.
    pub fn number(&self, world: &World, amount: &Amount) -> i32 {
        match amount.expression {
            Expression::Number(number) => number,
            _ => self.dice(world, amount).average().clamp(-LARGEST, LARGEST),
        }
    }

    /// Returns an amount that counts things, from 0 to 100.
    pub fn count(&self, world: &World, amount: &Amount) -> u8 {
        self.number(world, amount).clamp(0, MOST_DICE) as u8
    }

    /// Returns an amount, after rolling any dice in it.
    pub fn roll(&self, world: &mut World, amount: &Amount) -> i32 {
        let Unrolled { added, subtracted } = self.dice(world, amount);
        let is_initiative =
            matches!(self.active.clause.when, RuleTrigger::RollingInitiative | RuleTrigger::NewTurnOrder);
        let (purpose, rule) = (
            if is_initiative { RollPurpose::Initiative } else { RollPurpose::Other },
            self.rule.map(|it| it.rule),
        );
        let mut roll = |dice: &Dice| match dice.each().next() {
            Some(_) => throw::roll_and_record(world, rule, Some(self.me), purpose, dice, self.label()),
            None => dice.bonus(),
        };
        (roll(&added) - roll(&subtracted)).clamp(-LARGEST, LARGEST)
    }
}
