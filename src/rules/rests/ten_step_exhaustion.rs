//! Exhaustion has ten levels, and each is -1 on every d20.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::{Effect, RuleId, Trait};
use crate::engine::hooks::BuildStatBlock;
use crate::engine::plans::D20Test;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creatures, GameOptions, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("ten-step-exhaustion"),
    name: "Ten-step exhaustion",
    topic: RuleTopic::Rest,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Exhaustion has {most} levels, and each is -1 on every d20.",
    clauses: &[
        "It replaces the six levels. The level comes off every d20 roll and the creature's spell save DC.",
        "Above {most} it dies.",
        "A long rest removes one.",
    ],
    rulings: &["Death saves and initiative are d20 rolls too. A power with a DC of its own keeps that."],
    settings: settings::<Settings>,
    fields: &[setting!(most, "The highest level that a creature lives through")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    most: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { most: 10 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, rescale)
        .add_read_only_system(Priority::Normal, tire)
        .add_read_only_system(Priority::Normal, weaken_spells);
}

fn rescale(mut table: InMut<GameOptions>, settings: Res<Settings>) {
    table.fatal_exhaustion = Some(settings.most.saturating_add(1));
}

fn tire(mut test: InMut<D20Test>, creatures: Creatures) -> Applies {
    let level = creatures.get(test.who).exhaustion();
    only_if(level > 0, "the creature is exhausted")?;
    test.add(-i32::from(level), RULE.reason("exhaustion"));
    Ok(())
}

fn weaken_spells(InMut(BuildStatBlock { exhaustion, traits, .. }): InMut<BuildStatBlock>) {
    let effects = || vec![Effect::SpellDc(0_i8.saturating_sub_unsigned(*exhaustion))];
    traits.extend((*exhaustion > 0).then(|| Trait::new("Exhaustion", "", effects())));
}
