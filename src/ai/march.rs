//! Marching order: the party follows a leader in single file, ending Exploration Turns as the route requires.

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::crossing::Crossing;
use super::route::RouteMap;
use super::{formation, route};
use crate::content::{Cost, Side};
use crate::engine::commands::Command;
use crate::engine::dungeon::tiles::FORM_UP;
use crate::engine::events::{GameEvent, JournalEntry, Note};
use crate::engine::game::dispatch::check;
use crate::engine::movement::{Destination, PlannedStep, Walker, planning};
use crate::engine::query::budget;
use crate::engine::state::conditions::{HANGING, PRONE};
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};
use crate::grid::{Feet, Square};

/// The most plans in one crossing, in case its heroes should get in each other's way for ever.
const MOST_CROSSING_PLANS: usize = 300;

/// How a march goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarchKind {
    /// The party walks behind its leader.
    InFile,
    /// Only the computer's heroes follow the leader, and no turn is ended.
    OneByOne,
    /// The party crosses whatever is in the way.
    Crossing,
    /// A straggler does so, and the others wait.
    Rejoining,
    /// Each hero takes up a position at a threshold.
    FormingUp,
}

/// A march in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct March {
    leader: Id,
    /// The leader's destination. If `None`, the others only close up.
    goal: Option<Square>,
    kind: MarchKind,
    /// How many heroes have moved this turn, the leader first. A crossing counts its plans here.
    moved: usize,
    /// How many times the hero that is moving has been given commands.
    tries: u8,
    /// The number of turns in a row in which the leader has not moved.
    idle: u8,
    /// Whether the leader has to have an action left when the march is over.
    needs_action: bool,
}

impl March {
    /// Returns the one hero that the march moves, apart from those that the computer plays, unless it moves the party or ends turns.
    pub fn lone_hero(&self) -> Option<Id> {
        (self.kind == MarchKind::OneByOne).then_some(self.leader)
    }

    pub fn new(leader: Id, goal: Option<Square>, kind: MarchKind) -> March {
        March { leader, goal, kind, moved: 0, tries: 0, idle: 0, needs_action: false }
    }

    /// Returns a march that, if `is_needed`, ends one more Exploration Turn when the leader would arrive with no action left.
    pub fn with_fresh_action(self, is_needed: bool) -> March {
        March { needs_action: is_needed, ..self }
    }

    /// Stops the leader at a discovery, damage or announcement, so that the players can think again. The
    /// others still close up.
    pub fn heed(&mut self, entry: &JournalEntry) {
        if matches!(
            entry.what,
            GameEvent::TileLaid(_)
                | GameEvent::Threshold(_)
                | GameEvent::Found { .. }
                | GameEvent::Damaged { .. }
                | GameEvent::Proclaimed(_)
                | GameEvent::Note { note: Note::RanInto { .. }, .. }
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
        let next = match self.kind {
            MarchKind::InFile | MarchKind::OneByOne => self.next_in_file(leader),
            MarchKind::Crossing | MarchKind::Rejoining => self.next_in_crossing(leader),
            MarchKind::FormingUp => self.next_in_formation(leader),
        };
        let is_spent = self.goal.is_some() && budget::can_pay(leader, Cost::Action).is_err();
        next.or_else(|| (std::mem::take(&mut self.needs_action) && is_spent).then(|| vec![Command::EndTurn]))
    }

    fn next_in_formation(&mut self, leader: Creature) -> Option<Vec<Command>> {
        if std::mem::replace(&mut self.tries, 1) == 0 {
            return Some(vec![Command::Special { by: leader.id, action: FORM_UP, target: None }]);
        }
        let waiting = leader.world.side(Side::Party).enumerate().skip(self.moved);
        let (place, walk) =
            waiting.into_iter().find_map(|(place, hero)| Some((place, formation::take_position(hero)?)))?;
        self.moved = place + 1;
        Some(vec![walk])
    }

    /// Once something has stopped the leader, the others come up to it as far as they can without ending the turn.
    fn next_in_crossing(&mut self, leader: Creature) -> Option<Vec<Command>> {
        let heroes = if self.kind == MarchKind::Crossing { with_followers(leader) } else { vec![leader] };
        let is_in_trouble = leader.has(&HANGING) || leader.game_state.map().cell(leader.space.at).is_pit();
        let goal = self.goal.or((!is_in_trouble).then_some(leader.space.at))?;
        let crossing =
            Crossing::new(heroes, goal).filter(|it| !it.is_over() && self.moved < MOST_CROSSING_PLANS)?;
        self.moved += 1;
        if let Some(plan) = crossing.next() {
            self.idle = 0;
            return Some(plan);
        }
        self.idle += 1;
        let is_spent = crossing.is_needed() || leader.movement_left() < Feet::SQUARE * 2;
        let goes_on = self.goal.is_some()
            && self.idle == 1
            && is_spent
            && leader.game_state.options().metered_exploring;
        goes_on.then(|| vec![Command::EndTurn])
    }

    fn next_in_file(&mut self, leader: Creature) -> Option<Vec<Command>> {
        let (world, is_alone) = (leader.world, self.kind == MarchKind::OneByOne);
        let is_computers = |hero: Creature| world.resource::<Seats>().of(hero) == Seat::Computer;
        let follows =
            |hero: &Creature| hero.id != leader.id && hero.hp() > 0 && (!is_alone || is_computers(*hero));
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
            && !is_alone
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
        let pace = if self.kind == MarchKind::OneByOne { walker.left } else { March::pace(leader) };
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

/// Returns a leader, and then the heroes who can follow it.
pub(super) fn with_followers(leader: Creature) -> Vec<Creature> {
    [leader].into_iter().chain(leader.allies().filter(|it| it.hp() > 0 && it.mount().is_none())).collect()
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
