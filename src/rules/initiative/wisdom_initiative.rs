//! Initiative is a Wisdom check.

use bevy::prelude::{InMut, ResMut};

use crate::content::{Ability, RuleId};
use crate::engine::hooks::{BeforeRoll, InitiativeBasis};
use crate::engine::plans::D20Kind;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if};
use crate::engine::state::{Priority, Statistics};

pub static RULE: Rule = Rule {
    id: RuleId::of("wisdom-initiative"),
    name: "Wisdom initiative",
    topic: RuleTopic::Initiative,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[RuleId::of("intelligent-initiative")],
    summary: "Initiative is a Wisdom check.",
    clauses: &["Initiative is a Wisdom check.", "A DM can roll the monsters' initiative ahead of the fight."],
    rulings: &[],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, |mut basis: InMut<InitiativeBasis>| {
        basis.ability = Ability::Wis
    })
    .add_system(Priority::Normal, count);
}

fn count(InMut(BeforeRoll(test)): InMut<BeforeRoll>, mut statistics: ResMut<Statistics>) -> Applies {
    only_if(test.kind == D20Kind::Initiative(Ability::Wis), "the roll is initiative, and uses that ability")?;
    statistics.count_rule(&RULE.id);
    Ok(())
}
