//! Reaching Death's Door, or badly failing a death save, risks a lingering injury.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::deaths_door::{DEATHS_DOOR, Reached};
use super::lingering_injuries;
use crate::content::{Ability, RuleId};
use crate::engine::combat::d20_rolls;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::AfterRoll;
use crate::engine::plans::D20Kind;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("deaths-door-injury"),
    name: "Injuries at Death's Door",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[RuleId::of("deaths-door"), RuleId::of("lingering-injuries")],
    excludes: &[],
    summary: "Reaching Death's Door, or badly failing a death save, risks a lingering injury.",
    clauses: &[
        "On reaching Death's Door, a DC {dc} Constitution save or a lingering injury.",
        "A death save failed by {margin} or more may bring one too.",
        "Magical healing can remove most, if the DM agrees, and the DM may fit the injury to the attack.",
    ],
    rulings: &[
        "That death save calls for the same Constitution save.",
        "The table is that of `lingering-injuries`, rolled again where the creature lacks the part.",
        "Magic works through Severity unless the DM removes the injury.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(dc, "The Constitution save"),
        setting!(margin, "By how much a death save has to fail"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
    margin: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 10, margin: 5 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_system(Priority::Normal, |it: InMut<Reached>, world: &mut World| risk(world, it.0.0));
    rule.while_anyone_has([&DEATHS_DOOR]).add_system(Priority::Late, slip);
}

fn risk(world: &mut World, who: Id) {
    if lingering_injuries::is_at_risk(world.creature(who)) {
        world.explain(&RULE, who, message!("may-not-come", "{who} may not come through it whole."));
        if !d20_rolls::saves(world, who, Ability::Con, world.resource::<Settings>().dc) {
            lingering_injuries::injure(world, who);
        }
    }
}

fn slip(InMut(AfterRoll { test, roll }): InMut<AfterRoll>, world: &mut World) -> Applies {
    let is_bad = test.kind == D20Kind::DeathSave
        && !roll.success
        && roll.needs >= Some(roll.total + i32::from(world.resource::<Settings>().margin));
    only_if(is_bad, "a death save fails by the margin")?;
    only_if(world.creature(roll.who).has(&DEATHS_DOOR), "the creature is at Death's Door")?;
    // Only a bad failure calls for this save, so it is as secret as the death save.
    test.disclose(world, |world| risk(world, roll.who));
    Ok(())
}
