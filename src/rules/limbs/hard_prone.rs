//! Standing up takes the whole turn and provokes, and a hit puts the creature back down.

use crate::engine::attack::{Occasion, Prospect, Strike};
use crate::engine::conditions::PRONE;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("hard-prone"),
    name: "Hard to get up",
    topic: Topic::Combat,
    sets: &[Set::LimbWounds],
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
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.on(Order::Normal, stand).while_anyone_has([&PRONE]).advises(Order::Normal, whole_turn);
}

fn whole_turn(mut asked: InMut<MayStand>, world: &World) {
    let is_free = world.fight().is_none() || budget::is_fresh(world.creature(asked.who));
    asked.verdict = asked.verdict.clone().and(RULE.require(is_free, "Standing up takes the whole turn."));
}

fn stand(InMut(&mut Stood(who)): InMut<Stood>, world: &mut World) {
    if world.fight().is_none() {
        return;
    }
    world.explain(&RULE, who, "{who} spends the turn getting up.");
    budget::spend_turn(world, who);
    let riser = world.creature(who);
    let opening = |enemy: Creature| {
        let mut strikes = (0..enemy.sheet.attacks.len()).map(|with| Strike::new(with, Occasion::Opportunity));
        let strike = strikes.find(|it| Prospect::weapon(enemy, riser, it).is_ok_and(|it| it.is_melee()))?;
        enemy.sees(riser).then_some((enemy.id, strike))
    };
    let openings: Vec<_> =
        riser.enemies().filter(|_| !riser.is(&Effect::Elusive)).filter_map(opening).collect();
    if openings.into_iter().any(|(enemy, strike)| reactions::opportunity_attack(world, enemy, who, &strike)) {
        conditions::knock_prone(world, who);
    }
}
