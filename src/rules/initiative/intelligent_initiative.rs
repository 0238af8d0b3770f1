//! Initiative may go to the quick-witted.

use crate::engine::d20::Modifier;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("intelligent-initiative"),
    name: "Intelligent initiative",
    topic: Topic::Initiative,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[RuleId::of("wisdom-initiative")],
    summary: "Intelligence may stand in for Dexterity in initiative.",
    clauses: &[
        "A creature may use Intelligence in place of Dexterity.",
        "One with Tactical Wit or a like feature adds both.",
    ],
    rulings: &[
        "The better one is used without asking.",
        "A like feature is a trait or an item with the effect `Tag(\"tactical-wit\")`.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, think_fast).on(Order::Normal, count);
}

fn think_fast(mut basis: InMut<InitiativeBasis>, world: &World) {
    let who = world.creature(basis.who);
    let value = who.modifier(Ability::Int);
    if let Some(feature) = who.why(&Effect::Tag(Tag::of("tactical-wit"))) {
        basis.extra.push(Modifier { value, reason: RULE.reason(feature) });
    } else if value > who.modifier(basis.ability) {
        basis.ability = Ability::Int;
    }
}

fn count(InMut(Rolling(test)): InMut<Rolling>, world: &mut World) {
    if test.kind == Kind::Initiative(Ability::Int) {
        RULE.count(world);
    }
}
