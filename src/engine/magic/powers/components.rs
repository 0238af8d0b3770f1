//! A spell's components: the voice that it takes, and the gold that it costs in a campaign.

use bevy::prelude::World;

use super::price::PowerCost;
use crate::content::{Effect, Gold, Tag};
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::state::{CounterOwner, Counters, Creature, Id, WorldExt, campaign};

/// Returns the key under which the party's owning a spell's lasting component is remembered.
fn owned(price: &PowerCost) -> (Tag, CounterOwner) {
    (format!(":component-{}", price.def.id).into(), CounterOwner::Party)
}

/// Returns what the party has to pay for a casting. Outside a campaign there is no purse, and heroes have what they need.
fn due(who: Creature, price: &PowerCost) -> Option<Gold> {
    let (gold, is_used_up) = price
        .def
        .material
        .filter(|_| price.item.is_none() && price.innate.is_none() && who.is_character())?;
    campaign::region(who.world)?;
    (is_used_up || !who.world.resource::<Counters>().0.contains_key(&owned(price))).then_some(gold)
}

/// Checks that a creature can cast spells, and has this one's components.
pub(super) fn check(who: Creature, price: &PowerCost) -> Verdict {
    let is_spoken = || !price.def.silent && price.item.is_none() && !who.is(&Effect::NoComponents);
    let stopped = who
        .why(&Effect::NoSpells)
        .or(who.why(&Effect::NoMagic))
        .or(who.why(&Effect::NoSpeech).filter(|_| is_spoken()));
    stopped.map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    due(who, price)
        .filter(|&it| it > campaign::of(who.world).gold)
        .map_or(Ok(()), |gold| Err(Refusal::NoComponent(gold)))
}

/// Pays for a spell's costly component.
pub(super) fn pay(world: &mut World, who: Id, price: &PowerCost) {
    if let Some(gold) = due(world.creature(who), price) {
        let purse = &mut campaign::of_mut(world).gold;
        purse.0 = purse.0.saturating_sub(gold.0);
        world.resource_mut::<Counters>().0.insert(owned(price), 1);
        world.say(who, Note::PaidForComponent { gold });
    }
}
