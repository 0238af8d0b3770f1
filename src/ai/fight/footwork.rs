//! Where a sharp creature ends its turn: out of reach, behind cover, in a doorway, or waiting for the enemy to come.

use super::{Turn, allowed, keeps_its_distance};
use crate::ai::judgement::{output, stake};
use crate::ai::worth::{self, POINT};
use crate::content::{Cost, Effect};
use crate::engine::commands::Command;
use crate::engine::hooks::MayStand;
use crate::engine::movement::Walker;
use crate::engine::movement::planning::search::PathSearch;
use crate::engine::movement::planning::{self, LEDGE};
use crate::engine::query::{budget, flanking, weapons};
use crate::engine::state::conditions::{DODGING, READYING};
use crate::engine::state::{Creature, Readied};
use crate::grid::{Feet, Space, Square};

/// The furthest, in squares, that a creature goes to find a better place.
const FURTHEST: i32 = 6;
/// How many of the likeliest places have their paths and their cover worked out.
const SHORTLIST: usize = 5;

/// The least that a move must save to be worth making.
const LEAST_GAIN: i32 = POINT / 2;
/// The value of ending a turn in a flanking position.
const FLANK: i32 = 80;

/// A move to a better place, and what it saves.
struct Shift {
    gain: i32,
    commands: Vec<Command>,
}

impl Turn<'_> {
    /// Returns the cost of being too far from the enemy to attack in the next turn.
    fn remoteness(&self, space: Space, striking_range: i32) -> i32 {
        let gap = self.enemies.iter().map(|it| it.space.steps_to(space)).min().unwrap_or(0);
        (gap - striking_range).max(0) * output(self.who) / 4
    }

    /// Returns how many squares off an enemy may be, for the creature to attack it in its next turn.
    fn striking_range(&self) -> i32 {
        let who = self.who;
        let ranges =
            who.sheet.attacks.iter().filter(|it| !weapons::is_out_of(who, it)).filter_map(|it| it.range);
        match self.prefers_range {
            true => ranges.map(|it| it.0).max().unwrap_or_default().max(Feet(60)).squares(),
            false => (who.speed() + who.reach()).squares(),
        }
    }

    /// Whether the creature sees an enemy that it could attack in its next turn without coming any nearer now.
    fn is_within_a_walk(&self) -> bool {
        let (from, game_state) = (self.who.space, self.who.game_state);
        self.enemies.first().is_some_and(|it| {
            it.space.steps_to(from) <= self.striking_range() && game_state.map().is_bare(from.at, it.space.at)
        })
    }

    /// Returns the cost of a space, apart from the enemy's attacks: edges, a flank not taken, and distance from the fight.
    fn drawbacks(&self, space: Space, striking_range: i32) -> i32 {
        let (who, at_edge) = (self.who, super::is_at_an_edge(self.who.game_state.map(), space));
        let mut beside =
            self.enemies.iter().filter(|it| !self.prefers_range && it.space.steps_to(space) <= 1).peekable();
        let is_idle = !self.prefers_range && beside.peek().is_none();
        let flanks =
            self.rewards_flanking() && beside.any(|&it| flanking::partner(who.as_if_at(space), it).is_some());
        self.remoteness(space, striking_range) + (i32::from(at_edge) + i32::from(is_idle)) * POINT
            - i32::from(flanks) * FLANK
    }

    /// Returns the best walk to a place of lower `cost`. With `is_free`, it provokes nothing.
    fn shift(&self, is_free: bool, cost: impl Fn(Space, bool) -> i32) -> Option<Shift> {
        let (who, map) = (self.who, self.who.game_state.map());
        let walker = Walker::new(who, None).ok().filter(|it| it.left > Feet::ZERO && !who.is_airborne())?;
        let (left, provoking) = (walker.left, if is_free { 0 } else { self.stands.provoking });
        // Movement that is saved may be spent on another's turn.
        let per_foot = if planning::may_move_off_turn(who) { 3 } else { 1 };
        let is_sound = |space: &Space| {
            let is_harmful = |zone| worth::hazard(who, zone) > 0 && zone.threatens(who.side(), *space);
            (space.z - who.space.z).abs() < LEDGE
                && space.span == who.space.span
                && !who.game_state.zones().iter().any(is_harmful)
        };
        let is_engaged = walker.provokes(who.space, who.space.moved_to(Square::new(-1000, -1000))) > 0;
        let guess = |space: Space| {
            let provokes = if is_engaged && !is_free { walker.provokes(who.space, space) } else { 0 };
            (cost(space, false) + provokes * provoking + walker.least_cost(space.at).0 * per_foot, space.at)
        };
        let near = who.space.at.around(left.squares().min(FURTHEST)).filter(|&at| at != who.space.at);
        let here = cost(who.space, true);
        let mut likely: Vec<_> =
            near.filter_map(|at| map.standing(at, who.sheet.size)).filter(is_sound).map(guess).collect();
        likely.retain(|it| it.0 < here);
        likely.sort_unstable();
        let mut ways = PathSearch::new(walker, left);
        let stops = likely.into_iter().take(4 * SHORTLIST).filter_map(|it| ways.to(it.1)).take(SHORTLIST);
        let safe = stops.filter(|stop| stop.path.iter().all(|&at| is_sound(&who.space.moved_to(at))));
        let gains =
            safe.map(|it| (here - cost(it.space, true) - it.provokes * provoking - it.cost.0 * per_foot, it));
        let (gain, stop) = gains.min_by_key(|it| -it.0).filter(|it| it.0 > LEAST_GAIN)?;
        let disengage = (is_free && stop.provokes > 0).then_some(Command::Disengage { by: who.id });
        Some(Shift {
            gain,
            commands: disengage.into_iter().chain([Command::walk(who.id, stop.path)]).collect(),
        })
    }

    fn shift_to_safety(&self, is_free: bool) -> Option<Shift> {
        let (threats, range) = (self.threats()?, self.striking_range());
        if threats.exposure(self.who.space, false) + self.drawbacks(self.who.space, range) < LEAST_GAIN
            && !self.rewards_flanking()
        {
            return None;
        }
        self.shift(is_free, |space, is_exact| {
            threats.exposure(space, is_exact) + self.drawbacks(space, range)
        })
    }

    /// Returns the move with which a creature that has acted makes the enemy's answer weakest.
    fn take_position(&self) -> Option<Vec<Command>> {
        self.shift_to_safety(super::can_slip_away(self.who)).map(|it| it.commands).or_else(|| self.lie_down())
    }

    /// Returns the commands that end the turn prone, for a creature that is under fire and can spare the movement to rise.
    fn lie_down(&self) -> Option<Vec<Command>> {
        let who = self.who;
        let gap = self.enemies.first()?.space.steps_to(who.space);
        let can_spare = self.prefers_range || gap <= (who.speed() / 2 + who.reach()).squares();
        let is_worth_it = can_spare && self.threats()?.gain_from_lying_down() > POINT;
        let may_rise = MayStand::of(who);
        (is_worth_it && !may_rise.takes_turn && may_rise.verdict.is_ok()).then_some(())?;
        allowed(who, Command::DropProne { by: who.id }).map(|it| [it, vec![Command::EndTurn]].concat())
    }

    /// Scores the Dodge, and a retreat under the Disengage, for a creature whose allies can fight on meanwhile.
    pub(super) fn weigh_defence(&mut self) {
        let (who, Some(threats)) = (self.who, self.threats()) else { return };
        let attack = self.best.as_ref().map_or(0, |it| it.score);
        let exposure = threats.exposure(who.space, false);
        if self.best.is_none()
            || exposure <= attack
            || budget::can_pay(who, Cost::Action).is_err()
            || who.allies().all(|it| it.is_incapacitated() || stake(it, it.hp()) >= stake(who, who.hp()))
        {
            return;
        }
        let retreat =
            self.shift_to_safety(true).filter(|it| matches!(it.commands[0], Command::Disengage { .. }));
        // Most enemies would turn to somebody else, so a defence saves the side only a small share of what it saves the creature.
        self.weigh_here(exposure / 7, Command::Dodge { by: who.id });
        if let (Some(Shift { gain, commands }), Some(best)) = (retreat, &mut self.best)
            && gain / 4 > best.score
        {
            (best.score, best.commands) = (gain, commands);
        }
    }

    /// Whether the sides have yet to meet, the enemy is coming, and waiting would not lose an exchange of shots.
    fn can_afford_to_wait(&self) -> bool {
        let who = self.who;
        let shots = |all: &mut dyn Iterator<Item = Creature>| {
            all.filter(|&it| keeps_its_distance(it)).map(output).sum::<i32>()
        };
        let is_coming = who.game_state.fight().is_some_and(|it| it.round == 1)
            || self.enemies.iter().any(|it| it.budget().moved > Feet::ZERO && !keeps_its_distance(*it));
        let has_met =
            who.allies().any(|ally| self.enemies.iter().any(|it| it.space.steps_to(ally.space) <= 1));
        let has_fighters = self.threats().is_some_and(|it| it.has_fighters());
        is_coming
            && has_fighters
            && !has_met
            && shots(&mut who.allies()) >= shots(&mut self.enemies.iter().copied())
    }

    /// Returns the commands of a melee fighter that cannot strike in this turn, if it does better to wait than to run up and be struck first.
    fn hold_back(&self) -> Option<Vec<Command>> {
        let (who, threats) = (self.who, self.threats().filter(|_| !self.prefers_range)?);
        let nearest = self.enemies.first()?;
        let step = match self.can_afford_to_wait() {
            true => self.shift(false, |space, _| {
                let gap = nearest.space.steps_to(space);
                let charged =
                    if threats.can_charge(space) { threats.exposure(space, false).max(POINT) } else { 0 };
                charged + gap * POINT / 5
            }),
            // A Dash to an enemy that is within a walk only brings its blow forward.
            false if self.is_within_a_walk() && who.movement_left() < LEDGE => None,
            false => return None,
        };
        let with = super::melee_attack(who)?;
        let is_shot_at = self.enemies.iter().all(|it| keeps_its_distance(*it));
        let wait = match is_shot_at {
            true => Command::Dodge { by: who.id },
            false => Command::Ready { by: who.id, with: Readied::Attack(with) },
        };
        step.map(|it| it.commands).or_else(|| allowed(who, wait))
    }

    /// Returns what a wary creature with nothing to attack does, in place of closing in or backing off as a plain one would.
    /// An empty list keeps it where it is.
    pub(super) fn footwork(&self, has_action: bool, would_advance: bool) -> Option<Vec<Command>> {
        let who = self.who;
        (who.hp() > 0 && who.can_act() && !who.is(&Effect::FearsSource) && self.threats().is_some())
            .then_some(())?;
        match () {
            () if has_action => self.hold_back(),
            () if who.is_airborne() => None,
            () if who.has(&READYING) || who.has(&DODGING) => Some(Vec::new()),
            () => (!would_advance).then(|| self.take_position().unwrap_or_default()),
        }
    }
}
