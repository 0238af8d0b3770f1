//! A long rest makes a hero well-rested, which prevents the next level of exhaustion.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, CheckOrSave, ConditionId, Rest, RuleId};
use crate::engine::campaign::town;
use crate::engine::combat::conditions;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{BeforeExhaustion, LongRestRecovery, RestEnd};
use crate::engine::plans::D20Test;
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("well-rested"),
    name: "Well-rested",
    topic: RuleTopic::Rest,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A good night keeps off the next level of exhaustion.",
    clauses: &[
        "A long rest{sleep_check?, with a DC {dc} sleep check in camp,|} makes a hero well-rested: the next level of exhaustion is prevented.",
        "It lasts until used and does not stack.",
        "When hit dice come back, one may be traded to remove a level of exhaustion.",
    ],
    rulings: &[
        "The sleep check is a DC {dc} Constitution check. A night in town needs none.",
        "It does not prevent the exhaustion that is part of an injury.",
        "A hero who has had nothing to eat neither sleeps well nor trades a hit die.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(sleep_check, "In camp it takes a sleep check"), setting!(dc, "That check")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    sleep_check: bool,
    dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { sleep_check: false, dc: 10 }
    }
}

static WELL_RESTED: ConditionId = ConditionId::of("well-rested");

const TOPIC: HabitTopic = HabitTopic::new("trade-a-hit-die", "Trade a hit die");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .owns_condition(&WELL_RESTED)
        .add_habit_topic(TOPIC)
        .add_system(Priority::Late, trade)
        .add_system(Priority::Late, wake)
        .add_system(Priority::Normal, prevent);
}

fn trade(InMut(rest): InMut<LongRestRecovery>, world: &mut World) {
    let (who, hero) = (rest.who, world.creature(rest.who));
    let (regained, left) =
        (rest.hit_dice.min(hero.spent().hit_dice), hero.health().exhaustion.saturating_sub(rest.exhaustion));
    let prompt = message!(
        "may-trade",
        "{who} will wake at level {left} of exhaustion, and can give up a hit die to lift another.",
        left
    )
    .about(who);
    if regained > 0
        && left > 0
        && !rest.is_hungry
        && ask::offer(world, Proposal { who, topic: TOPIC, prompt, computer_accepts: true })
    {
        world.explain(
            &RULE,
            who,
            message!("trades-hit-die", "{who} trades a hit die for a level of exhaustion."),
        );
        (rest.hit_dice, rest.exhaustion) = (regained - 1, rest.exhaustion + 1);
    }
}

fn wake(InMut(&mut RestEnd { who, kind, is_hungry }): InMut<RestEnd>, world: &mut World) {
    let (Settings { sleep_check, dc }, hero) = (world.resource::<Settings>().clone(), world.creature(who));
    if kind != Rest::Long || is_hungry || !hero.is_present() || hero.has(&WELL_RESTED) {
        return;
    }
    if !sleep_check
        || town::is_here(world)
        || D20Test::of(hero, CheckOrSave::Check(Ability::Con)).against(dc).roll(world).success
    {
        world.explain(&RULE, who, message!("slept-well", "{who} has slept well."));
        conditions::give(world, who, &WELL_RESTED);
    }
}

fn prevent(InMut(BeforeExhaustion { who, is_prevented }): InMut<BeforeExhaustion>, world: &mut World) {
    if !*is_prevented && world.creature(*who).has(&WELL_RESTED) {
        *is_prevented = true;
        world.explain(
            &RULE,
            *who,
            message!("good-night-sleep", "A good night's sleep keeps {who} from tiring."),
        );
        conditions::remove(world, *who, &WELL_RESTED);
    }
}
