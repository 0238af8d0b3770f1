//! Records which clauses looked at each event, and what stopped them, for the Lab's "Why not?".

use bevy::prelude::{Resource, World};
use serde::Serialize;

use super::scope::Scope;
use crate::content::RuleId;
use crate::content::language::RuleTrigger;
use crate::engine::commands::Refusal;
use crate::engine::events::{GameEvent, Journal, JournalEntry};
use crate::engine::hooks::{AfterDamage, AfterRoll, BeforeDamage, BeforeRoll, PlanAttack, ZeroHitPoints};
use crate::engine::plans::D20Test;
use crate::engine::ruleset::{InForce, Rule};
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

/// Returns the length of the journal, if looks are being kept.
pub fn position(world: &World) -> Option<usize> {
    (world.game_state().systems.is_awake && world.contains_resource::<ClauseTrace>())
        .then(|| world.resource::<Journal>().entries.len())
}

/// Records a look by each of some rules that is written in Rust, at the latest entry before `since` that `subject` accepts.
/// Such a rule has no list of requirements, so its summary stands for them.
fn record_rules(
    world: &mut World,
    since: usize,
    mut rules: Vec<RuleId>,
    subject: fn(&GameEvent) -> Option<Id>,
) {
    let entries = &world.resource::<Journal>().entries;
    let mut before = entries.iter().enumerate().take(since).rev();
    let Some((entry, who)) = before.find_map(|(place, it)| Some((place, subject(&it.what)?))) else { return };
    rules.sort();
    let in_force =
        world.resource::<InForce>().0.rules.iter().filter(|it| it.file.is_none() && rules.contains(&it.id));
    let look = |rule: &&Rule| {
        let has_applied = entries[entry..].iter().flat_map(JournalEntry::rules).any(|it| *it == rule.id);
        ClauseLook {
            entry,
            name: rule.name.into(),
            whose: world.creature(who).name().to_string(),
            sentence: rule.summary,
            met: 0,
            stopped_by: (!has_applied).then(|| format!("It changed nothing. Its terms: {}", rule.summary)),
        }
    };
    let looks: Vec<ClauseLook> = in_force.map(look).collect();
    world.resource_mut::<ClauseTrace>().0.extend(looks);
}

/// Records the looks of the rules in Rust at the d20 that was rolled just before the journal reached `since`.
pub fn record_roll(world: &mut World, since: usize, is_attack: bool) {
    if position(world).is_some() {
        let systems = &world.game_state().systems;
        let of_attacks = if is_attack { systems.rules_on::<PlanAttack>() } else { Vec::new() };
        let rules = [
            systems.rules_on::<D20Test>(),
            systems.rules_on::<BeforeRoll>(),
            systems.rules_on::<AfterRoll>(),
            of_attacks,
        ];
        record_rules(world, since, rules.concat(), |it| {
            if let GameEvent::Rolled(roll) = it { Some(roll.who) } else { None }
        });
    }
}

/// Records the looks of the rules in Rust at the damage that was dealt just before the journal reached `since`.
pub fn record_damage(world: &mut World, since: Option<usize>, is_at_zero: bool) {
    if let Some(since) = since {
        let systems = &world.game_state().systems;
        let at_zero = if is_at_zero { systems.rules_on::<ZeroHitPoints>() } else { Vec::new() };
        let rules = [systems.rules_on::<BeforeDamage>(), systems.rules_on::<AfterDamage>(), at_zero];
        record_rules(world, since, rules.concat(), |it| {
            if let GameEvent::Damaged { who, .. } = it { Some(*who) } else { None }
        });
    }
}
