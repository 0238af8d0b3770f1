//! Initiative is a fixed score.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::{Effect, RuleId, Tag};
use crate::engine::events::Modifier;
use crate::engine::hooks::InitiativeBasis;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("initiative-score"),
    name: "Initiative score",
    topic: RuleTopic::Initiative,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Nobody rolls initiative: it is {base} + the modifier.",
    clauses: &[
        "Nobody rolls: initiative is {base} + the initiative modifier, and the higher Dexterity score wins a tie.",
        "A weapon of warning or its like adds {warning}; other magic adds 2 to 5, as the item says.",
    ],
    rulings: &[
        "The modifier uses whichever ability the other rules pick.",
        "A remaining tie goes to heroes.",
        "Warning is the effect `Tag(\"warning\")`, and other magic is `Rating(\"initiative-score\", 2)`.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(base, "What stands in for the d20"),
        setting!(warning, "Added for a weapon of warning"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    base: i8,
    warning: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { base: 10, warning: 5 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_read_only_system(Priority::Late, score);
}

fn score(mut basis: InMut<InitiativeBasis>, creatures: Creatures, settings: Res<Settings>) {
    let who = creatures.get(basis.who);
    let warning = who.why(&Effect::Tag(Tag::of("warning"))).map(|name| (name, settings.warning.into()));
    let magic = warning.into_iter().chain(who.ratings(Tag::of("initiative-score")));
    basis.extra.extend(magic.map(|(name, value)| Modifier { value, reason: RULE.reason(name) }));
    basis.fixed_roll = Some(Modifier { value: settings.base.into(), reason: RULE.reason("score") });
}
