//! Summoning creatures, and removing a creature from the game.

use std::sync::Arc;

use bevy::prelude::World;

use super::{concentration, shapes};
use crate::content::{CreatureDef, CreatureId, Dice, Forms, Outcome, PowerId};
use crate::engine::character::status;
use crate::engine::combat::{conditions, death, turns};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::{encounters, names, noticing, setup};
use crate::engine::events::{Note, WriteJournal, journal};
use crate::engine::query::{corpses, reach};
use crate::engine::state::conditions::{DEAD, SUMMONED, UNBOUND};
use crate::engine::state::{
    ActiveCondition, Called, Conditions, CounterOwner, Counters, Creature, Id, Identity, Seats, Seconds,
    Sighting, StatBlock, TurnBudget, Until, WorldExt,
};
use crate::grid::{Space, Square};

/// Summons a creature on its summoner's side and seat. It stays for as long as the `bond` condition lasts.
pub(super) fn call(world: &mut World, by: Id, base: &CreatureId, space: Space, bond: ActiveCondition) {
    if let Some(def) = world.content().creatures.get(base).cloned() {
        place(world, by, def, space, bond);
    }
}

/// Summons a copy of a creature beside it, with half its hit points and no gear.
pub(super) fn duplicate(world: &mut World, by: Id, of: Id, bond: ActiveCondition) {
    let original = world.creature(of);
    let (gear, worn, hp) = (Vec::new(), Vec::new(), (original.max_hp() / 2).max(1) as u16);
    let mut copy = CreatureDef { gear, worn, hp, ..CreatureDef::clone(original.unmodified_sheet()) };
    copy.outfit(&[]);
    if let Some(space) = reach::nearest_free(world, original.space.at, copy.size, Id(u32::MAX)) {
        place(world, by, copy.into(), space, bond);
    }
}

fn place(world: &mut World, by: Id, def: Arc<CreatureDef>, space: Space, bond: ActiveCondition) {
    let summoner = world.creature(by);
    let (side, seat) = (summoner.side(), world.resource::<Seats>().of(summoner));
    let name = names::numbered(world, &def.name, |_| true);
    let who = setup::spawn(world, def, &name, side, space);
    world.game_state_mut().roster.edit_presence(who, |creature| creature.summoner = Some(by));
    world.resource_mut::<Seats>().exceptions.insert(who, seat);
    encounters::bring_onstage(world, &[who]);
    conditions::add(world, who, bond);
}

/// The most creatures that one call for reinforcements brings.
const MOST_CALLED: i32 = 50;

/// Summons some creatures of a form that their summoner picks, as near to a square as there is room.
pub(super) fn conjure(
    world: &mut World,
    by: Id,
    near: Square,
    forms: &Forms,
    count: i32,
    bond: ActiveCondition,
) {
    let open = forms.among(world.content(), world.creature(by).sheet.challenge()).into_iter();
    let open = open
        .filter(|it| reach::nearest_free(world, near, it.size, Id(u32::MAX)).is_some())
        .cloned()
        .collect();
    let Some(def) = shapes::pick(world, by, open) else { return };
    for _ in 0..count.min(MOST_CALLED) {
        let Some(space) = reach::nearest_free(world, near, def.size, Id(u32::MAX)) else { break };
        call(world, by, &def.id, space, bond.clone());
    }
}

/// Summons a creature on each of some bodies, which cannot be used again.
pub(super) fn animate(world: &mut World, by: Id, bodies: Vec<Id>, base: &CreatureId, bond: ActiveCondition) {
    let Some(size) = world.content().creatures.get(base).map(|it| it.size) else { return };
    for body in bodies {
        if let Some(space) = reach::nearest_free(world, world.creature(body).space.at, size, Id(u32::MAX)) {
            world.resource_mut::<Counters>().0.insert((corpses::ANIMATED, CounterOwner::Creature(body)), 1);
            world.say_of_two(by, body, Note::RaisedUndead);
            call(world, by, base, space, bond.clone());
        }
    }
}

/// Summons a creature near a square, to fight against its summoner's side.
pub(super) fn unleash(world: &mut World, by: Id, base: &CreatureId, near: Square, bond: ActiveCondition) {
    let Some(def) = world.content().creatures.get(base).cloned() else { return };
    let Some(space) = reach::nearest_free(world, near, def.size, Id(u32::MAX)) else { return };
    let (name, side) = (names::numbered(world, &def.name, |_| true), world.creature(by).side().other());
    let who = setup::spawn(world, def, &name, side, space);
    world.game_state_mut().roster.edit_presence(who, |creature| creature.summoner = Some(by));
    conditions::add_without_consequences(world, who, ActiveCondition::new(&UNBOUND, bond.until));
    match world.fight() {
        Some(_) => encounters::bring_onstage(world, &[who]),
        None => encounters::start_fight_with(world, &[who]),
    }
}

/// Splits a creature into two, each one size smaller and with half its hit points.
pub(super) fn split(world: &mut World, who: Id) {
    let whole = world.creature(who);
    let (hp, side, at, seat) =
        (whole.hp() / 2, whole.side(), whole.space.at, world.resource::<Seats>().of(whole));
    let size = whole.sheet.size.grown(-1);
    if hp == 0 || size == whole.sheet.size {
        return;
    }
    let half = Arc::new(CreatureDef { size, hp: hp as u16, ..CreatureDef::clone(whole.unmodified_sheet()) });
    world.say(who, Note::Split);
    world.set(who, StatBlock(half.clone()));
    status::refresh(world, who);
    shapes::fit_space(world, who);
    if let Some(space) = reach::nearest_free(world, at, size, Id(u32::MAX)) {
        let name = names::numbered(world, &half.name, |_| true);
        let other = setup::spawn(world, half, &name, side, space);
        world.resource_mut::<Seats>().exceptions.insert(other, seat);
        encounters::bring_onstage(world, &[other]);
    }
}

/// Has a creature call for reinforcements, which arrive after a rolled number of rounds.
pub(super) fn call_reinforcements(
    world: &mut World,
    by: Id,
    base: &CreatureId,
    count: &Dice,
    rounds: &Dice,
    power: Option<PowerId>,
) {
    let [count, rounds] =
        [(count, "rolling for how many come"), (rounds, "rolling for the rounds that they take")].map(
            |(dice, what)| {
                if dice.least() == dice.most() {
                    return dice.most();
                }
                journal::in_secret(world, |world| {
                    throw::roll_and_record(world, None, Some(by), RollPurpose::Other, dice, what)
                })
            },
        );
    let due = world.progress().clock.plus(Seconds::ROUND.times(rounds.max(0) as u32));
    let called = Called { base: base.clone(), count: count.min(MOST_CALLED), due, power };
    world.edit(by, |budget: &mut TurnBudget| budget.called.push(called));
}

/// Places the reinforcements that are due around their caller, at the start of the caller's turn.
pub fn place_reinforcements(world: &mut World, by: Id) {
    let (caller, now, mut due) = (world.creature(by), world.progress().clock, Vec::new());
    if caller.budget().called.is_empty() || caller.hp() == 0 {
        return;
    }
    world.edit(by, |budget: &mut TurnBudget| due.extend(budget.called.extract_if(.., |it| it.due <= now)));
    for Called { base, count, power, .. } in due {
        let Some(size) = world.content().creatures.get(&base).map(|it| it.size) else { continue };
        let lasts = power.as_ref().and_then(|id| world.content().powers.get(id)?.lasts);
        let until = lasts.map_or(Until::Removed, |minutes| Until::Time(now.plus(Seconds::minutes(minutes))));
        for _ in 0..count {
            let Some(space) = reach::nearest_free(world, world.creature(by).space.at, size, Id(u32::MAX))
            else {
                break;
            };
            call(
                world,
                by,
                &base,
                space,
                ActiveCondition { power: power.clone(), ..ActiveCondition::new(&SUMMONED, until).by(by) },
            );
        }
    }
}

/// Dismisses every creature that `by` has summoned or called, and cancels any that are on their way.
pub(super) fn dismiss(world: &mut World, by: Id) {
    world.edit(by, |budget: &mut TurnBudget| budget.called.clear());
    conditions::expire(world, |active| active.id == SUMMONED && active.source == Some(by));
}

/// Turns a summoner's `unruly` creatures hostile when its concentration is broken.
pub(super) fn turn_summons_hostile(world: &mut World, summoner: Id) {
    if !world.game_state().census().is_summoned {
        return;
    }
    let is_unruly = |it: &&ActiveCondition| {
        let power = it.power.as_ref().and_then(|id| world.content().powers.get(id));
        it.id == SUMMONED
            && it.concentration
            && it.source == Some(summoner)
            && power.is_some_and(|it| it.unruly)
    };
    let bonds =
        world.present().filter_map(|it| Some((it.id, it.active_conditions().iter().find(is_unruly)?.until)));
    for (who, until) in bonds.collect::<Vec<_>>() {
        let identity = world.creature(who).identity().clone();
        world.set(who, Identity { side: identity.side.other(), ..identity });
        world.resource_mut::<Seats>().exceptions.remove(&who);
        conditions::add_without_consequences(world, who, ActiveCondition::new(&UNBOUND, until));
        noticing::look_around(world);
        world.say_of_two(who, summoner, Note::BrokeFree);
    }
}

/// Removes each summoned creature that has dropped to 0 hit points or whose spell has ended.
pub fn sweep(world: &mut World) {
    // Removing a creature may end a turn, and the next turn may end another summoning spell.
    while world.game_state().census().is_summoned
        && let Some(who) = { world.creatures().find(|it| is_done(*it)).map(|it| it.id) }
    {
        world.say(who, Note::Vanished);
        remove(world, who);
    }
}

fn is_done(it: Creature) -> bool {
    let is_timed = |bond: &ActiveCondition| matches!(bond.until, Until::Time(_));
    let has_lost_its_caller = |bond: &ActiveCondition| {
        let calls = |outcome: &Outcome| {
            [outcome].into_iter().chain(outcome.inner()).any(|it| matches!(it, Outcome::Call(..)))
        };
        let power = bond.power.as_ref().and_then(|id| it.game_state.content().powers.get(id));
        bond.source.is_some_and(|by| it.other(by).is_dead())
            && power.is_some_and(|it| it.every_outcome().any(calls))
    };
    let stays = |bond: &ActiveCondition| {
        (bond.id == SUMMONED || bond.id == UNBOUND)
            && (is_timed(bond) || it.world.fight().is_some())
            && !has_lost_its_caller(bond)
    };
    it.summoner().is_some() && (it.hp() == 0 || !it.active_conditions().iter().any(stays))
}

/// Removes a creature from the game, leaving no body.
pub fn remove(world: &mut World, who: Id) {
    world.set(who, Sighting { hidden: true, ..Default::default() });
    journal::in_secret(world, |world| {
        world.set(who, Conditions(vec![ActiveCondition::new(&DEAD, Until::Removed)]));
        status::refresh(world, who);
    });
    concentration::end(world, who);
    death::release_victims(world, who);
    if world.fight().is_some_and(|fight| fight.current == who) {
        turns::end_turn(world);
    }
    world.set_removed(who, true);
    turns::expire_skipped_turn(world, who);

    turns::edit_fight(world, |fight| fight.order.retain(|it| it.0 != who));
}
