//! Picking a thrown weapon up again during a fight.

use bevy::prelude::World;

use super::spending;
use crate::content::{Basic, Cost, Tag};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::plans::Offer;
use crate::engine::query::{budget, reach, weapons};
use crate::engine::state::{Creature, Id, Spent, TurnBudget, WorldExt};
use crate::grid::{Place, Square};

/// The id of the action that picks up a thrown weapon.
pub const PICK_UP: Tag = Tag::of("pick-up");

/// Returns the squares in which the heroes' thrown weapons lie.
pub fn squares(world: &World) -> impl Iterator<Item = Square> {
    let heroes = world.creatures().filter(|it| it.is_character());
    heroes.flat_map(|it| &it.spent().thrown).map(|it| it.1)
}

/// Returns the index, among a creature's thrown weapons, of the first that it can reach.
fn within_reach(who: Creature) -> Option<usize> {
    who.spent().thrown.iter().position(|it| reach::within_reach(who, Place::In(it.1)))
}

/// Returns the offer to pick up a thrown weapon, if one is within the creature's reach.
pub(super) fn offer(who: Creature) -> Option<Offer> {
    let place = within_reach(who)?;
    let price = match who.budget().turn.interacted {
        false => budget::can_act(who).map(|()| Cost::Free),
        true => budget::price(who, Basic::Handle),
    };
    let weapon = &who.spent().thrown[place].0;
    let mut attacks = who.sheet.attacks.iter().filter(|it| weapon.is_id_of(it.weapon()));
    let is_wanted = price == Ok(Cost::Free) && attacks.any(|it| weapons::is_out_of(who, it));
    let text =
        "Pick up a weapon that you have thrown. That is the turn's free use of an object, or else an action.";
    Some(Offer {
        cost: price.clone().unwrap_or(Cost::Action),
        worth: is_wanted.into(),
        ..Offer::new(PICK_UP, "Pick up", text, price.map(drop))
    })
}

/// Has a creature pick up a weapon that it has thrown.
pub(super) fn pick_up(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some((place, offer)) = within_reach(creature).zip(offer(creature)) else { return };
    let weapon = creature.spent().thrown[place].0.clone();
    spending::pay_for_basic(world, who, offer.cost);
    world.say(who, Note::PickedUp { weapon: weapon.clone() });
    world.edit(who, |Spent { shots, thrown, .. }| {
        thrown.remove(place);
        shots.entry(weapon.clone()).and_modify(|count| *count = count.saturating_sub(1));
    });
    let has_two_hands = weapons::free_hands(world.creature(who)) == 2;
    world.edit(who, |TurnBudget { turn, held, .. }| {
        turn.interacted = true;
        if let Some(held) = held.as_mut().filter(|it| it.len() <= usize::from(has_two_hands)) {
            held.push(weapon);
        }
    });
}
