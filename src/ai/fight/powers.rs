//! Scores spells, features and items.

use std::cell::LazyCell;

use super::{PLACES, Plan, TARGETS, Turn};
use crate::ai::{judgement, worth};
use crate::content::language::RuleTrigger;
use crate::content::{Aim, Outcome, PowerDef, Resolve, Targets};
use crate::engine::commands::{Command, Target};
use crate::engine::magic::powers::{aim, price};
use crate::engine::magic::{PowerCost, PowerPlan};
use crate::engine::movement::planning::LEDGE;
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::query::powers;
use crate::engine::state::conditions::UNCONSCIOUS;
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Feet, Footprint, Shape, Space, Square};

/// The number of positions that a sharp creature scores a breath weapon from. A dragon's fight turns on how many it catches.
const BREATH_PLACES: usize = 16;

fn heals_or_harms(def: &PowerDef) -> bool {
    def.every_outcome().any(|it| {
        matches!(
            it,
            Outcome::Heal(_) | Outcome::HealWithAbility(_) | Outcome::Damage(..) | Outcome::Revive(_)
        )
    })
}

fn raises(def: &PowerDef) -> bool {
    def.outcomes.iter().any(|it| matches!(it, Outcome::Revive(_)))
}

/// Returns the square of one of a creature's side who is dead.
fn fallen_ally(who: Creature) -> Option<Square> {
    who.world.creatures().find(|it| it.is_dead() && it.side() == who.side()).map(|it| it.space.at)
}

/// Returns what a power's user must have a line to, where that is certain.
fn line_needed(who: Creature, def: &PowerDef, target: &Target) -> Option<Footprint> {
    match (target, def.aim) {
        // A familiar may deliver a touch.
        _ if def.through_walls || def.floats.is_some() || def.range <= Feet::SQUARE => None,
        (&Target::Square(at), Aim::Area(shape)) if shape.is_placed() => Some(at.into()),
        (Target::Creatures(ids), _) => ids.first().map(|&it| who.other(it).space.footprint()),
        _ => None,
    }
}

impl Turn<'_> {
    fn targets_for(&self, price: &PowerCost) -> Vec<Target> {
        let (who, def) = (self.who, &price.def);
        let mut friends: Vec<_> = who.world.side(who.side()).collect();
        friends.sort_by_key(|&friend| who.distance_to(friend));
        let candidates = if def.targets == Targets::Allies { &friends[..] } else { &self.enemies[..] };
        let ids = || candidates.iter().take(TARGETS).map(|it| it.id);
        match def.aim {
            Aim::Myself | Aim::Area(Shape::Burst(_)) => vec![Target::Myself],
            Aim::Creatures(listed)
                if listed > 1
                    || (who.has_clause(RuleTrigger::PowerNumbers)
                        && price.count_for(who) > price.count()) =>
            {
                (1..=price.count_for(who))
                    .map(|count| Target::Creatures(ids().take(count.into()).collect()))
                    .collect()
            }
            Aim::Creatures(_) => ids().map(|id| Target::Creatures(vec![id])).collect(),
            Aim::Missiles(_) => {
                let mut weakest: Vec<Id> = ids().collect();
                weakest.sort_by_key(|&it| who.other(it).hp_known_to(who.side()));
                let spreads =
                    (2..=weakest.len().min(price.count().into())).map(|count| weakest[..count].to_vec());
                ids().map(|id| vec![id]).chain(spreads).map(Target::Creatures).collect()
            }
            Aim::Area(shape @ (Shape::Sphere(_) | Shape::Cylinder(..) | Shape::Block(_))) => {
                let radius =
                    if let Shape::Block(side) = shape { (side - Feet::SQUARE) / 2 } else { shape.extent() };
                // A sphere centred behind an enemy may still catch it and miss the ally in front.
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
                    .filter(|&at| who.game_state.map().is_open(at))
                    .map(Target::Square)
                    .collect()
            }
            Aim::Area(_) => candidates
                .iter()
                .take(if self.is_sharp { TARGETS } else { 3 })
                .map(|it| Target::Square(it.space.at))
                .collect(),
            Aim::Square => {
                let summons =
                    def.every_outcome().any(|it| matches!(it, Outcome::Summon(_) | Outcome::Conjure(..)));
                let near =
                    self.enemies.first().filter(|_| summons).into_iter().flat_map(|it| it.space.at.around(3));
                let mut near: Vec<Square> =
                    near.filter(|&at| !who.game_state.map().cell(at).is_pit()).collect();
                near.sort_by_key(|at| at.steps_to(who.space.at));
                let mut squares = near.into_iter().map(Target::Square);
                squares.find(|it| aim::aim(who, price.clone(), it).is_ok()).into_iter().collect()
            }
        }
    }

    pub(super) fn weigh_powers(&mut self) {
        let who = self.who;
        if powers::has_none(who) {
            return;
        }
        let known: Vec<_> = powers::known(who).collect();
        let mut prices: Vec<PowerCost> =
            known.iter().filter_map(|it| price::price_among(&known, who, &it.def.id, None).ok()).collect();
        prices.dedup_by(|a, b| a.def.id == b.def.id);
        // A blessing or a hindrance is wasted once the last enemies are asleep.
        let is_asleep = |it: &Creature| it.has(&UNCONSCIOUS) && it.hp() > 0;
        if who.is_hero() && !self.enemies.is_empty() && self.enemies.iter().all(is_asleep) {
            prices.retain(|it| it.slot.is_none() || heals_or_harms(&it.def));
        }
        let upcast = |low: &PowerCost| {
            let mut slots = (low.slot? + 1..=who.sheet.slots.len() as u8).rev();
            let high = slots.find_map(|it| price::price_among(&known, who, &low.def.id, Some(it)).ok())?;
            (low.def.higher.is_some() || high.count() > low.count()).then_some(high)
        };
        let thrift = if prices.is_empty() { worth::USUAL_THRIFT } else { judgement::thrift(who) };
        let upcasts: Vec<_> = prices
            .iter()
            .filter(|_| self.is_sharp && thrift < worth::USUAL_THRIFT)
            .filter_map(upcast)
            .collect();
        prices.iter().for_each(|it| self.weigh_power(it, None, thrift));
        upcasts.iter().for_each(|it| self.weigh_power(it, it.slot, thrift));
    }

    /// Whether a creature that has used its action is beside an enemy that one more would do real harm to.
    fn could_use_another_action(&self) -> bool {
        let who = self.who;
        let can_harm = |enemy: Creature, with: usize| {
            let plan = AttackPlan::weapon(who, enemy, &WeaponAttack::new(with, AttackOccasion::Granted));
            plan.is_ok_and(|it| worth::attack(who, &it) > worth::POINT)
        };
        let is_worth_it = |&enemy: &Creature| {
            who.is_beside(enemy)
                && enemy.reckoned_hp() > 10
                && (0..who.sheet.attacks.len()).any(|with| can_harm(enemy, with))
        };
        !who.budget().turn.has_action() && self.enemies.iter().any(is_worth_it)
    }

    /// Returns how many stands a power is scored from against a target, and the square that they must be near, with how near.
    fn vantage(&self, def: &PowerDef, target: &Target) -> (usize, Option<(Square, Feet)>) {
        let who = self.who;
        match (target, def.aim) {
            (
                &Target::Square(at),
                Aim::Area(
                    Shape::Cone(reach) | Shape::Cube(reach) | Shape::Line(reach) | Shape::WideLine(reach, _),
                ),
            ) => (
                if self.is_sharp && def.recharge.is_some() { BREATH_PLACES } else { PLACES },
                Some((at, reach)),
            ),
            (&Target::Square(at), _) => (1, Some((at, def.range))),
            (Target::Creatures(_), _) if def.floats.is_some() => (1, None),
            (Target::Creatures(ids), _) => (
                if def.resolve == Resolve::Attack { 2 } else { 1 },
                ids.last().map(|&id| (who.other(id).space.at, def.range + LEDGE)),
            ),
            (Target::Myself, Aim::Area(Shape::Burst(Feet::ZERO))) => {
                (PLACES, self.enemies.first().map(|it| (it.space.at, Feet::ZERO)))
            }
            (Target::Myself | Target::Ring(_), _) => {
                (1, raises(def).then(|| fallen_ally(who)).flatten().map(|at| (at, def.range)))
            }
        }
    }

    /// Scores one power against each of its likely targets. `slot` is the level that its command has to ask for, if any.
    fn weigh_power(&mut self, price: &PowerCost, slot: Option<u8>, thrift: i32) {
        let (who, def) = (self.who, &price.def);
        let command = |target: &Target| Command::Use {
            by: who.id,
            power: def.id.clone(),
            target: target.clone(),
            slot,
        };
        if def.outcomes.contains(&Outcome::ExtraAction) {
            if self.could_use_another_action() {
                self.best = Some(Plan {
                    score: i32::MAX,
                    space: who.space,
                    commands: vec![command(&Target::Myself)],
                });
            }
            return;
        }
        if def.aim == Aim::Square && def.outcomes.contains(&Outcome::Teleport) {
            return self.weigh_teleport(price);
        }
        if !worth::could_matter(who, def) || (raises(def) && fallen_ally(who).is_none()) {
            return;
        }
        let unaimed = LazyCell::new(|| aim::unaimed(who, price.clone()));
        for target in self.targets_for(price) {
            let ((places, mark), needs_line) = (self.vantage(def, &target), line_needed(who, def, &target));
            let near = |(at, reach): (Square, Feet)| match needs_line {
                Some(it) if it == at.into() => {
                    self.stands.in_line_with(Space::cube(at, Feet::ZERO), reach.squares())
                }
                _ => self.stands.near(Space::cube(at, Feet::ZERO), reach.squares()),
            };
            let (area, tries) = (mark.map_or(self.stands.anywhere(), near), std::cell::Cell::new(0));
            self.weigh(area, places, i32::MAX, |me| {
                // Aiming is slow, and most refusals are for want of a line.
                let has_line = needs_line
                    .is_none_or(|it| who.game_state.map().has_line_between(me.space.footprint(), it));
                let planned =
                    has_line.then(|| aim::at(me, PowerPlan::clone(&unaimed), &target).ok()).flatten();
                // After 30 refusals the target is scored as worthless, which ends the search.
                if planned.is_none() && tries.replace(tries.get() + 1) >= 30 {
                    return Some((0, command(&target)));
                }
                Some((worth::power(me, &planned?, thrift), command(&target)))
            });
        }
    }
}
