//! Pathfinding: every space that a creature can reach, and the path to one square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy::platform::collections::HashMap;

use super::limits::UNLIMITED;
use super::{MoveMode, PathPoint, PlannedStep, Walker};
use crate::engine::dungeon::traps;
use crate::engine::query::explored;
use crate::engine::state::Fog;
use crate::grid::{Feet, Metric, Space, Square};

/// A space that a creature can move to and stop in.
#[derive(Clone, Debug)]
pub struct Destination {
    pub space: Space,
    pub cost: Feet,
    /// The number of opportunity attacks that the path provokes.
    pub provokes: i32,
    pub path: Vec<Square>,
}

/// The sort key of a path: movement cost, then opportunity attacks, then diagonals, so that it looks
/// straight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    cost: Feet,
    provokes: i32,
    diagonals: i32,
}

#[derive(Clone, Copy)]
struct Node {
    cursor: PathPoint,
    weight: Weight,
    /// The index of the previous node. The start node is its own parent.
    parent: usize,
    is_crowded: bool,
    /// Whether the best path to this node is final.
    is_settled: bool,
}

/// A node's identity: its square, its height if the creature is airborne, and the distance that a glider has
/// moved.
type Key = (Square, Feet, Feet);

/// A lazy path search, which explores only as far as it is asked to. It keeps to known ground, avoids known
/// traps, and steps off an edge only to reach its goal.
pub struct PathSearch<'w> {
    pub walker: Walker<'w>,
    most: Feet,
    goal: Option<Square>,
    traps: Vec<Square>,
    /// The fog that the walker has to keep out of. Only a hero keeps to the tiles that are laid.
    fog: Option<&'w Fog>,
    nodes: Vec<Node>,
    /// The index of the best node so far for each key.
    best: HashMap<Key, usize>,
    /// The queue of nodes to settle. Of two with equal weight, the one found first is taken first.
    open: BinaryHeap<Reverse<(Weight, usize)>>,
}

impl<'w> PathSearch<'w> {
    /// Creates a search for the paths that take at most this much movement.
    pub fn new(walker: Walker<'w>, most: Feet) -> PathSearch<'w> {
        let (who, has_traps) = (walker.who, !walker.who.game_state.level().traps.is_empty());
        let traps = if has_traps { traps::known_traps(who.world, who.side()) } else { Vec::new() };
        let fog = (who.is_hero() && !who.game_state.is_all_in_view()).then(|| who.world.resource());
        PathSearch {
            walker,
            most,
            goal: None,
            traps,
            fog,
            nodes: Vec::new(),
            best: HashMap::new(),
            open: BinaryHeap::new(),
        }
    }

    fn key(&self, cursor: PathPoint) -> Key {
        (
            cursor.space.at,
            if self.walker.gait == MoveMode::Foot { Feet::ZERO } else { cursor.space.z },
            cursor.travelled,
        )
    }

    fn start(&self) -> Node {
        Node {
            cursor: self.walker.start(),
            weight: Weight::default(),
            parent: 0,
            is_crowded: false,
            is_settled: false,
        }
    }

    /// Returns the node that a step leads to, if the step is legal, safe and affordable.
    #[inline]
    fn step(&self, from: &Node, square: Square) -> Option<Node> {
        let (walker, is_goal) = (&self.walker, Some(square) == self.goal);
        let PlannedStep { to, cost, fall, diagonal, crowded, .. } =
            walker.step(from.cursor, square).ok().filter(|it| !walker.blunders(it))?;
        let treads = |&trap: &Square| walker.gait == MoveMode::Foot && to.space.footprint().contains(trap);
        let who = walker.who;
        let is_known = || {
            self.fog.is_none_or(|it| it.charts(&who.game_state.dungeon.layout, square))
                || explored::is_explored(who.world, square)
                || !walker.map.is_open(square)
        };
        // A fall weighs heavily, so that it is chosen only when no other path is nearly as short.
        let cost = from.weight.cost + cost + fall * 8;
        let is_sound = || is_goal || (fall == Feet::ZERO && !self.traps.iter().any(treads) && is_known());
        (cost <= self.most && is_sound()).then(|| {
            let provokes = from.weight.provokes + walker.provokes(from.cursor.space, to.space);
            let weight = Weight { cost, provokes, diagonals: from.weight.diagonals + i32::from(diagonal) };
            Node { cursor: to, weight, is_crowded: crowded, ..*from }
        })
    }

    /// Returns the A* heuristic: the least that the rest of the path to the goal can cost.
    fn rest(&self, at: Square) -> Feet {
        let goal = self.goal.filter(|_| self.walker.gait != MoveMode::Drift);
        goal.map_or(Feet::ZERO, |goal| self.walker.between(at, goal))
    }

    fn add(&mut self, node: Node) {
        let (place, key) = (self.nodes.len(), self.key(node.cursor));
        let best = self.best.entry(key).or_insert(place);
        if self.nodes.get(*best).is_none_or(|old| !old.is_settled && node.weight < old.weight) {
            *best = place;
            let cost = node.weight.cost + self.rest(node.cursor.space.at);
            self.open.push(Reverse((Weight { cost, ..node.weight }, place)));
            self.nodes.push(node);
        }
    }

    /// Settles the cheapest open node. Returns its index.
    fn settle(&mut self, is_wanted: impl Fn(Square) -> bool) -> Option<usize> {
        if self.nodes.is_empty() {
            self.nodes.reserve(48);
            self.open.reserve(48);
            self.best.reserve(48);
            self.add(self.start());
        }
        let place = loop {
            let Reverse((_, place)) = self.open.pop()?;
            if self.best.get(&self.key(self.nodes[place].cursor)) == Some(&place) {
                break place;
            }
        };
        self.nodes[place].is_settled = true;
        let from = Node { parent: place, is_settled: false, ..self.nodes[place] };
        let (here, gait) = (from.cursor.space, self.walker.gait);
        let keeps_level =
            !self.walker.has_read_only_systems && (gait == MoveMode::Foot || gait == MoveMode::Wing(here.z));
        let (_, height, travelled) = self.key(from.cursor);
        if from.weight.cost + Feet::SQUARE * self.walker.cost_multiplier > self.most && keeps_level {
            return Some(place);
        }
        let exits = self.walker.map.exits(here.at);
        for (way, square) in here.at.neighbours().into_iter().enumerate() {
            // Most steps cannot improve on a known path, so this lower bound saves planning them.
            let least = Weight {
                cost: from.weight.cost + Feet::SQUARE * self.walker.cost_multiplier,
                diagonals: from.weight.diagonals + i32::from(way >= 4),
                ..from.weight
            };
            let is_bettered = || {
                self.best.get(&(square, height, travelled)).is_some_and(|&it| self.nodes[it].weight <= least)
            };
            if (exits.leads_to(square) || self.walker.passes_solids)
                && !(keeps_level && is_bettered())
                && is_wanted(square)
            {
                self.step(&from, square).into_iter().for_each(|node| self.add(node));
            }
        }
        Some(place)
    }

    fn stop(&self, place: usize) -> Destination {
        let Node { cursor, weight, .. } = self.nodes[place];
        let back =
            std::iter::successors(Some(place), |&it| Some(self.nodes[it].parent)).take_while(|&it| it > 0);
        let mut path: Vec<Square> = back.map(|it| self.nodes[it].cursor.space.at).collect();
        path.reverse();
        Destination { space: cursor.space, cost: weight.cost, provokes: weight.provokes, path }
    }

    /// Tries the straight path to a space, and returns it if no other could be better, which is usually so.
    fn straight_path(&self, to: Space) -> Option<Destination> {
        let (walker, mut node) = (&self.walker, self.start());
        let unavoidable = std::cell::LazyCell::new(|| walker.provokes(walker.who.space, to));
        let mut path = Vec::with_capacity(node.cursor.space.at.steps_to(to.at) as usize);
        while node.cursor.space.at != to.at {
            let at = node.cursor.space.at;
            let (across, down) = (to.at.x - at.x, to.at.y - at.y);
            let (x, y) = (across.signum(), down.signum());
            // Takes a step that still arrives in the fewest steps, preferring one that adds no diagonal.
            let (ahead, left, right) = if across.abs() >= down.abs() {
                ((x, 0), (x, y | 1), (x, -(y | 1)))
            } else {
                ((0, y), (x | 1, y), (-(x | 1), y))
            };
            let ways = if across.abs() == down.abs() { [left, ahead, right] } else { [ahead, left, right] };
            let is_nearer = |it: &Square| it.steps_to(to.at) < at.steps_to(to.at);
            let length = |next: &Node| {
                let square = next.cursor.space.at;
                walker.metric.step(square.x != at.x && square.y != at.y, node.cursor.odd_diagonals)
                    * walker.cost_multiplier
            };
            let is_easy = |next: &Node| {
                next.weight.cost - node.weight.cost == length(next)
                    && (next.weight.provokes == 0 || next.weight.provokes <= *unavoidable)
            };
            let squares = ways.into_iter().map(|(x, y)| Square::new(at.x + x, at.y + y)).filter(is_nearer);
            node = squares.filter_map(|square| self.step(&node, square)).find(is_easy)?;
            path.push(node.cursor.space.at);
        }
        Some(Destination {
            space: node.cursor.space,
            cost: node.weight.cost,
            provokes: node.weight.provokes,
            path,
        })
    }

    /// Returns the path on foot to a square, if the creature can stop there.
    pub fn to(&mut self, square: Square) -> Option<Destination> {
        let walker = &self.walker;
        let space = walker.map.standing(square, walker.who.sheet.size)?;
        let is_empty = space.span == 1 && walker.who.game_state.roster.is_empty_at(square);
        if walker.least_cost(square) > self.most
            || (!is_empty && walker.mount.is_none() && walker.is_taken(space))
        {
            return None;
        }
        let settled = |ways: &PathSearch| {
            ways.best.get(&(square, Feet::ZERO, Feet::ZERO)).copied().filter(|&it| ways.nodes[it].is_settled)
        };
        // Once the search has run dry, it has found all that can be reached.
        let is_dry = !self.nodes.is_empty() && self.open.is_empty();
        if let Some(stop) = (!is_dry && settled(self).is_none()).then(|| self.straight_path(space)).flatten()
        {
            return Some(stop);
        }
        while settled(self).is_none() {
            self.settle(|_| true)?;
        }
        settled(self).filter(|&it| !self.nodes[it].is_crowded).map(|it| self.stop(it))
    }
}

impl Walker<'_> {
    fn between(&self, a: Square, b: Square) -> Feet {
        self.metric.distance(Space::cube(a, Feet::ZERO), Space::cube(b, Feet::ZERO))
    }

    /// Returns a lower bound on the cost of walking to a square.
    pub fn least_cost(&self, square: Square) -> Feet {
        let (at, odd) = (self.who.space.at, self.who.budget().odd_diagonals);
        let diagonals = (at.x - square.x).abs().min((at.y - square.y).abs());
        let doubled = if self.metric == Metric::Alternating { (diagonals + i32::from(odd)) / 2 } else { 0 };
        Feet::SQUARE * (at.steps_to(square) + doubled) * self.cost_multiplier
    }

    /// Returns every destination that costs `most` movement or less, cheapest first.
    pub fn stops(&self, most: Feet) -> Vec<Destination> {
        self.stops_where(most, |_| true)
    }

    /// Returns every destination within `most` movement, passing only through squares for which `is_wanted`
    /// is true.
    pub fn stops_where(&self, most: Feet, is_wanted: impl Fn(Square) -> bool) -> Vec<Destination> {
        let (mut ways, mut stops) = (PathSearch::new(self.clone(), most), Vec::<Destination>::new());
        while let Some(place) = ways.settle(&is_wanted) {
            let Node { cursor, is_crowded, .. } = ways.nodes[place];
            // A glider can reach one space by paths of several lengths.
            let is_listed =
                self.gait == MoveMode::Drift && stops.iter().any(|stop| stop.space == cursor.space);
            stops.extend((!is_crowded && !is_listed).then(|| ways.stop(place)));
        }
        stops
    }

    /// Returns the destination that [`stops_where`](Self::stops_where) would list with the least `rank`, if any has one. That is
    /// given a space, whether it is the walker's own, and the opportunity attacks on the way to it.
    pub fn best_stop<R: Ord>(
        &self,
        most: Feet,
        is_wanted: impl Fn(Square) -> bool,
        rank: impl Fn(Space, bool, i32) -> Option<R>,
    ) -> Option<(R, Destination)> {
        let mut ways = PathSearch::new(self.clone(), most);
        let ranked = std::iter::from_fn(|| {
            let place = ways.settle(&is_wanted)?;
            let Node { cursor, weight, is_crowded, .. } = ways.nodes[place];
            Some(
                rank(cursor.space, place == 0, weight.provokes).filter(|_| !is_crowded).map(|it| (it, place)),
            )
        });
        let (least, place) = ranked.flatten().min_by(|a, b| a.0.cmp(&b.0))?;
        Some((least, ways.stop(place)))
    }

    /// Returns the cheapest sensible path to a square, however much it costs. Only its last step may be off
    /// an edge or onto a trap.
    pub fn path_to(&self, goal: Square) -> Option<Vec<Square>> {
        self.path_within(goal, UNLIMITED)
    }

    /// Returns the cheapest sensible path to a square, searching only the squares that a path of length
    /// `most` could cross.
    pub fn path_within(&self, goal: Square, most: Feet) -> Option<Vec<Square>> {
        self.map.standing(goal, self.who.sheet.size)?;
        let mut ways = PathSearch { goal: Some(goal), ..PathSearch::new(self.clone(), UNLIMITED) };
        loop {
            let place =
                ways.settle(|at| self.between(self.who.space.at, at) + self.between(at, goal) <= most)?;
            if ways.nodes[place].cursor.space.at == goal {
                return Some(ways.stop(place).path);
            }
        }
    }
}
