//! A short rest in a dungeon rolls the event die, unless the party is somewhere secure.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::{exploration_turns, unexpected_events};
use crate::content::{Rest, RuleId};
use crate::engine::hooks::RestStart;
use crate::engine::rest::resting;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("risky-short-rests"),
    name: "Risky short rests",
    topic: RuleTopic::Delving,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[RuleId::of("unexpected-events")],
    excludes: &[],
    summary: "A short rest takes {rolls} roll(s) of the event die, unless the party is somewhere secure.",
    clauses: &[
        "A short rest in a dungeon takes {rolls} roll(s) of the event die, unless the party is somewhere secure.",
    ],
    rulings: &[
        "A level marks its secure tiles, which count only with their doors shut and every hero inside.",
        "A fight spoils the rest, and the rolls that are left are not made.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(rolls, "The event rolls that a short rest takes")],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    rolls: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { rolls: 3 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, roll_rest_events);
}

fn roll_rest_events(resting: InMut<RestStart>, world: &mut World) {
    if resting.kind != Rest::Short || resting::is_secure(world) {
        return;
    }
    RULE.count(world);
    for _ in 0..world.resource::<Settings>().rolls {
        if world.fight().is_none() {
            unexpected_events::roll(world);
            exploration_turns::bring_on_monsters(world);
        }
    }
}
