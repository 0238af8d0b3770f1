//! One creature's turn in a fight: the best action from the best place, or else the way to the enemy.

use super::route::{self, Chart};
use super::worth::{self, POINT};
use crate::content::{Aim, Basic, Cost, Effect, Outcome, Resolve, ShoveWay, Targets};
use crate::engine::attack::Prospect;
use crate::engine::conditions::{DYING, FLYING, HANGING, PRONE};
use crate::engine::powers::Price;
use crate::engine::walk::{LEDGE, Stop, Walker};
use crate::engine::*;
use crate::grid::{Feet, Shape, Space, Square};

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
    best: Option<(i32, Vec<Command>)>,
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
    fn new(who: Creature<'w>) -> Turn<'w> {
        let mut enemies: Vec<_> =
            who.enemies().filter(|it| it.is_known_to(who.side()) && it.hp() > 0).collect();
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
        for walker in heights.into_iter().filter_map(|height| Walker::new(who, height).ok()) {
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
        Stand {
            space,
            go,
            penalty: stop.provokes * 4 * POINT + crowding + exposed + stop.cost.0,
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
                self.best =
                    Some((score, first.into_iter().chain(stand.go.clone()).chain([command]).collect()));
            }
        }
    }

    fn weigh_attacks(&mut self) {
        let (who, by) = (self.who, self.who.id);
        for target in self.enemies.clone() {
            for (with, attack) in who.sheet.attacks.iter().enumerate() {
                let times = i32::from(who.budget().turn.attacks_left.max(who.sheet.multiattack));
                let range = attack.range.map_or(attack.reach, |it| {
                    if who.distance_to(target) > it.0 + who.movement_left() { it.1 } else { it.0 }
                });
                self.weigh(if attack.range.is_some() { PLACES } else { 12 }, |me| {
                    let prospect = (me.space.steps_to(target.space) <= range.squares())
                        .then(|| Prospect::weapon(me, target, with));
                    Some((
                        times * worth::attack(me, &prospect?.ok()?),
                        Command::Attack { by, target: target.id, with },
                    ))
                });
            }
            self.weigh(8, |me| {
                actions::can_shove(me, target).ok()?;
                Some((
                    worth::shove(me, target),
                    Command::Shove { by, target: target.id, way: ShoveWay::Away },
                ))
            });
        }
    }

    fn targets_for(&self, price: &Price) -> Vec<Target> {
        let (who, def) = (self.who, &price.def);
        let mut friends: Vec<_> = who.world.side(who.side()).collect();
        friends.sort_by_key(|&friend| who.distance_to(friend));
        let candidates = if def.targets == Targets::Allies { &friends } else { &self.enemies };
        let ids = || candidates.iter().take(TARGETS).map(|it| it.id);
        match def.aim {
            Aim::Myself | Aim::Area(Shape::Burst(_)) => vec![Target::Myself],
            Aim::Creatures(2..) => (1..=price.count())
                .map(|count| Target::Creatures(ids().take(count.into()).collect()))
                .collect(),
            Aim::Creatures(_) | Aim::Missiles(_) => ids().map(|id| Target::Creatures(vec![id])).collect(),
            Aim::Area(Shape::Sphere(radius)) => {
                // A sphere centred behind an enemy may still catch it, and miss the friend in front.
                let behind = |it: &Creature| {
                    who.space
                        .footprint()
                        .towards(it.space.footprint())
                        .map(|way| it.space.at.along(way, radius.squares()))
                };
                candidates
                    .iter()
                    .flat_map(|it| [Some(it.space.at), behind(it)])
                    .flatten()
                    .map(Target::Square)
                    .collect()
            }
            Aim::Area(_) => candidates.iter().take(3).map(|it| Target::Square(it.space.at)).collect(),
            Aim::Square => Vec::new(),
        }
    }

    fn weigh_powers(&mut self) {
        let (who, by) = (self.who, self.who.id);
        let mut prices: Vec<Price> =
            powers::known(who).filter_map(|power| powers::price(who, &power.def.id, None).ok()).collect();
        prices.dedup_by(|a, b| a.def.id == b.def.id);
        for price in prices {
            let def = price.def.clone();
            let command = |target: &Target| Command::Use {
                by,
                power: def.id.clone(),
                target: target.clone(),
                slot: None,
            };
            if def.outcomes.contains(&Outcome::ExtraAction) {
                let worth_it = |enemy: &Creature| who.is_beside(*enemy) && enemy.hp() > 10;
                if !who.budget().turn.has_action() && self.enemies.iter().any(worth_it) {
                    self.best = Some((i32::MAX, vec![command(&Target::Myself)]));
                }
                continue;
            }
            for target in self.targets_for(&price) {
                let (places, mark) = match (&target, def.aim) {
                    (
                        &Target::Square(at),
                        Aim::Area(Shape::Cone(reach) | Shape::Cube(reach) | Shape::Line(reach)),
                    ) => (PLACES, Some((at, reach))),
                    (&Target::Square(at), _) => (1, Some((at, def.range))),
                    (Target::Creatures(ids), _) => (
                        if def.resolve == Resolve::Attack { 2 } else { 1 },
                        ids.last().map(|&id| (who.world.creature(id).space.at, def.range + LEDGE)),
                    ),
                    (Target::Myself, _) => (1, None),
                };
                let tries = std::cell::Cell::new(0);
                self.weigh(places, |me| {
                    let near = mark.is_none_or(|(at, reach): (Square, Feet)| {
                        me.space.at.steps_to(at) <= reach.squares()
                    });
                    let planned = (near && tries.replace(tries.get() + 1) < 30)
                        .then(|| powers::aim(me, price.clone(), &target));
                    Some((worth::power(me, &planned?.ok()?), command(&target)))
                });
            }
        }
    }

    fn weigh_first_aid(&mut self) {
        let by = self.who.id;
        for patient in self.who.allies().filter(|ally| ally.has(&DYING)) {
            let aid = (worth::stabilising(patient) / 2, Command::Stabilise { by, target: patient.id });
            self.weigh(1, |me| me.is_beside(patient).then(|| aid.clone()));
        }
    }

    /// Makes for the nearest enemy or, with none about, for a dying friend.
    fn close_in(&self) -> Vec<Command> {
        let (who, by) = (self.who, self.who.id);
        let traces = who.enemies().filter(|enemy| enemy.hp() > 0 || !enemy.is_known_to(who.side()));
        let mut marks: Vec<Square> = traces.filter_map(|enemy| enemy.own::<Trace>().last).collect();
        if marks.is_empty() {
            marks.extend(who.allies().filter(|ally| ally.has(&DYING)).map(|ally| ally.space.at));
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

    /// With its actions spent, one that fights at range backs off, and one that is afraid flees.
    fn withdraw(&self) -> Option<Command> {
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
    let mut turn = Turn::new(who);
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
    }
    turn.weigh_powers();
    let has_action = who.can_act() && who.budget().turn.has_action();
    if let Some((_, plan)) = turn.best.take().filter(|best| best.0 > if has_action { -6 * POINT } else { 0 })
    {
        return plan;
    }
    let is_engaged = turn.enemies.iter().any(|&enemy| who.is_beside(enemy));
    let advances = has_action || (who.can_act() && !is_engaged && !keeps_its_distance(who));
    let onward = if advances { turn.close_in() } else { turn.withdraw().into_iter().collect() };
    let remedy = || {
        preview::turn_end(who)
            .remedy
            .filter(|_| who.has(&FLYING))
            .and_then(|action| allowed(Command::Special { by, action }))
    };
    let dodge = || allowed(Command::Dodge { by }).filter(|_| !turn.enemies.is_empty());
    Some(onward)
        .filter(|plan| !plan.is_empty())
        .or_else(remedy)
        .or_else(dodge)
        .unwrap_or(vec![Command::EndTurn])
}
