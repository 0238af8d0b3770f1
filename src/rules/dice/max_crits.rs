//! A critical hit deals the dice's maximum plus one ordinary roll.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::{Dice, RuleId};
use crate::engine::hooks::DamageDice;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("max-crits"),
    name: "Maximum critical hits",
    topic: RuleTopic::Dice,
    sets: &[RuleSource::Legacy, RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A critical hit deals the dice's maximum plus one ordinary roll.",
    clauses: &[
        "{monsters?A|A hero's} critical hit, by weapon or spell, deals the dice's maximum + one ordinary roll + modifiers: 1d8+4 with a 6 is 18.",
    ],
    rulings: &[
        "Extra dice, such as Sneak Attack's, count in the same way. Damage that takes a save of its own is not part of the hit.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(monsters, "Monsters' critical hits count too")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    monsters: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { monsters: true }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_read_only_system(Priority::Normal, maximise);
}

fn maximise(InMut(hit): InMut<DamageDice>, creatures: Creatures, settings: Res<Settings>) {
    let counts = settings.monsters || hit.by.is_some_and(|by| creatures.get(by).is_hero());
    if let Some(extra) = hit.critical.as_mut().filter(|extra| counts && extra.most() > 0) {
        *extra = Dice::flat(extra.most());
        hit.steady = true;
        hit.notes.push(RULE.reason(format!("{extra} of it the dice's maximum")));
    }
}
