//! Acting on another creature's turn: legendary actions, and unused movement where the rules allow it.

use super::fight::{keeps_its_distance, legendary};
use super::judgement::is_sharp;
use super::route;
use crate::content::Cost;
use crate::engine::commands::Command;
use crate::engine::game::Game;
use crate::engine::hooks::MayMove;
use crate::engine::movement::{Walker, planning};
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::budget;
use crate::engine::state::{Creature, Seat, WorldExt};
use crate::grid::{Feet, Space};

fn has_saved_movement(who: Creature) -> bool {
    planning::may_move_off_turn(who) && who.mount().is_none() && who.movement_left() > Feet::SQUARE
}

/// Whether a creature might step away from an enemy that is about to come adjacent.
pub fn may_back_away(who: Creature) -> bool {
    // A fighter that has had its turn loses nothing by making the enemy fall short.
    let has_acted = || {
        who.game_state
            .fight()
            .is_some_and(|it| it.acted.contains(&who.id) && it.round <= super::fight::WARY_ROUNDS)
    };
    has_saved_movement(who) && (keeps_its_distance(who) || (is_sharp(who) && has_acted()))
}

/// Whether a step aside could do a creature any good, now that an enemy is about to reach it.
pub fn is_worth_moving(who: Creature, enemy: Creature) -> bool {
    let could_outrun = planning::allowance(who, who.speed()) > enemy.movement_left();
    planning::can_step(who) && (could_outrun || keeps_its_distance(who) || who.hp() * 2 <= who.max_hp())
}

/// Returns the off-turn command, if any, that a computer creature gives before `upcoming` is carried out.
pub fn before(game: &Game, upcoming: &Command) -> Option<Command> {
    let (world, game_state) = (game.world(), game.world().game_state());
    let current = game_state.fight()?.current;
    let is_ours = |who: &Creature| game.seats().of(*who) == Seat::Computer;
    let may_move = game_state.has_read_only_systems::<MayMove>();
    match upcoming {
        Command::Move { by, path, .. } if may_move && *by == current => {
            let actor = world.creature(current);
            let next = actor.space.moved_to(*path.last()?);
            let threatened =
                |who: &Creature| who.space.steps_to(next) <= 1 && who.space.steps_to(actor.space) > 1;
            let mut shy =
                actor.enemies().filter(threatened).filter(|&who| may_back_away(who)).filter(is_ours);
            shy.find_map(|who| back_away(who, actor, next))
        }
        Command::EndTurn if game_state.anyone_is_legendary() => {
            let is_able = |who: &Creature| is_ours(who) && budget::can_pay(*who, Cost::Legendary(1)).is_ok();
            game_state
                .on_the_board(world, None)
                .filter(|who| who.sheet.legendary > 0 && !who.is_hidden())
                .filter(is_able)
                .find_map(legendary)
        }
        Command::Attack { by, target, with, .. } if may_move && *by == current => {
            let actor = Some(world.creature(current))
                .filter(|it| it.sheet.attacks.get(*with).is_some_and(|it| it.range.is_none()))?;
            let target = world.find(*target)?;
            let is_near = |who: &Creature| {
                who.space.steps_to(target.space) <= 3 && has_saved_movement(*who) && !keeps_its_distance(*who)
            };
            actor
                .allies()
                .filter(is_near)
                .filter(|it| is_ours(it) && is_ours(&actor))
                .find_map(|who| close_behind(who, actor, target))
        }
        _ => None,
    }
}

/// Returns a move out of reach of an approaching enemy, if that enemy could not follow.
fn back_away(who: Creature, enemy: Creature, next: Space) -> Option<Command> {
    let can_follow = (enemy.movement_left() - Feet::SQUARE).squares().max(0);
    let could_get_clear = can_follow < who.movement_left().squares() && enemy.is_known_to(who.side());
    could_get_clear.then(|| step_to(who, |space| space.steps_to(next) > can_follow + 1))?
}

/// Returns the shortest move to a wanted space that provokes no opportunity attack.
fn step_to(who: Creature, is_wanted: impl Fn(Space) -> bool) -> Option<Command> {
    if !who.is_airborne() {
        return route::walk_to_best(who, |space| is_wanted(space).into());
    }
    let walker = Walker::new(who, None).ok()?;
    route::go(&walker, walker.stops(walker.left).iter().find(|it| it.provokes == 0 && is_wanted(it.space))?)
}

/// Returns a move to flank an ally's target. Flanking is symmetric, so the mover's own attack serves as the
/// test.
fn close_behind(who: Creature, friend: Creature, target: Creature) -> Option<Command> {
    let with = who.sheet.attacks.iter().position(|attack| attack.range.is_none())?;
    let is_linked = |who: Creature| {
        let plan = AttackPlan::weapon(who, target, &WeaponAttack::new(with, AttackOccasion::Turn));
        plan.is_ok_and(|it| it.test.helpers.contains(&friend.id))
    };
    let has_acted = who.game_state.fight()?.acted.contains(&who.id);

    // A flanking line runs through the target, so the two flankers are never adjacent.
    let is_across = |space: Space| space.steps_to(target.space) <= 1 && space.steps_to(friend.space) > 1;
    let helps = |space: Space| is_across(space) && is_linked(who.as_if_at(space));
    (has_acted && !helps(who.space)).then(|| step_to(who, helps))?
}
