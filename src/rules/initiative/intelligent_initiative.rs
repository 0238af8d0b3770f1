//! Initiative may use Intelligence in place of Dexterity.

use bevy::prelude::{InMut, ResMut};

use crate::content::{Ability, Effect, RuleId, Tag};
use crate::engine::events::Modifier;
use crate::engine::hooks::{BeforeRoll, InitiativeBasis};
use crate::engine::plans::D20Kind;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if};
use crate::engine::state::{Creatures, Priority, Statistics};

pub static RULE: Rule = Rule {
    id: RuleId::of("intelligent-initiative"),
    name: "Intelligent initiative",
    topic: RuleTopic::Initiative,
    sets: &[RuleSource::Lynx],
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
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, think_fast).add_system(Priority::Normal, count);
}

fn think_fast(mut basis: InMut<InitiativeBasis>, creatures: Creatures) {
    let who = creatures.get(basis.who);
    let value = who.modifier(Ability::Int);
    if let Some(feature) = who.why(&Effect::Tag(Tag::of("tactical-wit"))) {
        basis.extra.push(Modifier { value, reason: RULE.reason(feature) });
    } else if value > who.modifier(basis.ability) {
        basis.ability = Ability::Int;
    }
}

fn count(InMut(BeforeRoll(test)): InMut<BeforeRoll>, mut statistics: ResMut<Statistics>) -> Applies {
    only_if(test.kind == D20Kind::Initiative(Ability::Int), "the roll is initiative, and uses that ability")?;
    statistics.count_rule(&RULE.id);
    Ok(())
}
