//! Initiative goes to the watchful.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("wisdom-initiative"),
    name: "Wisdom initiative",
    sets: &[Set::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[RuleId::of("intelligent-initiative")],
    summary: "Initiative is a Wisdom check.",
    clauses: &["Initiative is a Wisdom check.", "A DM can roll the monsters' initiative ahead of the fight."],
    rulings: &[],
    settings: no_settings,
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, |mut basis: InMut<InitiativeBasis>| basis.ability = Ability::Wis);
}
