//! The list of everything that has happened, and who may know of each entry.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, ResMut, Resource, World};
use serde::Serialize;

use super::game_event::GameEvent;
use super::label::Label;
use super::note::Note;
use super::reason::Reason;
use crate::content::{RuleId, Side};
use crate::engine::ruleset::Rule;
use crate::engine::state::{GameState, Id, WorldExt};

/// One entry of the journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct JournalEntry {
    pub what: GameEvent,
    /// The house rule that caused the event.
    pub rule: Option<RuleId>,
    /// The event's creatures that the party could not see at the time.
    pub unseen: Vec<Id>,
    /// Whether only the DM can see the entry.
    pub secret: bool,
}

impl JournalEntry {
    /// Returns every house rule that contributed to the entry. A rule may appear more than once.
    pub fn rules(&self) -> impl Iterator<Item = &RuleId> {
        let roll = if let GameEvent::Rolled(roll) = &self.what { Some(roll) } else { None };
        let reasons = roll.into_iter().flat_map(|roll| {
            let numbers = roll.modifiers.iter().chain(&roll.raised).map(|it| &it.reason);
            numbers.chain(&roll.advantage).chain(&roll.disadvantage).chain(&roll.fails)
        });
        self.rule.iter().chain(reasons.filter_map(|reason| reason.rule.as_ref()))
    }
}

/// The list of every event in a game, in order.
#[derive(Resource, Default)]
pub struct Journal {
    pub entries: Vec<JournalEntry>,
    /// Whether new entries are secret, so that only the DM sees them.
    pub is_secret: bool,
    /// Whether the command under way is one of the DM's edits, which the players may not know of.
    pub is_dm_editing: bool,
}

/// Returns the journal entries from index `first` onwards.
pub fn since(world: &World, first: usize) -> &[JournalEntry] {
    world.resource::<Journal>().entries.get(first..).unwrap_or_default()
}

/// Returns the index of the first entry about the party's current map.
pub fn chapter(entries: &[JournalEntry]) -> usize {
    entries.iter().rposition(|it| matches!(it.what, GameEvent::Chapter(_))).unwrap_or(0)
}

/// Runs a closure behind the DM's screen: the game rolls all its dice, and only the DM sees its entries.
pub fn in_secret<T>(world: &mut World, deed: impl FnOnce(&mut World) -> T) -> T {
    let before = std::mem::replace(&mut world.resource_mut::<Journal>().is_secret, true);
    let result = deed(world);
    world.resource_mut::<Journal>().is_secret = before;
    result
}

/// Adds events of the base game whose creatures the party sees.
pub fn record_seen(world: &mut World, events: impl Iterator<Item = GameEvent>) {
    let journal = world.resource_mut::<Journal>().into_inner();
    events.for_each(|event| journal.push(event, None, Vec::new()));
}

/// Methods that add entries to the journal.
pub trait WriteJournal {
    /// Adds an event, with the id of the house rule that caused it.
    fn write(&mut self, rule: Option<RuleId>, event: GameEvent);

    /// Adds an event, credited to a house rule if one is given.
    fn record_for(&mut self, rule: Option<&Rule>, event: GameEvent) {
        self.write(rule.map(|rule| rule.id.clone()), event);
    }

    /// Adds an event of the base game.
    fn record(&mut self, event: GameEvent) {
        self.write(None, event);
    }

    /// Adds a note about a creature.
    fn say(&mut self, who: Id, note: Note) {
        self.record(GameEvent::Note { who: Some(who), other: None, note });
    }

    /// Adds a note about two creatures.
    fn say_of_two(&mut self, who: Id, other: Id, note: Note) {
        self.record(GameEvent::Note { who: Some(who), other: Some(other), note });
    }

    /// Adds a note about no creature in particular.
    fn narrate(&mut self, note: Note) {
        self.record(GameEvent::Note { who: None, other: None, note });
    }

    /// Adds a house rule's note about `{who}`.
    fn explain(&mut self, rule: &Rule, who: Id, note: impl Into<Note>) {
        self.record_for(Some(rule), GameEvent::Note { who: Some(who), other: None, note: note.into() });
    }

    /// Adds a house rule's note about `{who}` and `{other}`.
    fn explain_of_two(&mut self, rule: &Rule, who: Id, other: Id, note: impl Into<Note>) {
        self.record_for(
            Some(rule),
            GameEvent::Note { who: Some(who), other: Some(other), note: note.into() },
        );
    }

    /// Adds a house rule's note about no creature in particular.
    fn explain_to_all(&mut self, rule: &Rule, note: impl Into<Note>) {
        self.record_for(Some(rule), GameEvent::Note { who: None, other: None, note: note.into() });
    }
}

/// Returns the creatures of an event that the party cannot see.
fn unseen(game: &GameState, event: &GameEvent) -> Vec<Id> {
    let is_unseen = |&id: &Id| game.find((), id).is_some_and(|it| !it.is_known_to(Side::Party));
    event.creatures().into_iter().flatten().filter(is_unseen).collect()
}

impl Journal {
    fn push(&mut self, what: GameEvent, rule: Option<RuleId>, unseen: Vec<Id>) {
        self.entries.push(JournalEntry { what, rule, unseen, secret: self.is_secret });
    }
}

impl WriteJournal for World {
    fn write(&mut self, rule: Option<RuleId>, event: GameEvent) {
        let unseen = unseen(self.game_state(), &event);
        self.resource_mut::<Journal>().push(event, rule, unseen);
    }
}

/// A system parameter that writes in the journal, for a house rule's system that changes nothing else.
#[derive(SystemParam)]
pub struct Log<'w> {
    game: Res<'w, GameState>,
    journal: ResMut<'w, Journal>,
}

impl WriteJournal for Log<'_> {
    fn write(&mut self, rule: Option<RuleId>, event: GameEvent) {
        let unseen = unseen(&self.game, &event);
        self.journal.push(event, rule, unseen);
    }
}

/// Adds a note that only the DM reads.
pub fn tell_dm(world: &mut World, who: Option<Id>, note: Note) {
    in_secret(world, |world| world.record(GameEvent::Note { who, other: None, note }));
}

impl Rule {
    /// Creates a [`Reason`] credited to this rule.
    pub fn reason(&self, label: impl Into<Label>) -> Reason {
        Reason { label: label.into(), rule: Some(self.id.clone()) }
    }
}
