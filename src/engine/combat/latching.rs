//! Creatures that attach to a victim and drain its blood, as a stirge does.

use bevy::prelude::World;

use super::{conditions, damage, spending};
use crate::content::{Cost, Dice, Effect};
use crate::engine::events::MoveKind;
use crate::engine::movement::falling;
use crate::engine::query::reach;
use crate::engine::state::{ActiveCondition, Conditions, Creature, Id, TurnBudget, WorldExt};
use crate::grid::{Feet, Space};

/// Returns each condition that attaches another creature to this one, with its drain per turn and in total.
fn latches(victim: Creature<'_>) -> impl Iterator<Item = (&ActiveCondition, &Dice, u8)> {
    victim.active_conditions().iter().filter_map(move |active| {
        let effects = &victim.game_state.content().conditions.get(&active.id)?.effects;
        effects.iter().find_map(|it| {
            if let Effect::Latched(dice, most) = it { Some((active, dice, *most)) } else { None }
        })
    })
}

/// Whether another creature is attached to this one.
fn is_host(who: Creature) -> bool {
    who.effects().any(|it| matches!(it, Effect::Latched(..)))
}

/// Has an attached creature drain blood at the start of its turn, and detach once it has had its fill.
pub(super) fn drink(world: &mut World, who: Id) {
    let own = |victim: Creature| {
        let (active, dice, most) = latches(victim).find(|it| it.0.source == Some(who))?;
        Some((victim.id, active.clone(), dice.clone(), most))
    };
    let Some((victim, active, dice, most)) = world.present().filter(|it| is_host(*it)).find_map(own) else {
        return;
    };
    let (drinker, before) = (world.creature(who), world.creature(victim).hp());
    if drinker.is_incapacitated() || !drinker.is_beside(world.creature(victim)) {
        return conditions::remove_where(world, victim, |it| *it == active);
    }
    damage::lose(world, victim, &dice, 0, "blood loss");
    let left = world.creature(victim).hp();
    let drunk = active.steps.unwrap_or(0).saturating_add((before - left).clamp(0, 255) as u8);
    spending::pay(world, who, Cost::Action);
    if drunk >= most || left == 0 {
        spending::spend_movement(world, who, Feet::SQUARE);
        conditions::remove_where(world, victim, |it| *it == active);
    } else {
        world.edit(who, |budget: &mut TurnBudget| budget.halted = true);
        world.edit(victim, |Conditions(list)| {
            list.iter_mut().filter(|it| **it == active).for_each(|it| it.steps = Some(drunk))
        });
    }
}

/// Moves each creature attached to a victim that has moved, to a free square beside the victim.
pub fn carry(world: &mut World, victim: Id, from: Space) {
    if !is_host(world.creature(victim)) {
        return;
    }
    for who in latches(world.creature(victim)).filter_map(|it| it.0.source).collect::<Vec<_>>() {
        let host = world.creature(victim);
        let Some(rider) =
            world.find(who).filter(|it| it.is_present() && !it.is_beside(host) && !is_host(*it))
        else {
            continue;
        };
        let squares = [from.at].into_iter().chain(host.space.at.neighbours());
        let mut spaces = squares.filter_map(|it| world.map().standing(it, rider.sheet.size));
        let is_free =
            |it: &Space| reach::occupant(world, *it, who).is_none() && rider.as_if_at(*it).is_beside(host);
        spaces.find(is_free).into_iter().for_each(|space| falling::place(world, who, space, MoveKind::Step));
    }
}
