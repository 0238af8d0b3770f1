//! Finding ways: everywhere that a creature can get to, and the path to one square.

use std::cell::RefCell;

use bevy::platform::collections::{HashMap, HashSet};
use pathfinding::prelude::{astar, dijkstra_reach};

use super::{Cursor, Gait, Stride, UNLIMITED, Walker};
use crate::engine::{fixtures, senses};
use crate::grid::{Feet, Space, Square};

/// A space that a creature can move to and stop in.
#[derive(Clone, Debug)]
pub struct Stop {
    pub space: Space,
    pub cost: Feet,
    /// How many opportunity attacks it draws on the way.
    pub provokes: i32,
    pub path: Vec<Square>,
}

/// One search for ways.
struct Search<'s, 'w> {
    walker: &'s Walker<'w>,
    traps: Vec<Square>,
    /// Only a hero keeps to the tiles that are laid.
    is_hero: bool,
    /// The squares that it has gone on from, each with its height if it flew there.
    left_behind: RefCell<HashSet<(Square, Option<Feet>)>>,
}

impl<'s, 'w> Search<'s, 'w> {
    fn new(walker: &'s Walker<'w>) -> Self {
        let (who, left_behind) = (walker.who, RefCell::default());
        Search {
            walker,
            traps: fixtures::known_traps(who.world, who.side()),
            is_hero: who.is_hero(),
            left_behind,
        }
    }

    /// The steps worth planning with, each with its weight: over known ground, round known traps, and
    /// off no edge unless to the `goal`.
    fn steps(
        &self,
        from: Cursor,
        goal: Option<Square>,
        is_wanted: impl Fn(Square) -> bool,
    ) -> Vec<(Cursor, i64)> {
        let (walker, here) = (self.walker, from.space);
        // In a crowd, most of the work would go on creatures who are nowhere near.
        let is_near = |other: Space, steps: i32| other.steps_to(Space { z: other.z, ..here }) <= steps;
        let others: Vec<_> = walker.others.iter().copied().filter(|it| is_near(it.0, 2)).collect();
        let threats: Vec<_> =
            walker.threats.iter().filter(|it| is_near(it.0.space, it.1.squares())).copied().collect();
        // One that is gaining or losing height may have a reason to come back over a square.
        let keeps_level = walker.gait == Gait::Foot || walker.gait == Gait::Wing(here.z);
        let (mut left_behind, height) =
            (self.left_behind.borrow_mut(), (walker.gait != Gait::Foot).then_some(here.z));
        left_behind.insert((here.at, height));

        let is_open = |&square: &Square| {
            let is_known =
                !self.is_hero || Some(square) == goal || senses::is_charted(walker.who.world, square);
            is_wanted(square) && !(keeps_level && left_behind.contains(&(square, height))) && is_known
        };
        let is_safe = |stride: &Stride| {
            let treads =
                |&trap: &Square| walker.gait == Gait::Foot && stride.to.space.footprint().contains(trap);
            Some(stride.to.space.at) == goal || (stride.fall == Feet::ZERO && !self.traps.iter().any(treads))
        };
        // Ways go by movement, then by opportunity attacks, then by how straight they look. Stepping off
        // an edge is the way only when no other is near as short.
        let weight = |stride: &Stride| {
            let provoked = walker.provoked_among(&threats, here, stride.to.space).count() as i64;
            (i64::from(stride.cost.0 + 8 * stride.fall.0) << 24)
                + (provoked << 12)
                + i64::from(stride.diagonal)
        };
        let squares = here.at.neighbours().into_iter().filter(|&it| walker.map.is_open(it)).filter(is_open);
        let strides = squares.filter_map(|square| walker.step_among(&others, from, square).ok());
        strides.filter(is_safe).map(|stride| (stride.to, weight(&stride))).collect()
    }
}

impl Walker<'_> {
    /// Everywhere that it can stop for `most` movement or less, the cheapest first.
    pub fn stops(&self, most: Feet) -> Vec<Stop> {
        self.stops_where(most, |_| true)
    }

    /// The same, going only through the squares that are wanted.
    pub fn stops_where(&self, most: Feet, is_wanted: impl Fn(Square) -> bool) -> Vec<Stop> {
        let search = Search::new(self);
        let (mut paths, mut listed, mut stops) =
            (HashMap::<Cursor, Vec<Square>>::new(), HashSet::new(), Vec::new());
        for reached in dijkstra_reach(&self.start(), |&from: &Cursor| search.steps(from, None, &is_wanted)) {
            let (space, cost) = (reached.node.space, Feet((reached.total_cost >> 24) as i32));
            if cost > most {
                break;
            }
            let before = reached.parent.and_then(|parent| paths.get(&parent));
            let path = before.map(|before| [before, &[space.at][..]].concat()).unwrap_or_default();
            if listed.insert(space)
                && (path.is_empty() || self.others.iter().all(|(other, _)| !other.overlaps(space)))
            {
                let provokes = (reached.total_cost >> 12 & 0xfff) as i32;
                stops.push(Stop { space, cost, provokes, path: path.clone() });
            }
            paths.insert(reached.node, path);
        }
        stops
    }

    /// The cheapest sensible path to a square, however much it costs. Only its last step may be off
    /// an edge or onto a trap.
    pub fn path_to(&self, goal: Square) -> Option<Vec<Square>> {
        self.path_within(goal, UNLIMITED)
    }

    /// The same, looking no further afield than a way of this length could go.
    pub fn path_within(&self, goal: Square, most: Feet) -> Option<Vec<Square>> {
        self.map.standing(goal, self.who.sheet.size)?;
        let (search, flat) = (Search::new(self), |at: Square| Space::cube(at, Feet::ZERO));
        let between = |a: Square, b: Square| self.metric.distance(flat(a), flat(b));
        let is_wanted = |at: Square| between(self.who.space.at, at) + between(at, goal) <= most;
        let estimate = |from: &Cursor| {
            if self.gait == Gait::Drift { 0 } else { i64::from(between(from.space.at, goal).0) << 24 }
        };
        let steps = |&from: &Cursor| search.steps(from, Some(goal), is_wanted);
        let (cursors, _) = astar(&self.start(), steps, estimate, |cursor| cursor.space.at == goal)?;
        Some(cursors.iter().skip(1).map(|cursor| cursor.space.at).collect())
    }
}
