//! The parts of a power that are written in the rule language: its `costs`, its `if` and its amounts.

use bevy::prelude::World;

use super::prices;
use super::scope::Scope;
use super::situation::Situation;
use crate::content::PowerDef;
use crate::content::language::{Amount, Clause, ClauseOffer, RuleTrigger, english};
use crate::engine::commands::Verdict;
use crate::engine::state::{ActiveClause, Creature, Id, OutcomeSet};

/// Returns an offer that has a power's name and costs.
fn as_offer(def: &PowerDef) -> ActiveClause {
    let offer =
        ClauseOffer { name: def.name.clone(), text: String::new(), costs: def.costs.clone(), target: None };
    let clause = Clause { offer: Some(offer), ..Clause::at(RuleTrigger::Action) };
    ActiveClause { clause: clause.into(), name: def.name.as_str().into(), condition: None, source: None }
}

/// Checks that a creature meets a power's `if`, and can pay its `costs`.
pub fn check(who: Creature, def: &PowerDef) -> Verdict {
    if def.costs.is_empty() && def.requirements.is_empty() {
        return Ok(());
    }
    let (active, situation) = (as_offer(def), Situation::of(who.id));
    let scope = Scope::new(who.id, &active, None, &situation);
    prices::check(who.world, scope)?;
    scope
        .first_unmet(who.world, &def.requirements)
        .map_or(Ok(()), |it| Err(scope.refusal(english::unmet(&def.requirements[it]))))
}

/// Pays a power's `costs`.
pub fn pay(world: &mut World, who: Id, def: &PowerDef) {
    if !def.costs.is_empty() {
        prices::pay(world, Scope::new(who, &as_offer(def), None, &Situation::of(who)));
    }
}

/// Returns what the computer takes a power's `costs` to be worth, in hit points.
pub fn worth(who: Creature, def: &PowerDef) -> i32 {
    if def.costs.is_empty() {
        0
    } else {
        prices::worth(who.world, Scope::new(who.id, &as_offer(def), None, &Situation::of(who.id)))
    }
}

/// Returns an amount in some outcomes, with its dice rolled.
pub fn roll(world: &mut World, outcomes: &OutcomeSet, target: Id, amount: &Amount) -> i32 {
    let clause = Clause::at(RuleTrigger::Action).into();
    let (me, active) = (
        outcomes.by.unwrap_or(target),
        ActiveClause { clause, name: outcomes.name.clone(), condition: None, source: None },
    );
    let situation =
        Situation { target: Some(target), slot: outcomes.spell.unwrap_or(0), ..Situation::of(me) };
    Scope::new(me, &active, None, &situation).roll(world, amount)
}
