//! An untreated bleed or critical hit setback may become infected at the next long rest.

use bevy::prelude::{Component, InMut, Resource, World};
use serde::{Deserialize, Serialize};

use super::crit_tables;
use crate::content::{Ability, ConditionId, InjuryDef, Rest, RuleId};
use crate::engine::combat::{conditions, d20_rolls, injuries, injury_cures};
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::{AfterInjury, AfterTreatment, LongRestRecovery, RestEnd, RestStart};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{ActiveCondition, Creatures, Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("infection"),
    name: "Infection",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A bleed or a setback that nobody treats may fester at the next long rest.",
    clauses: &["The set gives only the name."],
    rulings: &[
        "At a long rest, a creature with an untreated bleed or setback since the last one makes a DC {dc} Constitution save or is infected.",
        "Each long rest then restores only half its maximum hit points, and brings another save, with a level of exhaustion on a failure.",
        "It is cured by {successes} successful save(s), or by Lesser Restoration.",
        "A wound is treated by whatever cures it, or by a successful hour of care. A bleed that stops by itself is not. Only a setback to the body counts.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(dc, "The Constitution save"), setting!(successes, "The saves that cure it")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
    successes: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 12, successes: 2 }
    }
}

static INFECTED: ConditionId = ConditionId::of("infected");

/// How many of a creature's injuries have gone untreated since its last long rest.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct UntreatedInjuries(u8);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<UntreatedInjuries>("neglected")
        .owns_condition(&INFECTED)
        .add_system(Priority::Normal, |it: InMut<AfterInjury>, world: &mut World| {
            count(world, it.who, &it.active, 1)
        })
        .add_system(Priority::Normal, |it: InMut<AfterTreatment>, world: &mut World| {
            count(world, it.who, &it.active, -1)
        })
        .add_system(Priority::Normal, notice_bleeds)
        .add_system(Priority::Normal, sap)
        .add_system(Priority::Early, fester);
}

fn neglected(world: &World, who: Id) -> u8 {
    world.component::<UntreatedInjuries>(who).map_or(0, |it| it.0)
}

fn count(world: &mut World, who: Id, active: &ActiveCondition, change: i8) {
    let is_lasting = world.content().conditions.get(&active.id).is_some_and(|it| it.injury);
    let is_setback = is_lasting && active.rule.as_ref() == Some(&crit_tables::RULE.id);
    if active.injury.as_ref().is_some_and(|it| it.bleed().is_some() || (is_setback && it.at.is_some())) {
        world.insert_component(who, UntreatedInjuries(neglected(world, who).saturating_add_signed(change)));
    }
}

/// Counts untended bleeds as a rest starts, since `count` misses a bleed that the DM gave directly as a
/// condition.
fn notice_bleeds(_: InMut<RestStart>, world: &mut World) {
    for who in world.heroes() {
        let open = injuries::serials(world.creature(who), |it| it.bleed().is_some() && !it.is_tended).len();
        world.insert_component(
            who,
            UntreatedInjuries(neglected(world, who).max(open.try_into().unwrap_or(u8::MAX))),
        );
    }
}

fn sap(InMut(rest): InMut<LongRestRecovery>, creatures: Creatures, mut log: Log) {
    if creatures.get(rest.who).has(&INFECTED) {
        rest.hit_points = rest.hit_points.min(creatures.get(rest.who).max_hp() / 2);
        log.explain(&RULE, rest.who, message!("sleeps-fever", "{who} sleeps in a fever."));
    }
}

fn fester(InMut(&mut RestEnd { who, kind, .. }): InMut<RestEnd>, world: &mut World) {
    if kind != Rest::Long || !world.creature(who).is_present() {
        return;
    }
    let Settings { dc, successes } = *world.resource();
    let is_at_risk = world.remove_component::<UntreatedInjuries>(who).is_some_and(|it| it.0 > 0);
    let infection =
        injuries::of(world.creature(who)).find(|it| it.0.id == INFECTED).map(|it| (it.1.serial, it.1.cared));
    match infection {
        None if !is_at_risk => {}
        None => {
            world.explain(
                &RULE,
                who,
                message!("wound-that-nobody", "{who} has a wound that nobody treated."),
            );
            if !d20_rolls::saves(world, who, Ability::Con, dc) {
                injuries::inflict(world, Some(&RULE.id), who, InjuryDef::of("infected"), 0);
            }
        }
        Some(_) if !d20_rolls::saves(world, who, Ability::Con, dc) => conditions::exhaust(world, who),
        Some((serial, passed)) if passed.saturating_add(1) >= successes => {
            injury_cures::end(world, who, serial)
        }
        Some((serial, _)) => injuries::edit(world, who, serial, |it, _| it.cared += 1),
    }
}
