//! Finds the clauses that a trigger concerns, and applies those whose requirements hold.

use std::cell::LazyCell;

use bevy::prelude::World;
use smallvec::SmallVec;

use super::active_rules::ActiveRules;
use super::effects::Firing;
use super::scope::Scope;
use super::situation::Situation;
use super::trace::ClauseResult;
use super::{counters, deeds, offers, prices, trace};
use crate::content::language::reference::DEEPEST_CHAIN;
use crate::content::language::{RuleEffect, RuleTrigger, Who};
use crate::engine::combat::effect_chain;
use crate::engine::state::{ActiveClause, Creature, Id, TurnBudget, WorldExt};

/// A hook that clauses can join.
pub trait ClauseHook {
    /// Describes the hook as one of its triggers sees it, or returns `None` if that trigger does not apply.
    fn situation(&self, world: &World, trigger: RuleTrigger) -> Option<Situation>;

    /// Returns the creature that a trigger is about, if that is quicker to find than the whole situation.
    fn subject(&self, _trigger: RuleTrigger) -> Option<Id> {
        None
    }

    /// Applies an effect that changes a read-only hook.
    fn change_plan(&mut self, _world: &World, _scope: Scope, _effect: &RuleEffect) {}

    /// Applies an effect that changes a mutating hook.
    fn change(&mut self, _world: &mut World, _scope: Scope, _effect: &RuleEffect) {}

    /// Tidies up after a clause has applied to a mutating hook.
    fn finish(&mut self, _world: &World) {}
}

/// Returns each clause that concerns a situation, with its own creature. They come from the rule at `place`
/// or, with none, from the creatures' own traits, items and conditions.
pub fn candidates<'w>(
    world: &'w World,
    place: Option<usize>,
    trigger: RuleTrigger,
    situation: &Situation,
) -> SmallVec<[(Id, &'w ActiveClause); 2]> {
    let (mut found, Some(subject)) = (SmallVec::new(), situation.subject) else { return SmallVec::new() };
    let is_watching = |owner: Id, active: &ActiveClause| {
        Scope::new(owner, active, None, situation).names(world, active.clause.of, subject)
    };
    // Nobody reacts to a creature that the DM has hidden, or that has not come on to the board.
    let is_on_board = || !world.creature(subject).is_hidden() && !world.creature(subject).is_offstage();
    let onlookers = || world.present().filter(|it| !it.is_hidden() && is_on_board());
    if let Some(rule) = place.and_then(|it| world.resource::<ActiveRules>().0.get(it)) {
        for active in rule.clauses.iter().filter(|it| it.clause.when == trigger) {
            match active.clause.of {
                Who::Me => found.push((subject, active)),
                _ => found
                    .extend(onlookers().filter(|it| is_watching(it.id, active)).map(|it| (it.id, active))),
            }
        }
        return found;
    }
    let own = world.creature(subject).status.clauses.iter();
    found.extend(
        own.filter(|it| it.clause.when == trigger && it.clause.of == Who::Me).map(|it| (subject, it)),
    );
    let is_watched = world.game_state().census().watching_triggers & trigger.bit() != 0;
    for owner in is_watched.then(onlookers).into_iter().flatten() {
        let watching =
            owner.status.clauses.iter().filter(|it| it.clause.when == trigger && it.clause.of != Who::Me);
        found.extend(watching.filter(|it| is_watching(owner.id, it)).map(|it| (owner.id, it)));
    }
    found
}

/// Whether a clause with `of` has applied already, for another creature. Two auras of one kind do not stack.
fn is_repeat(applied: &[ActiveClause], active: &ActiveClause) -> bool {
    applied.iter().any(|it| it.clause == active.clause && it.name == active.name)
}

fn change_plan(hook: &mut dyn ClauseHook, world: &World, scope: Scope, effects: &[RuleEffect]) {
    for effect in effects {
        match effect {
            RuleEffect::If(..) | RuleEffect::IfElse(..) => {
                change_plan(hook, world, scope, scope.branch(world, effect))
            }
            _ => hook.change_plan(world, scope, effect),
        }
    }
}

/// Applies the clauses of a trigger to a read-only hook.
pub fn plan(
    hook: &mut dyn ClauseHook,
    world: &World,
    place: Option<usize>,
    trigger: RuleTrigger,
    is_late: bool,
) {
    // Plans are made in their thousands, and most concern no creature that has a clause.
    let has_any = |who| {
        let creature = world.creature(who);
        let (own, watching) = (creature.status, creature.game_state.census().watching_triggers);
        watching & trigger.bit() != 0
            || (own.clause_triggers & trigger.bit() != 0
                && own.clauses.iter().any(|it| it.clause.when == trigger && it.clause.is_late() == is_late))
    };
    let rules = LazyCell::new(|| world.resource::<ActiveRules>());
    let is_wanted = match place.and_then(|it| rules.0.get(it)) {
        Some(rule) => {
            rule.clauses.iter().any(|it| it.clause.when == trigger && it.clause.is_late() == is_late)
        }
        None => hook.subject(trigger).is_none_or(has_any),
    };
    if !is_wanted {
        return;
    }
    let Some(mut situation) = hook.situation(world, trigger) else { return };
    let (mut applied, mut is_stale) = (Vec::new(), false);
    for (owner, active) in candidates(world, place, trigger, &situation) {
        if std::mem::take(&mut is_stale) {
            situation = hook.situation(world, trigger).unwrap_or(situation);
        }
        let (scope, clause) =
            (Scope::new(owner, active, rules.owning(place, active), &situation), &active.clause);
        if clause.is_late() != is_late
            || scope.is_used_up(world)
            || is_repeat(&applied, active)
            || clause.is_question()
            || !offers::is_declared(scope)
        {
            continue;
        }
        match scope.first_unmet(world, &clause.requirements) {
            None => {
                change_plan(hook, world, scope, &clause.then);
                applied.extend((clause.of != Who::Me).then(|| active.clone()));
                is_stale = true;
            }
            Some(unmet) if clause.offer.is_some() => {
                hook.change_plan(world, scope, &RuleEffect::Forbid(clause.words().unmet[unmet].into()));
            }
            Some(_) => {}
        }
    }
}

/// Pays for a clause and does its effects, unless clauses have been setting each other off for too long.
pub fn fire(mut firing: Firing, world: &mut World, scope: Scope) {
    if world.game_state().chain.clauses.len() == DEEPEST_CHAIN {
        return effect_chain::cut(world);
    }
    effect_chain::link(world, |world| {
        world.game_state_mut().chain.clauses.push(scope.active.name.clone());
        scope.rule.iter().for_each(|it| it.rule.count(world));
        let slot = prices::pay(world, scope);
        let is_before_attack =
            matches!(scope.active.clause.when, RuleTrigger::Attacking | RuleTrigger::Attacked);
        if let Some(id) = scope.active.clause.once_per_turn.as_ref().filter(|_| !is_before_attack) {
            world.edit(scope.me, |budget: &mut TurnBudget| budget.once.push(id.clone()));
        }
        let situation = Situation { slot: slot.unwrap_or(scope.situation.slot), ..scope.situation.clone() };
        firing.apply_clause(world, Scope { situation: &situation, ..scope });
        world.game_state_mut().chain.clauses.pop();
    });
}

/// Decides whether a clause applies, asking its creature's player if it is an offer.
fn decide(world: &mut World, scope: Scope) -> ClauseResult {
    let clause = &scope.active.clause;
    match scope.first_unmet(world, &clause.requirements) {
        Some(unmet) => ClauseResult::Unmet(unmet),
        None if scope.is_used_up(world) => ClauseResult::UsedUp,
        None if !offers::is_declared(scope) => ClauseResult::NotTaken,
        None if !clause.is_question() => ClauseResult::Applied,
        None => match prices::check(world, scope) {
            Err(refusal) => ClauseResult::TooDear(refusal),
            Ok(()) if offers::ask(world, scope) => ClauseResult::Applied,
            Ok(()) => ClauseResult::NotTaken,
        },
    }
}

/// Applies the clauses of a trigger to a mutating hook.
pub fn happen(hook: &mut dyn ClauseHook, world: &mut World, place: Option<usize>, trigger: RuleTrigger) {
    let Some(first) = hook.situation(world, trigger) else { return };
    let (rules, subjects) = (world.resource::<ActiveRules>().clone(), first.subjects(world));
    counters::refill(world, place.and_then(|it| rules.0.get(it)), trigger, &subjects);
    for subject in subjects {
        let about = |situation: Situation| Situation { subject: Some(subject), ..situation };
        let found = candidates(world, place, trigger, &about(first.clone()));
        let (found, mut applied): (Vec<_>, _) =
            (found.into_iter().map(|it| (it.0, it.1.clone())).collect(), Vec::new());
        for (owner, active) in found {
            let Some(situation) =
                hook.situation(world, trigger).map(about).filter(|_| !is_repeat(&applied, &active))
            else {
                continue;
            };
            if try_clause(hook, world, Scope::new(owner, &active, rules.owning(place, &active), &situation)) {
                let is_aura = active.clause.of != Who::Me
                    && active.clause.offer.is_none()
                    && !active.clause.then.iter().any(deeds::has_deed);
                applied.extend(is_aura.then_some(active));
            }
        }
    }
}

/// Applies a clause to a mutating hook, if it should apply. Returns whether it did.
fn try_clause(hook: &mut dyn ClauseHook, world: &mut World, scope: Scope) -> bool {
    let (own, concerned) = (&scope.active.condition, &scope.situation.condition);
    let is_anothers = match scope.active.clause.when {
        RuleTrigger::SaveRepeated => own.is_some() && own != concerned,
        RuleTrigger::DayPasses => own != concerned,
        _ => false,
    };
    if is_anothers {
        return false;
    }
    let result = decide(world, scope);
    trace::record(world, scope, &result);
    if result == ClauseResult::Applied {
        fire(Firing::new(hook), world, scope);
    }
    result == ClauseResult::Applied
}

/// The clauses of a creature's conditions for one trigger. They apply even if what sets them off has ended the conditions, as
/// a killing blow does.
pub struct Lapsing(Id, Vec<ActiveClause>);

impl Lapsing {
    /// Notes a creature's clauses, before the event that may end them.
    pub fn of(who: Creature, trigger: RuleTrigger) -> Lapsing {
        let is_own = |it: &&ActiveClause| {
            it.clause.when == trigger && it.clause.of == Who::Me && it.condition.is_some()
        };
        Lapsing(who.id, who.status.clauses.iter().filter(is_own).cloned().collect())
    }

    /// Applies the noted clauses, if the creature has died since.
    pub fn apply(self, world: &mut World, hook: &mut dyn ClauseHook) {
        for active in self.1 {
            if let Some(situation) =
                hook.situation(world, active.clause.when).filter(|_| world.creature(self.0).is_dead())
            {
                let rules = world.resource::<ActiveRules>().clone();
                try_clause(hook, world, Scope::new(self.0, &active, rules.owning(None, &active), &situation));
            }
        }
    }
}
