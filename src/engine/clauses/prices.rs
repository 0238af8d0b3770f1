//! Checking and paying what an offer costs.

use bevy::prelude::World;

use super::counters;
use super::scope::Scope;
use crate::content::language::{Price, english};
use crate::content::{Cost, ItemId};
use crate::engine::character::gear;
use crate::engine::combat::spending;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::{Paying, RunHooks};
use crate::engine::magic::powers::price::SLOT;
use crate::engine::query::{budget, items, powers};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::{Creature, Id, Spent, Statistics, WorldExt};
use crate::grid::Feet;

fn costs<'s>(scope: Scope<'s>) -> &'s [Price] {
    scope.active.clause.offer.as_ref().map_or(&[], |it| &it.costs)
}

/// Returns the kind of action that a price is, if it is one.
fn action(price: &Price) -> Option<Cost> {
    match price {
        Price::Action | Price::Attack => Some(Cost::Action),
        Price::BonusAction => Some(Cost::BonusAction),
        Price::Reaction => Some(Cost::Reaction),
        _ => None,
    }
}

/// Returns the kind of action that an offer takes.
pub fn cost(scope: Scope) -> Cost {
    costs(scope).iter().find_map(action).unwrap_or(Cost::Free)
}

fn slots(who: Creature, least: u8) -> impl Iterator<Item = u8> {
    (least.max(1)..=9).filter(move |&level| powers::slots_left(who, level) > 0)
}

/// Returns the item of a kind that a creature can use, and that has the most charges left.
pub fn charged(who: Creature, id: &ItemId) -> Option<Id> {
    who.active_gear()
        .filter(|it| it.1.id == *id)
        .map(|it| it.0)
        .max_by_key(|&it| items::charges_left(who.world, it))
}

/// Returns the lowest spell slot that would pay for an offer, or 0 if it takes none.
pub fn lowest_slot(world: &World, scope: Scope) -> u8 {
    let lowest = |it: &Price| {
        if let Price::Slot(least) = it { slots(world.creature(scope.me), *least).next() } else { None }
    };
    costs(scope).iter().find_map(lowest).unwrap_or(0)
}

/// Checks that a clause's creature can pay for its offer.
pub fn check(world: &World, scope: Scope) -> Verdict {
    let who = world.creature(scope.me);
    costs(scope).iter().try_for_each(|price| match price {
        Price::Attack => budget::attack_payment(who, None).map(drop),
        Price::Movement(feet) => {
            require(who.movement_left().0 >= scope.number(world, feet), Refusal::NoMovement)
        }
        Price::Counter(id, amount) if counters::value(who, &scope, id) < scope.number(world, amount) => {
            Err(scope.refusal(format!("They lack the {}.", english::spaced(id.as_ref()))))
        }
        Price::Slot(least) => require(slots(who, *least).next().is_some(), Refusal::NoSlot),
        Price::HitDice(count)
            if i32::from(who.sheet.level) - i32::from(who.spent().hit_dice) < scope.number(world, count) =>
        {
            Err(scope.refusal("They lack the hit dice."))
        }
        Price::Charges(id, count)
            if charged(who, id)
                .is_none_or(|it| items::charges_left(world, it) < scope.count(world, count)) =>
        {
            Err(scope.refusal("It lacks the charges."))
        }
        other => action(other).map_or(Ok(()), |cost| budget::can_pay(who, cost)),
    })
}

/// Spends a spell slot that the player picks, and returns its level.
fn pay_slot(world: &mut World, scope: Scope, least: u8) -> Option<u8> {
    let (who, levels) = (scope.me, slots(world.creature(scope.me), least).collect::<Vec<_>>());
    let options = levels.iter().map(|&it| ChoiceOption::number(it, format!("Level {it}"))).collect();
    let prompt = Prompt::Slot { who, spell: scope.label() };
    let level = *levels.get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }))?;
    world.edit(who, |Spent { slots, .. }| {
        slots[usize::from(level) - 1] = slots[usize::from(level) - 1].saturating_add(1)
    });
    if world.creature(who).is_hero() {
        world.resource_mut::<Statistics>().add_count(Statistics::SPELL_LEVELS, level.into());
    }
    world.announce(Paying { who, pool: SLOT, amount: level });
    Some(level)
}

/// Pays for a clause's offer, if it has one. Returns the level of any spell slot that was spent.
pub fn pay(world: &mut World, scope: Scope) -> Option<u8> {
    let (who, mut slot) = (scope.me, None);
    for price in costs(scope) {
        match price {
            Price::Attack => spending::pay_for_attack(world, who, None),
            Price::Movement(feet) => {
                spending::spend_movement(world, who, Feet(scope.number(world, feet).max(0)))
            }
            Price::Counter(id, amount) => {
                let left = counters::value(world.creature(who), &scope, id) - scope.number(world, amount);
                counters::set(world, &scope, id, left);
            }
            Price::Charges(id, count) => {
                let (item, count) = (charged(world.creature(who), id), scope.count(world, count));
                item.into_iter().for_each(|item| gear::use_charges(world, who, item, count));
            }
            Price::Slot(least) => slot = pay_slot(world, scope, *least),
            Price::HitDice(count) => {
                let count = scope.number(world, count).clamp(0, 255) as u8;
                world.edit(who, |spent: &mut Spent| spent.hit_dice = spent.hit_dice.saturating_add(count));
            }
            other => action(other).into_iter().for_each(|cost| spending::pay(world, who, cost)),
        }
    }
    slot
}

/// Returns what the computer takes an offer's costs to be worth, in hit points. It weighs actions itself.
pub fn worth(world: &World, scope: Scope) -> i32 {
    let one = |price: &Price| match price {
        Price::Action | Price::Attack | Price::BonusAction | Price::Movement(_) => 0,
        Price::Reaction => 1,
        Price::Charges(_, amount) | Price::Counter(_, amount) => 2 * scope.number(world, amount).min(2),
        Price::Slot(_) => 2 + 3 * i32::from(lowest_slot(world, scope)),
        Price::HitDice(count) => 2 * scope.number(world, count),
    };
    costs(scope).iter().map(one).sum()
}

impl Scope<'_> {
    /// Returns a refusal that is credited to the clause's rule, or else to its source.
    pub fn refusal(&self, why: impl Into<String>) -> Refusal {
        let rule = self.rule.map_or_else(|| self.active.name.to_string().into(), |it| it.rule.id.clone());
        Refusal::Rule { rule, why: why.into().into() }
    }
}
