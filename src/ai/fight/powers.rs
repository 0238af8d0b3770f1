//! Scores spells, features and items.

use crate::ai::judgement;
use std::cell::LazyCell;

use super::{PLACES, Plan, TARGETS, Turn};
use crate::ai::worth;
use crate::content::language::RuleTrigger;
use crate::content::{Aim, Outcome, Resolve, Targets};
use crate::engine::commands::{Command, Target};
use crate::engine::magic::powers::{aim, price};
use crate::engine::magic::{PowerCost, PowerPlan};
use crate::engine::movement::planning::LEDGE;
use crate::engine::query::powers;
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Feet, Shape, Space, Square};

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
                weakest.sort_by_key(|&it| who.other(it).hp());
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
                    .map(Target::Square)
                    .collect()
            }
            Aim::Area(_) => candidates.iter().take(3).map(|it| Target::Square(it.space.at)).collect(),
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
        let (who, by) = (self.who, self.who.id);
        let known: Vec<_> = powers::known(who).collect();
        let mut prices: Vec<PowerCost> =
            known.iter().filter_map(|it| price::price_among(&known, who, &it.def.id, None).ok()).collect();
        prices.dedup_by(|a, b| a.def.id == b.def.id);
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
        for (slot, price) in
            prices.into_iter().map(|it| (None, it)).chain(upcasts.into_iter().map(|it| (it.slot, it)))
        {
            let def = price.def.clone();
            let command =
                |target: &Target| Command::Use { by, power: def.id.clone(), target: target.clone(), slot };
            if def.outcomes.contains(&Outcome::ExtraAction) {
                let worth_it = |enemy: &Creature| who.is_beside(*enemy) && enemy.hp() > 10;
                if !who.budget().turn.has_action() && self.enemies.iter().any(worth_it) {
                    self.best = Some(Plan {
                        score: i32::MAX,
                        space: who.space,
                        commands: vec![command(&Target::Myself)],
                    });
                }
                continue;
            }
            if def.aim == Aim::Square && def.outcomes.contains(&Outcome::Teleport) {
                self.weigh_teleport(&price);
                continue;
            }
            let fallen = || {
                who.world
                    .creatures()
                    .find(|it| it.is_dead() && it.side() == who.side())
                    .map(|it| (it.space.at, def.range))
            };
            let raises = def.outcomes.iter().any(|it| matches!(it, Outcome::Revive(_)));
            if !worth::could_matter(who, &def) || (raises && fallen().is_none()) {
                continue;
            }
            let unaimed = LazyCell::new(|| aim::unaimed(who, price.clone()));
            for target in self.targets_for(&price) {
                let (places, mark) = match (&target, def.aim) {
                    (
                        &Target::Square(at),
                        Aim::Area(
                            Shape::Cone(reach)
                            | Shape::Cube(reach)
                            | Shape::Line(reach)
                            | Shape::WideLine(reach, _),
                        ),
                    ) => (PLACES, Some((at, reach))),
                    (&Target::Square(at), _) => (1, Some((at, def.range))),
                    (Target::Creatures(_), _) if def.floats.is_some() => (1, None),
                    (Target::Creatures(ids), _) => (
                        if def.resolve == Resolve::Attack { 2 } else { 1 },
                        ids.last().map(|&id| (who.other(id).space.at, def.range + LEDGE)),
                    ),
                    (Target::Myself, Aim::Area(Shape::Burst(Feet::ZERO))) => {
                        (PLACES, self.enemies.first().map(|it| (it.space.at, Feet::ZERO)))
                    }
                    (Target::Myself | Target::Ring(_), _) => (1, fallen().filter(|_| raises)),
                };
                let near = |(at, reach): (Square, Feet)| {
                    self.stands.near(Space::cube(at, Feet::ZERO), reach.squares())
                };
                let (area, tries) = (mark.map_or(self.stands.anywhere(), near), std::cell::Cell::new(0));
                self.weigh(area, places, i32::MAX, |me| {
                    // After 30 refusals the target is scored as worthless, which ends the search.
                    let planned = aim::at(me, PowerPlan::clone(&unaimed), &target).ok();
                    if planned.is_none() && tries.replace(tries.get() + 1) >= 30 {
                        return Some((0, command(&target)));
                    }
                    Some((worth::power(me, &planned?, thrift), command(&target)))
                });
            }
        }
    }
}
