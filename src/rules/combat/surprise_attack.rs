//! Attacks on a surprised creature have advantage, and the first hit is critical.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::RuleId;
use crate::engine::hooks::{AfterAttack, AfterChange, PlanAttack};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::conditions::SURPRISED;
use crate::engine::state::{Creatures, Priority, QueryById, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("surprise-attack"),
    name: "Surprise attacks",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Attacks on a surprised creature have advantage{critical?, and the first hit is critical|}.",
    clauses: &[
        "Attacks on a surprised creature have advantage.",
        "The first of them that hits is {critical?a critical hit|an ordinary hit}.",
        "It cannot move or act on its first turn, nor react until that turn ends.",
    ],
    rulings: &["Surprise ends with that turn.", "Spell attacks count too."],
    settings: settings::<Settings>,
    fields: &[setting!(critical, "The first hit is a critical hit")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    critical: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { critical: true }
    }
}

/// Marks a surprised creature that has already taken its one critical hit.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct TookSurpriseCrit;

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<TookSurpriseCrit>("jolted")
        .add_read_only_system(Priority::Early, aim)
        .add_system(Priority::Early, note_hit)
        .add_system(Priority::Normal, forget);
}

fn aim(
    InMut(PlanAttack { attack, .. }): InMut<PlanAttack>,
    creatures: Creatures,
    jolted: QueryById<TookSurpriseCrit>,
    settings: Res<Settings>,
) -> Applies {
    only_if(creatures.get(attack.target).has(&SURPRISED), "the target is surprised")?;
    attack.test.advantage.push(RULE.reason("surprise"));
    if settings.critical && jolted.get(attack.target).is_none() {
        attack.auto_critical = Some(RULE.reason("surprise"));
    }
    Ok(())
}

fn note_hit(done: InMut<AfterAttack>, world: &mut World) {
    if done.taken.is_some() && world.creature(done.attack.target).has(&SURPRISED) {
        world.insert_component(done.attack.target, TookSurpriseCrit);
    }
}

fn forget(_: InMut<AfterChange>, world: &mut World) {
    let recovered = world
        .present()
        .filter(|it| world.component::<TookSurpriseCrit>(it.id).is_some() && !it.has(&SURPRISED));
    recovered
        .map(|it| it.id)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|who| _ = world.remove_component::<TookSurpriseCrit>(who));
}
