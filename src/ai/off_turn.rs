//! Acting on another's turn: legendary actions, and saved movement where the rules allow that.

use super::fight::{keeps_its_distance, legendary};
use super::route;
use crate::content::Cost;
use crate::engine::Seat;
use crate::engine::attack::{Occasion, Prospect, Strike};
use crate::engine::walk::Walker;
use crate::engine::*;
use crate::grid::{Feet, Space};

/// What one of the computer's creatures does before a command is carried out.
pub fn before(game: &Game, upcoming: &Command) -> Option<Command> {
    let world = game.world();
    let actor = world.creature(world.fight()?.current);
    let ready = |who: &Creature| {
        game.seats().of(*who) == Seat::Computer && who.mount().is_none() && who.movement_left() > Feet::SQUARE
    };
    match upcoming {
        Command::Move { by, path, .. } if *by == actor.id => {
            let next = actor.space.moved_to(*path.last()?);
            let threatened =
                |who: &Creature| who.space.steps_to(next) <= 1 && who.space.steps_to(actor.space) > 1;
            let mut shy =
                actor.enemies().filter(threatened).filter(ready).filter(|&who| keeps_its_distance(who));
            shy.find_map(|who| back_away(who, actor, next))
        }
        Command::EndTurn => {
            let is_able = |who: &Creature| {
                game.seats().of(*who) == Seat::Computer && budget::can_pay(*who, Cost::Legendary(1)).is_ok()
            };
            world
                .present()
                .filter(|who| who.sheet.legendary > 0 && !who.is_hidden())
                .filter(is_able)
                .find_map(legendary)
        }
        Command::Attack { by, target, with, .. } if game.seats().of(actor) == Seat::Computer => {
            let target = world
                .find(*target)
                .filter(|_| *by == actor.id && actor.sheet.attacks[*with].range.is_none())?;
            let is_near = |who: &Creature| who.space.steps_to(target.space) <= 3 && !keeps_its_distance(*who);
            actor.allies().filter(is_near).filter(ready).find_map(|who| close_behind(who, actor, target))
        }
        _ => None,
    }
}

/// Steps out of reach of an enemy that is closing in, if that enemy could not follow.
fn back_away(who: Creature, enemy: Creature, next: Space) -> Option<Command> {
    let walker = Walker::new(who, None).ok().filter(|_| enemy.is_known_to(who.side()))?;
    let can_follow = (enemy.movement_left() - Feet::SQUARE).squares().max(0);
    let stops = walker.stops(walker.left);
    route::go(
        &walker,
        stops.iter().find(|stop| stop.provokes == 0 && stop.space.steps_to(next) > can_follow + 1)?,
    )
}

/// Steps up behind a friend's target, if that helps its own attacks, and so by symmetry its friend's.
fn close_behind(who: Creature, friend: Creature, target: Creature) -> Option<Command> {
    let with = who.sheet.attacks.iter().position(|attack| attack.range.is_none())?;
    let is_linked = |who: Creature| {
        let marks = Prospect::weapon(who, target, &Strike::new(with, Occasion::Turn))
            .map(|it| it.test.marks)
            .unwrap_or_default();
        marks.contains(&preview::Mark::Line(who.space, friend.space))
    };
    let has_acted = who.world.fight()?.acted.contains(&who.id);
    let walker = Walker::new(who, None).ok().filter(|_| has_acted && !is_linked(who))?;
    let stops = walker.stops(walker.left);
    route::go(&walker, stops.iter().find(|stop| stop.provokes == 0 && is_linked(who.supposing(stop.space)))?)
}
