//! Each Exploration Turn ends with a roll of the event die, which may bring an event from the dungeon's
//! table.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Dice, EventDef, RuleId, Tag};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::level_events;
use crate::engine::events::{GameEvent, WriteJournal, message};
use crate::engine::hooks::ExplorationTurnEnd;
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Priority, Statistics, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("unexpected-events"),
    name: "Unexpected events",
    topic: RuleTopic::Delving,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[RuleId::of("exploration-turns")],
    excludes: &[],
    summary: "Each Exploration Turn ends with a roll of {die}, and {on} or less brings an event from the dungeon's table.",
    clauses: &[
        "Each Exploration Turn ends with a roll of {die}. On {on} or less, roll 2d12 on the dungeon's own table.",
        "Most entries are bad: wandering monsters, traps, the place itself. A few help.",
    ],
    rulings: &[
        "The event comes first; then its monsters and those of new tiles appear for one fight.",
        "The die is not rolled in combat.",
        "Wandering monsters turn up on laid tiles, about 30 ft from the party.",
        "A DM who is playing sees each event first, and may skip it.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(die, "The event die"), setting!(on, "This roll or less brings an event")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    die: Dice,
    on: i16,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { die: Dice::new(1, 6), on: 1 }
    }
}

/// The key in [`Statistics`] that counts rolls of the event die.
pub const ROLLS: Tag = Tag::of("event-rolls");

/// The key in [`Statistics`] that counts the events that the event die has brought.
pub const EVENTS: Tag = Tag::of("unexpected-events");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_system(Priority::Normal, |_: InMut<ExplorationTurnEnd>, world: &mut World| roll(world));
}

fn throw(world: &mut World, what: &'static str, dice: &Dice) -> i32 {
    throw::roll_and_record(world, Some(&RULE), None, RollPurpose::Table, dice, what)
}

/// Rolls the event die, and carries out the event that it brings.
pub fn roll(world: &mut World) {
    let Settings { die, on } = world.resource::<Settings>().clone();
    world.resource_mut::<Statistics>().add(ROLLS);
    if throw(world, "The event die", &die) <= on.into() {
        world.resource_mut::<Statistics>().add(EVENTS);
        let total = throw(world, "The event table", &Dice::new(2, 12));
        let level = world.level().clone();
        let options = [ChoiceOption::word("yes", "Let it happen"), ChoiceOption::word("no", "Skip it")];
        let prompt = |event: &EventDef| message!("event", "An event: {text}", text = &event.text).asked();
        match level.event(total) {
            Some(event) if ask::dm_allows(world, prompt(event), options) => {
                level_events::run_event(world, Some(&RULE), event)
            }
            _ => world.narrate(message!("no-event", "Something stirs, and is still again.").into()),
        }
    } else {
        world.record(GameEvent::Uneventful);
    }
}
