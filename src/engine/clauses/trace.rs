//! Records which clauses looked at each event, and what stopped them, for the Lab's "Why not?".

use bevy::prelude::{Resource, World};
use serde::Serialize;

use super::scope::Scope;
use crate::content::RuleId;
use crate::content::language::RuleTrigger;
use crate::engine::commands::Refusal;
use crate::engine::events::{GameEvent, Journal, JournalEntry};
use crate::engine::hooks::RunHooks;
use crate::engine::ruleset::{Applies, InForce};
use crate::engine::state::{Id, WorldExt};

/// What became of a clause at its trigger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClauseResult {
    Applied,
    /// The requirement at this index did not hold.
    Unmet(usize),
    TooDear(Refusal),
    UsedUp,
    NotTaken,
}

/// One clause's look at an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClauseLook {
    /// The index of the event's journal entry or, if it was still to come, of the next entry.
    pub entry: usize,
    /// The name of the rule, the trait, the item or the condition.
    pub name: String,
    /// The name of the clause's own creature, or of the one that a rule in Rust looked at.
    pub whose: String,
    pub sentence: &'static str,
    /// How many of the clause's requirements held, before any that did not.
    pub met: usize,
    /// Why the clause did not apply, or `None` if it did.
    pub stopped_by: Option<String>,
}

/// The looks that clauses have taken. A game keeps them only if it has this resource.
#[derive(Resource, Default)]
pub struct ClauseTrace(pub Vec<ClauseLook>);

/// Returns the index of the journal entry that a trigger comes after, if it comes after one.
fn earlier_entry(entries: &[JournalEntry], scope: Scope) -> Option<usize> {
    let situation = scope.situation;
    entries.iter().rposition(|entry| match (&entry.what, scope.active.clause.when) {
        (GameEvent::Rolled(roll), RuleTrigger::Rolled) => Some(roll.who) == situation.subject,
        (GameEvent::Rolled(roll), _) => situation.result.is_some() && roll.against == situation.target,
        (GameEvent::Damaged { who, .. }, RuleTrigger::Damaged | RuleTrigger::DealtDamage) => {
            Some(*who) == situation.target
        }
        (GameEvent::Damaged { who, .. }, RuleTrigger::DropsToZero | RuleTrigger::HurtAtZero) => {
            Some(*who) == situation.target
        }
        (GameEvent::Damaged { .. }, RuleTrigger::Fell)
        | (GameEvent::RoundBegan(_), RuleTrigger::RoundStarts) => true,
        (GameEvent::TurnBegan(_), RuleTrigger::TurnStarts | RuleTrigger::TurnEnds) => true,
        (
            GameEvent::Note { .. },
            RuleTrigger::Using | RuleTrigger::DeathSaveCounted | RuleTrigger::Resting,
        ) => true,
        (GameEvent::Gained { who, .. }, RuleTrigger::Dies) => Some(*who) == situation.subject,
        _ => false,
    })
}

pub(super) fn record(world: &mut World, scope: Scope, result: &ClauseResult) {
    let clause = &scope.active.clause;
    // These triggers come with every step, which has no line in the log.
    let is_routine = matches!(clause.when, RuleTrigger::AnyChange | RuleTrigger::Stepping)
        && *result != ClauseResult::Applied;
    if is_routine || !world.contains_resource::<ClauseTrace>() {
        return;
    }
    let entries = &world.resource::<Journal>().entries;
    let look = ClauseLook {
        entry: earlier_entry(entries, scope).unwrap_or(entries.len()),
        name: scope.active.name.to_string(),
        whose: world.creature(scope.me).name().to_string(),
        sentence: clause.words().sentence,
        met: if let ClauseResult::Unmet(place) = result { *place } else { clause.requirements.len() },
        stopped_by: match result {
            ClauseResult::Applied => None,
            ClauseResult::Unmet(place) => Some(clause.words().unmet[*place].into()),
            ClauseResult::TooDear(refusal) => Some(refusal.to_string()),
            ClauseResult::UsedUp => Some("It has applied once in this turn.".into()),
            ClauseResult::NotTaken => Some("The offer was not taken.".into()),
        },
    };
    world.resource_mut::<ClauseTrace>().0.push(look);
}

/// The event that a hook comes after.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The creature's last d20 roll.
    Roll,
    /// The creature's last attack roll.
    Attack,
    /// The last damage that the creature took.
    Damage,
}

/// Returns the journal, if looks are being kept.
#[inline]
fn traced(world: &World) -> Option<&[JournalEntry]> {
    world.contains_resource::<ClauseTrace>().then(|| &world.resource::<Journal>().entries[..])
}

/// Records what the systems of the rules in Rust have said about a journal entry, in one look for each rule.
fn record_rules(world: &mut World, entry: usize, who: Id, said: Vec<(RuleId, Applies)>) {
    let (rules, whose) = (world.resource::<InForce>().0.clone(), world.creature(who).name().to_string());
    let looks = &mut world.resource_mut::<ClauseTrace>().into_inner().0;
    for (id, applies) in said {
        let Some(rule) = rules.rules.iter().find(|it| it.id == id) else { continue };
        let stopped_by = applies.err().map(|condition| format!("Only if {condition}."));
        match looks.iter_mut().rev().take_while(|it| it.entry == entry).find(|it| it.name == rule.name) {
            Some(look) if look.stopped_by == stopped_by => {}
            Some(look) => {
                look.stopped_by =
                    look.stopped_by.take().zip(stopped_by).map(|(old, new)| format!("{old} {new}"))
            }
            None => {
                let (name, whose) = (rule.name.into(), whose.clone());
                looks.push(ClauseLook { entry, name, whose, sentence: rule.summary, met: 0, stopped_by });
            }
        }
    }
}

/// Records what the rules make of a plan that is about to be carried out. Planning keeps no looks, so a copy is run past them.
#[inline]
pub fn plan<H: 'static>(world: &mut World, who: Id, copy: impl FnOnce() -> H) {
    if let Some(entry) = traced(world).map(<[_]>::len) {
        let mut said = Vec::new();
        world
            .game_state()
            .consult_each(world, &mut copy(), |rule, applies| said.push((rule.clone(), applies)));
        record_rules(world, entry, who, said);
    }
}

fn announce<H: 'static>(world: &mut World, entry: Option<usize>, who: Id, hook: H) -> H {
    let mut said = Vec::new();
    let hook = world.announce_each(hook, |rule, applies| said.extend(entry.map(|_| (rule.clone(), applies))));
    if let Some(entry) = entry {
        record_rules(world, entry, who, said);
    }
    hook
}

/// Announces a hook that comes before an event of a creature's, and records what the rules make of it.
#[inline]
pub fn before<H: 'static>(world: &mut World, who: Id, hook: H) -> H {
    if !world.game_state().has_systems::<H>() {
        return hook;
    }
    announce(world, traced(world).map(<[_]>::len), who, hook)
}

/// Announces a hook that comes after an event of a creature's, and records what the rules make of it.
#[inline]
pub fn after<H: 'static>(world: &mut World, who: Id, subject: Subject, hook: H) -> H {
    if !world.game_state().has_systems::<H>() {
        return hook;
    }
    let is_it = |entry: &JournalEntry| match (&entry.what, subject) {
        (GameEvent::Rolled(roll), Subject::Roll) => roll.who == who,
        (GameEvent::Rolled(roll), Subject::Attack) => roll.who == who && roll.against.is_some(),
        (GameEvent::Damaged { who: hurt, .. }, Subject::Damage) => *hurt == who,
        _ => false,
    };
    announce(world, traced(world).and_then(|it| it.iter().rposition(is_it)), who, hook)
}
