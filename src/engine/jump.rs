//! The long jump. In the base game Strength alone decides how far it goes.

use bevy::prelude::World;

use super::budget::Budget;
use super::conditions::PRONE;
use super::d20::Chance;
use super::journal::{Manner, Record};
use super::points::{JumpOdds, Jumping};
use super::walk::{Stride, Walker};
use super::*;
use crate::content::{Ability, Effect, Skill};
use crate::grid::{Direction, Feet, Space, Square, Terrain};

/// How long a run-up is.
const RUN_UP: Feet = Feet(10);
/// The Acrobatics DC to land on one's feet in difficult terrain.
pub const LANDING_DC: u8 = 10;

/// A jump that is about to be made.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    pub who: Id,
    pub from: Space,
    /// Where it means to come down, at the height of the take-off or above.
    pub to: Space,
    pub way: Direction,
    /// How many squares it clears.
    pub gap: i32,
    pub run_up: bool,
    pub cost: Feet,
}

impl Leap {
    /// The space over the gap after this many steps.
    pub fn over(self, steps: i32) -> Space {
        self.from.moved_to(self.from.at.along(self.way, steps))
    }
}

/// Whether a jump can be tried, and its odds.
pub fn plan(who: Creature, to: Square) -> Result<JumpOdds, Refusal> {
    plan_after(who, &[], to)
}

/// The same, for a jump at the end of these steps.
pub fn plan_after(mut who: Creature, approach: &[Stride], to: Square) -> Result<JumpOdds, Refusal> {
    let mut budget = who.budget().clone();
    for stride in approach {
        budget.take(who.space.at.straight_to(stride.to.space.at).map(|(way, _)| way), stride);
        who = who.supposing(stride.to.space);
    }
    require(who.has_turn(), Refusal::NotYourTurn)?;
    walk::may_move(who)?;
    let hindrance = who.why(&Effect::Crawls).or(who.why(&Effect::Aloft));
    hindrance.map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    let (world, from) = (who.world, who.space);
    let (way, steps) = from.at.straight_to(to).filter(|&(_, steps)| steps > 1).ok_or(Refusal::CrookedJump)?;

    let metric = world.metric();
    let odd = |step: i32| budget.odd_diagonals ^ (step % 2 == 1);
    let cost = (0..steps).fold(Feet::ZERO, |sum, step| sum + metric.step(way.is_diagonal(), odd(step)));
    let left = walk::allowance(who, who.walking_speed()) - (budget.moved - who.budget().moved);

    let landing = world.map().standing(to, who.sheet.size).ok_or(Refusal::Blocked(to))?;
    let top = Space { z: from.z.max(landing.z), ..from };
    require(top.z - from.z < walk::LEDGE, Refusal::Blocked(to))?;
    let known = |other: Creature| world.flow().arena || other.is_known_to(who.side());
    let flight = falling::trajectory(who.supposing(top), way, metric.line(way, steps), known);
    match flight.obstacle {
        Some(falling::Obstacle::Creature(_)) => return Err(Refusal::Occupied(flight.to.at.along(way, 1))),
        Some(_) => return Err(Refusal::Blocked(to)),
        None => {}
    }

    let run_up = budget.run.is_some_and(|(run, length)| run == way && length >= RUN_UP);
    let leap = Leap { who: who.id, from, to: flight.to, way, gap: steps - 1, run_up, cost };
    walk::check_fear(who, leap.to)?;
    let more = who
        .effects()
        .map(|it| if let Effect::LongerJump(ability) = *it { who.modifier(ability).max(0) } else { 0 });
    let furthest =
        Feet(if run_up { who.score(Ability::Str) + more.sum::<i32>() } else { who.score(Ability::Str) / 2 });
    let verdict = require(metric.line(way, leap.gap) <= furthest, Refusal::JumpTooLong(furthest));
    let odds = world.consult(JumpOdds { leap, verdict, across: Chance::CERTAIN, results: Vec::new() });
    odds.verdict.clone().and(require(cost <= left, Refusal::TooFar { needs: cost, left })).map(|()| odds)
}

pub(super) fn jump(world: &mut World, who: Id, to: Square) -> Verdict {
    let leap = plan(world.creature(who), to)?.leap;

    for step in 0..=leap.gap {
        let walker = Walker::among_all(world.creature(who), None)?;
        let attackers: Vec<_> = walker.provoked(leap.over(step), leap.over(step + 1)).collect();
        if !attackers.is_empty() {
            // Each enemy strikes where the jumper leaves its reach, which may be in mid-air.
            world.put(who, Body(leap.over(step)));
            if !moving::run_gauntlet(world, who, attackers) {
                falling::come_to_rest(world, who);
                return Ok(());
            }
            world.put(who, Body(leap.from));
        }
    }
    world.edit(who, |budget: &mut Budget| {
        budget.moved += leap.cost;
        budget.odd_diagonals ^= leap.way.is_diagonal() && leap.gap % 2 == 0;
    });
    if !world.announce(Jumping { leap, settled: false }).settled {
        world.say(who, "{who} jumps.");
        land(world, leap, LANDING_DC);
    }
    super::readying::spring(world, who, super::readying::Cue::Moves);
    Ok(())
}

/// Brings a jumper down where it meant to be. Rough ground takes an Acrobatics check against `dc`.
pub fn land(world: &mut World, leap: Leap, dc: u8) {
    falling::place(world, leap.who, leap.to, Manner::Jump);
    let jumper = world.creature(leap.who);
    let rough =
        jumper.space.footprint().squares().any(|square| world.map().cell(square).terrain != Terrain::Plain);
    if rough
        && jumper.is_present()
        && !jumper.has(&PRONE)
        && !d20::passes(world, leap.who, Skill::Acrobatics, dc)
    {
        conditions::knock_prone(world, leap.who);
    }
}
