//! Every second diagonal costs double.

use bevy::prelude::{InMut, ResMut};

use crate::content::RuleId;
use crate::engine::hooks::Stepped;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{GameOptions, Priority, Statistics};
use crate::grid::{Feet, Metric};

pub static RULE: Rule = Rule {
    id: RuleId::of("diagonals"),
    name: "Diagonals",
    topic: RuleTopic::Movement,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Diagonal steps cost 5 ft and 10 ft in turn.",
    clauses: &["Diagonal steps cost 5 ft and 10 ft in turn: running totals 5, 15, 20, 30."],
    rulings: &[
        "This holds in combat too.",
        "The count carries across waypoints, straight steps and separate moves until movement is refilled.",
        "Difficult terrain doubles that step's cost.",
        "Ranges, light and pushes are measured the same way, but 10 ft of reach covers two diagonal squares.",
        "In flight, a step that also rises or sinks is a diagonal.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| {
        table.metric = Metric::Alternating
    })
    .add_system(Priority::Normal, count);
}

fn count(step: InMut<Stepped>, mut statistics: ResMut<Statistics>) {
    if step.length > Feet::SQUARE {
        statistics.count_rule(&RULE.id);
    }
}
