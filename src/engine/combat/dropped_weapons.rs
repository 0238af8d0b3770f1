//! Weapons that a creature is made to drop, and picking them up.

use bevy::prelude::World;

use super::{conditions, spending};
use crate::content::{AttackDef, Basic, Cost, Property, Tag, same_name};
use crate::engine::character::{gear, status};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::plans::Offer;
use crate::engine::query::{budget, weapons};
use crate::engine::state::conditions::DISARMED;
use crate::engine::state::{ActiveCondition, Conditions, Creature, Id, TurnBudget, Until, WorldExt};
use crate::grid::{Space, Square};

/// The id of the action that picks up a dropped weapon.
pub const TAKE_UP: Tag = Tag::of("pick-up-weapon");

/// Returns an attack with the made weapon that a creature has in its hand.
pub fn weapon_in_hand(who: Creature<'_>) -> Option<&AttackDef> {
    let is_made = |it: &&AttackDef| {
        ![Property::Natural, Property::Spell, Property::Unlisted].iter().any(|&own| it.is(own))
    };
    let is_there = |it: &&AttackDef| !weapons::is_dropped(who, it) && !weapons::is_out_of(who, it);
    who.sheet.attacks.iter().filter(is_made).filter(is_there).find(|it| !weapons::must_draw(who, it))
}

/// Has a creature drop the weapon in its hand, on its own square.
pub fn drop_weapon(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some(name) = weapon_in_hand(creature).map(|it| it.weapon().to_string()) else { return };
    let at = Space::cube(creature.space.at, world.map().cell(creature.space.at).floor);
    let dropped = ActiveCondition {
        weapon: Some(name.clone()),
        at: Some(at),
        ..ActiveCondition::new(&DISARMED, Until::Removed)
    };
    world.say(who, Note::Dropped { name: Label::new(&name) });
    world.edit(who, |budget: &mut TurnBudget| {
        budget.held.iter_mut().for_each(|held| held.retain(|it| *it != name.clone().into()));
    });
    world.edit(who, |Conditions(list)| list.push(dropped));
    status::refresh(world, who);
}

/// Returns each weapon that lies on the floor: its owner, the owner's condition, and its square.
fn lying(world: &World) -> impl Iterator<Item = (Id, &ActiveCondition, Square)> {
    let owners = world.game_state().anyone_has(&DISARMED).then(|| world.present()).into_iter().flatten();
    let given = owners.flat_map(|who| who.active_conditions().iter().map(move |it| (who.id, it)));
    given.filter(|it| it.1.id == DISARMED).filter_map(|(who, active)| Some((who, active, active.at?.at)))
}

/// Returns the squares in which dropped weapons lie.
pub fn squares(world: &World) -> impl Iterator<Item = Square> {
    lying(world).map(|it| it.2)
}

/// Returns a weapon on a creature's square, its own before another's.
fn underfoot(who: Creature<'_>) -> Option<(Id, &ActiveCondition)> {
    let here = lying(who.world).filter(|it| who.space.footprint().contains(it.2) && !who.is_airborne());
    here.map(|it| (it.0, it.1)).min_by_key(|it| it.0 != who.id)
}

/// Returns the offer to pick up a weapon that lies on a creature's square.
pub(super) fn offer(who: Creature) -> Option<Offer> {
    who.game_state.anyone_has(&DISARMED).then_some(())?;
    let (owner, _) = underfoot(who)?;
    let price = match who.budget().turn.interacted {
        false => budget::can_act(who).map(|()| Cost::Free),
        true => budget::price(who, Basic::Handle),
    };
    let is_wanted = price == Ok(Cost::Free) && (owner == who.id || who.other(owner).side() != who.side());
    let text =
        "Take up the weapon on your square. That is the turn's free use of an object, or else an action.";
    Some(Offer {
        cost: price.clone().unwrap_or(Cost::Action),
        worth: is_wanted.into(),
        ..Offer::new(TAKE_UP, "Pick up weapon", text, price.map(drop))
    })
}

/// Has a creature pick up the weapon on its square. Another's weapon becomes an item that it carries.
pub(super) fn take_up(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some(((owner, dropped), offer)) = underfoot(creature).zip(offer(creature)) else { return };
    let (dropped, name) = (dropped.clone(), dropped.weapon.clone().unwrap_or_default());
    let item = creature.other(owner).gear().find(|it| same_name(&it.1.name, &name)).map(|it| it.0);
    spending::pay_for_basic(world, who, offer.cost);
    world.say(who, Note::PickedUp { weapon: name.clone().into() });
    world.edit(who, |TurnBudget { turn, held, .. }| {
        turn.interacted = true;
        held.iter_mut().filter(|_| owner == who).for_each(|held| *held = vec![name.clone().into()]);
    });
    if owner == who {
        return conditions::remove_where(world, who, |it| *it == dropped);
    }
    if let Some(item) = item.filter(|_| world.creature(owner).sheet.training.is_some()) {
        conditions::remove_where(world, owner, |it| *it == dropped);
        gear::remove_item(world, owner, item);
        return gear::receive(world, who, item);
    }
    // A stat block's attack stays barred, since there is no item to take out of it.
    world.edit(owner, |Conditions(list)| {
        list.iter_mut().filter(|it| **it == dropped).for_each(|it| it.at = None)
    });
    if world.content().items.contains_key(&name.clone().into()) {
        gear::grant(world, who, &name.into());
    }
}

/// Has everybody pick up their own weapons after a fight.
pub fn gather(world: &mut World) {
    conditions::expire(world, |it| it.id == DISARMED && it.at.is_some());
}
