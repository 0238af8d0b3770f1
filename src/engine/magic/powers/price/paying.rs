//! Spends what a power costs: the action, the slot, the uses, the charges or the item.

use bevy::prelude::World;

use super::super::components;
use super::{PowerCost, SLOT, is_object};
use crate::content::{Cost, Outcome, Resolve, Targets, Uses};
use crate::engine::character::gear;
use crate::engine::clauses::power_terms;
use crate::engine::combat::{conditions, reactions, spending};
use crate::engine::dungeon::noticing;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::hooks::{BeforeCast, Casting, Paying, PowerUsed, RunHooks};
use crate::engine::magic::concentration;
use crate::engine::query::powers;
use crate::engine::state::{Id, Spent, Statistics, TurnBudget, WorldExt};

impl PowerCost {
    /// Pays the cost. Returns whether the power takes effect.
    pub fn pay(&self, world: &mut World, who: Id) -> bool {
        let def = &self.def;
        spending::pay_for_power(world, who, &def.id, self.cost, is_object(world, def, self.item));
        if self.is_paid {
            world.edit(who, |budget: &mut TurnBudget| {
                budget.delayed.take_if(|it| it.0 == def.id);
                budget.prepaid = budget
                    .prepaid
                    .take()
                    .map(|(id, count)| (count - u8::from(id == def.id), id))
                    .filter(|it| it.0 > 0)
                    .map(|it| (it.1, it.0));
            });
            if def.concentration {
                concentration::end(world, who);
            }
            world.say(who, Note::UsedPrepaid { power: Label::new(&def.name) });
            return true;
        }
        if def.spell.is_some() && world.announce(BeforeCast { who, spell: def.clone(), fails: false }).fails {
            return false;
        }
        noticing::reveal_position(world, who);
        // An attack reveals the attacker only later, so that it is still made from hiding.
        if def.spell.is_some() && def.resolve != Resolve::Attack {
            noticing::reveal(world, who);
        } else if def.targets != Targets::Allies
            && def.resolve != Resolve::Attack
            && !def.every_outcome().any(|it| matches!(it, Outcome::Strike(_)))
        {
            conditions::remove(world, who, &crate::engine::state::conditions::HIDING);
        }

        world.say(
            who,
            Note::UsedPower {
                power: Label::new(&def.name),
                is_spell: def.spell.is_some(),
                school: def.school,
                slot: self.slot.or(self.fixed_level).filter(|_| self.raised > 0),
                is_legendary: matches!(self.cost, Cost::Legendary(_)),
            },
        );
        self.use_up(world, who);
        if def.story {
            world.say(who, Note::LeftToTheDm { text: def.text.clone() });
        }
        if world.game_state().has_systems::<PowerUsed>() {
            let was_able = !world.creature(who).is_incapacitated();
            world.announce(PowerUsed(self.power_use(who)));
            if was_able && world.creature(who).is_incapacitated() {
                return false;
            }
        }
        if def.concentration {
            concentration::end(world, who);
        }
        let goes_ahead = def.spell.is_none() || self.takes_effect(world, who);
        if !goes_ahead {
            noticing::reveal(world, who);
        }
        goes_ahead
    }

    /// Whether a cast spell survives a scroll's ability check and any counterspell, and is not wasted
    /// or postponed.
    fn takes_effect(&self, world: &mut World, who: Id) -> bool {
        let (caster, name) = (world.creature(who), &self.def.name);
        let highest = caster.sheet.class.as_ref().map(|_| caster.sheet.slots.len() as u8);
        if self
            .scroll
            .zip(highest)
            .is_some_and(|(level, highest)| !reactions::beats_spell_level(world, who, highest, level))
        {
            world.say(who, Note::ScrollFailed { name: Label::new(name) });
            return false;
        }
        if reactions::counter(world, who, name, self.level()) {
            return false;
        }
        if self.item.is_some() || !world.game_state().has_systems::<Casting>() {
            return true;
        }
        let casting =
            world.announce(Casting { used: self.power_use(who), is_wasted: false, is_postponed: false });
        if casting.is_postponed && !casting.is_wasted {
            world.say(who, Note::SpellDelayed { name: Label::new(name) });
            world.edit(who, |budget: &mut TurnBudget| {
                budget.delayed = Some((self.def.id.clone(), self.slot, false))
            });
        }
        !casting.is_postponed && !casting.is_wasted
    }

    fn use_up(&self, world: &mut World, who: Id) {
        let PowerCost { ref def, cost, slot, item, .. } = *self;
        let (user, has_uses) =
            (world.creature(who), matches!(self.innate, Some(Uses::PerDay(_) | Uses::PerRest(_))));
        let more = self.level() - self.known().fixed_level(user).or(def.spell).unwrap_or(0).min(self.level());
        let charges = self.known().cast_by_item(user).map(|it| it.1.saturating_add(more));
        let is_limited = charges.is_none() && (has_uses || powers::uses_left(user, def).is_some());
        power_terms::pay(world, who, def);
        components::pay(world, who, self);
        let add_one = |count: &mut u8| *count = count.saturating_add(1);
        world.edit(who, |spent: &mut Spent| {
            slot.into_iter().for_each(|level| add_one(&mut spent.slots[usize::from(level) - 1]));
            if is_limited && self.fuel.is_none() {
                add_one(spent.uses.entry(def.shares.clone().unwrap_or(def.id.clone())).or_default());
            }
        });
        if world.creature(who).is_hero() {
            let mut tally = world.resource_mut::<Statistics>();
            tally.add_count(Statistics::SPELL_LEVELS, slot.unwrap_or(0).into());
            tally.add_count(Statistics::USES, is_limited.into());
            tally.add_count(Statistics::ITEMS, (item.is_some() && !is_limited).into());
        }
        for (pool, amount) in self.fuel.clone().into_iter().chain(slot.map(|level| (SLOT, level))) {
            world.announce(Paying { who, pool, amount });
        }
        if def.spell.is_some() && world.creature(who).has_turn() {
            world.edit(who, |TurnBudget { turn, .. }: &mut TurnBudget| {
                turn.quick_spell |= cost == Cost::BonusAction;
                turn.slot_spell |= self.bars_bonus_spells();
            });
        }
        item.filter(|_| !is_limited)
            .into_iter()
            .for_each(|item| gear::use_charges(world, who, item, charges.unwrap_or(1)));
    }
}
