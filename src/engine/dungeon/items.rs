//! Picking items up, dropping them and handing them over.

use bevy::prelude::World;

use crate::content::{Basic, Cost};
use crate::engine::character::{attunement, gear, spellbook};
use crate::engine::combat::spending;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{ItemAction, Refusal, Verdict};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::hooks::{ItemFound, OfferTaken, RunHooks};
use crate::engine::magic::copying;
use crate::engine::query::{budget, items, reach};
use crate::engine::state::{Creature, Id, ItemState, OnFloor, TurnBudget, WorldExt, campaign};
use crate::grid::{Place, Square};

/// Returns the items that a creature could take, each with the body that carries it, if any. Between fights,
/// all of a dead ally's items are in reach.
pub fn within_reach(who: Creature) -> Vec<(Id, Option<Id>)> {
    let (world, is_calm) = (who.world, who.game_state.fight().is_none());
    let is_near = |at: Square| campaign::is_in_camp(world) || reach::within_reach(who, Place::In(at));
    let lying = world.with_component::<OnFloor>().filter(|it| is_near(it.1.0)).map(|it| (it.0, None));
    let bodies = world.creatures().filter(|it| it.is_dead() && it.is_known_to(who.side()));
    let bodies = bodies.filter(|it| (is_calm && it.side() == who.side()) || who.is_beside(*it));
    lying.chain(bodies.flat_map(|body| body.gear().map(move |it| (it.0, Some(body.id))))).collect()
}

/// Returns the cost of an item action, if it is allowed. Between fights, handling items is free.
pub fn plan(who: Creature, item: Id, deed: &ItemAction) -> Result<Cost, Refusal> {
    let (world, is_fighting) = (who.world, who.game_state.fight().is_some());
    let is_there = match deed {
        ItemAction::Take => within_reach(who).iter().any(|it| it.0 == item),
        _ => who.gear().any(|it| it.0 == item),
    };
    let def = items::kind(world, item).filter(|_| is_there).ok_or(Refusal::NoSuchItem)?;
    let parts = matches!(deed, ItemAction::Give(_) | ItemAction::Drop | ItemAction::Stow);
    require(!parts || !attunement::is_bound(who, item), Refusal::Condition("Cursed".into()))?;
    match *deed {
        ItemAction::Special(ref action) => {
            let offer = gear::card(who, item).offers.into_iter().find(|it| it.id == *action);
            return offer.ok_or(Refusal::NoSuchRule)?.verdict.map(|()| Cost::Free);
        }
        ItemAction::Give(to) => {
            let other =
                world.find(to).filter(|it| it.is_present() && it.side() == who.side() && to != who.id);
            let other = other.filter(|it| it.summoner().is_none()).ok_or(Refusal::BadTarget)?;
            require(!is_fighting || who.is_beside(other), Refusal::OutOfReach)
                .and(items::has_room(other, def))?;
        }
        ItemAction::Take => items::has_room(who, def)?,
        ItemAction::Ready => require(!items::state(world, item).is_unknown, Refusal::Unidentified)?,
        ItemAction::Drop | ItemAction::Stow => {}
    }
    require(!is_fighting || (def.armour.is_none() && def.piece.is_none()), Refusal::NoTimeForArmour)?;
    match is_fighting {
        false => Ok(Cost::Free),
        true if who.budget().turn.interacted || def.shield.is_some() => budget::price(who, Basic::Handle),
        true => budget::can_act(who).map(|()| Cost::Free),
    }
}

/// Checks an item action, pays for it and carries it out.
pub fn handle(world: &mut World, who: Id, item: Id, deed: &ItemAction) -> Verdict {
    let (cost, name, state) = (
        plan(world.creature(who), item, deed)?,
        items::name(world, item).to_string(),
        items::state(world, item),
    );
    if world.fight().is_some() && !matches!(deed, ItemAction::Special(_)) {
        spending::pay_for_basic(world, who, cost);
        world.edit(who, |budget: &mut TurnBudget| budget.turn.interacted = true);
    }
    match *deed {
        ItemAction::Give(to) => {
            world.say_of_two(who, to, Note::Gave { name: Label::new(&name) });
            gear::remove_item(world, who, item);
            gear::receive(world, to, item);
        }
        ItemAction::Drop => {
            world.say(who, Note::Dropped { name: Label::new(&name) });
            world.insert_component(item, OnFloor(world.creature(who).space.at));
            gear::remove_item(world, who, item);
        }
        ItemAction::Take => {
            let body =
                within_reach(world.creature(who)).into_iter().find(|it| it.0 == item).and_then(|it| it.1);
            if let Some(body) = body {
                gear::remove_item(world, body, item);
                if !world.creature(body).is_character() {
                    world.announce(ItemFound { item });
                }
            }
            world.say(who, Note::Took { item: Label::new(items::name(world, item)) });
            gear::receive(world, who, item);
        }
        ItemAction::Stow | ItemAction::Ready => {
            let is_stowed = *deed == ItemAction::Stow;
            world.say(who, Note::Stowed { name: Label::new(&name), is_stowed });
            gear::set_state(world, who, item, ItemState { is_stowed, ..state });
        }
        ItemAction::Special(ref action) if *action == spellbook::COPY => {
            copying::copy_scroll(world, who, item)
        }
        ItemAction::Special(ref action) => {
            _ = world.announce(OfferTaken { who, action: action.clone(), target: Some(item) })
        }
    }
    Ok(())
}
