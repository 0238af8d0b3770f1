//! Keeps a creature that closes in from walking into its own side's harmful spell.

use crate::ai::worth;
use crate::engine::commands::Command;
use crate::engine::game::dispatch::check;
use crate::engine::magic::concentration;
use crate::engine::state::{Creature, WorldExt, Zone};
use crate::grid::Square;

/// Cuts an approach short of any damaging zone that an ally keeps up. Its caster ends one that harms no enemy.
pub(super) fn stop_short(who: Creature, plan: Vec<Command>) -> Vec<Command> {
    let [Command::Move { path, height: None, .. }] = &plan[..] else { return plan };
    let is_own = |zone: &&Zone| {
        zone.outcome_set.by.and_then(|it| who.world.find(it)).is_some_and(|it| it.side() == who.side())
            && zone.is_kept_up_against(who.side())
            && !zone.holds(who.space)
            && worth::hazard(who, zone) > 0
    };
    let entry =
        |zone: &Zone| path.iter().position(|&at: &Square| zone.threatens(who.side(), who.space.moved_to(at)));
    let first = who
        .game_state
        .zones()
        .iter()
        .filter(is_own)
        .filter_map(|it| Some((entry(it)?, it)))
        .min_by_key(|it| it.0);
    let Some((steps, zone)) = first else { return plan };
    let is_useful =
        who.enemies().any(|it| !it.is_down() && zone.holds(it.space) && worth::hazard(it, zone) > 0);
    if !is_useful && zone.outcome_set.by == Some(who.id) {
        return vec![Command::Special { by: who.id, action: concentration::END, target: None }];
    }
    let shorter =
        (1..=steps).rev().map(|it| Command::Move { by: who.id, path: path[..it].to_vec(), height: None });
    shorter.filter(|it| check(who.world, it).is_ok()).take(1).collect()
}
