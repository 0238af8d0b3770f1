//! An effect marked as lingering lasts until its target succeeds on a saving throw.

use bevy::prelude::InMut;

use crate::content::{Duration, RuleId};
use crate::engine::hooks::ConditionDuration;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Priority, Until};

pub static RULE: Rule = Rule {
    id: RuleId::of("lingering-effects"),
    name: "Lingering effects",
    topic: RuleTopic::Conditions,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "An effect marked as lingering lasts until its victim saves.",
    clauses: &[
        "An effect marked as lingering lasts until its victim saves, at the end of its turn.",
        "The save is against the original DC unless the effect names another.",
    ],
    rulings: &[
        "Content marks one with the duration `Lingering`, or `LingeringAt` to name its own save. Without this rule it ends with the victim's next turn.",
        "One with no save to repeat ends as it would have.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, prolong);
}

fn prolong(InMut(effect): InMut<ConditionDuration>) {
    let save = match effect.duration {
        Duration::Lingering | Duration::LingeringForUser | Duration::LingeringUntilTurn => effect.save,
        Duration::LingeringAt(ability, dc) => Some((ability, dc.into())),
        _ => None,
    };
    if save.is_some() {
        (effect.active.until, effect.active.escape, effect.changed_by) = (Until::Removed, save, Some(&RULE));
    }
}
