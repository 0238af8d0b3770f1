//! Marching order: the party follows a leader in single file, ending Exploration Turns as the route requires.

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::route;
use super::route::RouteMap;
use crate::content::Side;
use crate::engine::commands::Command;
use crate::engine::events::{GameEvent, JournalEntry};
use crate::engine::game::dispatch::check;
use crate::engine::movement::{Destination, PlannedStep, Walker, planning};
use crate::engine::state::conditions::{HANGING, PRONE};
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};
use crate::grid::{Feet, Square};

/// A march in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct March {
    leader: Id,
    /// The leader's destination. If `None`, the others only close up.
    goal: Option<Square>,
    /// Whether the leader goes alone, so that only the computer's heroes follow.
    alone: bool,
    /// How many heroes have moved this turn, the leader first.
    moved: usize,
    /// How many times the hero that is moving has been given commands.
    tries: u8,
    /// The number of turns in a row in which the leader has not moved.
    idle: u8,
}

impl March {
    /// Creates a march to a square. If the leader goes `alone`, the march never ends a turn.
    pub fn new(leader: Id, goal: Option<Square>, alone: bool) -> March {
        March { leader, goal, alone, moved: 0, tries: 0, idle: 0 }
    }

    /// Stops the leader at a discovery, damage or announcement, so that the players can think again. The
    /// others still close up.
    pub fn heed(&mut self, entry: &JournalEntry) {
        if matches!(
            entry.what,
            GameEvent::TileLaid(_)
                | GameEvent::Found { .. }
                | GameEvent::Damaged { .. }
                | GameEvent::Proclaimed(_)
        ) {
            self.goal = None;
        }
    }

    /// Returns how far the party moves in a whole turn: its slowest hero's speed, counted as at least 15 ft.
    fn stretch(leader: Creature) -> Feet {
        let slowest = leader.allies().map(Creature::speed).filter(|&speed| speed > Feet::ZERO).min();
        slowest.map_or(leader.speed(), |slowest| slowest.max(Feet(15)).min(leader.speed()))
    }

    /// Returns how far the leader can still move this turn.
    pub fn pace(leader: Creature) -> Feet {
        let allowance = planning::allowance(leader, leader.speed());
        let is_metered = leader.game_state.options().metered_exploring;
        if is_metered { allowance.min(leader.budget().left(March::stretch(leader))) } else { allowance }
    }

    /// Returns how many Exploration Turns would end while the leader takes these steps.
    pub fn turns(leader: Creature, strides: &[PlannedStep]) -> u32 {
        let (mut left, mut turns) = (March::pace(leader), 0);
        for stride in strides {
            if stride.cost > left {
                (left, turns) = (March::stretch(leader), turns + 1);
            }
            left -= stride.cost;
        }
        turns
    }

    /// Returns the next commands, or `None` when the march is over.
    pub fn next(&mut self, world: &World) -> Option<Vec<Command>> {
        let leader = world.find(self.leader).filter(|it| it.is_present() && world.fight().is_none())?;
        let is_computers = |hero: Creature| world.resource::<Seats>().of(hero) == Seat::Computer;
        let follows =
            |hero: &Creature| hero.id != leader.id && hero.hp() > 0 && (!self.alone || is_computers(*hero));
        let file: Vec<Creature> =
            std::iter::once(leader).chain(world.side(Side::Party).filter(follows)).collect();
        while let Some(&hero) = file.get(self.moved) {
            let ahead = self.moved.checked_sub(1).map(|index| file[index]);
            let plan = match ahead {
                _ if self.tries >= 4 => Vec::new(),
                _ if hero.has(&PRONE) => vec![Command::Stand { by: hero.id }],
                None => self.lead(hero).into_iter().collect(),
                Some(ahead) => follow(hero, ahead, leader, &self.way(leader), is_computers(hero)),
            };
            if plan.first().is_some_and(|first| check(world, first).is_ok()) {
                self.tries += 1;
                self.idle *= u8::from(ahead.is_some());
                return Some(plan);
            }
            (self.moved, self.tries) = (self.moved + 1, 0);
        }
        let goes_on = self.goal.is_some_and(|goal| goal != leader.space.at)
            && !self.alone
            && self.idle < 1
            && file.iter().any(|it| it.budget().moved > Feet::ZERO || it.budget().halted);
        (self.moved, self.idle) = (0, self.idle + 1);
        (goes_on && world.options().metered_exploring).then(|| vec![Command::EndTurn])
    }

    /// Returns the leader's path to the goal, ignoring how much movement is left.
    fn way(&self, leader: Creature) -> Vec<Square> {
        Walker::new(leader, None)
            .ok()
            .zip(self.goal)
            .and_then(|(it, goal)| it.path_to(goal))
            .unwrap_or_default()
    }

    fn lead(&self, leader: Creature) -> Option<Command> {
        let (walker, path) = (Walker::new(leader, None).ok()?, self.way(leader));
        let pace = if self.alone { walker.left } else { March::pace(leader) };
        match walker.affordable(&walker.trace(&path).ok()?, pace) {
            // A climb may take more than a whole turn.
            0 => path
                .first()
                .filter(|_| leader.budget().moved == Feet::ZERO)
                .map(|&to| Command::Climb { by: leader.id, to }),
            reach => Some(Command::walk(leader.id, path[..reach].to_vec())),
        }
    }
}

/// Returns commands that close up behind the hero ahead and keep off the leader's `way`. Only a hero that
/// `dares` jumps, climbs or opens a door, and a person's hero never does.
fn follow(hero: Creature, ahead: Creature, leader: Creature, way: &[Square], dares: bool) -> Vec<Command> {
    if hero.is_beside(ahead) && !hero.has(&HANGING) && !way.contains(&hero.space.at) {
        return Vec::new();
    }
    let chart = RouteMap::new(hero);
    let field = chart.field(&[ahead.space.at], &[hero.space.at]);
    if dares
        && (hero.has(&HANGING)
            || Walker::new(hero, None)
                .is_ok_and(|it| it.path_to(ahead.space.at).is_none_or(|way| way.len() > 15)))
    {
        return chart.advance(hero, &field, |_| true);
    }
    let Ok(walker) = Walker::new(hero, None) else { return Vec::new() };
    // Any square beside the hero ahead will do, but one behind it is better than one beside the leader.
    let rank = |stop: &Destination| {
        Some((
            way.contains(&stop.space.at),
            field.at(stop.space.at)?.max(7),
            stop.space.steps_to(leader.space) <= 1 && ahead.id != leader.id,
        ))
    };
    let stops = walker.stops(walker.left.min(Feet(200)));
    let best = stops.iter().filter_map(|stop| Some((rank(stop)?, stop))).min_by_key(|it| it.0);
    best.and_then(|(_, stop)| route::go(&walker, stop)).into_iter().collect()
}
