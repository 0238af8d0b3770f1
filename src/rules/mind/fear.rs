//! A hopeless threat frightens a hero for a minute on a failed Wisdom saving throw.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::first_sight::{KindsSeen, first_sights};
use crate::content::{Ability, Duration, Harm, Outcome, RuleId, Tag};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterChange, DmActions, RuleTriggered};
use crate::engine::magic::outcomes;
use crate::engine::plans::DmAction;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Id, Priority, conditions};

pub static RULE: Rule = Rule {
    id: RuleId::of("fear"),
    name: "Fear",
    topic: RuleTopic::Mind,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A hopeless threat takes a Wisdom save, or frightens for {minutes} min.",
    clauses: &[
        "Facing a hopeless threat: a DC {dc} Wisdom save, or frightened for {minutes} min.",
        "There is a new save at the end of each own turn.",
    ],
    rulings: &[
        "It is set off by the DM, by a level with `Rule(\"fear\")`, or by first sight of a monster whose challenge is {above} or more above the hero's level.",
        "Monsters that come into sight together take one save. Fear with no monster behind it gives its disadvantage everywhere.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(dc, "The Wisdom save"),
        setting!(minutes, "The minutes that fright lasts"),
        setting!(above, "How far above a hero's level a challenge is hopeless"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
    minutes: u16,
    above: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 12, minutes: 1, above: 5 }
    }
}

const FEAR: Tag = Tag::of("fear");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<KindsSeen<Settings>>("faced")
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, invoked)
        .add_system(Priority::Normal, look);
}

fn offer(mut asked: InMut<DmActions>) {
    asked.list.push(DmAction { id: FEAR, name: "Fear", text: "A Wisdom save, or frightened." });
}

fn invoked(call: InMut<RuleTriggered>, world: &mut World) {
    if call.what == FEAR {
        world.explain(&RULE, call.who, message!("looks-hopeless", "It looks hopeless to {who}."));
        frighten(world, call.who, call.by);
    }
}

fn look(_: InMut<AfterChange>, world: &mut World) {
    let above = i32::from(world.resource::<Settings>().above);
    let is_hopeless = |hero: Creature, monster: Creature| {
        monster.sheet.challenge().floor() >= i32::from(hero.sheet.level) + above
    };
    for (who, monster) in first_sights::<Settings>(world, is_hopeless) {
        world.explain_of_two(
            &RULE,
            who,
            monster,
            message!("sees-no-hope", "{who} sees no hope against {other}."),
        );
        frighten(world, who, Some(monster));
    }
}

fn frighten(world: &mut World, who: Id, by: Option<Id>) {
    let Settings { dc, minutes, .. } = *world.resource();
    let outcomes = vec![Outcome::Apply(conditions::FRIGHTENED.clone(), Duration::MinutesOrSave(minutes))];
    outcomes::harm(
        world,
        &Harm { save: Some((Ability::Wis, dc)), outcomes, ..Default::default() },
        RULE.name,
        by,
        who,
    );
}
