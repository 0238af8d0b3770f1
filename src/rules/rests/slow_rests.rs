//! A short rest takes 4 hours and a long rest 24.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Rest, RuleId};
use crate::engine::events::{GameEvent, WriteJournal};
use crate::engine::hooks::{MayRecover, RestEnd, RestLength, RestStart};
use crate::engine::rest::resting;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Id, Priority, Seconds, WorldExt, clock};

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
    glosses: &[
        ("short_hours", "The hours of a short rest"),
        ("long_hours", "The hours of a long rest"),
        ("a_day", "The short rests that benefit a hero in a day"),
    ],
    plugin,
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
struct Naps(Vec<Seconds>);

fn plugin(plug: &mut RuleBuilder) {
    plug.settings::<Settings>()
        .keeps::<Naps>("naps")
        .advises(Priority::Normal, lengthen)
        .advises(Priority::Normal, limit)
        .on(Priority::Late, tell)
        .on(Priority::Normal, count);
}

fn lengthen(mut rest: InMut<RestLength>, settings: Res<Settings>) {
    rest.lasts = Seconds::HOUR
        .times(if rest.kind == Rest::Long { settings.long_hours } else { settings.short_hours }.into());
}

fn today(world: &World, who: Id) -> Vec<Seconds> {
    let all = world.part::<Naps>(who).into_iter().flat_map(|it| &it.0).copied();
    all.filter(|&began| world.flow().clock.since(began) < Seconds::DAY).collect()
}

fn limit(mut asked: InMut<MayRecover>, world: &World, settings: Res<Settings>) {
    if asked.kind == Rest::Short && today(world, asked.who).len() >= settings.a_day.into() {
        asked.verdict = RULE.refuse("They have had their short rests today.");
    }
}

fn tell(resting: InMut<RestStart>, world: &mut World) {
    let text = format!("It will take {}.", clock::span(resting::length(world, resting.kind)));
    world.record_for(Some(&RULE), GameEvent::Said { who: None, other: None, text });
}

fn count(InMut(&mut RestEnd { who, kind, .. }): InMut<RestEnd>, world: &mut World) {
    if kind == Rest::Short {
        let began = world.flow().clock.since(resting::length(world, kind));
        world.put(who, Naps([today(world, who), vec![began]].concat()));
    }
}
