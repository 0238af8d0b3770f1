//! The long jump, which may also be a high one. In the base game Strength alone decides how far it goes.

use bevy::prelude::World;

use super::falling::Obstacle;
use super::planning::{PlannedStep, Walker};
use super::{falling, planning, steps};
use crate::content::{Ability, Effect, Skill};
use crate::engine::combat::readying::release;
use crate::engine::combat::{conditions, d20_rolls};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dice::Chance;
use crate::engine::events::{MoveKind, Note, WriteJournal};
use crate::engine::hooks::{JumpOdds, Jumping, RunHooks};
use crate::engine::plans::JumpPlan;
use crate::engine::query::obstruction;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Id, Position, ReadyTrigger, TurnBudget, WorldExt};
use crate::grid::{Feet, Space, Square, Terrain};

/// The distance that a creature must move first for a running jump.
const RUN_UP: Feet = Feet(10);

/// The Acrobatics DC to land on one's feet in difficult terrain.
pub const LANDING_DC: u8 = 10;

/// Returns a jump's plan and odds, if the creature can attempt it.
pub fn plan(who: Creature, to: Square) -> Result<JumpOdds, Refusal> {
    plan_after(who, &[], to)
}

/// Returns the plan and odds of a jump that is made after the steps of `approach`.
pub fn plan_after(mut who: Creature, approach: &[PlannedStep], to: Square) -> Result<JumpOdds, Refusal> {
    let mut budget = who.budget().clone();
    for stride in approach {
        budget.take(who.space.at.straight_to(stride.to.space.at).map(|(way, _)| way), stride);
        who = who.as_if_at(stride.to.space);
    }
    require(who.has_turn(), Refusal::NotYourTurn)?;
    planning::may_move(who)?;
    let hindrance = who.why(&Effect::Crawls).or(who.why(&Effect::Aloft));
    hindrance.map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    let (world, from) = (who.world, who.space);
    let (way, steps) = from.at.straight_to(to).filter(|&(_, steps)| steps > 1).ok_or(Refusal::CrookedJump)?;

    let metric = world.metric();
    let odd = |step: i32| budget.odd_diagonals ^ (step % 2 == 1);
    let cost = (0..steps).fold(Feet::ZERO, |sum, step| sum + metric.step(way.is_diagonal(), odd(step)));
    let left = planning::allowance(who, who.walking_speed()) - (budget.moved - who.budget().moved);

    let landing = world.map().standing(to, who.sheet.size).ok_or(Refusal::Blocked(to))?;
    let top = Space { z: from.z.max(landing.z), ..from };
    let run_up = budget.run.is_some_and(|(run, length)| run == way && length >= RUN_UP);
    let rise = Some(top.z - from.z).filter(|&it| it >= planning::LEDGE).unwrap_or_default();
    require(rise <= who.jumping_reach(run_up), Refusal::Blocked(to))?;
    // A jumper that only catches the edge climbs the rest, at half speed.
    let cost = cost + rise + (rise - who.high_jump(run_up).floored()).max(Feet::ZERO);
    let known = |other: Creature| world.progress().arena || other.is_known_to(who.side());
    let flight = falling::trajectory(who.as_if_at(top), way, metric.line(way, steps), known);
    match flight.obstacle {
        Some(Obstacle::Creature(_)) => return Err(Refusal::Occupied(flight.to.at.along(way, 1))),
        Some(_) => return Err(Refusal::Blocked(to)),
        None => {}
    }

    let leap = JumpPlan { who: who.id, from, to: flight.to, way, gap: steps - 1, run_up, cost };
    planning::check_fear(who, leap.to)?;
    require(!obstruction::bars(who, from, leap.to), Refusal::Blocked(leap.to.at))?;
    let odds = odds(who, leap);
    odds.verdict.clone().and(require(cost <= left, Refusal::TooFar { needs: cost, left })).map(|()| odds)
}

/// Returns a creature's odds on a jump, wherever it is now and whatever movement it has left.
pub fn odds(who: Creature, leap: JumpPlan) -> JumpOdds {
    let run_up = leap.run_up;
    let more = who
        .effects()
        .map(|it| if let Effect::LongerJump(ability) = *it { who.modifier(ability).max(0) } else { 0 });
    let furthest =
        Feet(if run_up { who.score(Ability::Str) + more.sum::<i32>() } else { who.score(Ability::Str) / 2 });
    let listed = who.effects().filter_map(|it| {
        if let Effect::LongJump(feet, needs_run) = *it
            && (run_up || !needs_run)
        {
            Some(feet)
        } else {
            None
        }
    });
    let furthest = listed.fold(furthest, Feet::max) * who.jump_multiplier();
    let verdict =
        require(who.world.metric().line(leap.way, leap.gap) <= furthest, Refusal::JumpTooLong(furthest));
    who.world.consult(JumpOdds { leap, verdict, across: Chance::CERTAIN, results: Vec::new() })
}

pub fn jump(world: &mut World, who: Id, to: Square) -> Verdict {
    let leap = plan(world.creature(who), to)?.leap;

    for step in 0..=leap.gap {
        let walker = Walker::among_all(world.creature(who), None)?;
        let attackers: Vec<_> = walker.provoked(leap.over(step), leap.over(step + 1)).collect();
        if !attackers.is_empty() {
            // Each opportunity attack is made where the jumper leaves the enemy's reach, which may be in
            // mid-air.
            world.set(who, Position(leap.over(step)));
            if !steps::take_opportunity_attacks(world, who, attackers) {
                falling::come_to_rest(world, who);
                return Ok(());
            }
            world.set(who, Position(leap.from));
        }
    }
    world.edit(who, |budget: &mut TurnBudget| {
        budget.moved += leap.cost;
        budget.odd_diagonals ^= leap.way.is_diagonal() && leap.gap % 2 == 0;
    });
    if !world.announce(Jumping { leap, settled: false }).settled {
        world.say(who, Note::Jumped);
        land(world, leap, LANDING_DC);
    }
    release::trigger(world, who, ReadyTrigger::Moves);
    Ok(())
}

/// Lands a jumper at its destination. Difficult terrain takes an Acrobatics check against `dc`, or it falls
/// prone.
pub fn land(world: &mut World, leap: JumpPlan, dc: u8) {
    falling::place(world, leap.who, leap.to, MoveKind::Jump);
    let jumper = world.creature(leap.who);
    let rough = jumper
        .space
        .footprint()
        .squares()
        .any(|square| !matches!(world.map().cell(square).terrain, Terrain::Plain | Terrain::DeepWater));
    if rough
        && jumper.is_present()
        && !jumper.has(&PRONE)
        && !d20_rolls::passes(world, leap.who, Skill::Acrobatics, dc)
    {
        conditions::knock_prone(world, leap.who);
    }
}
