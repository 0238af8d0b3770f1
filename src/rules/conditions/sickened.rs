//! A condition like poisoned, which immunity to poison does not stop.

use bevy::prelude::InMut;

use crate::content::{ConditionId, RuleId};
use crate::engine::hooks::ConditionGain;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::Priority;

pub static RULE: Rule = Rule {
    id: RuleId::of("sickened"),
    name: "Sickened",
    topic: RuleTopic::Conditions,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A condition like poisoned, which immunity to poison does not stop.",
    clauses: &[
        "Sickened works as poisoned does.",
        "It comes from any source, and ignores immunity to poison.",
    ],
    rulings: &["Without this rule, whatever would sicken poisons instead. Lesser Restoration cures both."],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

static SICKENED: ConditionId = ConditionId::of("sickened");

fn plugin(rule: &mut RuleBuilder) {
    rule.owns_condition(&SICKENED).add_read_only_system(Priority::Normal, allow);
}

fn allow(mut gain: InMut<ConditionGain>) {
    if gain.wanted == SICKENED {
        (gain.given, gain.changed_by) = (Some(SICKENED.clone()), Some(&RULE));
    }
}
