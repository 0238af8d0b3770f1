//! The dungeon is explored in turns, a tile at a time.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{RuleId, Tag};
use crate::engine::dungeon::encounters;
use crate::engine::hooks::{ExplorationTurnEnd, RestStart};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{GameOptions, Priority, Seconds, Statistics};

pub static RULE: Rule = Rule {
    id: RuleId::of("exploration-turns"),
    name: "Exploration Turns",
    topic: RuleTopic::Delving,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "The party explores in turns, and a new tile's monsters appear when the turn ends.",
    clauses: &[
        "A delve opens with one tile laid and the party in marching order.",
        "In each Exploration Turn every hero moves up to its speed and takes one action, in any order that the players like.",
        "A tile is laid when it comes within the party's light.",
        "Its monsters appear only when the turn ends. Initiative is then rolled, and combat runs until they are beaten.",
    ],
    rulings: &[
        "A whole tile is laid as soon as a hero sees any lit square of it, or steps beside it in the dark.",
        "A monster whose square is taken appears on the nearest free one.",
        "A turn counts as {minutes} min for torches and effects.",
        "A hero may finish its movement after another has moved, so that the party can keep formation.",
        "During a fight, a new tile's monsters join in as soon as they see a hero or a hero sees them.",
        "Settling down to rest brings waiting monsters on as well, and no prize is won while any are waiting.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(minutes, "The minutes that a turn counts as")],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    minutes: u16,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { minutes: 2 }
    }
}

/// The key in [`Statistics`] that counts the Exploration Turns that have ended.
pub const TURNS: Tag = Tag::of("exploration-turns");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| {
            table.metered_exploring = true
        })
        .add_system(Priority::Late, end_turn)
        .add_system(Priority::Early, |_: InMut<RestStart>, world: &mut World| bring_on_monsters(world));
}

fn end_turn(mut lull: InMut<ExplorationTurnEnd>, world: &mut World) {
    lull.lasted = Seconds::minutes(world.resource::<Settings>().minutes);
    world.resource_mut::<Statistics>().add(TURNS);
    bring_on_monsters(world);
}

/// Starts one fight with every monster that is waiting on a laid tile.
pub fn bring_on_monsters(world: &mut World) {
    let monsters = encounters::waiting(world);
    encounters::start_fight_with(world, &monsters);
}
