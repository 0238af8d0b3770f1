//! In a fight, a natural 20 on a save or check brings a boon, and a natural 1 a complication.

use bevy::prelude::{Component, InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{RuleId, Table};
use crate::engine::combat::tables;
use crate::engine::hooks::{AfterChange, AfterRoll};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("boons-complications"),
    name: "Boons and complications",
    topic: RuleTopic::Fortune,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "In a fight, a natural 20 on a save or check brings a boon, and a natural 1 a complication.",
    clauses: &[
        "It holds only in initiative.",
        "A natural 20 that succeeds on a save or skill check gives a boon; a critical hit does not.",
        "A natural 1 on an attack, save or check gives a complication.",
    ],
    rulings: &[
        "The two usual tables are ours, in `assets/tables`. They are rolled once the action is over.",
        "Monsters roll on them too. Initiative and death saves bring neither, and a jump counts as a skill check.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(boons, "The table for a natural 20"),
        setting!(complications, "The table for a natural 1"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    boons: Table,
    complications: Table,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { boons: Table::of("boons"), complications: Table::of("complications") }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Twist {
    #[serde(rename = "Boon")]
    Boon,
    #[serde(rename = "Complication")]
    Complication,
}

/// The boons and complications that a creature rolls when the action is over.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct TwistsDue(Vec<Twist>);

fn plugin(rule: &mut RuleBuilder) {
    // `note` runs early, so that a success bought afterwards earns no boon.
    rule.settings::<Settings>()
        .save_component::<TwistsDue>("due")
        .add_system(Priority::Early, note)
        .add_system(Priority::Late, settle);
}

fn note(
    InMut(AfterRoll { test: D20Test { kind, .. }, roll }): InMut<AfterRoll>,
    world: &mut World,
) -> Applies {
    let turn = match kind {
        _ if world.fight().is_none() => return Err("there is a fight"),
        D20Kind::Initiative(_) | D20Kind::DeathSave => {
            return Err("the roll is neither initiative nor a death save");
        }
        _ if roll.is_natural(1) => Twist::Complication,
        D20Kind::Save(_) | D20Kind::Concentration | D20Kind::Check(_, Some(_)) | D20Kind::Jump
            if roll.is_natural(20) && roll.success =>
        {
            Twist::Boon
        }
        _ => return Err("the roll is a natural 1, or a natural 20 that makes a save or a skill check"),
    };
    let mut due = world.remove_component::<TwistsDue>(roll.who).unwrap_or_default();
    due.0.push(turn);
    world.insert_component(roll.who, due);
    Ok(())
}

fn settle(_: InMut<AfterChange>, world: &mut World) {
    for who in world
        .creatures()
        .map(|it| it.id)
        .filter(|&who| world.component::<TwistsDue>(who).is_some())
        .collect::<Vec<_>>()
    {
        let Settings { boons, complications } = world.resource::<Settings>().clone();
        for turn in world.remove_component::<TwistsDue>(who).unwrap_or_default().0 {
            match turn {
                Twist::Boon => tables::roll_and_apply(world, &RULE, who, "a boon", &boons),
                Twist::Complication => {
                    tables::roll_and_apply(world, &RULE, who, "a complication", &complications)
                }
            }
        }
    }
}
