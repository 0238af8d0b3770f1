//! Records which clauses looked at each event, and what stopped them, for the Lab's "Why not?".

use bevy::prelude::{Resource, World};
use serde::Serialize;

use super::scope::Scope;
use crate::content::language::RuleTrigger;
use crate::engine::commands::Refusal;
use crate::engine::events::{GameEvent, Journal, JournalEntry};
use crate::engine::state::WorldExt;

/// What became of a clause at its trigger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClauseResult {
    Applied,
    /// The requirement at this index did not hold.
    Unmet(usize),
    TooDear(Refusal),
    NotTaken,
}

/// One clause's look at an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClauseLook {
    /// The index of the event's journal entry or, if it was still to come, of the next entry.
    pub entry: usize,
    /// The name of the rule, the trait, the item or the condition.
    pub name: String,
    /// The name of the clause's own creature.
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
            ClauseResult::NotTaken => Some("The offer was not taken.".into()),
        },
    };
    world.resource_mut::<ClauseTrace>().0.push(look);
}
