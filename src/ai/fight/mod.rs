//! One creature's turn in a fight: the best action from the best place, or else the way to the enemy.

mod powers;

use super::route::{self, Chart};
use super::worth::{self, POINT};
use crate::content::{Basic, Cost, Effect, Property, ShoveWay};
use crate::engine::attack::{Prospect, Strike};
use crate::engine::budget::Swing;
use crate::engine::conditions::{FLYING, HANGING, PRONE};
use crate::engine::d20::Chance;
use crate::engine::walk::{LEDGE, Stop, Walker};
use crate::engine::*;
use crate::grid::{Feet, Space, Square};

/// How many of the nearest enemies are weighed as targets.
const TARGETS: usize = 5;
/// From how many places an action at range is weighed, the safest first.
const PLACES: usize = 4;
/// Within this many steps, every square is weighed as a place to stand.
const NEAR: i32 = 6;

/// Somewhere that the creature could be, and the drawbacks of going there.
struct Stand {
    space: Space,
    go: Option<Command>,
    penalty: i32,
    provokes: i32,
}

struct Turn<'w> {
    who: Creature<'w>,
    /// The enemies that it knows of and that are still up, the nearest first.
    enemies: Vec<Creature<'w>>,
    /// The safest first.
    stands: Vec<Stand>,
    /// The best plan so far: its score, where it acts from, and its commands.
    best: Option<(i32, Space, Vec<Command>)>,
}

/// Whether a creature does better at range than hand to hand.
pub(super) fn keeps_its_distance(who: Creature) -> bool {
    let best = |ranged: bool| {
        let attacks = who
            .sheet
            .attacks
            .iter()
            .filter(|attack| attack.range.is_some_and(|it| it.0 >= Feet(60)) == ranged);
        attacks.map(|attack| attack.damage.average() + i32::from(attack.to_hit)).max()
    };
    let is_caster = !who.sheet.slots.is_empty() && who.armour_class() < 16;
    is_caster || (best(true).is_some() && best(true) >= best(false))
}

impl<'w> Turn<'w> {
    /// With `moves`, it weighs going somewhere first.
    fn new(who: Creature<'w>, moves: bool) -> Turn<'w> {
        let mut enemies: Vec<_> = who
            .enemies()
            .filter(|it| it.is_known_to(who.side()) && (!it.is_down() || worth::rises_again(*it)))
            .collect();
        enemies.sort_by_key(|&enemy| who.distance_to(enemy));
        enemies.truncate(TARGETS);
        let turn = Turn { who, enemies, stands: Vec::new(), best: None };
        let mut heights: Vec<_> =
            turn.enemies.iter().take(2).map(|enemy| Some(enemy.space.z + Feet::SQUARE)).collect();
        heights.dedup();
        if !route::is_flyer(who) || heights.is_empty() {
            heights = vec![None];
        }
        let shy = keeps_its_distance(who);
        let mut stands = vec![turn.stand(
            &Stop { space: who.space, cost: Feet::ZERO, provokes: 0, path: Vec::new() },
            None,
            shy,
        )];
        // A square matters if it is a few steps off, or on a way to one of the enemies.
        let is_wanted = |at: Square| {
            let detour = |enemy: &Creature| {
                who.space.at.steps_to(at) + at.steps_to(enemy.space.at)
                    - who.space.at.steps_to(enemy.space.at)
            };
            let is_nearer =
                |enemy: &Creature| at.steps_to(enemy.space.at) <= enemy.space.span + 1 || detour(enemy) <= 1;
            who.space.at.steps_to(at) <= NEAR || turn.enemies.iter().any(is_nearer)
        };
        for walker in heights.into_iter().filter(|_| moves).filter_map(|height| Walker::new(who, height).ok())
        {
            let stops = walker.stops_where(walker.left.min(Feet(60)), is_wanted);
            stands.extend(stops.iter().skip(1).map(|stop| turn.stand(stop, route::go(&walker, stop), shy)));
        }
        stands.sort_by_key(|stand| stand.penalty);
        Turn { stands, ..turn }
    }

    fn stand(&self, stop: &Stop, go: Option<Command>, shy: bool) -> Stand {
        let (space, map) = (stop.space, self.who.world.map());
        let nearest = self.enemies.iter().map(|enemy| enemy.space.steps_to(space)).min().unwrap_or(i32::MAX);
        let at_edge = nearest <= 2
            && space
                .at
                .neighbours()
                .iter()
                .any(|&it| map.is_open(it) && map.cell(it).floor <= space.z - LEDGE);
        let crowding = match nearest {
            ..=1 if shy => 2 * POINT,
            2..=6 if shy => (7 - nearest) * 20,
            _ => 0,
        };
        let exposed = i32::from(at_edge && !self.who.is_airborne()) * 40
            + i32::from(space.span < self.who.sheet.size.span()) * 2 * POINT;
        let crosses = |zone: &&zones::Zone| {
            let way = stop.path.iter().filter(|_| !zone.holds(self.who.space)).map(|&at| space.moved_to(at));
            way.chain([space]).any(|it| zone.threatens(self.who.side(), it))
        };
        let hazards: i32 =
            zones::all(self.who.world).iter().filter(crosses).map(|zone| worth::hazard(self.who, zone)).sum();
        let leaves_mount =
            self.who.mount().is_some_and(|id| !self.who.world.creature(id).space.overlaps(space));
        Stand {
            space,
            go,
            penalty: hazards
                + i32::from(leaves_mount) * 8 * POINT
                + stop.provokes * 4 * POINT
                + crowding
                + exposed
                + stop.cost.0,
            provokes: stop.provokes,
        }
    }

    /// Weighs an action from the first `most` stands that allow it.
    fn weigh(&mut self, most: usize, action: impl Fn(Creature) -> Option<(i32, Command)>) {
        let options =
            self.stands.iter().filter_map(|stand| Some((stand, action(self.who.supposing(stand.space))?)));
        let slips_away = budget::price(self.who, Basic::Disengage) == Ok(Cost::BonusAction);
        for (stand, (worth, command)) in options.take(most).filter(|it| it.1.0 > 0) {
            let disengages = slips_away && stand.provokes > 0;
            let score = worth - stand.penalty + if disengages { stand.provokes * 4 * POINT - 20 } else { 0 };
            if self.best.as_ref().is_none_or(|best| score > best.0) {
                let first = disengages.then_some(Command::Disengage { by: self.who.id });
                self.best = Some((
                    score,
                    stand.space,
                    first.into_iter().chain(stand.go.clone()).chain([command]).collect(),
                ));
            }
        }
    }

    fn weigh_attacks(&mut self) {
        let (who, by) = (self.who, self.who.id);
        for target in self.enemies.clone() {
            for (with, attack) in who.sheet.attacks.iter().enumerate() {
                let times = i32::from(match budget::swing(who, Some(with)) {
                    Err(_) => continue,
                    Ok(Swing::Opening) if !attack.is(Property::Loading) => who.sheet.multiattack.max(1),
                    Ok(Swing::Following) => who.budget().turn.attacks_left,
                    Ok(_) => 1,
                });
                let strike = Strike::planned(who, with, &[]);
                let range = attack.range.map_or(attack.reach, |it| {
                    if who.distance_to(target) > it.0 + who.movement_left() { it.1 } else { it.0 }
                });
                self.weigh(if attack.range.is_some() { PLACES } else { 12 }, |me| {
                    let prospect = (me.space.steps_to(target.space) <= range.squares())
                        .then(|| Prospect::weapon(me, target, &strike));
                    Some((times * worth::attack(me, &prospect?.ok()?), Command::attack(by, target.id, with)))
                });
            }
            for way in
                [ShoveWay::Away, ShoveWay::Grapple].into_iter().filter(|_| budget::swing(who, None).is_ok())
            {
                self.weigh(if way == ShoveWay::Away { 8 } else { usize::from(target.is_airborne()) }, |me| {
                    actions::can_shove(me, target).ok()?;
                    let worth = if way == ShoveWay::Away {
                        worth::shove(me, target)
                    } else {
                        worth::grapple(me, target)
                    };
                    Some((worth, Command::Shove { by, target: target.id, way }))
                });
            }
        }
    }

    /// Weighs an action that is taken without moving.
    fn weigh_here(&mut self, worth: i32, command: Command) {
        let here = self.stands.iter().find(|stand| stand.go.is_none()).map_or(0, |stand| stand.penalty);
        if worth > 0 && self.best.as_ref().is_none_or(|best| worth - here > best.0) {
            self.best = Some((worth - here, self.who.space, vec![command]));
        }
    }

    /// The best plan, with whatever is best declared with its attack.
    fn take_best(&mut self, least: i32) -> Option<Vec<Command>> {
        let (_, space, mut plan) = self.best.take().filter(|best| best.0 > least)?;
        if let Some(Command::Attack { target, with, declared, .. }) = plan.last_mut() {
            let (me, target) = (self.who.supposing(space), self.who.world.creature(*target));
            let options = attack::declarations(me).into_iter().map(|it| vec![it.id]).chain([Vec::new()]);
            let worth = |declared: &Vec<_>| {
                Prospect::weapon(me, target, &Strike::planned(me, *with, declared))
                    .ok()
                    .map(|it| worth::attack(me, &it))
            };
            *declared = options.max_by_key(worth).unwrap_or_default();
        }
        Some(plan)
    }

    fn weigh_first_aid(&mut self) {
        let by = self.who.id;
        for patient in self.who.allies().filter(|ally| ally.is_dying()) {
            let aid = (worth::stabilising(patient) / 2, Command::Stabilise { by, target: patient.id });
            self.weigh(1, |me| me.is_beside(patient).then(|| aid.clone()));
        }
    }

    /// Makes for the nearest enemy or, with none about, for a dying friend.
    fn close_in(&self) -> Vec<Command> {
        let (who, by) = (self.who, self.who.id);
        let traces = who.enemies().filter(|enemy| !enemy.is_down() || !enemy.is_known_to(who.side()));
        let mut marks: Vec<Square> = traces.filter_map(|enemy| enemy.own::<Trace>().last).collect();
        if marks.is_empty() {
            marks.extend(who.allies().filter(|ally| ally.is_dying()).map(|ally| ally.space.at));
        }
        let chart = Chart::new(who);
        let span = who.sheet.size.span();
        let goals: Vec<_> = marks
            .iter()
            .flat_map(|&it| Square::rectangle(Square::new(it.x - span + 1, it.y - span + 1), it))
            .collect();
        let field = chart.field(&goals, &[who.space.at]);
        let plan = chart.advance(who, &field, |_| true);
        let is_far = field.at(who.space.at).is_some_and(|cost| cost > 50) && who.movement_left() < LEDGE;
        let dash = Command::Dash { by };
        if plan.is_empty() && is_far && check(who.world, &dash).is_ok() { vec![dash] } else { plan }
    }

    /// One that is conscious at 0 hit points gets clear of its enemies, and near a friend, if no blow comes of that.
    fn crawl_away(&self) -> Option<Command> {
        let safety = |stand: &&Stand| {
            let steps = |other: Creature| other.space.steps_to(stand.space);
            let to_help = self.who.allies().filter(|ally| ally.hp() > 0).map(steps).min().unwrap_or(0);
            4 * self.enemies.iter().copied().map(steps).min().unwrap_or(0).min(4)
                - to_help
                - stand.penalty / POINT
        };
        self.stands.iter().rev().filter(|stand| stand.provokes == 0).max_by_key(safety)?.go.clone()
    }

    /// With its actions spent, one that fights at range backs off, and one that is afraid flees.
    fn withdraw(&self) -> Option<Command> {
        if self.who.hp() == 0 {
            return self.crawl_away();
        }
        if self.who.is(&Effect::FearsSource) {
            let distance =
                |stand: &&Stand| self.enemies.iter().map(|enemy| enemy.space.steps_to(stand.space)).min();
            return self.stands.iter().rev().max_by_key(distance)?.go.clone();
        }
        let here = self.stands.iter().find(|stand| stand.go.is_none())?;
        self.stands.first().filter(|best| best.penalty + 30 < here.penalty)?.go.clone()
    }
}

/// The next few commands of a creature whose turn it is.
pub fn plan(who: Creature) -> Vec<Command> {
    let by = who.id;
    let allowed = |command: Command| check(who.world, &command).is_ok().then_some(vec![command]);
    if !who.is_present() || who.is_incapacitated() {
        return vec![Command::EndTurn];
    }
    if let Some(stand) = allowed(Command::Stand { by }).filter(|_| who.has(&PRONE)) {
        return stand;
    }
    let mut offers = actions::offers(who);
    offers.retain(|offer| offer.worth > 0 && offer.verdict.is_ok());
    if let Some(free) = offers.iter().filter(|offer| offer.cost == Cost::Free).max_by_key(|offer| offer.worth)
    {
        return vec![Command::taking(by, free)];
    }
    let mut turn = Turn::new(who, true);
    let can_slip_from_sight = || {
        stealth::plan(who).is_ok_and(|(cost, test)| cost == Cost::BonusAction && test.chance() > Chance(5000))
    };
    if !turn.enemies.is_empty()
        && who.is(&Effect::AsBonusAction(Basic::Hide))
        && keeps_its_distance(who)
        && can_slip_from_sight()
    {
        return vec![Command::Hide { by }];
    }
    if who.has(&HANGING)
        && let climb @ [_, ..] = &turn.close_in()[..]
    {
        return climb.to_vec();
    }
    if budget::can_attack(who).is_ok() {
        turn.weigh_attacks();
    }
    if budget::can_pay(who, Cost::Action).is_ok() {
        turn.weigh_first_aid();
        turn.weigh_here(worth::escape(who), Command::Escape { by });
    }
    offers.iter().for_each(|offer| turn.weigh_here(offer.worth * POINT, Command::taking(by, offer)));
    turn.weigh_powers();
    let has_action = who.can_act() && who.budget().turn.has_action();
    // Whatever it has to put up with where it stands is no reason to do nothing there.
    let here = turn.stands.first().map_or(0, |safest| safest.penalty);
    if let Some(plan) = turn.take_best(if has_action { -6 * POINT } else { 0 } - here) {
        return plan;
    }
    let is_engaged = turn.enemies.iter().any(|&enemy| who.is_beside(enemy));
    let advances =
        has_action || (who.can_act() && !is_engaged && (who.budget().dashes > 0 || !keeps_its_distance(who)));
    let onward = if advances { turn.close_in() } else { turn.withdraw().into_iter().collect() };
    let remedy = || {
        preview::turn_end(who)
            .remedy
            .filter(|_| who.has(&FLYING))
            .and_then(|action| allowed(Command::Special { by, action, target: None }))
    };
    // An enemy that it cannot get at may yet come within reach.
    let ready = || {
        let with = who.sheet.attacks.iter().position(|attack| attack.range.is_none()).map(Readied::Attack)?;
        allowed(Command::Ready { by, with })
            .filter(|_| turn.enemies.first().is_some_and(|it| it.is_airborne() && !keeps_its_distance(*it)))
    };
    // One who is down and still conscious may be all that bars the way.
    let clear_the_way = || {
        let mut barring =
            who.enemies().filter(|it| it.hp() == 0 && !it.is_incapacitated() && who.is_beside(*it));
        barring
            .find_map(|it| allowed(Command::attack(by, it.id, 0)))
            .filter(|_| who.budget().moved == Feet::ZERO)
    };
    let dodge = || allowed(Command::Dodge { by }).filter(|_| !turn.enemies.is_empty());
    Some(onward)
        .filter(|plan| !plan.is_empty())
        .or_else(remedy)
        .or_else(clear_the_way)
        .or_else(ready)
        .or_else(dodge)
        .unwrap_or(vec![Command::EndTurn])
}

/// The legendary action that a creature would take now, if any.
pub fn legendary(who: Creature) -> Option<Command> {
    let mut turn = Turn::new(who, false);
    turn.weigh_powers();
    turn.take_best(i32::MIN)?.pop()
}
