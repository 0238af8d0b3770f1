//! Plans one creature's turn in a fight: the best action from the best position, or else a move towards the
//! enemy.

mod aid;
mod approaches;
mod attacks;
mod fallbacks;
mod footwork;
mod own_hazards;
mod powers;
mod stands;
mod teamwork;
mod teleports;
mod threats;
mod trials;

use std::cell::OnceCell;

use smallvec::SmallVec;
use stands::{Area, PROVOKING, Stands};
use threats::Threats;

use super::route::RouteMap;
use super::worth::POINT;
use super::{clicks, judgement, route, worth};
use crate::content::{AttackDef, Basic, Cost, Effect, Property};
use crate::engine::combat::actions;
use crate::engine::commands::{Command, Refusal};
use crate::engine::dice::Chance;
use crate::engine::game::dispatch::check;
use crate::engine::hooks::MayStand;
use crate::engine::movement::planning::LEDGE;
use crate::engine::movement::{hiding, riding};
use crate::engine::query::{budget, obstruction, weapons};
use crate::engine::state::conditions::{HANGING, PRONE};
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Feet, Map, Space, Square};

/// How many of the nearest enemies are considered as targets.
const TARGETS: usize = 5;

/// The number of positions that a ranged action is scored from, safest first.
const PLACES: usize = 4;

/// How many rounds a sharp creature stays wary for. After that it stands and fights, so that two wary sides finish.
pub(super) const WARY_ROUNDS: u32 = 10;

/// A candidate action with its score, including any move before it.
struct Plan {
    score: i32,
    /// The space that the creature acts from.
    space: Space,
    commands: Vec<Command>,
}

struct Turn<'w> {
    who: Creature<'w>,
    /// The known enemies that are still up or will regenerate, nearest first.
    enemies: SmallVec<[Creature<'w>; TARGETS]>,
    prefers_range: bool,
    stands: Stands<'w>,
    is_sharp: bool,
    threats: OnceCell<Box<Threats<'w>>>,
    best: Option<Plan>,
}

/// Returns a plan of one command, if the rules allow that.
pub(super) fn allowed(who: Creature, command: Command) -> Option<Vec<Command>> {
    check(who.world, &command).is_ok().then(|| vec![command])
}

/// Whether an attack is one of a creature's usual ones, and it can make it.
fn is_ready(who: Creature, attack: &AttackDef) -> bool {
    attack.barred.is_none() && !attack.is(Property::Unlisted) && !weapons::is_out_of(who, attack)
}

/// Whether a creature fights better at range than in melee.
pub(super) fn keeps_its_distance(who: Creature) -> bool {
    let best = |ranged: bool| {
        let is_far = |it: &AttackDef| it.range.is_some_and(|it| it.0 >= Feet(60));
        let attacks = who.sheet.attacks.iter().filter(|it| is_far(it) == ranged && is_ready(who, it));
        attacks.map(|attack| attack.damage.average() + i32::from(attack.to_hit)).max()
    };
    let is_caster = !who.sheet.slots.is_empty() && who.armour_class() < 16;
    is_caster || (best(true).is_some() && best(true) >= best(false))
}

impl<'w> Turn<'w> {
    /// Starts planning a creature's turn. `moves` is whether it may move before acting.
    #[inline(always)]
    fn new(who: Creature<'w>, moves: bool) -> Turn<'w> {
        let is_target = |it: &Creature| {
            it.is_known_to(who.side())
                && !obstruction::is_sealed_from(who, *it)
                && (!it.is_down() || worth::needs_finishing(*it))
        };
        let (mut nearest, metric, from) =
            (SmallVec::<[(Feet, Id); 8]>::new(), who.game_state.metric(), who.reaching_from());
        for enemy in who.enemies() {
            let rank = (metric.distance(from, enemy.space), enemy.id);
            if nearest.get(TARGETS - 1).is_none_or(|&last| rank < last) && is_target(&enemy) {
                nearest.insert(nearest.partition_point(|&it| it < rank), rank);
                nearest.truncate(TARGETS);
            }
        }
        let mut enemies = SmallVec::new();
        nearest.iter().for_each(|it| enemies.push(who.other(it.1)));
        // A controlled mount goes where its rider wants to be.
        let prefers_range = keeps_its_distance(riding::rider_of(who).unwrap_or(who));
        let (stands, is_sharp) = (Stands::new(who, &enemies, prefers_range, moves), judgement::is_sharp(who));
        let mut turn =
            Turn { who, stands, enemies, prefers_range, is_sharp, threats: OnceCell::new(), best: None };
        if is_sharp && turn.enemies.first().is_some_and(|it| it.space.steps_to(who.space) <= 2) {
            turn.stands.provoking = turn.threats().and_then(Threats::provoking).unwrap_or(PROVOKING);
        }
        turn
    }

    /// Returns what the enemy could do to the creature, if it is sharp and still wary.
    fn threats(&self) -> Option<&Threats<'w>> {
        let is_wary =
            self.is_sharp && !self.enemies.is_empty() && self.who.game_state.fight()?.round <= WARY_ROUNDS;
        is_wary.then(|| &**self.threats.get_or_init(|| Threats::new(self.who, &self.enemies).into()))
    }

    /// Scores an action from the first `most` stands in an area that allow it, and returns its best score.
    /// Skips stands where the action would have to be worth more than `ceiling` to beat the best plan.
    fn weigh(
        &mut self,
        area: Area,
        most: usize,
        ceiling: i32,
        action: impl Fn(Creature) -> Option<(i32, Command)>,
    ) -> Option<i32> {
        let (who, mut allowed, mut top) = (self.who, 0, None);
        let slips_away = can_slip_away(who);
        for rank in (0..).take_while(|_| most > 0) {
            let provoking = self.stands.provoking;
            let limit = self.best.as_ref().map_or(i32::MAX, |best| ceiling.saturating_sub(best.score));
            let Some(stand) = self.stands.get(area, rank, limit) else { break };
            let Some((worth, command)) = action(who.as_if_at(stand.stop.space)) else { continue };
            let disengages = slips_away && stand.stop.provokes > 0;
            let score =
                worth - stand.penalty + if disengages { stand.stop.provokes * provoking - 20 } else { 0 };
            if worth > 0 && self.best.as_ref().is_none_or(|best| score > best.score) {
                let first = disengages.then_some(Command::Disengage { by: who.id });
                let commands = first.into_iter().chain(stand.go(who.id)).chain([command]).collect();
                self.best = Some(Plan { score, space: stand.stop.space, commands });
            }
            (allowed, top) = (allowed + 1, top.max(Some(score)));
            if allowed == most {
                break;
            }
        }
        top
    }

    /// Scores an action that is taken without moving.
    fn weigh_here(&mut self, worth: i32, command: Command) {
        let score = worth - self.stands.here().penalty;
        if worth > 0 && self.best.as_ref().is_none_or(|best| score > best.score) {
            self.best = Some(Plan { score, space: self.who.space, commands: vec![command] });
        }
    }

    /// Takes the best plan's commands, unless it scores `least` or less and a safer stand exists.
    fn take_best(&mut self, least: i32) -> Option<Vec<Command>> {
        let Plan { score, space, mut commands } = self.best.take()?;
        // A penalty that applies at every stand is no reason to do nothing.
        if score <= least
            && self.stands.get(self.stands.anywhere(), 0, least.saturating_sub(score) + 1).is_some()
        {
            return None;
        }
        commands.last_mut().into_iter().for_each(|last| attacks::declare(self.who.as_if_at(space), last));
        Some(commands)
    }

    /// Returns commands that approach the nearest enemy or, if none is known, a dying ally.
    fn close_in(&self) -> Vec<Command> {
        let (who, by) = (self.who, self.who.id);
        // Otherwise the creature would keep returning to an enemy that fell where it was last seen.
        let is_beaten = |enemy: &Creature| {
            enemy.is_down()
                && (enemy.is_known_to(who.side()) || enemy.sighting().last == Some(enemy.space.at))
        };
        // With no enemy to be seen, the party goes on looking for one that has died out of its sight.
        let is_searching = who.is_hero() && self.enemies.is_empty();
        let order = who.game_state.fight().filter(|_| is_searching).into_iter().flat_map(|it| &it.order);
        let is_missed = |it: &Creature| it.is_dead() && !it.is_known_to(who.side()) && it.takes_sides();
        let missed = order.filter_map(|it| who.world.find(it.0)).filter(is_missed);
        let is_sought = |it: &Creature| !who.is_hero() || is_searching || it.is_known_to(who.side());
        let traces = who.enemies().filter(|enemy| !is_beaten(enemy)).filter(is_sought).chain(missed);
        let (map, mut marks) = (who.game_state.map(), Vec::<Square>::new());
        for (enemy, at) in traces.filter_map(|enemy| Some((enemy, enemy.sighting().last?))) {
            // The way to an enemy that hovers over a pit leads to the rim, and not to the bottom.
            let hovers =
                map.cell(at).is_pit() && enemy.space.z >= map.cell(at).ground && !route::is_flyer(who);
            let rim = || {
                at.around(12)
                    .filter(|&it| map.is_open(it) && !map.cell(it).is_pit())
                    .min_by_key(|it| (it.steps_to(at), it.steps_to(who.space.at)))
            };
            marks.push(hovers.then(rim).flatten().unwrap_or(at));
        }
        if marks.is_empty() {
            marks.extend(who.allies().filter(|ally| ally.is_dying()).map(|ally| ally.space.at));
        }
        let dash = || {
            let gains = who.movement_left() < LEDGE && who.speed() > Feet::ZERO;
            Some(Command::Dash { by }).filter(|it| gains && check(who.world, it).is_ok())
        };
        if let Some((go, steps)) = route::across_open_ground(who, &marks) {
            return go.or_else(|| dash().filter(|_| steps > 2)).into_iter().collect();
        }
        let chart = RouteMap::new(who);
        let span = who.sheet.size.span();
        let goals: Vec<_> = marks
            .iter()
            .flat_map(|&it| Square::rectangle(Square::new(it.x - span + 1, it.y - span + 1), it))
            .collect();
        let field = chart.field(&goals, &[who.space.at]);
        let plan = chart.advance(who, &field, |_| true);
        let is_far = field.at(who.space.at).is_some_and(|cost| cost > 50);
        if plan.is_empty() && is_far { dash().into_iter().collect() } else { plan }
    }
}

/// Whether a creature can Disengage as a bonus action now.
fn can_slip_away(who: Creature) -> bool {
    who.is(&Effect::AsBonusAction(Basic::Disengage)) && budget::can_pay(who, Cost::BonusAction).is_ok()
}

/// Returns the index of a creature's first melee attack.
fn melee_attack(who: Creature) -> Option<usize> {
    who.sheet.attacks.iter().position(|it| it.range.is_none() && !it.is(Property::Unlisted))
}

/// Whether there is a drop beside a space.
fn is_at_an_edge(map: &Map, space: Space) -> bool {
    let is_drop = |&it: &Square| map.is_open(it) && map.cell(it).floor <= space.z - LEDGE;
    !map.is_bare_around(space.at, 1) && space.at.neighbours().iter().any(is_drop)
}

fn enemies_beside(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    who.present_near(Some(who.side().other()), who.reaching_from(), 1)
        .filter(move |&it| it.takes_sides() && who.is_beside(it))
}

/// Whether a creature with no action left clearly has nothing else to do. A shortcut for most monster turns.
fn is_spent(who: Creature) -> bool {
    let is_plain = who.hp() > 0 && who.conditions().is_empty() && who.game_state.zones().is_empty();
    let stays = || {
        let is_engaged = enemies_beside(who).any(|it| !it.is_down())
            && who.game_state.map().is_bare_around(who.space.at, 1);
        who.movement_left() == Feet::ZERO || is_engaged
    };
    let may_hide = || {
        who.is(&Effect::AsBonusAction(Basic::Hide))
            && !who.budget().turn.bonus_taken
            && enemies_beside(who).next().is_none()
    };
    is_plain
        && stays()
        && !may_hide()
        && budget::can_attack(who).is_err()
        && crate::engine::query::powers::has_none(who)
}

/// Returns the next few commands of the creature whose turn it is.
pub fn plan(who: Creature) -> Vec<Command> {
    let by = who.id;
    let allowed = |command: Command| allowed(who, command);
    if !who.is_present() || who.is_incapacitated() || who.is_neutral() {
        return vec![Command::EndTurn];
    }
    // If standing up provokes an opportunity attack, it is left for a turn with nothing better to do.
    let stand = who.has(&PRONE).then(|| allowed(Command::Stand { by })).flatten();
    if let Some(stand) = stand.clone().filter(|_| MayStand::of(who).provokes.is_empty()) {
        return stand;
    }
    if who.controller().is_some_and(|it| who.other(it).side() != who.side()) {
        return clicks::turn_on_friends(who).unwrap_or_else(|| vec![Command::EndTurn]);
    }
    let mut offers = actions::offers(who);
    let distant: Vec<_> = offers.extract_if(.., |offer| offer.verdict == Err(Refusal::OutOfReach)).collect();
    offers.retain(|offer| offer.worth > 0 && offer.verdict.is_ok());
    if let Some(free) = offers.iter().filter(|offer| offer.cost == Cost::Free).max_by_key(|offer| offer.worth)
    {
        return vec![Command::taking(by, free)];
    }
    let has_action = who.can_act() && who.budget().turn.has_action();
    if !has_action
        && offers.is_empty()
        && (who.movement_left() == Feet::ZERO || !judgement::is_sharp(who))
        && is_spent(who)
    {
        return vec![Command::EndTurn];
    }
    let mut turn = Turn::new(who, true);
    let can_slip_from_sight = || {
        hiding::plan(who).is_ok_and(|(cost, test)| cost == Cost::BonusAction && test.chance() > Chance(5000))
    };
    if !turn.enemies.is_empty()
        && who.is(&Effect::AsBonusAction(Basic::Hide))
        && turn.prefers_range
        && can_slip_from_sight()
    {
        return vec![Command::Hide { by }];
    }
    if who.is(&Effect::OnlyFlees)
        && let Some(way_out) = allowed(Command::Escape { by })
            .or_else(|| allowed(Command::Dash { by }).filter(|_| who.speed() > Feet::ZERO))
    {
        return way_out;
    }
    if who.has(&HANGING)
        && let climb @ [_, ..] = &turn.close_in()[..]
    {
        return climb.to_vec();
    }
    // A power that leads a Multiattack costs none of the attacks, and cannot follow them.
    let leaders = || who.sheet.routines.iter().filter(|it| it.leads).filter_map(|it| it.of.first());
    if has_action && leaders().next().is_some() {
        turn.weigh_powers();
        let leads = |it: &Command| matches!(it, Command::Use { power, .. } if leaders().any(|it| it == power.as_ref()));
        if let Some(plan) = turn.best.take_if(|it| it.commands.last().is_some_and(leads)) {
            return plan.commands;
        }
    }
    if budget::can_attack(who).is_ok() {
        turn.weigh_attacks();
    }
    if budget::can_pay(who, Cost::Action).is_ok() {
        turn.weigh_first_aid(&distant);
        turn.weigh_here(worth::escape(who), Command::Escape { by });
    }
    offers.iter().for_each(|offer| turn.weigh_here(offer.worth * POINT, Command::taking(by, offer)));
    turn.weigh_powers();
    if turn.is_sharp {
        turn.weigh_teamwork();
        turn.weigh_defence();
    }
    if let Some(plan) =
        turn.find_an_opening().or_else(|| turn.ride()).or_else(|| turn.burrow()).or_else(|| turn.take_off())
    {
        return plan;
    }
    if let Some(plan) = turn.take_best(if has_action { -6 * POINT } else { 0 }).or(stand) {
        return plan;
    }
    turn.without_a_target(has_action)
}

/// Returns the legendary action that a creature would take, if any.
pub fn legendary(who: Creature) -> Option<Command> {
    let mut turn = Turn::new(who, false);
    turn.weigh_powers();
    turn.best?.commands.pop()
}
