//! First-level hit points are the hit die's maximum plus the whole Constitution score.

use std::sync::Arc;

use bevy::prelude::InMut;

use crate::content::{Ability, RuleId};
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::{BuildStatBlock, HeroJoined};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Creature, Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("con-starting-hp"),
    name: "Constitution for starting hit points",
    topic: RuleTopic::Heroes,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "First-level hit points are the hit die's maximum plus the whole Constitution score.",
    clauses: &["First-level hit points are the hit die's maximum + the Constitution score."],
    rulings: &[
        "It is for a hero with a class. A stat block that is typed in keeps its own hit points.",
        "A better score later adds to them, as a better modifier does.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, toughen).add_system(Priority::Normal, tell);
}

/// Returns the extra hit points from using the Constitution score in place of its modifier.
fn gain(who: Creature<impl Copy>) -> Option<u16> {
    let own = Some(who.unmodified_sheet()).filter(|it| it.class.is_some() && who.is_character())?;
    (own.abilities.score(Ability::Con) - own.abilities.modifier(Ability::Con)).try_into().ok()
}

fn toughen(InMut(BuildStatBlock { who, sheet, .. }): InMut<BuildStatBlock>, creatures: Creatures) {
    if let Some(gain) = gain(creatures.get(*who)) {
        Arc::make_mut(sheet).hp = sheet.hp.saturating_add(gain);
    }
}

fn tell(InMut(&mut HeroJoined(who)): InMut<HeroJoined>, creatures: Creatures, mut log: Log) {
    if let Some(gain) = gain(creatures.get(who)) {
        log.explain(
            &RULE,
            who,
            message!("constitution-gives-more", "Constitution gives {who} {gain} more hit points.", gain),
        );
    }
}
