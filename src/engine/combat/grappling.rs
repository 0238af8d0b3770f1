//! Grapples and other holds, and riders that cling to a bigger creature.

use bevy::prelude::World;

use super::{conditions, d20_rolls, spending};
use crate::content::{Ability, CheckOrSave, Cost, Effect, Skill};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dice::Chance;
use crate::engine::events::{MoveKind, Note, WriteJournal};
use crate::engine::movement::{falling, planning, riding, steps};
use crate::engine::plans::{D20Test, d20_test};
use crate::engine::query::{budget, grapples, reach};
use crate::engine::state::conditions::{GRAPPLED, GRAPPLING};
use crate::engine::state::{ActiveCondition, Creature, Id, TurnBudget, Until, WorldExt};
use crate::grid::{Feet, Space, Square};

pub(super) fn seize(world: &mut World, by: Id, victim: Id) {
    conditions::add(world, victim, ActiveCondition::new(&GRAPPLED, Until::Escaped).by(by));
}

fn release(world: &mut World, victim: Id, ends: impl Fn(Creature, Creature) -> bool) {
    let creature = world.creature(victim);
    let list = creature.active_conditions().iter();
    let ended: Vec<_> = list
        .filter(|it| grapples::holder(creature, it).is_some_and(|by| ends(by, creature)))
        .cloned()
        .collect();
    conditions::remove_where(world, victim, |active| ended.contains(active));
    if !ended.is_empty() {
        falling::check_support(world, victim);
    }
}

pub(super) fn let_go(world: &mut World, who: Id) {
    for victim in grapples::victims(world.creature(who)).map(|it| it.id).collect::<Vec<_>>() {
        release(world, victim, |holder, _| holder.id == who);
    }
}

/// Returns the abilities that can break a hold, if escaping it takes a plain ability check.
fn abilities<'w>(who: Creature<'w>, hold: &ActiveCondition) -> &'w [Ability] {
    who.game_state.content().conditions.get(&hold.id).map_or(&[], |def| &def.escape)
}

/// Returns a creature's best plain ability check to escape a hold.
fn plain_check(who: Creature, hold: &ActiveCondition) -> Option<D20Test> {
    abilities(who, hold)
        .iter()
        .map(|&it| D20Test::of(who, CheckOrSave::Check(it)))
        .max_by_key(D20Test::passive)
}

/// Returns the hold on a creature that an adjacent ally could break.
fn breakable(who: Creature<'_>) -> Option<&ActiveCondition> {
    who.active_conditions().iter().find(|it| it.until == Until::Escaped && !abilities(who, it).is_empty())
}

/// Whether an adjacent ally's Help action could free a creature.
pub(super) fn can_free(who: Creature) -> bool {
    breakable(who).is_some()
}

pub(super) fn free(world: &mut World, by: Id, victim: Id) {
    let Some(hold) = breakable(world.creature(victim)).cloned() else { return };
    world.say_of_two(by, victim, Note::TriedToFree);
    let test = plain_check(world.creature(by), &hold).map(|it| it.against(hold.dc.unwrap_or(10)));
    let is_free = hold.dc == Some(0) || test.is_some_and(|it| it.roll(world).success);
    conditions::remove_where(world, victim, |active| is_free && *active == hold);
}

/// Whether a creature can escape its hold automatically, for 5 ft of movement.
fn slips_out(who: Creature) -> bool {
    let is_binding = |it: &ActiveCondition| {
        [&GRAPPLED, &crate::engine::state::conditions::RESTRAINED]
            .iter()
            .any(|id| who.game_state.content().implies(&it.id, id))
    };
    who.is(&Effect::Unfettered)
        && who.has_turn()
        && who.budget().left(who.sheet.speed) >= Feet::SQUARE
        && struggle(who).is_some_and(|it| is_binding(it.0))
}

/// Returns the first hold on a creature, its check to escape, and the holder's opposing check if there is a
/// contest.
fn struggle(who: Creature<'_>) -> Option<(&ActiveCondition, D20Test, Option<D20Test>)> {
    let hold = who.active_conditions().iter().find(|active| active.until == Until::Escaped)?;
    let own = plain_check(who, hold)
        .unwrap_or_else(|| D20Test::either_skill(who, Skill::Athletics, Skill::Acrobatics));
    Some(match (hold.dc, grapples::holder(who, hold)) {
        (None, Some(holder)) => (hold, own, Some(D20Test::skill(holder, Skill::Athletics))),
        (dc, _) => (hold, own.against(dc.unwrap_or(10)), None),
    })
}

/// Returns the chance that a creature escapes its hold, or `None` if it is not held.
pub fn escape_chance(who: Creature) -> Option<Chance> {
    let (hold, own, other) = struggle(who)?;
    if slips_out(who) || hold.dc == Some(0) {
        return Some(Chance::CERTAIN);
    }
    Some(other.map_or_else(|| own.chance(), |other| d20_test::contest_chance(&own, &other)))
}

pub(super) fn check_escape(who: Creature) -> Verdict {
    require(struggle(who).is_some(), Refusal::NotHeld)?;
    if slips_out(who) { budget::can_act(who) } else { budget::can_flee(who) }
}

pub(super) fn escape(world: &mut World, who: Id) {
    let slips = slips_out(world.creature(who));
    if slips {
        spending::spend_movement(world, who, Feet::SQUARE)
    } else {
        spending::pay(world, who, Cost::Action)
    }
    let Some((hold, own, other)) = struggle(world.creature(who)) else { return };
    let hold = hold.clone();
    world.say(who, Note::TriedToEscape);
    let is_free = match other {
        _ if slips || hold.dc == Some(0) => true,
        Some(other) => d20_rolls::contest(world, own, other),
        None => own.roll(world).success,
    };
    conditions::remove_where(world, who, |active| is_free && *active == hold);
    falling::check_support(world, who);
}

/// Drags along the grappled creatures that would be out of reach after their grappler's step `from` a space.
pub fn drag(world: &mut World, who: Id, from: Space) {
    for id in grapples::victims(world.creature(who)).map(|it| it.id).collect::<Vec<_>>() {
        let (holder, victim) = (world.creature(who), world.creature(id));
        let (at, to) = (victim.space.at, holder.space.at);
        let ways = [from.at, Square::new(at.x + to.x - from.at.x, at.y + to.y - from.at.y)].into_iter();
        let suits = |&space: &Space| {
            (space.z - victim.space.z).abs() < planning::LEDGE
                && reach::occupant(world, space, id).is_none()
                && grapples::keeps_hold(holder, victim.as_if_at(space))
        };
        let is_flown = holder.has(&crate::engine::state::conditions::FLYING);
        let lifted = |it: Space| {
            if is_flown { Space { z: it.z.max(victim.space.z + holder.space.z - from.z), ..it } } else { it }
        };
        let space = ways.filter_map(|it| world.map().standing(it, victim.sheet.size)).map(lifted).find(suits);
        if let Some(space) = space.filter(|_| !grapples::keeps_hold(holder, victim)) {
            falling::place(world, id, space, MoveKind::Step);
            if !world.creature(who).budget().once.contains(&DRAGGED_A_MOUNT) && riding::jolt(world, id) {
                world.edit(who, |budget: &mut TurnBudget| budget.once.push(DRAGGED_A_MOUNT));
            }
        }
    }
}

/// Marks a creature whose dragging has made a rider save this turn, so that each step does not call for another.
const DRAGGED_A_MOUNT: crate::content::Tag = crate::content::Tag::of("dragged-a-mount");

/// Moves a mount's riders with it, after it has moved `from` a space.
pub fn carry_riders(world: &mut World, mount: Id, from: Space) {
    let to = world.creature(mount).space;
    let riders: Vec<_> =
        world.present().filter(|it| it.mount() == Some(mount)).map(|it| (it.id, it.space)).collect();
    for (rider, space) in riders.into_iter().filter(|it| it.1.overlaps(from)) {
        let within = |offset: i32| offset.min(to.span - space.span).max(0);
        let at =
            Square::new(to.at.x + within(space.at.x - from.at.x), to.at.y + within(space.at.y - from.at.y));
        steps::relocate(world, rider, Space { at, z: to.z, ..space }, MoveKind::Step);
    }
}

/// Moves a creature into the space of the one that has swallowed or engulfed it.
pub(super) fn take_in(world: &mut World, who: Id) {
    let victim = world.creature(who);
    if let Some(Space { at, z, .. }) = victim
        .mount()
        .and_then(|id| world.find(id))
        .map(|it| it.space)
        .filter(|it| !it.overlaps(victim.space))
    {
        steps::relocate(world, who, Space { at, z, ..victim.space }, MoveKind::Step);
    }
}

/// Takes a rider off its mount, to the nearest free square or down through the air.
pub fn dismount(world: &mut World, rider: Id) {
    conditions::remove_with(world, rider, &Effect::Rides);
    riding::free_mounts(world);
    falling::come_to_rest(world, rider);
}

/// Ends the holds that cannot be kept, and slows each creature that is still grappling.
pub fn sweep(world: &mut World) {
    riding::free_mounts(world);
    if !grapples::are_any(world.game_state()) {
        return;
    }
    riding::sweep(world);
    let is_involved = |it: &Creature| it.has(&GRAPPLED) || it.has(&GRAPPLING) || it.mount().is_some();
    let involved: Vec<Id> = world.present().filter(is_involved).map(|it| it.id).collect();
    for &who in &involved {
        release(world, who, |holder, victim| !grapples::keeps_hold(holder, victim));
        let rider = world.creature(who);
        if rider.mount().is_some()
            && (!grapples::clings(rider)
                || (!rider.status.is_sealed && reach::occupant(world, rider.space, who).is_some()))
        {
            dismount(world, who);
        }
    }
    let is_slowed =
        |it: Creature| grapples::victims(it).any(|victim| it.sheet.size.steps_above(victim.sheet.size) < 2);
    let everyone = world.present().filter(|_| !involved.is_empty());
    for (who, is_slowed) in everyone.map(|it| (it.id, is_slowed(it))).collect::<Vec<_>>() {
        conditions::set(world, who, &GRAPPLING, is_slowed);
    }
}
