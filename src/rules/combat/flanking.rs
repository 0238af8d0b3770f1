//! Allies on opposite sides of an enemy hit it more easily.

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::query::flanking;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("flanking"),
    name: "Flanking",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Two allies on opposite sides of an enemy get +{bonus} on melee attacks against it.",
    clauses: &[
        "Two allies adjacent to an enemy, on opposite sides or opposite corners of its space, each get +{bonus} on melee attack rolls against it.",
        "The test: the line between their centres passes through opposite sides or opposite corners of that space.",
        "A Large or bigger creature flanks if any one of its squares would.",
        "One that is incapacitated, or cannot see the enemy, does not flank.",
    ],
    rulings: &[
        "The bonus does not stack.",
        "A line that enters or leaves through a corner counts for both sides that meet there.",
        "The line is drawn as seen from above; adjacency counts height.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(bonus, "Added to a flanker's melee attacks")],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    bonus: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { bonus: 2 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_read_only_system(Priority::Normal, add_bonus);
}

/// Adds the bonus to a melee attack roll whose attacker flanks its target.
fn add_bonus(mut test: InMut<D20Test>, creatures: Creatures, settings: Res<Settings>) -> Applies {
    let D20Kind::Attack { target, melee: true, .. } = test.kind else {
        return Err("the roll is a melee attack");
    };
    // A preview asks about a square that the attacker has not moved to yet.
    let attacker = creatures.get(test.who).as_if_at(test.from);
    let target = creatures.get(target);

    let ally = flanking::partner(attacker, target).ok_or("an able ally is on the far side of the target")?;
    test.add(settings.bonus.into(), RULE.reason("flanking"));
    test.helpers.push(ally.id);
    Ok(())
}
