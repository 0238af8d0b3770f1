//! Whatever would stun a creature dazes it instead.

use crate::engine::conditions::STUNNED;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("dazed"),
    name: "Dazed",
    topic: Topic::Conditions,
    sets: &[Set::Lynx],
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
    glosses: &[],
    plugin,
};

static DAZED: ConditionId = ConditionId::of("dazed");

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, soften);
}

fn soften(mut gain: InMut<Gaining>, world: &World) {
    if gain.wanted == STUNNED && !conditions::is_immune(world.creature(gain.who), &STUNNED) {
        (gain.given, gain.changed_by) = (Some(DAZED.clone()), Some(&RULE));
    }
}
