//! Spending a creature's movement and actions.

use bevy::prelude::World;

use crate::content::{Cost, Effect, PowerId, Property};
use crate::engine::query::{AttackPayment, budget, multiattack};
use crate::engine::state::{Id, TurnBudget, WorldExt};
use crate::grid::Feet;

/// Spends movement.
pub fn spend_movement(world: &mut World, who: Id, feet: Feet) {
    world.edit(who, |budget: &mut TurnBudget| budget.moved += feet);
}

/// Ends a creature's movement until it is refilled.
pub fn halt(world: &mut World, who: Id) {
    world.edit(who, |budget: &mut TurnBudget| budget.halted = true);
}

/// Spends a creature's action, its bonus action and its movement.
pub fn spend_turn(world: &mut World, who: Id) {
    world.edit(who, |TurnBudget { turn, halted, .. }: &mut TurnBudget| {
        (turn.actions_taken, turn.bonus_taken, *halted) = (turn.actions_taken.saturating_add(1), true, true);
    });
}

/// Pays the [`budget::price`] of a basic action, using the extra action from haste if possible.
pub fn pay_for_basic(world: &mut World, who: Id, cost: Cost) {
    let payer = world.creature(who);
    let is_covered = cost == Cost::Action && budget::has_haste_action(payer);
    if is_covered {
        world.edit(who, |TurnBudget { turn, .. }: &mut TurnBudget| {
            (turn.used_haste_action, turn.haste_could_pay) = (true, false)
        });
    } else {
        pay(world, who, cost);
    }
}

/// Records one part of a Multiattack routine. `opens` is whether the part starts a new routine.
fn record_routine_part(world: &mut World, who: Id, name: &str, opens: bool) {
    let creature = world.creature(who);
    let left = multiattack::left_after(creature, if opens { &[] } else { &creature.budget().routine }, name);
    world.edit(who, |TurnBudget { turn, routine, .. }: &mut TurnBudget| {
        routine.truncate(if opens { 0 } else { usize::MAX });
        routine.push(name.into());
        turn.attacks_left = left.unwrap_or(0);
    });
}

/// Pays the cost of a power, which may be part of a Multiattack routine or the use of an object.
pub fn pay_for_power(world: &mut World, who: Id, power: &PowerId, cost: Cost, is_object: bool) {
    let creature = world.creature(who);
    let (has_routines, follows) =
        (!creature.sheet.routines.is_empty(), budget::is_in_routine(creature, power));
    if is_object {
        pay_for_basic(world, who, cost)
    } else {
        pay(world, who, cost)
    }
    if has_routines && (follows || cost == Cost::Action) {
        record_routine_part(world, who, power.as_ref(), !follows);
    }
}

/// Spends the action, bonus action, reaction or legendary actions that a cost names.
pub fn pay(world: &mut World, who: Id, cost: Cost) {
    let payer = world.creature(who);
    let cost = budget::really(payer, cost);
    if cost == Cost::Action && payer.status.is_injured && payer.is(&Effect::SlowActions) {
        return spend_turn(world, who);
    }
    world.edit(who, |budget: &mut TurnBudget| {
        budget.turn.mid_action = false;
        match cost {
            Cost::Action if !budget.turn.has_own_action() && budget.turn.haste_could_pay => {
                let turn = &mut budget.turn;
                (turn.used_haste_action, turn.haste_could_pay, turn.attacks_left) = (true, false, 0);
            }
            Cost::Action => budget.turn.actions_taken = budget.turn.actions_taken.saturating_add(1),
            Cost::BonusAction => budget.turn.bonus_taken = true,
            Cost::Reaction if budget.reacted => {
                budget.extra_reactions = budget.extra_reactions.saturating_add(1)
            }
            Cost::Reaction => budget.reacted = true,
            Cost::Legendary(count) => {
                (budget.legendary, budget.was_legendary) = (budget.legendary.saturating_add(count), true)
            }
            Cost::Free => {}
        }
    });
}

pub fn pay_for_attack(world: &mut World, who: Id, with: Option<usize>) {
    let creature = world.creature(who);
    let (swing, weapon) = (
        budget::attack_payment(creature, with).unwrap_or(AttackPayment::Opening),
        with.and_then(|it| creature.sheet.attacks.get(it)),
    );
    let holds =
        if budget::takes_whole_action(creature, weapon) { 1 } else { creature.sheet.multiattack.max(1) };
    let (loads, turn) = (weapon.is_some_and(|it| it.is(Property::Loading)), creature.budget().turn);
    let is_quick =
        budget::has_haste_action(creature) || (!turn.used_haste_action && creature.is(&Effect::ExtraAttack));
    let part = weapon.filter(|_| !creature.sheet.routines.is_empty()).map(|it| it.name.clone());
    // A monster's Multiattack is not the Attack action, and already includes its off-hand attack.
    let light = with.filter(|_| {
        budget::has_attack_action(creature) && weapon.is_some_and(|it| budget::is_light(creature, it))
    });
    pay(
        world,
        who,
        match swing {
            AttackPayment::Opening => Cost::Action,
            AttackPayment::OffHand => Cost::BonusAction,
            AttackPayment::Following | AttackPayment::HasteAction => Cost::Free,
        },
    );
    world.edit(who, |TurnBudget { turn, .. }: &mut TurnBudget| {
        turn.attacks_made = turn.attacks_made.saturating_add(1);
        match swing {
            AttackPayment::Opening => {
                (turn.attacks_left, turn.routine, turn.has_loaded) = (holds, [0; 8], false);
                turn.haste_could_pay = is_quick && !turn.used_haste_action;
            }
            AttackPayment::Following => turn.haste_could_pay = false,
            AttackPayment::HasteAction => {
                return (turn.used_haste_action, turn.haste_could_pay) = (true, false);
            }
            AttackPayment::OffHand => return,
        }
        turn.attacks_left -= 1;
        turn.has_loaded |= loads;
        (turn.mid_action, turn.light_hand) = (turn.attacks_left > 0, turn.light_hand.or(light));
        with.and_then(|index| turn.routine.get_mut(index)).into_iter().for_each(|made| *made += 1);
    });
    if let Some(name) = part.filter(|_| matches!(swing, AttackPayment::Opening | AttackPayment::Following)) {
        record_routine_part(world, who, &name, swing == AttackPayment::Opening);
    }
}
