//! Unarmed strikes and natural weapons are light, and so serve for two-weapon fighting.

use bevy::prelude::InMut;

use crate::content::{Property, RuleId};
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::BeforeAttack;
use crate::engine::plans::{AttackOccasion, D20Kind};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if};
use crate::engine::state::{GameOptions, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("light-unarmed"),
    name: "Light unarmed strikes",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Unarmed strikes and natural weapons are light, and so serve for two-weapon fighting.",
    clauses: &[
        "Unarmed strikes and natural weapons are light weapons, and everyone is proficient with them.",
        "So they serve for two-weapon fighting.",
    ],
    rulings: &[
        "A stat block's attack is such a weapon if it has the property `Natural`. Its `to_hit` has the proficiency in it.",
        "A Multiattack is not the Attack action, and gives no off-hand attack.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, |mut table: InMut<GameOptions>| {
        table.light_natural_weapons = true
    })
    .add_system(Priority::Normal, explain);
}

fn explain(InMut(BeforeAttack(attack)): InMut<BeforeAttack>, mut log: Log) -> Applies {
    let is_natural = matches!(&attack.test.kind, D20Kind::Attack { weapon: Some(it), .. } if it.contains(&Property::Natural));
    only_if(attack.occasion() == Some(AttackOccasion::OffHand), "the attack is with the off hand")?;
    only_if(is_natural, "the weapon is a natural one")?;
    log.explain(
        &RULE,
        attack.test.who,
        message!(
            "serves-as-second",
            "{who}'s {label} serves as a second weapon.",
            label = attack.test.label.clone()
        ),
    );
    Ok(())
}
