//! A damage die that shows its maximum is rolled again and added.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Dice, RuleId};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::DamageStep;
use crate::engine::hooks::DamageRolled;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::Priority;

pub static RULE: Rule = Rule {
    id: RuleId::of("exploding-dice"),
    name: "Exploding dice",
    topic: RuleTopic::Dice,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A damage die that shows its maximum is rolled again and added.",
    clauses: &[
        "A damage die that shows its maximum is rolled again and added, {most?up to {most} time(s)|again and again: 2d6 as 3, 6, then 6, then 4 is 19}.",
    ],
    rulings: &[
        "Under `max-crits` no die of a critical hit explodes.",
        "Nor does a die that a rule sets to its maximum, or a d1.",
        "Falls, impacts and traps explode too. Healing does not.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(most, "How often one die can be rolled again; None is no limit")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    most: Option<u8>,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, explode);
}

fn explode(
    InMut(DamageRolled { roller, thrown, steady, wound }): InMut<DamageRolled>,
    world: &mut World,
) -> Applies {
    let (most, mut more) = (world.resource::<Settings>().most.map_or(usize::MAX, usize::from), Vec::new());
    let dice = thrown.dice.each().zip(&thrown.faces);
    for (sides, _) in dice.filter(|&(sides, &face)| !*steady && sides > 1 && face == sides) {
        for _ in 0..most {
            // Each extra die gets its own prompt, for a player who rolls real dice.
            let why = format!("exploding die {}", more.len() + 1);
            let face = throw::roll(world, *roller, RollPurpose::Damage, &Dice::new(1, sides), why).total();
            more.push(face);
            if face < sides as i32 {
                break;
            }
        }
    }
    only_if(!more.is_empty(), "a damage die shows its highest face")?;
    RULE.count(world);
    wound.amount += more.iter().sum::<i32>();
    wound.working.0.push(DamageStep::Extra(more, RULE.reason("exploding")));
    Ok(())
}
