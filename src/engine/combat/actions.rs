//! The actions that every creature has: Dash, Disengage, Dodge, Help, Shove and first aid.

use bevy::prelude::World;

use super::{
    attack, conditions, d20_rolls, death, dropped_weapons, first_aid, grappling, spending, thrown_weapons,
};
use crate::content::{Basic, Cost, Effect, ShoveKind, Skill, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dice::Chance;
use crate::engine::dungeon::noticing;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{Dashed, Offers, RunHooks};
use crate::engine::magic::concentration;
use crate::engine::movement::{falling, riding};
use crate::engine::plans::{D20Test, Offer, d20_test};
use crate::engine::query::{budget, weapons};
use crate::engine::state::conditions::{DISENGAGED, DISTRACTED, DODGING, HELPED, UNCONSCIOUS};
use crate::engine::state::{ActiveCondition, Creature, Id, TurnBudget, Until, WorldExt};
use crate::grid::Feet;

/// Returns the special actions on offer to a creature, from the engine and the rules in force.
pub fn offers(who: Creature) -> Vec<Offer> {
    let mut list = first_aid::offers(who);
    for offer in [concentration::offer, thrown_weapons::offer, dropped_weapons::offer] {
        offer(who).into_iter().for_each(|it| list.push(it));
    }
    list.append(&mut riding::offers(who));
    who.consult(Offers { who: who.id, list }).list
}

/// Finds the special action on offer with this id and target.
pub fn offer(who: Creature, id: &Tag, target: Option<Id>) -> Result<Offer, Refusal> {
    let mut same = offers(who).into_iter().filter(|offer| offer.id == *id).peekable();
    same.peek().ok_or(Refusal::NoSuchRule)?;
    same.find(|offer| offer.target == target).ok_or(Refusal::BadTarget)
}

pub fn dash_cost(who: Creature) -> Result<Cost, Refusal> {
    let cost = budget::price(who, Basic::Dash)?;
    who.why(&Effect::NoDash).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    require(!who.budget().halted, Refusal::NoMovement).map(|()| cost)
}

pub fn dash(world: &mut World, who: Id, cost: Cost) {
    let dasher = world.creature(who);
    let is_short = dasher.is(&Effect::HalfDash);
    let charges = cost == Cost::BonusAction && dasher.is(&Effect::Charges);

    spending::pay_for_basic(world, who, cost);
    world.edit(who, |budget: &mut TurnBudget| {
        (budget.dashes, budget.halted) = (budget.dashes.saturating_add(1), false);
        budget.turn.charges |= charges;
        budget.half_dashes = budget.half_dashes.saturating_add(is_short.into());
    });
    world.say(who, Note::Dashed);
    world.announce(Dashed(who));
}

pub fn disengage_cost(who: Creature) -> Result<Cost, Refusal> {
    require(who.game_state.fight().is_some(), Refusal::NoFight)?;
    budget::price(who, Basic::Disengage)
}

pub fn disengage(world: &mut World, who: Id, cost: Cost) {
    spending::pay_for_basic(world, who, cost);
    conditions::add(world, who, ActiveCondition::new(&DISENGAGED, Until::TurnEnds(who)));
}

pub(super) fn dodge(world: &mut World, who: Id) {
    spending::pay(world, who, Cost::Action);
    conditions::add(world, who, ActiveCondition::new(&DODGING, Until::TurnStarts(who)));
}

fn touches(by: Creature, target: Creature) -> Verdict {
    require(by.id != target.id, Refusal::BadTarget)?;
    require(by.is_beside(target), Refusal::OutOfReach)
}

/// Checks that one creature can take the Help action for an ally or against an enemy.
pub fn check_help(by: Creature, target: Creature) -> Verdict {
    budget::can_pay(by, Cost::Action).and(touches(by, target))
}

pub(super) fn help(world: &mut World, by: Id, target: Id) {
    spending::pay(world, by, Cost::Action);
    let (other, fighting) = (world.creature(target), world.fight().is_some());
    if other.side() != world.creature(by).side() {
        world.say_of_two(by, target, Note::Distracted);
        conditions::add(
            world,
            target,
            ActiveCondition { source: Some(by), ..ActiveCondition::new(&DISTRACTED, Until::TurnStarts(by)) },
        );
    } else if grappling::can_free(other) {
        grappling::free(world, by, target);
    } else if other.has(&UNCONSCIOUS) && other.is(&Effect::EndsOnDamage) {
        world.say_of_two(by, target, Note::ShookAwake);
        conditions::remove_with(world, target, &Effect::EndsOnDamage);
    } else {
        world.say_of_two(by, target, Note::Helped);
        let until = if fighting { Until::TurnStarts(by) } else { Until::TurnEnds(target) };
        conditions::add(world, target, ActiveCondition::new(&HELPED, until));
    }
}

/// Checks that one creature can try to stabilise another.
pub fn check_stabilise(by: Creature, target: Creature) -> Verdict {
    check_help(by, target).and(require(target.is_dying(), Refusal::BadTarget))
}

pub(super) fn stabilise(world: &mut World, by: Id, target: Id) {
    spending::pay(world, by, Cost::Action);
    world.say_of_two(by, target, Note::Tended);
    let test = first_aid::stabilising(world.creature(by), world.creature(target));
    if first_aid::treat(world, test).is_some_and(|roll| roll.success) {
        death::stabilise(world, target);
    }
}

/// Checks that one creature is close enough and big enough to shove another.
pub fn can_shove(by: Creature, target: Creature) -> Verdict {
    require(by.id != target.id, Refusal::BadTarget)?;
    require(by.reaches(target.space, by.status.reach.max(Feet::SQUARE)), Refusal::OutOfReach)?;
    attack::may_harm(by, target)?;
    require(target.sheet.size.steps_above(by.sheet.size) <= 1, Refusal::TooBig)
}

/// Checks that one creature can shove or grapple another, and can pay for it.
pub fn check_shove(by: Creature, target: Creature, way: ShoveKind) -> Verdict {
    budget::attack_payment(by, None).and(can_shove(by, target))?;
    require(way != ShoveKind::Grapple || weapons::free_hands(by) > 0, Refusal::NoFreeHand)
}

/// Returns the two checks of a shove's contest, or `None` if the target is incapacitated and cannot resist.
fn contest(by: Creature, target: Creature) -> Option<(D20Test, D20Test)> {
    let tests = || {
        (
            D20Test::skill(by, Skill::Athletics),
            D20Test::either_skill(target, Skill::Athletics, Skill::Acrobatics),
        )
    };
    (!target.is_incapacitated()).then(tests)
}

/// Returns the chance that a shove succeeds.
pub fn shove_chance(by: Creature, target: Creature) -> Chance {
    contest(by, target)
        .map_or(Chance::CERTAIN, |(attack, defence)| d20_test::contest_chance(&attack, &defence))
}

pub(super) fn shove(world: &mut World, by: Id, target: Id, way: ShoveKind) {
    spending::pay_for_attack(world, by, None);
    noticing::reveal(world, by);

    world.say_of_two(by, target, Note::Shoved { way });
    let tests = contest(world.creature(by), world.creature(target));
    let wins = tests.is_none_or(|(attack, defence)| d20_rolls::contest(world, attack, defence));
    match way {
        _ if !wins => {}
        ShoveKind::Grapple => grappling::seize(world, by, target),
        ShoveKind::Prone => conditions::knock_prone(world, target),
        ShoveKind::Away => falling::push(world, target, world.creature(by).space.footprint(), Feet::SQUARE),
    }
}
