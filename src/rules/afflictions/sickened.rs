//! A condition like poisoned, which immunity to poison does not stop.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("sickened"),
    name: "Sickened",
    topic: Topic::Conditions,
    sets: &[Set::Lynx],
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
    glosses: &[],
    plugin,
};

static SICKENED: ConditionId = ConditionId::of("sickened");

fn plugin(plug: &mut Plug) {
    plug.owns(&SICKENED).advises(Order::Normal, allow);
}

fn allow(mut gain: InMut<Gaining>) {
    if gain.wanted == SICKENED {
        (gain.given, gain.changed_by) = (Some(SICKENED.clone()), Some(&RULE));
    }
}
