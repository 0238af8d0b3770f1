//! Sources of advantage and disadvantage cancel one for one, and each one left adds a d20.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("stacking-advantage"),
    name: "Stacking advantage",
    topic: Topic::Dice,
    sets: &[Set::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Sources of advantage and disadvantage cancel one for one, and each one left adds a d20.",
    clauses: &["Advantage and disadvantage stack."],
    rulings: &[
        "Sources of advantage and disadvantage cancel one for one, and each one left adds a d20.",
        "No roll has more than ten d20s.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Early, |mut test: InMut<Test>| test.stacks = true).on(Order::Late, explain);
}

fn explain(InMut(Rolling(test)): InMut<Rolling>, world: &mut World) {
    if test.edge().abs() > 1 && test.fails.is_none() {
        let kept = if test.edge() > 0 { "best" } else { "worst" };
        world.explain(
            &RULE,
            test.who,
            format!("{{who}} takes the {kept} of {} d20s.", test.edge().abs() + 1),
        );
    }
}
