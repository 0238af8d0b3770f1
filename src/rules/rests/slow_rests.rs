//! A short rest takes 4 hours and a long rest 24.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Rest, RuleId};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{RestEnd, RestStart, RestTerms};
use crate::engine::rest::resting;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{GameState, Priority, QueryById, Seconds, WorldExt, clock};

pub static RULE: Rule = Rule {
    id: RuleId::of("slow-rests"),
    name: "Slow rests",
    topic: RuleTopic::Rest,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A short rest takes {short_hours} hour(s) and a long rest {long_hours}.",
    clauses: &[
        "A short rest takes {short_hours} hour(s) and benefits a hero at most {a_day} time(s) a day.",
        "A long rest takes {long_hours} hour(s).",
    ],
    rulings: &[
        "A day is any 24 hours, counted from the start of a rest.",
        "A night on the road is a short rest.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(short_hours, "The hours of a short rest"),
        setting!(long_hours, "The hours of a long rest"),
        setting!(a_day, "The short rests that benefit a hero in a day"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    short_hours: u8,
    long_hours: u8,
    a_day: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { short_hours: 4, long_hours: 24, a_day: 2 }
    }
}

/// When each of a hero's latest short rests began.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct ShortRestTimes(Vec<Seconds>);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<ShortRestTimes>("naps")
        .add_read_only_system(Priority::Normal, lengthen)
        .add_system(Priority::Late, tell)
        .add_system(Priority::Normal, count);
}

fn lengthen(
    mut rest: InMut<RestTerms>,
    game: Res<GameState>,
    naps: QueryById<ShortRestTimes>,
    settings: Res<Settings>,
) {
    let has_had_enough = |who| today(&game, naps.get(who)).len() >= settings.a_day.into();
    if rest.kind == Rest::Short && rest.who.is_some_and(has_had_enough) {
        rest.verdict = RULE.refuse("They have had their short rests today.");
    }
    rest.lasts = Seconds::HOUR
        .times(if rest.kind == Rest::Long { settings.long_hours } else { settings.short_hours }.into());
}

/// Returns the start times of a hero's short rests in the last 24 hours.
fn today(game: &GameState, naps: Option<&ShortRestTimes>) -> Vec<Seconds> {
    let all = naps.into_iter().flat_map(|it| &it.0).copied();
    all.filter(|&began| game.progress().clock.since(began) < Seconds::DAY).collect()
}

fn tell(resting: InMut<RestStart>, world: &mut World) {
    let time = clock::span(resting::length(world, resting.kind));
    world.explain_to_all(&RULE, message!("length", "It will take {time}.", time));
}

fn count(InMut(&mut RestEnd { who, kind, .. }): InMut<RestEnd>, world: &mut World) {
    if kind == Rest::Short {
        let began = world.progress().clock.since(resting::length(world, kind));
        world.insert_component(
            who,
            ShortRestTimes([today(world.game_state(), world.component(who)), vec![began]].concat()),
        );
    }
}
