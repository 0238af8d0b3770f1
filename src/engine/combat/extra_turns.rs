//! Turns out of the usual order: one that is put off, and more in a row.

use bevy::prelude::World;

use super::turns;
use crate::content::Tag;
use crate::engine::state::{CounterOwner, Counters, Id, WorldExt};

/// The counter of the turns that a creature is owed.
const EXTRA: Tag = Tag::of(":extra-turns");
/// The counter that is 1 while a creature has put off a turn that it had begun.
const DELAYED: Tag = Tag::of(":delayed-turn");
/// The counter of the initiative at which a creature takes one more turn.
const AT: Tag = Tag::of(":extra-turn-at");
/// The most turns that one creature takes in a round.
const MOST: usize = 8;

fn add(world: &mut World, who: Id, what: Tag, count: i32) {
    *world.resource_mut::<Counters>().0.entry((what, CounterOwner::Creature(who))).or_default() += count;
}

/// Takes 1 off a creature's counter. Returns whether there was any to take.
fn take(world: &mut World, who: Id, what: Tag) -> bool {
    let (counters, key) =
        (&mut world.resource_mut::<Counters>().into_inner().0, (what, CounterOwner::Creature(who)));
    let left = if counters.is_empty() { 0 } else { counters.remove(&key).unwrap_or(0) };
    counters.extend((left > 1).then_some((key, left - 1)));
    left > 0
}

/// Gives a creature in a fight more turns, to follow its current one or its next.
pub fn grant(world: &mut World, who: Id, count: i32) {
    if world.fight().is_some() {
        add(world, who, EXTRA, count.clamp(0, MOST as i32));
    }
}

/// Gives a creature in a fight one more turn, at an initiative.
pub fn grant_at(world: &mut World, who: Id, initiative: i32) {
    if world.fight().is_some() {
        world.resource_mut::<Counters>().0.insert((AT, CounterOwner::Creature(who)), initiative);
    }
}

/// Uses up the extra turn that the count of initiative has come down to, if any. Returns whose it is.
pub(super) fn take_due(world: &mut World) -> Option<Id> {
    let counters = &world.resource::<Counters>().0;
    let fight = world.fight()?;
    let able = || fight.order.iter().filter(|it| turns::takes_turns(world.creature(it.0)));
    let waiting = able().filter(|it| !fight.acted.contains(&it.0)).map(|it| it.1).max();
    let has_turns_left = |who: Id| (1..MOST).contains(&fight.acted.iter().filter(|it| **it == who).count());
    let is_due = |&who: &Id| {
        counters.get(&(AT, CounterOwner::Creature(who))).copied() > waiting && has_turns_left(who)
    };
    let who = able().map(|it| it.0).find(is_due)?;
    world.resource_mut::<Counters>().0.remove(&(AT, CounterOwner::Creature(who)));
    Some(who)
}

/// Uses up one of a creature's extra turns. Returns whether it had one.
pub(super) fn take_extra(world: &mut World, who: Id) -> bool {
    take(world, who, EXTRA)
        && world.fight().is_some_and(|fight| fight.acted.iter().filter(|it| **it == who).count() < MOST)
}

/// Returns whether a creature is coming back to a turn that it put off, and forgets that it did.
pub(super) fn take_delayed(world: &mut World, who: Id) -> bool {
    take(world, who, DELAYED)
}

/// Puts off a creature's current turn until the next creature has had its own. It cannot wait for one that is waiting too.
pub fn delay(world: &mut World, who: Id) {
    let Some(fight) = world.fight().filter(|it| it.current == who) else { return };
    let is_waiting =
        |id: Id| world.resource::<Counters>().0.contains_key(&(DELAYED, CounterOwner::Creature(id)));
    let is_due = |it: &&(Id, i32)| {
        !fight.acted.contains(&it.0) && turns::takes_turns(world.creature(it.0)) && !is_waiting(it.0)
    };
    let Some(&(next, initiative)) = fight.order.iter().find(is_due) else { return };
    turns::edit_fight(world, |fight| {
        fight.acted.retain(|it| *it != who);
        fight.order.retain(|it| it.0 != who);
        let place = fight.order.iter().position(|it| it.0 == next).map_or(0, |it| it + 1);
        fight.order.insert(place, (who, initiative));
    });
    add(world, who, DELAYED, 1);
    turns::pass_turn(world, next);
}

/// Forgets every turn that is owed, as a fight begins.
pub(super) fn clear(world: &mut World) {
    world.resource_mut::<Counters>().0.retain(|key, _| ![EXTRA, DELAYED, AT].contains(&key.0));
}

/// Whether any creature could have a turn out of the usual order.
pub(super) fn may_be_any(world: &World) -> bool {
    let counters = &world.resource::<Counters>().0;
    let is_kept = |id: Tag| {
        counters.range((id.clone(), CounterOwner::Creature(Id(0)))..).next().is_some_and(|it| it.0.0 == id)
    };
    !counters.is_empty() && [EXTRA, AT].into_iter().any(is_kept)
}
