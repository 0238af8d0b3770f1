//! Heavy non-magical damage opens a bleed of 1 hit point a turn.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Cure, Dice, InjuryDef, RuleId, Unit};
use crate::engine::combat::injuries;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterDamage, FightOver};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{ActiveCondition, Priority, Seconds, Until, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("bleeding"),
    name: "Bleeding",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A heavy blow that is not magic opens a bleed that takes {loss} from hit points each turn.",
    clauses: &["Every type of damage but magic causes bleeding."],
    rulings: &[
        "Non-magical damage of {percent}% of maximum hit points or more in one blow opens a bleed: {loss} off hit points as each turn starts, stacking.",
        "It lasts until any healing, a DC {dc} Medicine check, or a minute after the fight. One check stops one bleed.",
        "Bloodless creatures are immune. Bleeds from other rules add, each with its own cure.",
        "Spells and magic weapons are magic. A bleed is no damage: it stops at 0 hit points, and fails no death save.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(percent, "The percentage of maximum hit points that opens a bleed"),
        setting!(loss, "What each bleed takes in a turn"),
        setting!(dc, "The Medicine check that stops one"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    percent: u8,
    loss: Dice,
    dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { percent: 25, loss: Dice::flat(1), dc: 10 }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Early, open).add_system(Priority::Normal, clot);
}

fn open(InMut(AfterDamage { blow, taken, .. }): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (victim, settings) = (world.creature(blow.target), world.resource::<Settings>());
    let total: i64 = taken.iter().map(|it| i64::from(it.0)).sum();
    let is_heavy = total > 0 && total * 100 >= i64::from(victim.max_hp()) * i64::from(settings.percent);
    only_if(is_heavy, "the damage is a large enough share of the target's hit point maximum")?;
    only_if(!blow.is_magic(), "the damage is not magical")?;
    only_if(victim.sheet.has_blood() && !victim.is_dead(), "the target is alive and has blood")?;
    let mut bleed = InjuryDef::bleed(settings.loss.clone(), vec![Cure::Healing, Cure::FirstAid(settings.dc)]);
    bleed.lasts = world.fight().is_none().then_some((Dice::flat(1), Unit::Minutes));
    world.explain(&RULE, blow.target, message!("blow-opens-bleed", "The blow opens a bleed in {who}."));
    injuries::inflict(world, Some(&RULE.id), blow.target, bleed, 0);
    Ok(())
}

fn clot(_: InMut<FightOver>, world: &mut World) {
    let end = Until::Time(world.progress().clock.plus(Seconds::minutes(1)));
    let is_open =
        |it: &(&ActiveCondition, _)| it.0.rule.as_ref() == Some(&RULE.id) && it.0.until == Until::Removed;
    let open = world
        .creatures()
        .flat_map(|who| injuries::of(who).filter(is_open).map(move |it| (who.id, it.1.serial)));
    for (who, serial) in open.collect::<Vec<_>>() {
        injuries::edit(world, who, serial, |_, until| *until = end);
    }
}
