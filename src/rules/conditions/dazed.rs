//! Whatever would stun a creature dazes it instead.

use bevy::prelude::InMut;

use crate::content::{ConditionId, RuleId};
use crate::engine::combat::conditions;
use crate::engine::hooks::ConditionGain;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::conditions::STUNNED;
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("dazed"),
    name: "Dazed",
    topic: RuleTopic::Conditions,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Whatever would stun a creature dazes it instead.",
    clauses: &[
        "Dazed replaces stunned wherever it can.",
        "A dazed creature has an action or a bonus action but not both, one attack at most on its turn, and half speed.",
    ],
    rulings: &["It lasts as the stun would have. A creature that cannot be stunned is not dazed."],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

static DAZED: ConditionId = ConditionId::of("dazed");

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, soften);
}

fn soften(mut gain: InMut<ConditionGain>, creatures: Creatures) {
    if gain.wanted == STUNNED && !conditions::is_immune(creatures.get(gain.who), &STUNNED) {
        (gain.given, gain.changed_by) = (Some(DAZED.clone()), Some(&RULE));
    }
}
