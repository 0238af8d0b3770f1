//! A critical hit setback to a limb severs it if the hit dealt 30 damage or more.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::crit_tables;
use crate::content::{Dice, Frame, InjuryDef, Outcome, Part, RuleId};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::BeforeInjury;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("limb-loss"),
    name: "Lost limbs",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[RuleId::of("crit-tables")],
    excludes: &[],
    summary: "A setback to a limb from a blow of {damage} or more takes the limb off.",
    clauses: &[
        "If the blow dealt {damage} or more and the table names a limb, the limb is lost. Fingers are lost the same way, with none of what follows.",
        "The victim bleeds out and makes a DC {bleed_out_dc} Constitution save. On a failure it drops to 0, and its death saves and the check to stabilise it have that DC.",
        "On a success it loses {bleed_out} hit points as each of its turns starts, until it is at 0, gets that much magical healing or more, or someone passes a Medicine check at that DC.",
        "A biped that lost a leg has half speed (with a crutch, only -5 ft), and after Dash makes a DC 10 Dexterity save or falls prone. A quadruped has -10 ft.",
    ],
    rulings: &[
        "A hand counts as a limb. What is lost holds nothing, and only Regenerate restores it.",
        "The figures for bleeding out are settings of `crit-tables`.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(damage, "The damage of a blow that takes a limb off")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    damage: u16,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { damage: 30 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, sever);
}

fn sever(InMut(BeforeInjury { who, injury, dealt, rule, then }): InMut<BeforeInjury>, world: &mut World) {
    let is_heavy =
        *dealt >= world.resource::<Settings>().damage.into() && rule.as_ref() == Some(&crit_tables::RULE.id);
    let Some(part) = injury.at.filter(|it| it.is_limb() && is_heavy) else { return };
    let lost = match part {
        _ if injury.id.as_ref().starts_with("fingers-") => {
            world.explain(&RULE, *who, message!("blow-takes-fingers", "The blow takes {who}'s fingers off."));
            return *injury =
                InjuryDef { count: Some(Dice::new(1, 2)), ..InjuryDef::of("fingers-lost").at(part) };
        }
        Part::Leg(_) if world.creature(*who).sheet.frame() == Frame::Quadruped => "paw-lost",
        Part::Leg(_) => "leg-lost",
        _ => "limb-lost",
    };
    world.explain(&RULE, *who, message!("blow-takes-off", "The blow takes {who}'s {part} off.", part));
    *injury = InjuryDef::of(lost).at(part);
    then.push(Outcome::Rule(crit_tables::BLEED_OUT));
}
