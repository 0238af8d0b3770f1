//! Clauses that a player chooses: actions, boxes to tick before an attack, and questions.

use bevy::prelude::{InMut, World};

use super::active_rules::ActiveRules;
use super::effects::{Firing, NoHook};
use super::scope::Scope;
use super::situation::Situation;
use super::{counters, effects, prices, run, worth};
use crate::content::language::{OfferTarget, RuleTrigger, SettingValue, english};
use crate::content::{Cost, Tag, interned};
use crate::engine::combat::attack;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::noticing;
use crate::engine::events::{Message, MessageValue};
use crate::engine::hooks::{Declarations, OfferTaken, Offers};
use crate::engine::plans::{Declaration, Offer};
use crate::engine::query::budget;
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::HabitTopic;
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::Feet;

/// Whether a clause is no box to tick before an attack, or else has been ticked.
pub fn is_declared(scope: Scope) -> bool {
    let clause = &scope.active.clause;
    clause.offer.is_none()
        || clause.when != RuleTrigger::Attacking
        || scope.situation.declared.contains(&clause.words().offer_id)
}

/// Asks a clause's creature whether it takes the offer.
pub fn ask(world: &mut World, scope: Scope) -> bool {
    let (words, situation) = (scope.active.clause.words(), scope.situation);
    let detail = match situation.result.map(|it| (it.total, it.needs)) {
        Some((total, needs)) => {
            let name = situation.name.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
            format!(
                "{name}, for a total of {total}{}",
                needs.map(|it| format!(" against {it}")).unwrap_or_default()
            )
        }
        _ if !situation.damage.is_empty() && situation.result.is_none() => {
            format!(": {}", situation.total_damage())
        }
        _ => String::new(),
    };
    let message = Message {
        id: "offer",
        template: with_values(world, scope, words.question),
        fields: vec![("detail", MessageValue::from(detail))],
    };
    let proposal = Proposal {
        who: scope.me,
        topic: HabitTopic { id: words.offer_id.clone(), name: words.offer_name.into() },
        prompt: message.about_two(scope.me, situation.subject.unwrap_or(scope.me)),
        computer_accepts: worth::of_offer(world, scope) > 0,
    };
    ask::offer(world, proposal)
}

/// Whether a clause is one that a creature could ever use, so that it is worth a button.
fn could_apply(world: &World, scope: Scope) -> bool {
    let clause = &scope.active.clause;
    clause.offer.is_some() && clause.requirements.iter().all(|it| !it.is_lasting() || scope.holds(world, it))
}

/// Adds the boxes that a creature can tick before an attack.
pub fn declarations(
    InMut(Declarations { who, list }): InMut<Declarations>,
    world: &World,
    place: Option<usize>,
) {
    let (rules, situation) = (world.resource::<ActiveRules>(), Situation::of(*who));
    for (owner, active) in run::candidates(world, place, RuleTrigger::Attacking, &situation) {
        let scope = Scope::new(owner, active, rules.owning(place, active), &situation);
        if could_apply(world, scope) && list.iter().all(|it| it.id != active.clause.words().offer_id) {
            let (id, name) = (active.clause.words().offer_id.clone(), active.clause.words().offer_name);
            list.push(Declaration {
                id,
                name,
                text: text(world, scope).into(),
                verdict: prices::check(world, scope),
            });
        }
    }
}

/// Returns a clause's English with each setting's value, and each counter's name, in place of its id.
fn with_values(world: &World, scope: Scope, text: &'static str) -> &'static str {
    if !text.contains('“') {
        return text;
    }
    let settings =
        scope.rule.iter().flat_map(|it| it.file.settings.iter().zip(&it.settings)).map(|(def, value)| {
            (
                def.id.as_ref(),
                match value {
                    SettingValue::Number(number) => number.to_string(),
                    SettingValue::Dice(dice) => dice.to_string(),
                    SettingValue::Switch(is_on) => is_on.to_string(),
                },
            )
        });
    let named = counters::defined(world, scope.rule)
        .chain(counters::defined(world, None))
        .filter(|it| !it.name.is_empty());
    let all = settings.chain(named.map(|it| (it.id.as_ref(), it.name.clone())));
    interned(&all.fold(text.to_string(), |text, (id, value)| {
        text.replace(&format!("“{}”", english::spaced(id)), &value)
    }))
}

/// Returns the text on an offer's button.
fn text(world: &World, scope: Scope) -> &'static str {
    let own = scope
        .rule
        .filter(|it| it.clauses.len() == 1 && !it.file.text.contains('{'))
        .map(|it| it.file.text.as_str());
    own.filter(|it| !it.is_empty())
        .unwrap_or_else(|| with_values(world, scope, scope.active.clause.words().sentence))
}

/// Returns the creatures that an action could be aimed at, each with whether it is near enough.
fn targets(who: Creature, aim: OfferTarget) -> Vec<(Id, Verdict)> {
    let (others, reach): (Vec<Creature>, _) = match aim {
        OfferTarget::EnemyInReach => (who.enemies().collect(), who.status.reach.max(Feet::SQUARE)),
        OfferTarget::Enemy(feet) => (who.enemies().collect(), feet),
        OfferTarget::Ally(feet) => (who.allies().collect(), feet),
    };
    let is_fair = |it: &Creature| it.side() == who.side() || (it.is_known_to(who.side()) && !it.is_down());
    let verdict =
        |it| attack::may_harm(who, it).and(require(who.reaches(it.space, reach), Refusal::OutOfReach));
    others.into_iter().filter(is_fair).map(|it| (it.id, verdict(it))).collect()
}

/// Returns what it is remembered as when a creature last took an action.
fn last_taken(action: &Tag) -> Tag {
    format!(":{action}").into()
}

/// Adds the actions that a creature's clauses offer.
pub fn actions(InMut(Offers { who, list }): InMut<Offers>, world: &World, place: Option<usize>) {
    let (rules, creature) = (world.resource::<ActiveRules>(), world.creature(*who));
    for (_, active) in run::candidates(world, place, RuleTrigger::Action, &Situation::of(*who)) {
        let (clause, words) = (&active.clause, active.clause.words());
        let aim = clause.offer.as_ref().and_then(|it| it.target);
        let each = aim.map_or(vec![(None, Ok(()))], |aim| {
            targets(creature, aim).into_iter().map(|it| (Some(it.0), it.1)).collect()
        });
        for (target, is_near) in each {
            let situation = Situation { target, ..Situation::of(*who) };
            let scope = Scope::new(*who, active, rules.owning(place, active), &situation);
            if !could_apply(world, scope) {
                break;
            }
            let holds = || {
                scope
                    .first_unmet(world, &clause.requirements)
                    .map_or(Ok(()), |it| Err(scope.refusal(words.unmet[it])))
            };
            let verdict = budget::can_act(creature)
                .and_then(|()| prices::check(world, scope))
                .and_then(|()| holds())
                .and_then(|()| {
                    require(!scope.is_used_up(world), scope.refusal("It has been used in this turn."))
                })
                .and(is_near);
            let (cost, is_open) = (prices::cost(scope), matches!(verdict, Ok(()) | Err(Refusal::OutOfReach)));
            // The computer takes a free action once a turn, since nothing else would stop it.
            let is_again = || {
                cost == Cost::Free
                    && counters::remembered(creature, &last_taken(&words.offer_id)) == Some(now(world))
            };
            list.push(Offer {
                target,
                cost,
                odds: if is_open {
                    effects::odds(world, scope, &clause.then).unwrap_or_default()
                } else {
                    String::new()
                },
                worth: if is_open && !is_again() { worth::of_offer(world, scope) } else { 0 },
                ..Offer::new(words.offer_id.clone(), words.offer_name, text(world, scope), verdict)
            });
        }
    }
}

fn now(world: &World) -> i32 {
    world.progress().clock.0 as i32
}

/// Carries out an action that a clause has offered.
pub fn take(
    InMut(OfferTaken { who, action, target }): InMut<OfferTaken>,
    world: &mut World,
    place: Option<usize>,
) {
    let (rules, situation) =
        (world.resource::<ActiveRules>().clone(), Situation { target: *target, ..Situation::of(*who) });
    let found = run::candidates(world, place, RuleTrigger::Action, &situation).into_iter().map(|it| it.1);
    let is_ruled_out =
        |active: &&_| !could_apply(world, Scope::new(*who, active, rules.owning(place, active), &situation));
    let Some(active) =
        found.filter(|it| it.clause.words().offer_id == *action).min_by_key(is_ruled_out).cloned()
    else {
        return;
    };
    let scope = Scope::new(*who, &active, rules.owning(place, &active), &situation);
    if prices::cost(scope) == Cost::Free {
        counters::remember(world, *who, &last_taken(action), now(world));
    }
    if target.is_some_and(|it| world.creature(it).side() != world.creature(*who).side()) {
        noticing::reveal(world, *who);
    }
    run::fire(Firing::new(&mut NoHook), world, scope);
}
