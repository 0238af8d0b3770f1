//! Carries out movement a step at a time: walking, flying, climbing and standing up.

use bevy::prelude::World;

use super::attack::{Occasion, Strike};
use super::budget::Budget;
use super::conditions::{Active, FLYING, HANGING, PRONE, SQUEEZING, Until};
use super::journal::{Happened, Manner, Record};
use super::walk::{LEDGE, Stride, Walker};
use super::*;
use crate::content::Touch;
use crate::grid::{Feet, Space, Square};

/// Puts a creature somewhere else, without asking what holds it up there.
pub(super) fn relocate(world: &mut World, who: Id, to: Space, manner: Manner) {
    let creature = world.creature(who);
    let (from, squeezed) = (creature.space, to.span < creature.sheet.size.span());
    world.edit(who, |body: &mut Body| body.0 = to);
    // A creature that steps into view is seen doing so, and so is one that steps out of it. Where a longer
    // way starts or ends out of sight, to show it would give that place away.
    let was_seen = world.creature(who).own::<Trace>().seen;
    senses::look_for(world, who);
    let is_seen = world.creature(who).own::<Trace>().seen;
    let is_watched = if from.at.steps_to(to.at) <= 1 { was_seen || is_seen } else { was_seen && is_seen };
    world.edit(who, |trace: &mut Trace| trace.seen = is_watched);
    world.record(Happened::Moved { who, from, to, manner });
    world.edit(who, |trace: &mut Trace| trace.seen = is_seen);
    if manner != Manner::Step {
        world.edit(who, |budget: &mut Budget| budget.run = None);
    }
    if squeezed {
        conditions::give(world, who, &SQUEEZING)
    } else {
        conditions::remove(world, who, &SQUEEZING)
    }
    holds::carry_riders(world, who, from);
    zones::follow(world, who);
}

/// All that has to stay as it is for a move to go on.
fn footing(world: &World, who: Id) -> (Space, [bool; 4]) {
    let mover = world.creature(who);
    (mover.space, [mover.is_incapacitated(), mover.hp() == 0, mover.has(&PRONE), mover.speed() == Feet::ZERO])
}

/// Lets enemies strike a creature that is about to leave their reach. Says whether it can go on.
pub(super) fn run_gauntlet(world: &mut World, who: Id, attackers: Vec<(Id, usize)>) -> bool {
    let before = footing(world, who);
    for (enemy, with) in attackers {
        if footing(world, who) == before {
            reactions::opportunity_attack(world, enemy, who, &Strike::new(with, Occasion::Opportunity));
        }
    }
    footing(world, who) == before
}

pub(super) fn travel(world: &mut World, who: Id, path: &[Square], height: Option<Feet>) -> Verdict {
    let walker = Walker::new(world.creature(who), height)?;
    let (strides, flies) = (walker.follow(path)?, walker.flies());
    let fighting = world.fight().is_some();
    if flies {
        conditions::remove(world, who, &HANGING);
        // It is still on the floor, where a look at what holds it up would land it again.
        conditions::put_on(world, who, Active::new(&FLYING, Until::Removed));
    }
    for planned in strides {
        // The plan knew only what the mover knew, and each step may change things.
        let mover = world.creature(who);
        let Ok(walker) = Walker::among(mover, flies.then_some(planned.to.space.z), |_| true) else { break };
        let stride = walker.step(walker.start(), planned.to.space.at);
        let Some(stride) = stride.ok().filter(|it| it.cost <= walker.left && it.crowded <= planned.crowded)
        else {
            world.say(who, "{who} is stopped short.");
            break;
        };
        let leaves = Space { z: stride.to.space.z + stride.fall, ..stride.to.space };
        let attackers = walker.provoked(mover.space, leaves).collect();
        if !run_gauntlet(world, who, attackers) || !take_step(world, who, stride, leaves) {
            break;
        }
        let before = footing(world, who);
        zones::touch(world, who, Touch::Enter);
        encounter::notice(world);
        reactions::spring(world, who);
        if world.fight().is_some() != fighting || footing(world, who) != before {
            break;
        }
    }
    falling::come_to_rest(world, who);
    Ok(())
}

/// Says whether the creature is still on its way afterwards.
fn take_step(world: &mut World, who: Id, stride: Stride, to: Space) -> bool {
    let mover = world.creature(who);
    let from = mover.space;
    let way = from.at.straight_to(to.at).map(|(way, _)| way).filter(|_| !mover.is_airborne());
    world.edit(who, |budget: &mut Budget| budget.take(way, &stride));
    relocate(world, who, to, Manner::Step);
    conditions::remove(world, who, &HANGING);
    holds::drag(world, who, from);
    world.announce(points::Stepped { who, length: stride.length });
    stride.fall == Feet::ZERO && !fixtures::tread(world, who)
}

/// How a climb goes this turn.
pub(super) enum Climb {
    /// It gets all the way, as one step.
    Step,
    /// It gets to this space for this much movement.
    Part(Space, Feet),
}

pub(super) fn plan_climb(who: Creature, to: Square) -> Result<Climb, Refusal> {
    require(who.has_turn(), Refusal::NotYourTurn)?;
    require(!who.is_airborne(), Refusal::NothingToClimb)?;
    let walker = Walker::new(who, None)?;
    let from = who.space;
    let (mut space, mut cost, goal) = (from, Feet::ZERO, from.z - who.drop());
    let goal = if to == from.at {
        require(who.has(&HANGING), Refusal::NothingToClimb)?;
        goal
    } else {
        let stride = walker.step(walker.start(), to)?;
        let rise = stride.to.space.z - from.z;
        require(rise.abs() >= LEDGE || who.has(&HANGING), Refusal::NothingToClimb)?;
        if stride.fall == Feet::ZERO && stride.cost <= walker.left {
            return require(!stride.crowded, Refusal::Occupied(to)).map(|()| Climb::Step);
        }
        if stride.fall > Feet::ZERO {
            (space, cost) = (Space { z: from.z, ..stride.to.space }, stride.cost);
        }
        // Going up, it stops with its hands on the edge.
        stride.to.space.z - if rise > Feet::ZERO { Feet::SQUARE } else { Feet::ZERO }
    };
    let rung = if goal > space.z { Feet::SQUARE } else { -Feet::SQUARE };
    let free = |space: Space| falling::occupant(who.world, space, who.id).is_none();
    require(cost <= walker.left, Refusal::TooFar { needs: cost, left: walker.left })?;
    require(free(space), Refusal::Occupied(to))?;
    while space.z != goal
        && cost + walker.climbing(Feet::SQUARE) <= walker.left
        && free(Space { z: space.z + rung, ..space })
    {
        space.z += rung;
        cost += walker.climbing(Feet::SQUARE);
    }
    require(space != from, Refusal::NoMovement)?;
    Ok(Climb::Part(space, cost))
}

pub(super) fn climb(world: &mut World, who: Id, to: Square) -> Verdict {
    let Climb::Part(space, cost) = plan_climb(world.creature(who), to)? else {
        return travel(world, who, &[to], None);
    };
    let climber = world.creature(who);
    let attackers = Walker::among(climber, None, |_| true)?.provoked(climber.space, space).collect();
    if run_gauntlet(world, who, attackers) {
        budget::spend_movement(world, who, cost);
        conditions::remove(world, who, &PRONE);
        relocate(world, who, space, Manner::Step);
        conditions::give(world, who, &HANGING);
        falling::come_to_rest(world, who);
    }
    Ok(())
}

pub(super) fn cost_to_stand(who: Creature) -> Result<Feet, Refusal> {
    require(who.has_turn(), Refusal::NotYourTurn)?;
    walk::may_move(who)?;
    require(who.has(&PRONE), Refusal::NotProne)?;
    let (needs, left) = (who.speed() / 2, walk::allowance(who, who.speed()));
    require(left > Feet::ZERO, Refusal::NoMovement)?;
    require(needs <= left, Refusal::TooFar { needs, left }).map(|()| needs)
}

pub(super) fn stand(world: &mut World, who: Id) -> Verdict {
    let cost = cost_to_stand(world.creature(who))?;
    budget::spend_movement(world, who, cost);
    world.edit(who, |budget: &mut Budget| budget.run = None);
    conditions::remove(world, who, &PRONE);
    Ok(())
}

pub(super) fn check_drop_prone(who: Creature) -> Verdict {
    budget::can_act(who)?;
    require(!who.has(&PRONE), Refusal::Condition(PRONE.to_string()))
}
