//! Routes that take more than one move: through doors, over pits and down ledges.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::content::{Ability, DoorKind, ZoneTrigger};
use crate::engine::commands::{Command, Interaction, Refusal};
use crate::engine::dice::Chance;
use crate::engine::dungeon::{interactions, traps};
use crate::engine::game::dispatch::check;
use crate::engine::movement::planning::{self, LEDGE};
use crate::engine::movement::{Destination, PathSearch, Walker, jump};
use crate::engine::query::{obstruction, reach};
use crate::engine::state::conditions::{self, HANGING, PRONE};
use crate::engine::state::{Creature, Door, DoorState, Fog, Id, WorldExt, Zone};
use crate::grid::{Direction, Feet, Field, Map, Place, Size, Space, Square, Terrain};

/// The least Intelligence that a monster needs to open a door.
const DOOR_INTELLIGENCE: i32 = 5;

/// How far past its travellers a distance field spreads, so that they can find ways round each other.
const MARGIN: u32 = 25;

/// The cost of one straight step over plain floor in a distance field.
const STRAIGHT: u32 = 5;

const DIAGONAL: u32 = 7;

/// How a creature gets from one square to the next of its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Step,
    Door(Id),
    Climb,
    Jump(Direction),
}

/// The dungeon as one creature's side knows it, with every door that the creature could open treated as open.
pub struct RouteMap<'w> {
    who: Creature<'w>,
    map: Arc<Map>,
    doors: Vec<(Id, Place)>,
    /// The squares to avoid: known traps and enemies' spaces.
    shunned: Vec<Square>,
    flies: bool,
}

/// Everything that a [`RouteMap`]'s distance fields depend on. Charts with equal surveys give equal fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RouteKey {
    doors: Vec<(Id, Place)>,
    shunned: Vec<Square>,
    laid: Vec<bool>,
    flies: bool,
    size: Size,
    /// The chart's map. Declared last because it is the slowest to compare.
    map: Arc<Map>,
}

/// Returns the field cost between two squares over bare floor, a lower bound on any route.
fn least_between(from: Square, to: Square) -> u32 {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
}

/// Whether a creature prefers flying to walking.
pub fn is_flyer(who: Creature) -> bool {
    let stays_up = !who.is_hero() && who.has(&conditions::FLYING);
    stays_up
        || (who.flying_speed() > who.walking_speed()
            && (who.is_airborne() || planning::can_take_off(who).is_ok()))
}

/// Returns the command that moves a walker to a destination, or `None` if it is already there.
pub fn go(walker: &Walker, stop: &Destination) -> Option<Command> {
    let height = walker.flies().then_some(stop.space.z);
    (!stop.path.is_empty()).then(|| Command::Move { by: walker.who.id, path: stop.path.clone(), height })
}

/// Returns the move towards the nearest of `marks`, and that square's distance in steps. A shortcut that
/// needs no [`RouteMap`]: it returns `None` unless bare floor leads all the way and the move provokes no
/// opportunity attack.
pub fn across_open_ground(who: Creature, marks: &[Square]) -> Option<(Option<Command>, i32)> {
    let (at, map) = (who.space.at, who.game_state.map());
    let mark = marks.iter().copied().min_by_key(|&it| least_between(at, it))?;
    let is_walking =
        who.sheet.size.span() == 1 && who.drop() == Feet::ZERO && !who.has(&PRONE) && !is_flyer(who);
    let line =
        map.clear_line(at, mark).filter(|_| is_walking && map.is_bare(at, mark) && at.steps_to(mark) > 1)?;
    if who.movement_left() < Feet::SQUARE {
        return Some((None, at.steps_to(mark)));
    }
    let walker = Walker::new(who, None).ok()?;
    let most = walker.left.min(Feet(60));
    let furthest = (1..at.steps_to(mark).min(most.squares() + 1))
        .rev()
        .map(|step| line.at(step))
        .find(|&it| walker.least_cost(it) <= most);
    let Some(furthest) = furthest else { return Some((None, at.steps_to(mark))) };
    // If an ally stands there, a square beside it is as good.
    let beside = furthest.neighbours().into_iter().filter(|it| it.steps_to(mark) == furthest.steps_to(mark));
    let mut ways = PathSearch::new(walker, most);
    let shorter = (1..at.steps_to(furthest)).rev().take(1).map(|step| line.at(step));
    let stop = [furthest]
        .into_iter()
        .chain(beside)
        .chain(shorter)
        .find_map(|it| ways.to(it))
        .filter(|it| it.provokes == 0)?;
    Some((Some(Command::walk(who.id, stop.path)), at.steps_to(mark)))
}

/// Returns the walk to the highest-scoring space that beats the current one, provokes no opportunity attack and
/// keeps out of harm's way.
pub fn walk_to_best(who: Creature, score: impl Fn(Space) -> i32) -> Option<Command> {
    let walker = Walker::new(who, None).ok().filter(|it| it.left > Feet::ZERO && !who.is_airborne())?;
    let (most, least) = (walker.left.min(Feet(60)), score(who.space));
    let spaces = who
        .space
        .at
        .around(most.0 / walker.least_cost(who.space.at.neighbours()[0]).0)
        .filter_map(|at| who.game_state.map().standing(at, who.sheet.size));
    let better =
        spaces.map(|it| (score(it), it)).filter(|it| it.0 > least && walker.provokes(who.space, it.1) == 0);
    let mut better: Vec<_> = better.map(|(score, it)| (-score, walker.least_cost(it.at), it.at)).collect();
    better.sort_unstable();
    // No such walk is worth going into a harmful zone, or going on in one that harms at every step.
    let is_shunned = |zone: &&Zone| {
        (!zone.threatens(who.side(), who.space) || zone.def.on.contains(&ZoneTrigger::EveryStep))
            && obstruction::knows_of(who, zone)
            && super::worth::hazard(who, zone) > 0
    };
    let shunned: Vec<_> = who.game_state.zones().iter().filter(is_shunned).collect();
    let is_clear = |path: &[Square]| {
        shunned.iter().all(|zone| path.iter().all(|&at| !zone.threatens(who.side(), who.space.moved_to(at))))
    };
    let mut ways = PathSearch::new(walker, most);
    let stop = better
        .into_iter()
        .find_map(|it| ways.to(it.2).filter(|stop| stop.provokes == 0 && is_clear(&stop.path)))?;
    Some(Command::walk(who.id, stop.path))
}

/// Returns the command most likely to open an adjacent door or chest.
pub fn open(who: Creature, thing: Id) -> Option<Command> {
    let chance = |how| {
        Some((interactions::plan(who, thing, how).ok()?.test.map_or(Chance::CERTAIN, |it| it.chance()), how))
    };
    let ways = [Interaction::Open, Interaction::Pick, Interaction::Force].into_iter().filter_map(chance);
    let best = ways
        .filter(|way| way.0 > Chance(1000))
        .min_by_key(|way| Reverse(way.0))
        .or_else(|| chance(Interaction::Smash));
    best.map(|(_, how)| Command::Handle { by: who.id, thing, how })
}

impl<'w> RouteMap<'w> {
    /// Builds the chart for one creature.
    pub fn new(who: Creature<'w>) -> RouteMap<'w> {
        let opens = |door: &Door| match door.def.kind {
            DoorKind::Secret => false,
            DoorKind::Locked => who.is_hero(),
            DoorKind::Plain | DoorKind::Stuck => {
                who.is_hero() || who.score(Ability::Int) >= DOOR_INTELLIGENCE
            }
        };
        let shut = who
            .world
            .with_component::<Door>()
            .filter(|(_, door)| door.door_state == DoorState::Shut && opens(door));
        let doors: Vec<_> = shut.map(|(id, door)| (id, door.def.place())).collect();
        let map = who.game_state.map().with_open(doors.iter().map(|it| it.1).collect());
        let mut shunned = traps::known_traps(who.world, who.side());
        let enemies = who.enemies().filter(|enemy| enemy.is_known_to(who.side()));
        shunned.extend(enemies.flat_map(|enemy| enemy.space.footprint().squares()));
        shunned.sort();
        RouteMap { who, map, doors, shunned, flies: is_flyer(who) }
    }

    /// Returns the map, with the doors open that the creature could open.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Returns a snapshot of the chart that does not borrow the world.
    pub fn survey(&self) -> RouteKey {
        RouteKey {
            doors: self.doors.clone(),
            shunned: self.shunned.clone(),
            laid: self.who.world.resource::<Fog>().laid.clone(),
            flies: self.flies,
            size: self.who.sheet.size,
            map: self.map.clone(),
        }
    }

    fn standing(&self, square: Square) -> Option<Space> {
        let space = self.map.standing(square, self.who.sheet.size)?;
        Some(if self.flies { Space { z: space.z.max(self.map.cell(square).ground), ..space } } else { space })
    }

    /// Returns the field cost of one step to a square.
    #[inline]
    fn step_cost(&self, way: Direction, to: Square, is_slow: bool) -> u32 {
        let is_shunned = self.shunned.binary_search(&to).is_ok();
        (if way.is_diagonal() { DIAGONAL } else { STRAIGHT }) * (1 + u32::from(is_slow))
            + 40 * u32::from(is_shunned)
    }

    fn hop(&self, from: Space, way: Direction, steps: i32) -> Option<(Hop, u32)> {
        let next = from.at.along(way, steps);
        if steps == 1
            && self.who.sheet.size.span() == 1
            && !self.flies
            && self.who.game_state.map().exits(from.at).is_easy(next)
        {
            return Some((Hop::Step, self.step_cost(way, next, false)));
        }
        let to = self.standing(next)?;
        let (real, rise) = (self.who.game_state.map(), to.z - from.z);
        let narrowest = |space: Space| Space { span: from.span.min(to.span), ..space }.footprint();
        if steps > 1 {
            let over = |step| from.moved_to(from.at.along(way, step));
            let is_gap = |step| self.map.floor(over(step).footprint()) <= from.z - LEDGE;
            let clear = |step| real.can_shift(narrowest(over(step)), over(step + 1).at);
            let jumps = (1..steps).all(is_gap) && rise.abs() < LEDGE && (0..steps).all(clear);
            return jumps.then_some((Hop::Jump(way), if steps == 2 { 25 } else { 120 }));
        }
        if !self.map.can_shift(narrowest(from), to.at) {
            return None;
        }
        if !self.flies && rise >= LEDGE && self.map.cell(to.at).terrain == Terrain::Sheer {
            return None;
        }
        let slow = (!self.flies && self.map.cell(to.at).terrain != Terrain::Plain)
            || to.span < self.who.sheet.size.span();
        let cost = self.step_cost(way, to.at, slow);
        if !self.doors.is_empty() && !real.can_shift(narrowest(from), to.at) {
            let is_ahead = |place: &Place| match *place {
                Place::In(square) => to.footprint().contains(square),
                Place::Between(a, b) => [a, b].iter().any(|&it| to.footprint().contains(it)),
            };
            let door = self.doors.iter().find(|door| is_ahead(&door.1)).filter(|_| !way.is_diagonal())?;
            return Some((Hop::Door(door.0), cost + 15));
        }
        let height = rise.abs().0 as u32;
        Some(if self.flies || rise.abs() < LEDGE {
            (Hop::Step, cost)
        } else {
            (Hop::Climb, cost + 3 * height + 10)
        })
    }

    fn reaches(&self, way: Direction) -> std::ops::Range<i32> {
        1..if self.flies || way.is_diagonal() { 2 } else { 4 }
    }

    /// Returns the distance field to the nearest of `goals`, spread far enough to surround each of
    /// `travellers`.
    pub fn field(&self, goals: &[Square], travellers: &[Square]) -> Field {
        self.field_within(goals, travellers, u32::MAX)
    }

    /// Like [`field`](Self::field), but gives up on travellers whose route costs more than `most`.
    pub fn field_within(&self, goals: &[Square], travellers: &[Square], most: u32) -> Field {
        let is_hero = self.who.is_hero();
        if goals.is_empty() {
            return Field::default();
        }
        let (layout, fog) = (self.who.world.layout(), self.who.world.resource::<Fog>());
        let known = |square: Square| !is_hero || fog.charts(layout, square);
        let ways_in = |field: &Field, to: Square, ways: &mut Vec<_>| {
            for way in Direction::ALL {
                for steps in self.reaches(way) {
                    let at = to.along(way, -steps);
                    let Some(from) = self.standing(at) else { break };
                    if field.at(at).is_none() && known(at) {
                        ways.extend(self.hop(from, way, steps).map(|(_, cost)| (at, cost)));
                    }
                    if from.z > self.map.cell(to).floor - LEDGE || !known(at) {
                        break;
                    }
                }
            }
        };
        // The A* heuristic, so that the field spreads only along routes that are near the best.
        let rest = |square| travellers.iter().map(|&at| least_between(at, square)).min().unwrap_or(0);
        let (mut missing, mut furthest) = (travellers.to_vec(), 0);
        Field::spread_towards(&self.map, goals, rest, ways_in, |square, cost| {
            if missing.contains(&square) {
                missing.retain(|&it| it != square);
                furthest = cost;
            }
            if missing.is_empty() { cost > furthest + MARGIN } else { cost > most }
        })
    }

    /// Returns the best next hop from a square, and where it leads.
    fn onward(&self, field: &Field, at: Square) -> Option<(Hop, Square)> {
        let (from, here) = (self.standing(at)?, field.at(at)?);
        let hops =
            Direction::ALL.into_iter().flat_map(|way| self.reaches(way).map(move |steps| (way, steps)));
        let onward = hops.filter_map(|(way, steps)| {
            let to = at.along(way, steps);
            let beyond = field.at(to).filter(|&beyond| beyond < here)?;
            self.hop(from, way, steps).map(|(hop, cost)| (cost + beyond, hop, to))
        });
        onward.min_by_key(|it| it.0).map(|(_, hop, to)| (hop, to))
    }

    /// Returns each square of the route down a field, with the hop that leaves it and where that leads.
    pub fn way<'s>(
        &'s self,
        field: &'s Field,
        start: Square,
    ) -> impl Iterator<Item = (Square, Hop, Square)> + 's {
        let from = move |at| self.onward(field, at).map(|(hop, to)| (at, hop, to));
        std::iter::successors(from(start), move |&(.., to)| from(to))
    }

    /// Returns the goal that a field leads to from a square.
    pub fn destination(&self, field: &Field, start: Square) -> Option<Square> {
        field.at(start).map(|_| self.way(field, start).last().map_or(start, |(.., to)| to))
    }

    /// Returns the edge, direction and landing square of a jump, if that is the first obstacle on the way to
    /// a square.
    pub fn first_jump(&self, to: Square) -> Option<(Square, Direction, Square)> {
        let at = self.who.space.at;
        let field = self.field(&[to], &[at]);
        let (edge, hop, beyond) = self.way(&field, at).find(|it| it.1 != Hop::Step)?;
        if let Hop::Jump(way) = hop { Some((edge, way, beyond)) } else { None }
    }

    /// Returns a creature's next commands to follow a field, stopping only where `may_stop` allows. The list
    /// is empty if it can do no more this turn.
    pub fn advance(&self, who: Creature, field: &Field, may_stop: impl Fn(Square) -> bool) -> Vec<Command> {
        let (by, at) = (who.id, who.space.at);
        let allowed = |command: Command| check(who.world, &command).is_ok().then_some(vec![command]);
        if who.has(&PRONE) {
            return allowed(Command::Stand { by }).unwrap_or_default();
        }
        if who.has(&HANGING) {
            let is_up = |&to: &Square| who.game_state.map().cell(to).floor >= who.space.z;
            let rim = at
                .neighbours()
                .into_iter()
                .filter(is_up)
                .filter(|&to| field.at(to).is_some_and(|it| Some(it) < field.at(at)));
            let mut climbs: Vec<_> = rim.collect();
            climbs.sort_by_key(|&to| field.at(to));
            if climbs.is_empty() {
                climbs.push(at);
            }
            return climbs.into_iter().find_map(|to| allowed(Command::Climb { by, to })).unwrap_or_default();
        }
        let ahead: Vec<_> = self.way(field, at).take(8).collect();
        let obstacle = ahead.iter().copied().find(|it| it.1 != Hop::Step);
        let cruising = ahead.iter().filter_map(|it| self.standing(it.2)).map(|it| it.z + Feet::SQUARE).max();
        let Ok(walker) =
            Walker::new(who, cruising.filter(|_| self.flies).map(|z| z.max(who.space.z.min(z + LEDGE))))
        else {
            return Vec::new();
        };
        let best = |walker: &Walker, must_land: bool| {
            let is_safe = |space: Space| {
                !must_land
                    || (space.z == self.map.floor(space.footprint()) && !self.map.cell(space.at).is_pit())
            };
            let rank = |space: Space, is_own: bool, provokes: i32| {
                let cost = field.at(space.at).filter(|_| is_safe(space) && (is_own || may_stop(space.at)))?;
                Some(cost + 20 * provokes as u32)
            };
            walker.best_stop(walker.left.min(Feet(60)), |at| field.at(at).is_some(), rank)
        };
        let is_over_a_pit = who.has(&conditions::FLYING) && self.map.cell(at).is_pit();
        // With nowhere to land in its reach, a creature over a pit makes for solid ground first.
        let on_foot = best(&walker, !self.flies && walker.flies())
            .or_else(|| best(&walker, false).filter(|_| is_over_a_pit));
        let is_too_high =
            who.game_state.fight().is_none() && who.space.z > self.map.cell(at).floor + Feet::SQUARE;

        // A winged creature that prefers walking still flies to cross a gap or a ledge.
        if let Some((_, Hop::Jump(_) | Hop::Climb, beyond)) =
            obstacle.filter(|_| !self.flies && !who.is_airborne())
            && let Ok(flyer) = Walker::new(who, Some(self.map.cell(beyond).floor))
            && let Some((cost, stop)) = best(&flyer, true)
            && Some(cost) <= field.at(beyond)
        {
            return go(&flyer, &stop).into_iter().collect();
        }
        match obstacle {
            Some((edge, Hop::Jump(way), to)) if !who.is_airborne() && may_stop(to) => {
                if let Some(plan) = leap(&walker, edge, way, to) {
                    return plan;
                }
            }
            Some((_, Hop::Door(door), square))
                if may_stop(square)
                    && interactions::place_of(who.world, door)
                        .is_some_and(|it| reach::within_reach(who, it)) =>
            {
                return open(who, door).into_iter().collect();
            }
            Some((foot, Hop::Climb, to)) if foot == at && !who.is_airborne() => {
                // Somebody may be standing at the other end of the best climb.
                let mut ends = Vec::from_iter(
                    at.neighbours()
                        .into_iter()
                        .filter(|&it| self.map.cell(it).floor == self.map.cell(to).floor),
                );
                ends.sort_by_key(|&it| (it != to, field.at(it).unwrap_or(u32::MAX)));
                return ends
                    .into_iter()
                    .find_map(|to| allowed(Command::Climb { by, to }))
                    .unwrap_or_default();
            }
            _ => {}
        }
        match on_foot.and_then(|(_, stop)| go(&walker, &stop)) {
            Some(command) => vec![command],
            // A flying creature that prefers walking comes down first, and so does one that is out of a door's reach.
            None if (!self.flies || is_too_high) && who.has(&conditions::FLYING) && !is_over_a_pit => {
                let height = Some(who.space.z - Feet::SQUARE);
                allowed(Command::Move { by, path: Vec::new(), height }).unwrap_or_default()
            }
            // The only way on is over a trap, which no planned path crosses.
            None => ahead
                .first()
                .filter(|it| it.1 == Hop::Step && self.shunned.contains(&it.2))
                .and_then(|it| allowed(Command::walk(by, vec![it.2])))
                .unwrap_or_default(),
        }
    }
}

/// Returns commands that jump with a run-up if there is enough movement, or else prepare for the jump.
/// Returns `None` while the edge is still far away.
fn leap(walker: &Walker, edge: Square, way: Direction, to: Square) -> Option<Vec<Command>> {
    let (who, by) = (walker.who, walker.who.id);
    let (jump, mark) = (Command::Jump { by, to }, edge.along(way, -2));
    let landing = who.space.moved_to(to);
    let is_free = reach::occupant(who.world, landing, by).is_none_or(|it| !it.is_known_to(who.side()));
    let can_jump_after = |path: &[Square], left: Feet| {
        let cost = walker.trace(path).map(|strides| strides.iter().fold(Feet::ZERO, |sum, it| sum + it.cost));
        is_free && cost.is_ok_and(|cost| cost + Feet::SQUARE * edge.steps_to(to) <= left)
    };
    let to_mark =
        walker.path_to(mark).filter(|path| path.len() < 8 && !who.game_state.map().cell(mark).is_pit());
    let run = to_mark.clone().map(|path| [path, vec![edge.along(way, -1), edge]].concat());
    if who.space.at == edge
        && jump::plan(who, to).is_ok_and(|odds| odds.leap.run_up || odds.across >= Chance(9000))
    {
        return Some(vec![jump]);
    }
    if let Some(run) =
        run.clone().filter(|run| walker.follow(run).is_ok() && can_jump_after(run, walker.left))
    {
        return Some(vec![Command::walk(by, run), jump]);
    }
    // A creature too slow for a run-up and a jump in one turn needs a Dash, or else jumps with no run-up.
    let (needs, dash) = (Feet::SQUARE * (2 + edge.steps_to(to)), Command::Dash { by });
    if needs > who.speed()
        && run.is_some_and(|run| can_jump_after(&run, walker.left + who.speed()))
        && check(who.world, &dash).is_ok()
        && walker.left < needs + who.speed()
    {
        return Some(vec![dash]);
    }
    let is_fresh = who.budget().moved == Feet::ZERO && !who.budget().halted;
    match to_mark {
        Some(path) if needs <= who.speed() * 2 && walker.follow(&path).is_ok() => {
            Some(vec![Command::walk(by, path)])
        }
        _ if who.space.at.steps_to(edge) > 2 => None,
        _ if !is_fresh || !is_free => Some(Vec::new()),
        _ => {
            let path = walker.path_to(edge)?;
            let long_enough = !matches!(
                jump::plan(who.as_if_at(who.space.moved_to(edge)), to),
                Err(Refusal::JumpTooLong(_))
            );
            let across = if long_enough { jump } else { Command::Climb { by, to: edge.along(way, 1) } };
            let approach = (!path.is_empty()).then(|| Command::walk(by, path));
            approach
                .iter()
                .all(|it| check(who.world, it).is_ok())
                .then(|| approach.into_iter().chain([across]).collect())
        }
    }
}
