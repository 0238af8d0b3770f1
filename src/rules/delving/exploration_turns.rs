//! The dungeon is explored in turns, a tile at a time.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{RuleId, Tag};
use crate::engine::dungeon::tiles::{FORM_UP, MAY_FORM_UP};
use crate::engine::dungeon::{encounters, tiles};
use crate::engine::events::journal::WriteJournal;
use crate::engine::events::message;
use crate::engine::hooks::{ExplorationTurnEnd, OfferTaken, Offers, RestStart};
use crate::engine::plans::Offer;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{
    CounterOwner, Counters, Creatures, GameOptions, Priority, Seconds, Statistics, TurnBudget, WorldExt,
};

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
        "Waiting monsters give signs of where they are, unless they lie in ambush, and the tile's text is told as they appear.",
        "At such a threshold the party may form up, once: each hero gets back the movement that it has used this turn.",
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
        .add_read_only_system(Priority::Normal, offer_to_form_up)
        .add_system(Priority::Normal, form_up)
        .add_system(Priority::Late, end_turn)
        .add_system(Priority::Early, |_: InMut<RestStart>, world: &mut World| bring_on_monsters(world));
}

fn offer_to_form_up(
    InMut(Offers { who, list }): InMut<Offers>,
    creatures: Creatures,
    counters: Res<Counters>,
) {
    if counters.get(MAY_FORM_UP, CounterOwner::Party) > 0 && creatures.get(*who).is_hero() {
        let text = "The party gets its movement back, and takes up positions. The monsters appear when the turn ends.";
        list.push(Offer { key: Some('E'), ..Offer::new(FORM_UP, "Form up", text, Ok(())) });
    }
}

fn form_up(taken: InMut<OfferTaken>, world: &mut World) {
    if taken.action == FORM_UP {
        world.resource_mut::<Counters>().0.insert((MAY_FORM_UP, CounterOwner::Party), 0);
        world.heroes().into_iter().for_each(|hero| world.edit(hero, TurnBudget::refill_movement));
        world.explain_to_all(&RULE, message!("forms-up", "The party forms up."));
    }
}

fn end_turn(mut lull: InMut<ExplorationTurnEnd>, world: &mut World) {
    lull.lasted = Seconds::minutes(world.resource::<Settings>().minutes);
    world.resource_mut::<Statistics>().add(TURNS);
    bring_on_monsters(world);
}

/// Starts one fight with every monster that is waiting on a laid tile.
pub fn bring_on_monsters(world: &mut World) {
    let monsters = encounters::waiting(world);
    tiles::describe_waiting(world);
    encounters::start_fight_with(world, &monsters);
}
