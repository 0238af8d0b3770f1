//! What a step costs and where a creature can get to. Checks, previews and the computer's players all
//! come through here.

mod search;

pub use search::Stop;

use super::conditions::{FLYING, SURPRISED};
use super::points::{MayMove, StepCost, TakeOff};
use super::*;
use crate::content::Effect;
use crate::grid::{Feet, Map, Metric, Space, Square, Terrain};

/// The least drop that is a fall, and the least rise that is a climb.
pub const LEDGE: Feet = Feet(10);
/// More movement than any map can use.
const UNLIMITED: Feet = Feet(1_000_000);

/// A point along a path: all that the cost of the next step depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub space: Space,
    odd_diagonals: bool,
    /// The length so far, counted only for those whose way of moving a rule decides.
    travelled: Feet,
}

/// One step.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub to: Cursor,
    pub cost: Feet,
    pub length: Feet,
    /// How far it falls on taking this step.
    pub fall: Feet,
    pub(super) diagonal: bool,
    /// It ends in another's space.
    pub crowded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gait {
    Foot,
    /// Flying, towards this height.
    Wing(Feet),
    /// In the air by some rule's doing, which that rule steers.
    Drift,
}

/// A creature that is about to move, and what it knows to be in its way.
pub struct Walker<'w> {
    pub who: Creature<'w>,
    /// The movement that it has left.
    pub left: Feet,
    map: &'w Map,
    metric: Metric,
    gait: Gait,
    /// Its flight is to end at a stated height.
    insists: bool,
    /// The spaces of others, and whether it can pass through each.
    others: Vec<(Space, bool)>,
    feared: Vec<Space>,
    /// Those who could make an opportunity attack, each with its longest reach.
    threats: Vec<(Creature<'w>, Feet)>,
    /// The space of the creature that it clings to.
    mount: Option<Space>,
    crawls: bool,
    climbs: bool,
    unhindered: bool,
}

/// Whether a creature may move at all, just now.
pub fn may_move(who: Creature) -> Verdict {
    let verdict = require(who.has_turn(), Refusal::NotYourTurn);
    who.world.consult(MayMove { who: who.id, verdict }).verdict?;
    require(!who.has(&SURPRISED), Refusal::Condition(SURPRISED.to_string()))?;
    who.why(&Effect::NoSpeed).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))
}

/// Whether a creature can get into the air from where it is.
pub fn can_take_off(who: Creature) -> Verdict {
    require(who.wings() > Feet::ZERO, Refusal::CannotFly)?;
    let crawling = who.why(&Effect::Crawls).map(|why| Refusal::Condition(why.to_string()));
    crawling.map_or(Ok(()), Err)?;
    let weighed_down =
        who.effects().any(|it| matches!(it, Effect::NoFlightIn(armour) if who.sheet.armour >= *armour));
    let verdict = require(!weighed_down, Refusal::ArmourTooHeavy);
    who.world.consult(TakeOff { who: who.id, from: who.space, verdict }).verdict
}

/// The movement that a creature has left at a speed. Free exploring has no limit.
pub fn allowance(who: Creature, speed: Feet) -> Feet {
    let free = who.world.fight().is_none() && !who.world.conventions().metered_exploring;
    if free && speed > Feet::ZERO { UNLIMITED } else { who.budget().left(speed) }
}

impl<'w> Walker<'w> {
    /// Gets a creature ready to move: flying towards `height` if there is one, and otherwise as it is
    /// moving already.
    pub fn new(who: Creature<'w>, height: Option<Feet>) -> Result<Walker<'w>, Refusal> {
        // In an arena nobody's place is a secret.
        let (arena, side) = (who.world.flow().arena, who.side());
        Walker::among(who, height, |other| arena || other.is_known_to(side))
    }

    pub(super) fn among(
        who: Creature<'w>,
        height: Option<Feet>,
        known: impl Fn(Creature) -> bool,
    ) -> Result<Walker<'w>, Refusal> {
        may_move(who)?;
        let gait = match height {
            _ if who.has(&FLYING) => Gait::Wing(height.unwrap_or(who.space.z)),
            _ if who.is_airborne() => Gait::Drift,
            Some(height) => can_take_off(who).map(|()| Gait::Wing(height))?,
            None => Gait::Foot,
        };
        let speed = if gait == Gait::Foot { who.walking_speed() } else { who.flying_speed() };
        let others: Vec<_> = who
            .world
            .present()
            .filter(|&other| other.id != who.id && !other.is_joined_to(who) && known(other))
            .collect();
        let passable = |other: &Creature| {
            other.side() == who.side()
                || other.sheet.size.steps_above(who.sheet.size).abs() >= 2
                || other.is_incapacitated()
                || (other.sheet.size > who.sheet.size && who.is(&Effect::Nimble))
        };
        let fears = who.status.effects.iter().filter(|applied| applied.effect == Effect::FearsSource);
        let feared = fears.filter_map(|applied| who.world.find(applied.source?)).filter(|it| it.is_present());
        let is_exposed = who.world.fight().is_some() && !who.is(&Effect::Elusive);
        let dragged: Vec<Id> = holds::victims(who).map(|it| it.id).collect();
        let threatens = |other: &Creature| {
            is_exposed
                && other.side() != who.side()
                && !other.is_hidden()
                && !dragged.contains(&other.id)
                && reactions::opportunity(*other, who.id).is_some()
        };
        let reach =
            |it: Creature| it.sheet.attacks.iter().filter(|it| it.range.is_none()).map(|it| it.reach).max();
        Ok(Walker {
            who,
            left: allowance(who, speed),
            map: who.world.map(),
            metric: who.world.metric(),
            gait,
            insists: height.is_some() && gait != Gait::Drift,
            others: others.iter().map(|other| (other.space, passable(other))).collect(),
            feared: feared.map(|it| it.space).collect(),
            threats: others.into_iter().filter(threatens).filter_map(|it| Some((it, reach(it)?))).collect(),
            crawls: who.is(&Effect::Crawls),
            climbs: who.is(&Effect::Climbs),
            unhindered: who.is(&Effect::Unhindered),
            mount: who.mount().and_then(|id| who.world.find(id)).map(|it| it.space),
        })
    }

    /// Whether this move is flown.
    pub fn flies(&self) -> bool {
        matches!(self.gait, Gait::Wing(_))
    }

    /// Where it starts.
    pub fn start(&self) -> Cursor {
        Cursor {
            space: self.who.space,
            odd_diagonals: self.who.budget().odd_diagonals,
            travelled: Feet::ZERO,
        }
    }

    /// What it costs to climb this far.
    pub fn climbing(&self, height: Feet) -> Feet {
        height * if self.climbs { 1 } else { 2 }
    }

    /// One step, to a neighbouring square or, in flight, straight up or down in the same one.
    pub fn step(&self, cursor: Cursor, square: Square) -> Result<Stride, Refusal> {
        self.step_among(&self.others, cursor, square)
    }

    fn step_among(
        &self,
        others: &[(Space, bool)],
        cursor: Cursor,
        square: Square,
    ) -> Result<Stride, Refusal> {
        let from = cursor.space;
        let across = from.at.steps_to(square);
        require(across == 1 || (across == 0 && self.flies()), Refusal::NotAStep(square))?;
        let ground = self.map.standing(square, self.who.sheet.size).ok_or(Refusal::Blocked(square))?;
        let narrowest = Space { span: from.span.min(ground.span), ..from }.footprint();
        require(across == 0 || self.map.can_shift(narrowest, square), Refusal::Blocked(square))?;
        let highest = self.map.ceiling(ground.footprint()) - ground.height();
        let is_aboard =
            self.mount.is_some_and(|mount| mount.overlaps(from) && mount.overlaps(from.moved_to(square)));
        let z = match self.gait {
            Gait::Foot if is_aboard => from.z.max(ground.z),
            Gait::Foot => ground.z,
            Gait::Wing(goal) => {
                (from.z + (goal - from.z).clamp(-Feet::SQUARE, Feet::SQUARE)).min(highest).max(ground.z)
            }
            Gait::Drift => from.z,
        };
        let (to, rise) = (Space { z, ..ground }, z - from.z);
        let flown = if self.flies() { rise.abs() } else { Feet::ZERO };
        let diagonal =
            across == 1 && ((from.at.x != square.x && from.at.y != square.y) || flown > Feet::ZERO);
        let length =
            self.metric.step(diagonal, cursor.odd_diagonals) + (flown - Feet::SQUARE).max(Feet::ZERO);

        let on_foot = self.gait == Gait::Foot;
        let mut entered = to.footprint().squares().filter(|&square| !from.footprint().contains(square));
        let rough = on_foot && entered.any(|square| self.map.cell(square).terrain != Terrain::Plain);
        let difficult =
            (rough && !self.unhindered) || is_aboard || others.iter().any(|(other, _)| other.overlaps(to));
        let hindrances = [difficult, self.crawls && on_foot, to.span < self.who.sheet.size.span()];
        let mut cost = length * (1 + hindrances.into_iter().map(i32::from).sum::<i32>());
        if on_foot && rise >= LEDGE {
            cost += self.climbing(rise);
        }
        let travelled = cursor.travelled;
        let step = StepCost { who: self.who.id, from, to, length, travelled, cost, verdict: Ok(()) };
        let StepCost { to, cost, verdict, .. } = self.who.world.consult(step);
        verdict?;

        require(
            to.z >= ground.z
                && from.z.max(to.z) <= highest.max(if self.flies() || is_aboard { from.z } else { ground.z }),
            Refusal::Blocked(square),
        )?;
        let met = || others.iter().filter(|(other, _)| other.overlaps(to));
        require(met().all(|&(_, passable)| passable), Refusal::Occupied(square))?;
        let nearer = |&feared: &Space| self.metric.distance(to, feared) < self.metric.distance(from, feared);
        require(!self.feared.iter().any(nearer), Refusal::Afraid)?;
        Ok(Stride {
            to: Cursor {
                space: to,
                odd_diagonals: cursor.odd_diagonals ^ (diagonal && self.metric == Metric::Alternating),
                travelled: if self.gait == Gait::Drift { travelled + length } else { Feet::ZERO },
            },
            cost,
            length,
            fall: if on_foot && -rise >= LEDGE { -rise } else { Feet::ZERO },
            diagonal,
            crowded: met().next().is_some(),
        })
    }

    /// The steps along a path and then straight up or down to its height, whatever they cost.
    pub fn trace(&self, path: &[Square]) -> Result<Vec<Stride>, Refusal> {
        let mut cursor = self.start();
        let mut strides = Vec::with_capacity(path.len());
        for &square in path {
            let stride = self.step(cursor, square)?;
            require(stride.to.space != cursor.space, Refusal::NotAStep(square))?;
            cursor = stride.to;
            strides.push(stride);
        }
        while self.insists && self.gait != Gait::Wing(cursor.space.z) {
            let stride = self.step(cursor, cursor.space.at)?;
            require(stride.to.space != cursor.space, Refusal::NoRoom)?;
            cursor = stride.to;
            strides.push(stride);
        }
        Ok(strides)
    }

    /// The steps of a whole move, if it is legal and the creature can pay for it.
    pub fn follow(&self, path: &[Square]) -> Result<Vec<Stride>, Refusal> {
        let strides = self.trace(path)?;
        let last = strides.last().ok_or(Refusal::GoesNowhere)?;
        require(!last.crowded, Refusal::Occupied(last.to.space.at))?;
        let needs = strides.iter().fold(Feet::ZERO, |sum, stride| sum + stride.cost);
        require(needs <= self.left, Refusal::TooFar { needs, left: self.left })?;
        Ok(strides)
    }

    /// How many of these steps it can take with this much movement, and stop.
    pub fn affordable(&self, strides: &[Stride], mut movement: Feet) -> usize {
        let paid = strides.iter().take_while(|stride| {
            movement -= stride.cost;
            movement >= Feet::ZERO
        });
        paid.enumerate().filter(|(_, stride)| !stride.crowded).last().map_or(0, |(index, _)| index + 1)
    }

    /// Who gets an opportunity attack when it goes from one space to another, and with what.
    pub fn provoked(&self, from: Space, to: Space) -> impl Iterator<Item = (Id, usize)> {
        self.provoked_among(&self.threats, from, to)
    }

    fn provoked_among(
        &self,
        threats: &[(Creature<'w>, Feet)],
        from: Space,
        to: Space,
    ) -> impl Iterator<Item = (Id, usize)> {
        threats.iter().filter_map(move |&(enemy, _)| {
            let leaves = |reach: Feet| {
                enemy.space.steps_to(from) <= reach.squares()
                    && !enemy.reaches(to, reach)
                    && enemy.reaches(from, reach)
            };
            let with = enemy
                .sheet
                .attacks
                .iter()
                .position(|attack| attack.range.is_none() && leaves(attack.reach))?;
            enemy.sees(self.who.supposing(from)).then_some((enemy.id, with))
        })
    }
}
