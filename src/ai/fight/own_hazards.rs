//! Keeps a creature that closes in from walking into its own side's harmful spell.

use crate::ai::worth;
use crate::engine::commands::Command;
use crate::engine::game::dispatch::check;
use crate::engine::magic::concentration;
use crate::engine::state::{Creature, WorldExt, Zone};
use crate::grid::Square;

/// Whether a creature keeps out of a zone, as one that its own side has made and that would harm it.
/// A zone that does no damage, such as a web, is crossed in the end.
fn shuns(who: Creature, zone: &Zone) -> bool {
    let can_wait = who.game_state.fight().is_some_and(|it| it.round <= worth::LONG_FIGHT);
    zone.outcome_set.by.and_then(|it| who.world.find(it)).is_some_and(|it| it.side() == who.side())
        && (zone.is_kept_up_against(who.side()) || can_wait)
        && !zone.threatens(who.side(), who.space)
        && worth::hazard(who, zone) > 0
}

/// Returns the cost of going into a zone. No attack is worth going into one that the creature shuns.
pub(super) fn cost_of_entering(who: Creature, zone: &Zone) -> i32 {
    worth::hazard(who, zone) + if shuns(who, zone) { 1000 * worth::POINT } else { 0 }
}

/// Cuts an approach short of any harmful zone that an ally keeps up. Its caster ends one that harms no enemy.
pub(super) fn stop_short(who: Creature, plan: Vec<Command>) -> Vec<Command> {
    let [Command::Move { path, height: None, .. }] = &plan[..] else { return plan };

    let entry =
        |zone: &Zone| path.iter().position(|&at: &Square| zone.threatens(who.side(), who.space.moved_to(at)));
    let first = who
        .game_state
        .zones()
        .iter()
        .filter(|it| shuns(who, it))
        .filter_map(|it| Some((entry(it)?, it)))
        .min_by_key(|it| it.0);
    let Some((steps, zone)) = first else { return plan };
    let is_useful = who
        .enemies()
        .filter(|it| it.is_known_to(who.side()))
        .any(|it| !it.is_down() && zone.holds(it.space) && worth::hazard_to(who, it, zone) > 0);
    if !is_useful && zone.outcome_set.concentration && zone.outcome_set.by == Some(who.id) {
        return vec![Command::Special { by: who.id, action: concentration::END, target: None }];
    }
    let shorter =
        (1..=steps).rev().map(|it| Command::Move { by: who.id, path: path[..it].to_vec(), height: None });
    shorter.filter(|it| check(who.world, it).is_ok()).take(1).collect()
}
