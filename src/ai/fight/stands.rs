//! The stands (positions) that a creature could act from, safest first.
//!
//! Most turns need only two or three stands. So each square waits in a priority queue under a lower bound on
//! its penalty, and the path to it is found only when it reaches the front.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::TARGETS;
use crate::ai::route;
use crate::ai::worth::POINT;
use crate::engine::commands::Command;
use crate::engine::movement::planning::{self};
use crate::engine::movement::{Destination, PathSearch, Walker};
use crate::engine::query::{obstruction, spaces};
use crate::engine::state::conditions::FLYING;
use crate::engine::state::{Creature, Id, Zone};
use crate::grid::{Block, Feet, Space, Square};

/// The furthest that a creature moves before acting.
const FURTHEST: Feet = Feet(60);

/// The penalty for provoking one opportunity attack, to a creature that does not work it out.
pub const PROVOKING: i32 = 4 * POINT;

/// A position that the creature could act from, and the penalty for moving there.
pub struct Stand {
    pub stop: Destination,
    pub penalty: i32,
    flies: bool,
}

impl Stand {
    /// Returns the move to this stand, or `None` if the creature is already there.
    pub fn go(&self, by: Id) -> Option<Command> {
        let Destination { path, space, .. } = &self.stop;
        (!path.is_empty()).then(|| Command::Move {
            by,
            path: path.clone(),
            height: self.flies.then_some(space.z),
        })
    }
}

/// A rectangle of squares to search for stands: its top left and bottom right corners.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area(Square, Square);

impl Area {
    fn nearest_to(self, square: Square) -> Square {
        Square::new(square.x.max(self.0.x).min(self.1.x), square.y.max(self.0.y).min(self.1.y))
    }
}

/// An entry in a [`Queue`]. On equal penalties a stand comes first, and then the square most nearly in line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum QueueEntry {
    /// A stand, by its index in `Stands::list`.
    Stand(usize),
    Square(i32, Square),
    /// The squares that are the first number of steps away, and at least the second number out of line.
    Ring(i32, i32),
}

/// The search for stands in one area.
struct Queue {
    area: Area,
    /// The indices of the stands found so far, safest first.
    found: SmallVec<[usize; 4]>,
    leads: BinaryHeap<Reverse<(i32, QueueEntry)>>,
}

/// All the stands of one creature, found as they are needed.
pub struct Stands<'w> {
    who: Creature<'w>,
    enemies: SmallVec<[Space; TARGETS]>,
    prefers_range: bool,
    /// The path search for a walker. `None` if every stand is listed from the start.
    ways: Option<PathSearch<'w>>,
    /// The enemies that could make an opportunity attack, each with its reach in steps.
    watchers: SmallVec<[(Space, i32); 2]>,
    /// The creature's current stand, and then the others found so far.
    list: SmallVec<[Stand; 4]>,
    queues: Vec<Queue>,
    anywhere: Area,
    /// Whether the creature may move and the search for stands has yet to start.
    is_unexplored: bool,
    /// The penalty for provoking one opportunity attack.
    pub provoking: i32,
}

impl<'w> Stands<'w> {
    /// Creates a creature's stands. Unless it `moves`, the only stand is its current one. A creature that
    /// `prefers_range` prefers to be far from its enemies.
    #[inline(always)]
    pub fn new(who: Creature<'w>, enemies: &[Creature], prefers_range: bool, moves: bool) -> Stands<'w> {
        let enemies = enemies.iter().map(|it| it.space).collect();
        let (list, queues) = (SmallVec::new(), Vec::new());
        // One that a rule holds in the air, as a glider, may go further than the movement that it pays.
        let drifts = who.is_airborne() && !who.has(&FLYING);
        let furthest = if drifts {
            FURTHEST * 2
        } else {
            who.movement_left().max(who.budget().left(who.flying_speed())).min(FURTHEST)
        };
        let (at, map, steps) =
            (who.space.at, who.game_state.map(), if moves { furthest.squares() } else { 0 });
        let first = Square::new((at.x - steps).max(0), (at.y - steps).max(0));
        let anywhere = Area(
            first,
            Square::new((at.x + steps).min(map.width() - 1), (at.y + steps).min(map.height() - 1)),
        );
        let mut stands = Stands {
            anywhere,
            who,
            enemies,
            prefers_range,
            ways: None,
            watchers: SmallVec::new(),
            list,
            queues,
            is_unexplored: moves,
            provoking: PROVOKING,
        };
        stands.add(Destination { space: who.space, cost: Feet::ZERO, provokes: 0, path: Vec::new() }, false);
        stands
    }

    /// Returns the creature's current stand.
    pub fn here(&self) -> &Stand {
        &self.list[0]
    }

    fn explore(&mut self) {
        let who = self.who;
        let flies = route::is_flyer(who) && !self.enemies.is_empty();
        if !flies && !who.is_airborne() {
            let walker = (who.movement_left() > Feet::ZERO).then(|| Walker::new(who, None).ok()).flatten();
            let away = who.space.moved_to(Square::new(-1000, -1000));
            let watcher = |(enemy, with): (Id, usize)| {
                (who.other(enemy).space, who.other(enemy).sheet.attacks[with].reach.squares())
            };
            walker
                .iter()
                .filter(|it| it.provokes(who.space, away) > 0)
                .for_each(|walker| self.watchers.extend(walker.provoked(who.space, away).map(watcher)));
            self.ways = walker
                .map(|it| (it.left.min(FURTHEST), it))
                .map(|(most, walker)| PathSearch::new(walker, most));
            return;
        }
        let above = if spaces::enters_spaces(who) { Feet::ZERO } else { Feet::SQUARE };
        let mut heights: Vec<_> = self.enemies.iter().take(2).map(|enemy| Some(enemy.z + above)).collect();
        heights.dedup();
        for walker in
            if flies { heights } else { vec![None] }.into_iter().filter_map(|it| Walker::new(who, it).ok())
        {
            // A square matters if it is a few steps away, or on the way to an enemy.
            let is_wanted = |at: Square| {
                let steps = who.space.at.steps_to(at);
                let detour = |enemy: &Space| steps + at.steps_to(enemy.at) - who.space.at.steps_to(enemy.at);
                steps <= 6
                    || self
                        .enemies
                        .iter()
                        .any(|enemy| at.steps_to(enemy.at) <= enemy.span + 1 || detour(enemy) <= 1)
            };
            let stops = walker.stops_where(walker.left.min(FURTHEST), is_wanted);
            stops.into_iter().skip(1).for_each(|stop| _ = self.add(stop, walker.flies()));
        }
    }

    fn nearest(&self, space: Space) -> i32 {
        self.enemies.iter().fold(i32::MAX, |nearest, enemy| nearest.min(enemy.steps_to(space)))
    }

    /// Returns the penalty for having the nearest enemy this many steps away.
    fn crowding(&self, steps: i32) -> i32 {
        match steps {
            ..=1 if self.prefers_range => 2 * POINT,
            2..=6 if self.prefers_range => (7 - steps) * 20,
            _ => 0,
        }
    }

    fn add(&mut self, stop: Destination, flies: bool) -> (i32, QueueEntry) {
        let (who, space, map) = (self.who, stop.space, self.who.game_state.map());
        let nearest = self.nearest(space);
        let at_edge = nearest <= 2 && !who.is_airborne() && super::is_at_an_edge(map, space);
        let exposed = i32::from(at_edge) * 40 + i32::from(planning::is_squeezed(who, space)) * 2 * POINT;
        let crosses = |zone: &&Zone| {
            let way = stop.path.iter().filter(|_| !zone.holds(who.space)).map(|&at| space.moved_to(at));
            way.chain([space]).any(|it| zone.threatens(who.side(), it)) && obstruction::knows_of(who, zone)
        };
        let hazards: i32 = who
            .game_state
            .zones()
            .iter()
            .filter(crosses)
            .map(|zone| super::own_hazards::cost_of_entering(who, zone))
            .sum();
        let leaves_mount = who.mount().is_some_and(|id| !who.other(id).space.overlaps(space));
        let penalty = hazards
            + i32::from(leaves_mount) * 8 * POINT
            + stop.provokes * self.provoking
            + self.crowding(nearest)
            + exposed
            + stop.cost.0;
        self.list.push(Stand { stop, penalty, flies });
        (penalty, QueueEntry::Stand(self.list.len() - 1))
    }

    /// Returns the area from which the creature would be within `steps` of a space, clipped to where it might
    /// move.
    pub fn near(&self, space: Space, steps: i32) -> Area {
        let (Area(first, last), back, on) =
            (self.anywhere(), steps + self.who.sheet.size.span() - 1, steps + space.span - 1);
        let first = Square::new(first.x.max(space.at.x - back), first.y.max(space.at.y - back));
        Area(first, Square::new(last.x.min(space.at.x + on), last.y.min(space.at.y + on)))
    }

    /// Returns the part of [`near`](Self::near) from which the creature might have a line to the space.
    pub fn in_line_with(&self, space: Space, steps: i32) -> Area {
        let (Area(first, last), map) = (self.near(space, steps), self.who.game_state.map());
        if steps <= 2
            || space.span > 1
            || self.who.space.span > 1
            || map.has_line(self.who.space.at, space.at)
        {
            return Area(first, last);
        }
        let Block { min, max } = map.sight_bounds(space.at).bounds;
        Area(
            Square::new(first.x.max(min.x), first.y.max(min.y)),
            Square::new(last.x.min(max.x), last.y.min(max.y)),
        )
    }

    /// Returns the area of every square that the creature might move to.
    pub fn anywhere(&self) -> Area {
        self.anywhere
    }

    fn open(&self, area @ Area(first, last): Area) -> Queue {
        let here = self.who.space;
        let is_in = |it: &Stand| area.nearest_to(it.stop.space.at) == it.stop.space.at;
        let listed = self.list.iter().enumerate().take(if self.ways.is_some() { 1 } else { usize::MAX });
        let mut leads = Vec::with_capacity(16);
        leads.extend(
            listed
                .filter(|it| is_in(it.1))
                .map(|(place, it)| Reverse((it.penalty, QueueEntry::Stand(place)))),
        );
        if self.ways.is_some() {
            let steps = here.at.steps_to(area.nearest_to(here.at)).max(1);
            let rings = steps..here.at.steps_to(first).max(here.at.steps_to(last)) + 1;
            leads.extend(rings.map(|ring| Reverse((self.least(area, ring), QueueEntry::Ring(ring, 0)))));
        }
        Queue { area, found: SmallVec::new(), leads: leads.into() }
    }

    /// Returns a lower bound on the penalty of an area's squares that are `ring` steps away.
    fn least(&self, area: Area, ring: i32) -> i32 {
        let here = self.who.space;
        let corner = |way: i32| area.nearest_to(Square::new(here.at.x + way * ring, here.at.y + way * ring));
        let (first, last) = (corner(-1), corner(1));
        let furthest =
            |enemy: &Space| enemy.steps_to(here.moved_to(first)).max(enemy.steps_to(here.moved_to(last)));
        let crowding = if self.prefers_range {
            self.crowding(self.enemies.iter().map(furthest).min().unwrap_or(i32::MAX))
        } else {
            0
        };
        let is_left = |&&(enemy, reach): &&(Space, i32)| {
            ring >= here.span + enemy.span + 2 * reach
                || (here.span + enemy.span == 2 && area.nearest_to(enemy.at).steps_to(enemy.at) > reach)
        };
        Feet::SQUARE.0 * ring
            + crowding
            + self.watchers.iter().filter(is_left).count() as i32 * self.provoking
    }

    /// Queues the squares of a ring that are `slant` out of line, and the rest of the ring for later.
    fn queue_ring(&self, queue: &mut Queue, least: i32, ring: i32, slant: i32) {
        let (Some(PathSearch { walker, .. }), here, area) = (&self.ways, self.who.space, queue.area) else {
            return;
        };
        let offsets = [
            (-slant, -ring),
            (ring, -slant),
            (slant, ring),
            (-ring, slant),
            (slant, -ring),
            (ring, slant),
            (-slant, ring),
            (-ring, -slant),
        ];
        for (x, y) in &offsets[..if slant == 0 || slant == ring { 4 } else { 8 }] {
            let at = Square::new(here.at.x + x, here.at.y + y);
            let Some(space) = (area.nearest_to(at) == at)
                .then(|| self.who.game_state.map().standing(at, self.who.sheet.size))
                .flatten()
            else {
                continue;
            };
            let provokes =
                self.watchers.iter().filter(|(enemy, reach)| enemy.steps_to(space) > *reach).count() as i32;
            let crowding = if self.prefers_range { self.crowding(self.nearest(space)) } else { 0 };
            queue.leads.push(Reverse((
                walker.least_cost(at).0 + crowding + provokes * self.provoking,
                QueueEntry::Square(slant, at),
            )));
        }
        if slant < ring {
            queue.leads.push(Reverse((least, QueueEntry::Ring(ring, slant + 1))));
        }
    }

    /// Returns the list index of the `rank`th safest stand in a queue's area, if its penalty is below
    /// `limit`.
    fn find(&mut self, queue: &mut Queue, rank: usize, limit: i32) -> Option<usize> {
        while queue.found.len() <= rank {
            queue.leads.peek().filter(|Reverse((least, _))| *least < limit)?;
            let Reverse((least, lead)) = queue.leads.pop()?;
            match lead {
                QueueEntry::Stand(place) => queue.found.push(place),
                QueueEntry::Ring(ring, slant) => self.queue_ring(queue, least, ring, slant),
                QueueEntry::Square(_, at) => {
                    let known = self
                        .list
                        .iter()
                        .position(|it| it.stop.space.at == at)
                        .map(|it| (self.list[it].penalty, QueueEntry::Stand(it)));
                    let lead = known.or_else(|| self.ways.as_mut()?.to(at).map(|stop| self.add(stop, false)));
                    queue.leads.extend(lead.map(Reverse));
                }
            }
        }
        Some(queue.found[rank]).filter(|&place| self.list[place].penalty < limit)
    }

    /// Returns the `rank`th safest stand in an area, if its penalty is below `limit`.
    pub fn get(&mut self, area @ Area(first, last): Area, rank: usize, limit: i32) -> Option<&Stand> {
        let at = self.who.space.at;
        if first.x > last.x || first.y > last.y {
            return None;
        }
        // No move can beat a current stand whose penalty is at most the cost of one step.
        if rank == 0 && self.here().penalty <= Feet::SQUARE.0 && area.nearest_to(at) == at {
            return Some(self.here()).filter(|it| it.penalty < limit);
        }
        if std::mem::take(&mut self.is_unexplored) {
            self.explore();
        }
        if self.ways.is_some()
            && area.nearest_to(at) != at
            && !self.prefers_range
            && self.least(area, at.steps_to(area.nearest_to(at))) >= limit
        {
            return None;
        }
        let known = self.queues.iter().position(|queue| queue.area == area);
        let mut queue = known.map(|place| self.queues.swap_remove(place)).unwrap_or_else(|| self.open(area));
        let place = self.find(&mut queue, rank, limit);
        self.queues.push(queue);
        place.map(|place| &self.list[place])
    }

    /// Returns the move to the stand with the highest `score`. Ties go to the safest.
    pub fn best_by(&mut self, score: impl Fn(&Stand) -> Option<i32>) -> Option<Command> {
        let (area, by, mut best) = (self.anywhere(), self.who.id, None);
        for rank in 0.. {
            let Some(stand) = self.get(area, rank, i32::MAX) else { break };
            if score(stand) > best.as_ref().map(|(most, _)| *most) {
                best = score(stand).map(|score| (score, stand.go(by)));
            }
        }
        best?.1
    }
}
