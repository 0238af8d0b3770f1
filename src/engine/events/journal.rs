//! The list of everything that has happened, and who may know of each entry.

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

use super::game_event::GameEvent;
use super::label::Label;
use super::reason::Reason;
use crate::content::{RuleId, Side};
use crate::engine::ruleset::Rule;
use crate::engine::state::{Id, WorldExt};

/// One entry of the journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JournalEntry {
    pub what: GameEvent,
    /// The house rule behind it.
    pub rule: Option<RuleId>,
    /// Those of its cast whom the party could not see at the time.
    pub unseen: Vec<Id>,
    /// Only the DM knows of it.
    pub secret: bool,
}

impl JournalEntry {
    /// Every house rule that had a part in it. One may be listed more than once.
    pub fn rules(&self) -> impl Iterator<Item = &RuleId> {
        let roll = if let GameEvent::Rolled(roll) = &self.what { Some(roll) } else { None };
        let reasons = roll.into_iter().flat_map(|roll| {
            let numbers = roll.modifiers.iter().chain(&roll.raised).map(|it| &it.reason);
            numbers.chain(&roll.advantage).chain(&roll.disadvantage).chain(&roll.fails)
        });
        self.rule.iter().chain(reasons.filter_map(|reason| reason.rule.as_ref()))
    }
}

#[derive(Resource, Default)]
pub struct Journal {
    pub entries: Vec<JournalEntry>,
    /// Things are being done behind the DM's screen.
    pub is_screened: bool,
}

/// The entries from one on.
pub fn since(world: &World, first: usize) -> &[JournalEntry] {
    world.resource::<Journal>().entries.get(first..).unwrap_or_default()
}

/// The first entry that is about the map that the party is on.
pub fn chapter(entries: &[JournalEntry]) -> usize {
    entries.iter().rposition(|it| matches!(it.what, GameEvent::Chapter(_))).unwrap_or(0)
}

/// Does something behind the DM's screen: the game rolls its dice, and only the DM reads of it.
pub fn in_secret<T>(world: &mut World, deed: impl FnOnce(&mut World) -> T) -> T {
    let before = std::mem::replace(&mut world.resource_mut::<Journal>().is_screened, true);
    let result = deed(world);
    world.resource_mut::<Journal>().is_screened = before;
    result
}

/// Writing in the journal.
pub trait WriteJournal {
    /// Notes something, and the rule behind it.
    fn record_for(&mut self, rule: Option<&Rule>, what: GameEvent);

    /// Notes a sentence that only the DM reads.
    fn confide(&mut self, who: Option<Id>, text: impl Into<String>);

    /// Notes what the house rule with an id did to `{who}`.
    fn record_as(&mut self, rule: RuleId, who: Id, text: String);

    /// Notes something that the base game did.
    fn record(&mut self, what: GameEvent) {
        self.record_for(None, what);
    }

    /// Notes a sentence about a creature, whose name stands in for `{who}`.
    fn say(&mut self, who: Id, text: impl Into<String>) {
        self.record(GameEvent::Said { who: Some(who), other: None, text: text.into() });
    }

    /// Notes a sentence about `{who}` and `{other}`.
    fn say_of_two(&mut self, who: Id, other: Id, text: impl Into<String>) {
        self.record(GameEvent::Said { who: Some(who), other: Some(other), text: text.into() });
    }

    /// Notes a sentence about nobody in particular.
    fn narrate(&mut self, text: impl Into<String>) {
        self.record(GameEvent::Said { who: None, other: None, text: text.into() });
    }

    /// Notes what a house rule did to `{who}` and `{other}`.
    fn explain_of_two(&mut self, rule: &Rule, who: Id, other: Id, text: impl Into<String>) {
        self.record_for(
            Some(rule),
            GameEvent::Said { who: Some(who), other: Some(other), text: text.into() },
        );
    }

    /// Notes what a house rule did to `{who}`.
    fn explain(&mut self, rule: &Rule, who: Id, text: impl Into<String>) {
        self.record_for(Some(rule), GameEvent::Said { who: Some(who), other: None, text: text.into() });
    }
}

impl WriteJournal for World {
    fn record_for(&mut self, rule: Option<&Rule>, what: GameEvent) {
        let roster = &self.scene().roster;
        let hidden = |&id: &Id| roster.glance(id).is_some_and(|it| it.side != Side::Party && !it.trace.seen);
        let unseen = what.cast().into_iter().flatten().filter(hidden).collect();
        let journal = self.resource_mut::<Journal>().into_inner();
        let entry = JournalEntry {
            what,
            rule: rule.map(|rule| rule.id.clone()),
            unseen,
            secret: journal.is_screened,
        };
        journal.entries.push(entry);
    }

    fn record_as(&mut self, rule: RuleId, who: Id, text: String) {
        self.say(who, text);
        self.resource_mut::<Journal>()
            .entries
            .last_mut()
            .into_iter()
            .for_each(|entry| entry.rule = Some(rule.clone()));
    }

    fn confide(&mut self, who: Option<Id>, text: impl Into<String>) {
        in_secret(self, |world| world.record(GameEvent::Said { who, other: None, text: text.into() }));
    }
}

impl Rule {
    /// A reason in this rule's name.
    pub fn reason(&self, label: impl Into<Label>) -> Reason {
        Reason { label: label.into(), rule: Some(self.id.clone()) }
    }
}
