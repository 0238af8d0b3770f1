//! A long rest gives back only a quarter of a hero's hit dice.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::LongRestRecovery;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("slow-hit-dice"),
    name: "Slow hit dice",
    topic: RuleTopic::Rest,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A long rest gives back only {percent}% of a hero's hit dice.",
    clauses: &["A long rest gives back {percent}% of a hero's hit dice."],
    rulings: &["Rounded down, at least one."],
    settings: settings::<Settings>,
    fields: &[setting!(percent, "The percentage of hit dice that comes back")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    percent: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { percent: 25 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, limit_hit_dice);
}

fn limit_hit_dice(
    InMut(rest): InMut<LongRestRecovery>,
    creatures: Creatures,
    mut log: Log,
    settings: Res<Settings>,
) {
    let hero = creatures.get(rest.who);
    let share = u16::from(hero.sheet.level) * u16::from(settings.percent) / 100;
    rest.hit_dice = share.clamp(1, 255) as u8;
    if let regained @ 1.. = rest.hit_dice.min(hero.spent().hit_dice) {
        log.explain(
            &RULE,
            rest.who,
            message!("gets-back-spent", "{who} gets back {regained} of the spent hit dice.", regained),
        );
    }
}
