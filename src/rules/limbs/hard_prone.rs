//! Standing up takes the whole turn and provokes, and a hit puts the creature back down.

use bevy::prelude::{InMut, World};

use crate::content::{Effect, RuleId};
use crate::engine::combat::{conditions, reactions, spending};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{MayStand, StoodUp};
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::budget;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Id, Planner, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("hard-prone"),
    name: "Hard to get up",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::LimbWounds],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Standing up takes the whole turn and provokes, and a hit puts the creature back down.",
    clauses: &[
        "Standing up takes the whole turn and provokes opportunity attacks.",
        "A hit puts the creature back down.",
    ],
    rulings: &[
        "It has to come before anything else in the turn. Each enemy that has it in reach strikes as it reaches its feet, until one hits.",
        "Between fights it costs what it does in the base game.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_system(Priority::Normal, stand)
        .while_anyone_has([&PRONE])
        .add_read_only_system(Priority::Normal, whole_turn);
}

/// Returns the enemies that could make an opportunity attack as a creature stands up, each with its attack.
fn openings(riser: Creature) -> Vec<(Id, WeaponAttack)> {
    let opening = |enemy: Creature| {
        let mut strikes =
            (0..enemy.sheet.attacks.len()).map(|with| WeaponAttack::new(with, AttackOccasion::Opportunity));
        let strike = strikes.find(|it| AttackPlan::weapon(enemy, riser, it).is_ok_and(|it| it.is_melee()))?;
        let can_strike = enemy.sees(riser) && reactions::opportunity(enemy, riser.id).is_some();
        can_strike.then_some((enemy.id, strike))
    };
    riser.enemies().filter(|_| !riser.is(&Effect::Elusive)).filter_map(opening).collect()
}

fn whole_turn(InMut(asked): InMut<MayStand>, planner: Planner) {
    if planner.game().fight().is_none() {
        return;
    }
    let riser = planner.get(asked.who);
    let is_free = RULE.require(budget::is_fresh(riser), "Standing up takes the whole turn.");
    (asked.verdict, asked.takes_turn) = (asked.verdict.clone().and(is_free), true);
    let strikers = openings(riser).into_iter().map(|it| it.0);
    asked.provokes.extend(strikers.filter(|&it| planner.get(it).is_known_to(riser.side())));
}

fn stand(InMut(&mut StoodUp(who)): InMut<StoodUp>, world: &mut World) {
    if world.fight().is_none() {
        return;
    }
    world.explain(&RULE, who, message!("spends-turn-getting", "{who} spends the turn getting up."));
    spending::spend_turn(world, who);
    let openings = openings(world.creature(who));
    if openings.into_iter().any(|(enemy, strike)| reactions::opportunity_attack(world, enemy, who, &strike)) {
        conditions::knock_prone(world, who);
    }
}
