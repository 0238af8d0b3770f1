//! An outlander has advantage on travel checks in one terrain, in place of finding food everywhere.

use bevy::prelude::InMut;

use crate::content::{Land, Role, RuleId, Tag};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Creatures, GameOptions, Priority};
use crate::rules::travel::wilderness_travel::TravelRoleCheck;

pub static RULE: Rule = Rule {
    id: RuleId::of("outlander-terrain"),
    name: "The outlander's terrain",
    topic: RuleTopic::Heroes,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "An outlander has advantage on the road in one terrain, and no longer feeds the party everywhere.",
    clauses: &[
        "An outlander's benefit becomes advantage on Survival to guide, navigate or forage in one terrain: aquatic, arctic, coast, desert, forest, grassland, mountain, swamp or Underdark (caves included).",
    ],
    rulings: &[
        "In the base game an outlander finds food for six each day. This rule takes that away.",
        "The rolls are those of `wilderness-travel`. Hills count as mountain, and a hero who names no terrain has forest.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| {
        table.wanderers_forage = true
    })
    .add_read_only_system(Priority::Normal, at_home);
}

fn at_home(InMut(TravelRoleCheck { role, land, test }): InMut<TravelRoleCheck>, creatures: Creatures) {
    let who = creatures.get(test.who);
    let broadly = |land| if land == Land::Hill { Land::Mountain } else { land };
    let home = who.sheet.background.as_ref().and_then(|it| it.terrain).unwrap_or(Land::Forest);
    if who.is_tagged(Tag::of("wanderer"))
        && broadly(home) == broadly(*land)
        && matches!(role, Role::Navigator | Role::Forager)
    {
        test.advantage.push(RULE.reason("home country"));
    }
}
