//! Sources of advantage and disadvantage cancel one for one, and each one left adds a d20.

use bevy::prelude::InMut;

use crate::content::RuleId;
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::BeforeRoll;
use crate::engine::plans::D20Test;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if};
use crate::engine::state::Priority;

pub static RULE: Rule = Rule {
    id: RuleId::of("stacking-advantage"),
    name: "Stacking advantage",
    topic: RuleTopic::Dice,
    sets: &[RuleSource::ForgottenLands],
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
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Early, |mut test: InMut<D20Test>| test.stacks = true)
        .add_system(Priority::Late, explain);
}

fn explain(InMut(BeforeRoll(test)): InMut<BeforeRoll>, mut log: Log) -> Applies {
    only_if(
        test.edge().abs() > 1 && test.fails.is_none(),
        "two or more advantages, or disadvantages, are left after they cancel",
    )?;
    let kept = if test.edge() > 0 { "best" } else { "worst" };
    log.explain(
        &RULE,
        test.who,
        message!("takes-d", "{who} takes the {kept} of {edge} d20s.", kept, edge = test.edge().abs() + 1),
    );
    Ok(())
}
