//! Initiative goes to the watchful.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("wisdom-initiative"),
    name: "Wisdom initiative",
    topic: Topic::Initiative,
    sets: &[Set::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[RuleId::of("intelligent-initiative")],
    summary: "Initiative is a Wisdom check.",
    clauses: &["Initiative is a Wisdom check.", "A DM can roll the monsters' initiative ahead of the fight."],
    rulings: &[],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, |mut basis: InMut<InitiativeBasis>| basis.ability = Ability::Wis)
        .on(Order::Normal, count);
}

fn count(InMut(Rolling(test)): InMut<Rolling>, world: &mut World) {
    if test.kind == Kind::Initiative(Ability::Wis) {
        RULE.count(world);
    }
}
