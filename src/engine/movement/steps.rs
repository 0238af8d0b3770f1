//! Carries out movement a step at a time: walking, flying, climbing and standing up.

use bevy::prelude::World;
use smallvec::SmallVec;

use super::planning::{LEDGE, PlannedStep, Walker};
use super::{falling, planning};
use crate::content::language::RuleTrigger;
use crate::content::{Effect, ZoneTrigger};
use crate::engine::combat::readying::release;
use crate::engine::combat::{conditions, grappling, latching, reactions, spending};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::{noticing, traps};
use crate::engine::events::{GameEvent, MoveKind, Note, WriteJournal, journal};
use crate::engine::hooks::{Entered, MayStand, RunHooks, Stepped, StoodUp};
use crate::engine::magic::{auras, ground, zones};
use crate::engine::plans::{AttackOccasion, WeaponAttack};
use crate::engine::query::{budget, grapples, reach};
use crate::engine::state::conditions::{FLYING, HANGING, PRONE, SQUEEZING, UNDERWATER};
use crate::engine::state::{
    ActiveCondition, Creature, Id, Position, ReadyTrigger, Sighting, TurnBudget, Until, WorldExt,
};
use crate::grid::{Feet, Space, Square};

/// Moves a creature to a space, without checking whether anything holds it up there.
pub fn relocate(world: &mut World, who: Id, to: Space, manner: MoveKind) {
    relocate_for(world, who, to, manner, Feet::ZERO);
}

/// As [`relocate`], for a move that has cost the creature some of its movement.
fn relocate_for(world: &mut World, who: Id, to: Space, manner: MoveKind, cost: Feet) {
    let creature = world.creature(who);
    let (from, was_seen, squeezed) =
        (creature.space, creature.sighting().seen, planning::is_squeezed(creature, to));
    let is_alone = !grapples::are_any(creature.game_state) && creature.game_state.zones().is_empty();
    let (was_squeezed, was_underwater) = (creature.has(&SQUEEZING), creature.has(&UNDERWATER));
    let is_underwater = creature.game_state.map().is_underwater(to);
    let (is_latched, has_auras) = (creature.is(&Effect::CarriesSource), auras::are_any(creature.game_state));
    let cost = if creature.game_state.fight().is_some() { cost } else { Feet::ZERO };
    world.edit(who, |body: &mut Position| body.0 = to);

    // A single step into or out of view is shown. A longer move that starts or ends out of sight is not, as
    // that would reveal the hidden end.
    let is_seen = noticing::look_for(world, who);
    let is_watched = if from.at.steps_to(to.at) <= 1 { was_seen || is_seen } else { was_seen && is_seen };
    let show = |world: &mut World, seen: bool| {
        if is_watched != is_seen {
            world.edit(who, |sighting: &mut Sighting| sighting.seen = seen);
        }
    };
    show(world, is_watched);
    world.record(GameEvent::Moved { who, from, to, manner, cost });
    show(world, is_seen);

    if manner != MoveKind::Step {
        world.edit(who, |budget: &mut TurnBudget| budget.run = None);
    }
    if squeezed != was_squeezed {
        conditions::set(world, who, &SQUEEZING, squeezed);
    }
    if is_underwater != was_underwater {
        conditions::set(world, who, &UNDERWATER, is_underwater);
    }
    if !is_alone {
        grappling::carry_riders(world, who, from);
        zones::follow(world, who);
    }
    if is_latched {
        latching::carry(world, who, from);
    }
    if has_auras {
        auras::sweep(world);
    }
}

/// Returns the state that must stay unchanged for a creature's move to continue.
fn move_state(mover: Creature) -> (Space, [bool; 4]) {
    (mover.space, [mover.is_incapacitated(), mover.hp() == 0, mover.has(&PRONE), mover.speed() == Feet::ZERO])
}

/// Lets enemies make opportunity attacks on a creature that is leaving their reach. Returns whether it can
/// keep moving.
pub(super) fn take_opportunity_attacks(world: &mut World, who: Id, attackers: Vec<(Id, usize)>) -> bool {
    let before = move_state(world.creature(who));
    for (enemy, with) in attackers {
        if move_state(world.creature(who)) == before {
            reactions::opportunity_attack(
                world,
                enemy,
                who,
                &WeaponAttack::new(with, AttackOccasion::Opportunity),
            );
        }
    }
    move_state(world.creature(who)) == before
}

/// Moves a creature along a path a step at a time, and stops early if something interrupts it.
pub fn travel(world: &mut World, who: Id, path: &[Square], height: Option<Feet>) -> Verdict {
    let walker = Walker::new(world.creature(who), height)?;
    let (strides, flies) = (walker.follow(path)?, walker.flies());
    let fighting = walker.who.game_state.fight().is_some();
    // From the first step at which the plan could be wrong, each step is planned again and its opportunity
    // attacks found.
    let starts = [walker.who.space].into_iter().chain(strides.iter().map(|it| it.to.space));
    let is_quiet = |(from, stride): &(Space, &PlannedStep)| walker.provokes(*from, top(stride)) == 0;
    let mut sure =
        if flies || !walker.knows_of_all() { 0 } else { starts.zip(&strides).take_while(is_quiet).count() };
    let is_uneventful = sure > 1 && has_open_field(walker.who);
    if flies {
        conditions::remove(world, who, &HANGING);
        // `add_without_consequences` is used because the creature is still on the floor, where the support check in `add` would
        // land it again.
        conditions::add_without_consequences(world, who, ActiveCondition::new(&FLYING, Until::Removed));
    }
    let (start, last) = (journal::since(world, 0).len(), strides.len() - 1);
    let uneventful = if is_uneventful { sure.min(last) } else { 0 };
    stride_out(world, who, &strides[..uneventful]);
    let mut mover = world.creature(who);
    let (mut in_the_open, mut bored) = (mover.space, Vec::new());
    for (step, planned) in strides.into_iter().enumerate().skip(uneventful) {
        if is_in_a_wall(mover) {
            bored.extend(mover.space.footprint().squares().filter(|&it| !mover.game_state.map().is_open(it)));
        } else {
            in_the_open = mover.space;
        }
        if (1..sure).contains(&step) && journal::since(world, start).len() != step {
            sure = 0;
        }
        let stride = if step < sure { Some(planned) } else { replan_step(world, who, planned, flies) };
        if !stride.is_some_and(|stride| take_step(world, who, stride)) {
            break;
        }
        mover = world.creature(who);
        let (before, is_awaited) =
            (move_state(mover), mover.game_state.anyone_has(&crate::engine::state::conditions::READYING));
        if !mover.game_state.zones().is_empty() {
            zones::touch(world, who, ZoneTrigger::Enter);
        }
        if step == last {
            noticing::notice(world)
        } else {
            noticing::notice_in_passing(world)
        }
        if is_awaited {
            release::trigger(world, who, ReadyTrigger::Moves);
        }
        mover = world.creature(who);
        if mover.game_state.fight().is_some() != fighting || move_state(mover) != before {
            break;
        }
    }
    if !bored.is_empty() && world.creature(who).is(&Effect::Tunnels) {
        ground::leave_tunnel(world, in_the_open, bored);
    }
    if is_in_a_wall(world.creature(who)) {
        relocate(world, who, in_the_open, MoveKind::Teleport);
    }
    falling::come_to_rest(world, who);
    Ok(())
}

/// Whether nothing could come of a creature's steps but opportunity attacks, as in a fight on bare ground with all in sight.
fn has_open_field(who: Creature) -> bool {
    let (game_state, census) = (who.game_state, who.game_state.census());
    who.is_in_the_open()
        && game_state.fight().is_some()
        && noticing::is_quiet(game_state)
        && who.conditions().is_empty()
        && who.space.span == 1
        && who.drop() == Feet::ZERO
        && !(who.status.enters_spaces || who.status.passes_solids || who.is(&Effect::CarriesSource))
        && census.clause_triggers & RuleTrigger::Entering.bit() == 0
        && !(auras::are_any(game_state) || game_state.anyone_has(&crate::engine::state::conditions::READYING))
        && !(game_state.has_systems::<Stepped>()
            || game_state.has_systems::<crate::engine::hooks::AfterChange>())
        && !game_state.dungeon.layout.has_secret_drawings
        && game_state.roster.all().iter().all(|it| it.sighting.seen)
}

/// Takes steps of which nothing can come, without looking round after each. Another step has to follow, which does.
fn stride_out(world: &mut World, who: Id, strides: &[PlannedStep]) {
    if strides.is_empty() {
        return;
    }
    let roster = &mut world.game_state_mut().roster;
    let (mut moves, mut from) = (SmallVec::<[_; 12]>::new(), strides[0].to.space);
    roster.edit(who, |body: &mut Position| {
        from = std::mem::replace(&mut body.0, strides[strides.len() - 1].to.space)
    });
    for stride in strides {
        let to = stride.to.space;
        roster.edit(who, |budget: &mut TurnBudget| {
            budget.take(from.at.straight_to(to.at).map(|it| it.0), stride)
        });
        moves.push((std::mem::replace(&mut from, to), to, stride.cost));
    }
    roster.edit(who, |sighting: &mut Sighting| sighting.last = Some(from.at));
    let event = |(from, to, cost)| GameEvent::Moved { who, from, to, manner: MoveKind::Step, cost };
    journal::record_seen(world, moves.into_iter().map(event));
}

/// Whether a creature is part of the way through a wall or a shut door, where it cannot stay.
fn is_in_a_wall(who: Creature) -> bool {
    !who.game_state.map().fits(who.space.footprint())
}

/// Returns the space that a step leads to before any fall.
fn top(stride: &PlannedStep) -> Space {
    Space { z: stride.to.space.z + stride.fall, ..stride.to.space }
}

/// Plans a step again among every creature present, and resolves its opportunity attacks. Returns the step if
/// it can still be taken.
fn replan_step(world: &mut World, who: Id, planned: PlannedStep, flies: bool) -> Option<PlannedStep> {
    let mover = world.creature(who);
    let walker = Walker::among_all(mover, flies.then_some(planned.to.space.z)).ok()?;
    let stride = walker.step(walker.start(), planned.to.space.at);
    let Some(stride) = stride.ok().filter(|it| it.cost <= walker.left && it.crowded <= planned.crowded)
    else {
        // Walking into what it cannot see costs the step, so that nobody can try the same one for ever.
        let wasted = planned.cost.min(walker.left);
        spending::spend_movement(world, who, wasted);
        world.say(who, Note::StoppedShort);
        return None;
    };
    let attackers = walker.provoked(mover.space, top(&stride)).collect();
    take_opportunity_attacks(world, who, attackers).then_some(stride)
}

/// Takes one step. Returns whether the move continues, which a fall or a trap prevents.
fn take_step(world: &mut World, who: Id, stride: PlannedStep) -> bool {
    let (mut mover, to) = (world.creature(who), top(&stride));
    let has_secrets = mover.game_state.dungeon.layout.has_secret_drawings;
    if has_secrets {
        if crate::engine::dungeon::drawings::stops(world, who, to) {
            return false;
        }
        mover = world.creature(who);
    }
    let (from, game_state) = (mover.space, mover.game_state);
    let (hangs, drags, has_traps) = (
        mover.has(&HANGING),
        grapples::are_any(game_state),
        has_secrets || !game_state.level().traps.is_empty(),
    );
    let (has_systems, enters) = (
        game_state.has_systems::<Stepped>(),
        mover.status.enters_spaces || game_state.census().clause_triggers & RuleTrigger::Entering.bit() != 0,
    );
    let way = from.at.straight_to(to.at).map(|(way, _)| way).filter(|_| !mover.is_airborne());
    world.edit(who, |budget: &mut TurnBudget| budget.take(way, &stride));
    relocate_for(world, who, to, MoveKind::Step, stride.cost);
    if hangs {
        conditions::remove(world, who, &HANGING);
    }
    if enters {
        enter(world, who, from);
    }
    if drags {
        grappling::drag(world, who, from);
    }
    if has_systems {
        world.announce(Stepped { who, length: stride.length });
    }
    stride.fall == Feet::ZERO && !(has_traps && traps::trigger_trap_under(world, who))
}

/// The progress that a climb makes this turn.
pub enum Climb {
    /// The creature climbs all the way, as one step.
    Step,
    /// The creature climbs as far as this space, for this much movement.
    Part(Space, Feet),
}

pub fn plan_climb(who: Creature, to: Square) -> Result<Climb, Refusal> {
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
        // A creature that is climbing up stops 5 ft below the top, with its hands on the edge.
        stride.to.space.z - if rise > Feet::ZERO { Feet::SQUARE } else { Feet::ZERO }
    };
    let rung = if goal > space.z { Feet::SQUARE } else { -Feet::SQUARE };
    let free = |space: Space| reach::occupant(who.world, space, who.id).is_none();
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

pub fn climb(world: &mut World, who: Id, to: Square) -> Verdict {
    let Climb::Part(space, cost) = plan_climb(world.creature(who), to)? else {
        return travel(world, who, &[to], None);
    };
    let climber = world.creature(who);
    let attackers = Walker::among_all(climber, None)?.provoked(climber.space, space).collect();
    if take_opportunity_attacks(world, who, attackers) {
        spending::spend_movement(world, who, cost);
        conditions::remove(world, who, &PRONE);
        relocate_for(world, who, space, MoveKind::Step, cost);
        conditions::give(world, who, &HANGING);
        falling::arrive(world, who);
    }
    Ok(())
}

pub fn cost_to_stand(who: Creature) -> Result<Feet, Refusal> {
    require(who.has_turn(), Refusal::NotYourTurn)?;
    planning::may_move(who)?;
    require(who.has(&PRONE), Refusal::NotProne)?;
    MayStand::of(who).verdict?;
    let (needs, left) = (who.speed() / 2, planning::allowance(who, who.speed()));
    require(left > Feet::ZERO, Refusal::NoMovement)?;
    require(needs <= left, Refusal::TooFar { needs, left }).map(|()| needs)
}

pub fn stand(world: &mut World, who: Id) -> Verdict {
    let cost = cost_to_stand(world.creature(who))?;
    spending::spend_movement(world, who, cost);
    world.edit(who, |budget: &mut TurnBudget| budget.run = None);
    conditions::remove(world, who, &PRONE);
    world.announce(StoodUp(who));
    Ok(())
}

pub fn check_drop_prone(who: Creature) -> Verdict {
    budget::can_act(who)?;
    require(!who.has(&PRONE), Refusal::Condition(PRONE.to_string()))
}

/// Announces each creature whose space a creature has just entered, coming `from` a space.
fn enter(world: &mut World, who: Id, from: Space) {
    let mover = world.creature(who);
    let is_new = |it: &Creature| {
        it.id != who
            && it.space.overlaps(mover.space)
            && !it.space.overlaps(from)
            && !mover.budget().entered.contains(&it.id)
    };
    let victims: Vec<Id> = mover.present().filter(is_new).map(|it| it.id).collect();
    world.edit(who, |budget: &mut TurnBudget| budget.entered.extend(&victims));
    victims.into_iter().for_each(|other| _ = world.announce(Entered { who, other }));
}
