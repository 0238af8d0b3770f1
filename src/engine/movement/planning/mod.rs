//! Planning movement: the cost of each step, and where a creature can reach. Command checks, previews and the
//! computer's players all use this module.

mod limits;
pub mod search;

pub use limits::{allowance, can_take_off, check_fear, is_squeezed, may_move, may_move_off_turn};
use limits::{cost_multiplier, difficult_auras, feared};

use crate::content::{Barrier, Effect, Property};
use crate::engine::combat::reactions;
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::hooks::StepCost;
use crate::engine::query::{grapples, obstruction, passing, spaces, weapons};
use crate::engine::state::conditions::FLYING;
use crate::engine::state::{Creature, Id, TurnBudget, WorldExt};
use crate::grid::{Direction, Feet, Map, Metric, Space, Square, Terrain};

impl TurnBudget {
    /// Pays for a step. A step along the ground in a direction `way` counts towards a run-up.
    pub fn take(&mut self, way: Option<Direction>, stride: &PlannedStep) {
        self.moved += stride.cost;
        self.turn.mid_action = false;
        self.odd_diagonals ^= stride.diagonal;
        let so_far = self.run.filter(|run| Some(run.0) == way).map_or(Feet::ZERO, |run| run.1);
        self.run = way.map(|way| (way, so_far + stride.length));
    }
}

/// The smallest drop that is a fall, and the smallest rise that is a climb.
pub const LEDGE: Feet = Feet(10);

/// A point along a path, with all the state that the next step's cost depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathPoint {
    pub space: Space,
    odd_diagonals: bool,
    /// The distance moved so far, counted only in [`MoveMode::Drift`].
    travelled: Feet,
}

/// One step of a planned move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedStep {
    pub to: PathPoint,
    pub cost: Feet,
    pub length: Feet,
    /// The distance that the creature falls on taking this step.
    pub fall: Feet,
    pub(in crate::engine) diagonal: bool,
    /// Whether the step ends in another creature's space or inside a wall, where the move cannot end.
    pub crowded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveMode {
    Foot,
    /// Flying towards this height.
    Wing(Feet),
    /// Held in the air by a house rule, which steers the movement.
    Drift,
}

/// The movement planner for one creature, with what that creature knows to be in its way.
#[derive(Clone)]
pub struct Walker<'w> {
    pub who: Creature<'w>,
    /// The creature's remaining movement.
    pub left: Feet,
    map: &'w Map,
    metric: Metric,
    gait: MoveMode,
    /// Whether the flight must end at a stated height.
    has_target_height: bool,
    /// Whether the plan avoids every creature, not only those that the mover's side knows of.
    knows_all: bool,
    /// The multiplier on each step's cost.
    cost_multiplier: i32,
    /// Whether any rule has a system on the `StepCost` hook.
    has_read_only_systems: bool,
    /// Whether the fast path applies: the creature is one square wide, on foot, and nothing makes its steps
    /// special.
    is_plain: bool,
    /// Whether a wall or a shut door might let the creature through.
    passes_solids: bool,
    /// Whether the creature can provoke opportunity attacks.
    is_exposed: bool,
    /// The longest melee reach of any creature, in squares.
    threat_range: i32,
    feared: Vec<Space>,
    /// The spaces of the enemies that the creature is charging. No step may take it further from all of them.
    charge_targets: Vec<Space>,
    /// The space and radius of each aura that makes the ground difficult terrain.
    difficult_auras: Vec<(Space, Feet)>,

    /// The space of the creature that the mover clings to.
    mount: Option<Space>,
    crawls: bool,
    /// The creature's climbing speed. Without one it climbs at half its speed.
    climb_speed: Option<Feet>,
    unhindered: bool,
}

impl<'w> Walker<'w> {
    /// Creates a planner for a creature: flying towards `height` if that is given, and otherwise in its
    /// current mode of movement.
    pub fn new(who: Creature<'w>, height: Option<Feet>) -> Result<Walker<'w>, Refusal> {
        // In an arena, every creature's position is known.
        Walker::knowing(who, height, who.game_state.progress().arena)
    }

    /// Creates a planner that avoids every creature present, including those that the mover does not know of.
    pub fn among_all(who: Creature<'w>, height: Option<Feet>) -> Result<Walker<'w>, Refusal> {
        Walker::knowing(who, height, true)
    }

    fn knowing(who: Creature<'w>, height: Option<Feet>, knows_all: bool) -> Result<Walker<'w>, Refusal> {
        let cost_multiplier = cost_multiplier(who)?;
        let gait = match height {
            _ if who.has(&FLYING) => MoveMode::Wing(height.unwrap_or(who.space.z)),
            _ if who.is_airborne() => MoveMode::Drift,
            Some(height) => can_take_off(who).map(|()| MoveMode::Wing(height))?,
            None => MoveMode::Foot,
        };
        let speed = if gait == MoveMode::Foot { who.walking_speed() } else { who.flying_speed() };

        let walker = Walker {
            who,
            is_plain: false,
            passes_solids: who.status.passes_solids,
            left: allowance(who, speed),
            map: who.game_state.map(),
            metric: who.game_state.metric(),
            gait,
            has_target_height: height.is_some() && gait != MoveMode::Drift,
            knows_all,
            cost_multiplier,
            has_read_only_systems: who.game_state.has_read_only_systems::<StepCost>(),
            threat_range: who.game_state.census().reach.squares(),
            is_exposed: who.game_state.fight().is_some() && !who.is(&Effect::Elusive),
            feared: feared(who),

            crawls: who.is(&Effect::Crawls),
            charge_targets: if who.budget().turn.charges {
                who.enemies().filter(|it| who.sees(*it)).map(|it| it.space).collect()
            } else {
                Vec::new()
            },
            difficult_auras: difficult_auras(who),
            climb_speed: (who
                .effects_if_any(&Effect::Climbs)
                .iter()
                .chain(who.effects_if_any(&Effect::ClimbSpeed(Feet::ZERO))))
            .filter_map(|it| match it.effect {
                Effect::Climbs => Some(who.sheet.speed),
                Effect::ClimbSpeed(speed) => Some(speed),
                _ => None,
            })
            .max(),
            unhindered: who.is(&Effect::Unhindered),
            mount: who.mount().and_then(|id| who.world.find(id)).map(|it| it.space),
        };
        let is_special = walker.has_read_only_systems
            || walker.passes_solids
            || walker.crawls
            || walker.mount.is_some()
            || who.game_state.zones().iter().any(|it| it.def.bars.is_some())
            || (who.status.swim_speed > Feet::ZERO && who.is_in_water())
            || !(walker.feared.is_empty()
                && walker.charge_targets.is_empty()
                && walker.difficult_auras.is_empty());
        Ok(Walker { is_plain: gait == MoveMode::Foot && who.sheet.size.span() == 1 && !is_special, ..walker })
    }

    /// Whether the plan has to take another creature into account.
    fn accounts_for(&self, other: Creature) -> bool {
        other.id != self.who.id
            && !other.is_joined_to(self.who)
            && (self.knows_all || other.is_known_to(self.who.side()))
    }

    /// Returns the creatures in a space that the plan takes into account.
    pub fn met(&self, space: Space) -> impl Iterator<Item = Creature<'w>> {
        let is_empty = space.span == 1 && self.who.game_state.roster.is_empty_at(space.at);
        self.who
            .present_near(None, space, 0)
            .take(if is_empty { 0 } else { usize::MAX })
            .filter(move |&other| other.space.overlaps(space) && self.accounts_for(other))
    }

    fn can_pass(&self, other: Creature) -> bool {
        let who = self.who;
        other.side() == who.side()
            || spaces::can_stop_in(who, other)
            || other.sheet.size.steps_above(who.sheet.size).abs() >= 2
            || other.is_incapacitated()
            || (other.sheet.size > who.sheet.size && who.is(&Effect::Nimble))
            || who.is(&Effect::PassesThrough(Barrier::Creatures))
    }

    /// Whether a space holds a creature that the mover cannot share it with.
    fn is_taken(&self, space: Space) -> bool {
        self.met(space).any(|other| !spaces::can_stop_in(self.who, other))
    }

    /// Whether a step leads into a creature that can be walked into, such as a gelatinous cube. No route does that.
    fn blunders(&self, stride: &PlannedStep) -> bool {
        let is_trap = |other: Creature| other.status.is_enterable && !other.space.overlaps(self.who.space);
        stride.cost > stride.length && self.met(stride.to.space).any(is_trap)
    }

    /// Whether the mover knows of every creature on the board.
    pub fn knows_of_all(&self) -> bool {
        self.knows_all || self.who.present().all(|other| other.is_known_to(self.who.side()))
    }

    /// Whether the creature flies this move.
    pub fn flies(&self) -> bool {
        matches!(self.gait, MoveMode::Wing(_))
    }

    /// Returns the starting point of the move.
    pub fn start(&self) -> PathPoint {
        PathPoint {
            space: self.who.space,
            odd_diagonals: self.who.budget().odd_diagonals,
            travelled: Feet::ZERO,
        }
    }

    /// Returns the movement cost of climbing this height.
    pub fn climbing(&self, height: Feet) -> Feet {
        self.climb_speed
            .map_or(height * 2, |speed| Feet(height.0 * self.who.sheet.speed.0.max(1) / speed.0.max(1)))
    }

    /// Plans one step: to a neighbouring square or, in flight, straight up or down.
    #[inline]
    pub fn step(&self, cursor: PathPoint, square: Square) -> Result<PlannedStep, Refusal> {
        let from = cursor.space;
        let is_unhindered = self.is_plain
            && from.at.steps_to(square) == 1
            && self.map.exits(from.at).is_easy(square)
            && self.map.cell(square).floor == from.z
            && self.who.game_state.roster.is_empty_at(square);
        if !is_unhindered {
            return self.step_in_full(cursor, square);
        }
        // The fast path: most steps cost only their length.
        let diagonal = from.at.x != square.x && from.at.y != square.y;
        let (length, to) = (
            self.metric.step(diagonal, cursor.odd_diagonals),
            self.after(cursor, from.moved_to(square), diagonal),
        );
        let stride = PlannedStep {
            to,
            cost: length * self.cost_multiplier,
            length,
            fall: Feet::ZERO,
            diagonal,
            crowded: false,
        };
        #[cfg(test)]
        assert_eq!(self.step_in_full(cursor, square), Ok(stride));
        Ok(stride)
    }

    fn after(&self, cursor: PathPoint, space: Space, diagonal: bool) -> PathPoint {
        let odd_diagonals = cursor.odd_diagonals ^ (diagonal && self.metric == Metric::Alternating);
        PathPoint { space, odd_diagonals, travelled: Feet::ZERO }
    }

    fn step_in_full(&self, cursor: PathPoint, square: Square) -> Result<PlannedStep, Refusal> {
        let from = cursor.space;
        let across = from.at.steps_to(square);
        require(across == 1 || (across == 0 && self.flies()), Refusal::NotAStep(square))?;
        let standing = self.map.standing(square, self.who.sheet.size);
        require(standing.is_some() || self.passes_solids, Refusal::Blocked(square))?;
        // A creature that slips under a door squeezes to do it.
        let inside = || Space {
            at: square,
            span: if self.who.is(&Effect::PassesThrough(Barrier::Walls)) {
                self.who.sheet.size.span()
            } else {
                1
            },
            ..from
        };
        let ground = standing.unwrap_or_else(inside);
        let narrowest = Space { span: from.span.min(ground.span), ..from }.footprint();
        let is_bare = from.span + ground.span == 2 && self.map.exits(from.at).is_easy(square);
        let is_clear =
            standing.is_some() && (is_bare || across == 0 || self.map.can_shift(narrowest, square));
        require(
            is_clear || (self.passes_solids && passing::allows(self.who, from.at, square)),
            Refusal::Blocked(square),
        )?;
        let highest = standing.map_or(from.z, |it| self.map.ceiling(it.footprint()) - it.height());
        let is_aboard =
            self.mount.is_some_and(|mount| mount.overlaps(from) && mount.overlaps(from.moved_to(square)));
        let z = match self.gait {
            MoveMode::Foot if is_aboard => from.z.max(ground.z),
            MoveMode::Foot => ground.z,
            MoveMode::Wing(goal) => {
                (from.z + (goal - from.z).clamp(-Feet::SQUARE, Feet::SQUARE)).min(highest).max(ground.z)
            }
            MoveMode::Drift => from.z,
        };
        let (mut to, rise) = (Space { z, ..ground }, z - from.z);
        let flown = if self.flies() { rise.abs() } else { Feet::ZERO };
        let diagonal =
            across == 1 && ((from.at.x != square.x && from.at.y != square.y) || flown > Feet::ZERO);
        let length =
            self.metric.step(diagonal, cursor.odd_diagonals) + (flown - Feet::SQUARE).max(Feet::ZERO);

        let on_foot = self.gait == MoveMode::Foot;
        let mut entered = to.footprint().squares().filter(|&square| !from.footprint().contains(square));
        let rough = match on_foot {
            true if self
                .difficult_auras
                .iter()
                .any(|&(space, radius)| self.metric.distance(to, space) <= radius) =>
            {
                true
            }
            true => {
                !is_bare
                    && entered.any(|square| match self.map.cell(square).terrain {
                        Terrain::Conjured => obstruction::hinders(self.who, square),
                        Terrain::Water => {
                            self.who.status.swim_speed == Feet::ZERO && !self.who.is(&Effect::SureFooted)
                        }
                        // Swimming costs extra without being difficult terrain.
                        Terrain::DeepWater => false,
                        terrain => terrain != Terrain::Plain && !self.who.is(&Effect::SureFooted),
                    })
            }
            false => obstruction::hinders_flight(self.who.game_state, to),
        };
        // Returns whether the mover can pass every creature in a space, or `None` if the space is empty.
        let passes = |space: Space| {
            self.met(space).fold(None, |all: Option<bool>, it| Some(all != Some(false) && self.can_pass(it)))
        };
        let mut passed = passes(to);
        let difficult = ((rough || !is_clear) && !self.unhindered) || is_aboard || passed.is_some();
        let swims =
            on_foot && !is_bare && self.who.status.swim_speed == Feet::ZERO && self.map.is_underwater(to);
        let hindrances = [difficult, swims, self.crawls && on_foot, is_squeezed(self.who, to)];
        let mut cost = length * (1 + hindrances.into_iter().map(i32::from).sum::<i32>());
        if on_foot && rise >= LEDGE {
            let is_leapt = !self.crawls && rise <= self.who.high_jump(false);
            let is_caught = !self.crawls && rise <= self.who.jumping_reach(false);
            require(is_caught || self.map.cell(square).terrain != Terrain::Sheer, Refusal::Blocked(square))?;
            cost += if is_leapt { rise.min(self.climbing(rise)) } else { self.climbing(rise) };
        }
        let travelled = cursor.travelled;
        if self.has_read_only_systems {
            let step = self.who.consult(StepCost {
                who: self.who.id,
                from,
                to,
                length,
                travelled,
                cost,
                verdict: Ok(()),
            });
            step.verdict?;
            (to, cost, passed) = (step.to, step.cost, if step.to == to { passed } else { passes(step.to) });
        }
        require(
            to.z >= ground.z
                && from.z.max(to.z) <= highest.max(if self.flies() || is_aboard { from.z } else { ground.z }),
            Refusal::Blocked(square),
        )?;
        require(passed != Some(false), Refusal::Occupied(square))?;
        require(!obstruction::bars(self.who, from, to), Refusal::Blocked(square))?;
        let is_stranded = on_foot
            && self.who.sheet.speed == Feet::ZERO
            && self.who.is_in_water()
            && !self.who.as_if_at(to).is_in_water();
        require(!is_stranded, Refusal::Blocked(square))?;
        let nearer = |&feared: &Space| self.metric.distance(to, feared) < self.metric.distance(from, feared);
        require(!self.feared.iter().any(nearer), Refusal::Afraid)?;
        let is_no_further = |&charge_targets: &Space| {
            self.metric.distance(to, charge_targets) <= self.metric.distance(from, charge_targets)
        };
        require(
            self.charge_targets.is_empty() || self.charge_targets.iter().any(is_no_further),
            Refusal::NotCharging,
        )?;
        Ok(PlannedStep {
            to: PathPoint {
                travelled: if self.gait == MoveMode::Drift { travelled + length } else { Feet::ZERO },
                ..self.after(cursor, to, diagonal)
            },
            cost: cost * self.cost_multiplier,
            length,
            fall: if on_foot && -rise >= LEDGE { -rise } else { Feet::ZERO },
            diagonal,
            crowded: standing.is_none() || (passed.is_some() && self.is_taken(to)),
        })
    }

    /// Plans the steps along a path, then straight up or down to the stated height, whatever they cost.
    pub fn trace(&self, path: &[Square]) -> Result<Vec<PlannedStep>, Refusal> {
        let mut cursor = self.start();
        let mut strides = Vec::with_capacity(path.len());
        for &square in path {
            let stride = self.step(cursor, square)?;
            require(stride.to.space != cursor.space, Refusal::NotAStep(square))?;
            cursor = stride.to;
            strides.push(stride);
        }
        while self.has_target_height && self.gait != MoveMode::Wing(cursor.space.z) {
            let stride = self.step(cursor, cursor.space.at)?;
            require(stride.to.space != cursor.space, Refusal::NoRoom)?;
            cursor = stride.to;
            strides.push(stride);
        }
        Ok(strides)
    }

    /// Plans the steps of a whole move, if it is legal and the creature can pay for it.
    pub fn follow(&self, path: &[Square]) -> Result<Vec<PlannedStep>, Refusal> {
        let strides = self.trace(path)?;
        let last = strides.last().ok_or(Refusal::GoesNowhere)?;
        require(self.map.fits(last.to.space.footprint()), Refusal::Blocked(last.to.space.at))?;
        require(!last.crowded, Refusal::Occupied(last.to.space.at))?;
        let needs = strides.iter().fold(Feet::ZERO, |sum, stride| sum + stride.cost);
        require(needs <= self.left, Refusal::TooFar { needs, left: self.left })?;
        Ok(strides)
    }

    /// Returns how many of these steps the creature can take with this much movement, ending where it can
    /// stop.
    pub fn affordable(&self, strides: &[PlannedStep], mut movement: Feet) -> usize {
        let paid = strides.iter().take_while(|stride| {
            movement -= stride.cost;
            movement >= Feet::ZERO
        });
        paid.enumerate().filter(|(_, stride)| !stride.crowded).last().map_or(0, |(index, _)| index + 1)
    }

    /// Returns how many opportunity attacks a move between two spaces provokes.
    #[inline]
    pub fn provokes(&self, from: Space, to: Space) -> i32 {
        let roster = &self.who.game_state.roster;
        let is_watched = self.is_exposed
            && roster.may_be_near(self.who.side().other(), from.footprint(), self.threat_range);
        if is_watched { self.provoked(from, to).count() as i32 } else { 0 }
    }

    /// Returns each enemy that gets an opportunity attack on a move between two spaces, with the index of its
    /// attack.
    #[inline]
    pub fn provoked(&self, from: Space, to: Space) -> impl Iterator<Item = (Id, usize)> {
        let near = self.who.present_near(Some(self.who.side().other()), from, self.threat_range);
        near.filter(move |enemy| self.is_exposed && enemy.takes_sides() && !self.who.is_neutral()).filter_map(
            move |enemy| {
                let steps = enemy.space.steps_to(from);
                // Most steps near an enemy start beyond its reach, or stay within it.
                if steps > enemy.reach().squares() || (steps > 0 && enemy.reaches(to, Feet::SQUARE)) {
                    return None;
                }
                let leaves = |reach: Feet| {
                    steps <= reach.squares() && !enemy.reaches(to, reach) && enemy.reaches(from, reach)
                };
                let with = enemy.sheet.attacks.iter().position(|it| {
                    let suits = || it.needs.as_ref().is_none_or(|is| self.who.meets(is, Some(enemy)));
                    it.range.is_none()
                        && !it.is(Property::Unlisted)
                        && leaves(it.reach)
                        && weapons::check(enemy, it).is_ok()
                        && suits()
                })?;
                let strikes = self.accounts_for(enemy)
                    && reactions::opportunity(enemy, self.who.id).is_some()
                    && enemy.sees(self.who.as_if_at(from))
                    && grapples::victims(self.who).all(|dragged| dragged.id != enemy.id);
                strikes.then_some((enemy.id, with))
            },
        )
    }
}

/// Whether a creature could move at least one square now.
pub fn can_step(who: Creature) -> bool {
    Walker::new(who, None)
        .is_ok_and(|it| who.space.at.neighbours().iter().any(|&to| it.follow(&[to]).is_ok()))
}
