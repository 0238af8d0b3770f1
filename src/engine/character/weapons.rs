//! Drawing weapons, and tracking thrown weapons and ammunition.

use bevy::prelude::World;

use crate::content::{AttackDef, Effect, Property, Tag};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::query::weapons::{self, AMMUNITION};
use crate::engine::state::{Id, Spent, TurnBudget, WorldExt};
use crate::grid::Square;

/// Refills every hero's ammunition in town, where it costs too little to charge for.
pub fn restock(world: &mut World) {
    world.heroes().into_iter().for_each(|who| world.edit(who, |spent: &mut Spent| spent.lost_shots = 0));
}

/// Puts an attack's weapon in a creature's hand. Drawing it uses the turn's free object interaction.
pub fn draw(world: &mut World, who: Id, with: usize) {
    let creature = world.creature(who);
    let is_followed = creature.sheet.training.is_some() && creature.game_state.fight().is_some();
    let Some(attack) = creature.sheet.attacks.get(with).filter(|it| is_followed && !it.is(Property::Natural))
    else {
        return;
    };
    let draws = weapons::must_draw(creature, attack);
    if draws || creature.budget().held.is_none() {
        let name = Tag::from(attack.weapon().to_string());
        let in_one_hand = |it: &AttackDef| !weapons::takes_both_hands(creature, it);
        let stays = |held: &&Tag| {
            let mut same = creature.sheet.attacks.iter().filter(|it| held.is_id_of(it.weapon()));
            // A duellist keeps the other hand empty, unless it is to fight with two weapons.
            let duels =
                !attack.is(Property::Light) && creature.effects().any(|it| matches!(it, Effect::Duellist(_)));
            weapons::free_hands(creature) == 2 && in_one_hand(attack) && !duels && same.any(in_one_hand)
        };
        let other = creature.budget().held.iter().flatten().find(stays).cloned();
        world.edit(who, |budget: &mut TurnBudget| {
            budget.held = Some(other.into_iter().chain([name]).collect());
            budget.turn.interacted |= draws;
        });
    }
}

/// Spends the ammunition or the thrown weapon of a ranged attack at a square.
pub fn spend_shot(world: &mut World, who: Id, with: usize, at: Square) {
    let creature = world.creature(who);
    let Some((tag, _)) = creature.sheet.attacks.get(with).and_then(|it| weapons::stock(creature, it)) else {
        return;
    };
    let can_be_picked_up = tag != AMMUNITION && creature.sheet.attacks[with].is(Property::Thrown);
    world.edit(who, |budget: &mut TurnBudget| {
        budget.held.iter_mut().for_each(|held| held.retain(|it| *it != tag))
    });
    world.edit(who, |spent: &mut Spent| {
        spent.thrown.extend(can_be_picked_up.then(|| (tag.clone(), at)));
        let count = spent.shots.entry(tag).or_default();
        *count = count.saturating_add(1);
    });
}

/// Marks the last piece of ammunition fired as unrecoverable. Returns whether the attack uses ammunition.
pub fn lose_shot(world: &mut World, who: Id, attack: &AttackDef) -> bool {
    let shoots = weapons::stock(world.creature(who), attack).is_some_and(|it| it.0 == AMMUNITION);
    world.edit(who, |Spent { shots, lost_shots, .. }| {
        if let Some(count) = shots.get_mut(&AMMUNITION).filter(|it| shoots && **it > 0) {
            (*count, *lost_shots) = (*count - 1, lost_shots.saturating_add(1));
        }
    });
    shoots
}

/// Ends a hero's turn. If its hands are empty and its object interaction is unused, it counts as having drawn
/// whatever it needs next.
pub fn end_turn(world: &mut World, who: Id) {
    let budget = world.creature(who).budget();
    if budget.held.as_ref().is_some_and(Vec::is_empty) && !budget.turn.interacted {
        world.edit(who, |budget: &mut TurnBudget| budget.held = None);
    }
}

/// Has the heroes recover their thrown weapons and half of their spent ammunition after a fight.
pub fn gather(world: &mut World) {
    for who in world.creatures().filter(|it| it.is_character()).map(|it| it.id).collect::<Vec<_>>() {
        let shot = world.creature(who).spent().shots.get(&AMMUNITION).copied().unwrap_or(0);
        world.edit(who, |spent: &mut Spent| {
            spent.shots.clear();
            spent.thrown.clear();
            spent.lost_shots = spent.lost_shots.saturating_add(shot / 2);
        });
        if shot > 1 {
            world.say(who, Note::GatheredShots { found: shot - shot / 2, shot });
        }
    }
}
