//! Creatures that have hold of each other: grapples, and riders who cling to something bigger.

use bevy::prelude::World;

use super::conditions::{Active, GRAPPLED, GRAPPLING, Until};
use super::d20::{Chance, Test};
use super::journal::{Manner, Record};
use super::*;
use crate::content::{Ability, Trial};
use crate::content::{Cost, Effect, Skill};
use crate::grid::{Feet, Space, Square};

/// Whether anybody holds or rides another.
pub(super) fn are_any(scene: &Scene) -> bool {
    scene.roster.census.rides || scene.anyone_has(&GRAPPLED) || scene.anyone_has(&GRAPPLING)
}

/// Who holds a creature through one of its conditions, if that is a grapple and no spell.
fn holder<'w>(victim: Creature<'w>, active: &Active) -> Option<Creature<'w>> {
    let is_grip = active.until == Until::Escaped
        && active.spell.is_none()
        && victim.scene.content().implies(&active.id, &GRAPPLED);
    victim.world.find(active.source.filter(|_| is_grip)?)
}

/// Those whom a creature has grappled.
pub fn victims(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    let is_held = move |other: &Creature| {
        other.has(&GRAPPLED)
            && other.given().iter().any(|it| holder(*other, it).is_some_and(|it| it.id == who.id))
    };
    let anyone_is_held = who.scene.anyone_has(&GRAPPLED);
    who.present().take_while(move |_| anyone_is_held).filter(is_held)
}

fn keeps_hold(holder: Creature, victim: Creature) -> bool {
    let reaches = holder.sheet.attacks.iter().filter(|it| it.range.is_none()).map(|it| it.reach);
    holder.is_present()
        && !holder.is_incapacitated()
        && holder.reaches(victim.space, reaches.fold(Feet::SQUARE, Feet::max))
}

pub(super) fn seize(world: &mut World, by: Id, victim: Id) {
    conditions::add(world, victim, Active::new(&GRAPPLED, Until::Escaped).by(by));
}

fn release(world: &mut World, victim: Id, ends: impl Fn(Creature, Creature) -> bool) {
    let creature = world.creature(victim);
    let list = creature.given().iter();
    let ended: Vec<_> =
        list.filter(|it| holder(creature, it).is_some_and(|by| ends(by, creature))).cloned().collect();
    conditions::remove_where(world, victim, |active| ended.contains(active));
    if !ended.is_empty() {
        falling::check_support(world, victim);
    }
}

pub(super) fn let_go(world: &mut World, who: Id) {
    for victim in victims(world.creature(who)).map(|it| it.id).collect::<Vec<_>>() {
        release(world, victim, |holder, _| holder.id == who);
    }
}

/// The abilities with which a hold is broken, if that takes a plain check.
fn abilities<'w>(who: Creature<'w>, hold: &Active) -> &'w [Ability] {
    who.scene.content().conditions.get(&hold.id).map_or(&[], |def| &def.escape)
}

/// A creature's best plain check against a hold.
fn plain_check(who: Creature, hold: &Active) -> Option<Test> {
    abilities(who, hold).iter().map(|&it| Test::of(who, Trial::Check(it))).max_by_key(Test::passive)
}

/// The hold on a creature that a neighbour could break.
fn breakable(who: Creature<'_>) -> Option<&Active> {
    who.given().iter().find(|it| it.until == Until::Escaped && !abilities(who, it).is_empty())
}

/// Whether a neighbour's help could free a creature.
pub(super) fn can_free(who: Creature) -> bool {
    breakable(who).is_some()
}

pub(super) fn free(world: &mut World, by: Id, victim: Id) {
    let Some(hold) = breakable(world.creature(victim)).cloned() else { return };
    world.say_of_two(by, victim, "{who} tries to free {other}.");
    let test = plain_check(world.creature(by), &hold).map(|it| it.against(hold.dc.unwrap_or(10)));
    let is_free = hold.dc == Some(0) || test.is_some_and(|it| it.roll(world).success);
    conditions::remove_where(world, victim, |active| is_free && *active == hold);
}

/// Whether a creature is held by one who is in the air.
pub(super) fn is_carried(victim: Creature) -> bool {
    let mut holders = victim.given().iter().filter_map(|it| holder(victim, it));
    holders.any(|it| it.has(&conditions::FLYING) && it.drop() > Feet::ZERO && keeps_hold(it, victim))
}

/// Whether a creature slips out of its hold for 5 ft of movement.
fn slips_out(who: Creature) -> bool {
    let is_binding = |it: &Active| {
        [&GRAPPLED, &conditions::RESTRAINED].iter().any(|id| who.scene.content().implies(&it.id, id))
    };
    who.is(&Effect::Unfettered)
        && who.has_turn()
        && who.budget().left(who.sheet.speed) >= Feet::SQUARE
        && struggle(who).is_some_and(|it| is_binding(it.0))
}

/// The first thing that holds a creature, its check to get out, and the check of whoever resists that.
fn struggle(who: Creature<'_>) -> Option<(&Active, Test, Option<Test>)> {
    let hold = who.given().iter().find(|active| active.until == Until::Escaped)?;
    let own = plain_check(who, hold)
        .unwrap_or_else(|| Test::either_skill(who, Skill::Athletics, Skill::Acrobatics));
    Some(match (hold.dc, holder(who, hold)) {
        (None, Some(holder)) => (hold, own, Some(Test::skill(holder, Skill::Athletics))),
        (dc, _) => (hold, own.against(dc.unwrap_or(10)), None),
    })
}

/// The chance that a creature gets out of what holds it.
pub fn escape_chance(who: Creature) -> Option<Chance> {
    let (hold, own, other) = struggle(who)?;
    if slips_out(who) || hold.dc == Some(0) {
        return Some(Chance::CERTAIN);
    }
    Some(other.map_or_else(|| own.chance(), |other| d20::contest_chance(&own, &other)))
}

pub(super) fn check_escape(who: Creature) -> Verdict {
    require(struggle(who).is_some(), Refusal::NotHeld)?;
    if slips_out(who) { budget::can_act(who) } else { budget::can_flee(who) }
}

pub(super) fn escape(world: &mut World, who: Id) {
    let slips = slips_out(world.creature(who));
    if slips {
        budget::spend_movement(world, who, Feet::SQUARE)
    } else {
        budget::pay(world, who, Cost::Action)
    }
    let Some((hold, own, other)) = struggle(world.creature(who)) else { return };
    let hold = hold.clone();
    world.say(who, "{who} tries to get free.");
    let is_free = match other {
        _ if slips || hold.dc == Some(0) => true,
        Some(other) => d20::contest(world, own, other),
        None => own.roll(world).success,
    };
    conditions::remove_where(world, who, |active| is_free && *active == hold);
    falling::check_support(world, who);
}

/// A creature has stepped away from a space, and pulls along whoever it would otherwise lose hold of.
pub(super) fn drag(world: &mut World, who: Id, from: Space) {
    for id in victims(world.creature(who)).map(|it| it.id).collect::<Vec<_>>() {
        let (holder, victim) = (world.creature(who), world.creature(id));
        let (at, to) = (victim.space.at, holder.space.at);
        let ways = [from.at, Square::new(at.x + to.x - from.at.x, at.y + to.y - from.at.y)].into_iter();
        let suits = |&space: &Space| {
            (space.z - victim.space.z).abs() < walk::LEDGE
                && falling::occupant(world, space, id).is_none()
                && keeps_hold(holder, victim.supposing(space))
        };
        let is_flown = holder.has(&conditions::FLYING);
        let lifted = |it: Space| {
            if is_flown { Space { z: it.z.max(victim.space.z + holder.space.z - from.z), ..it } } else { it }
        };
        let space = ways.filter_map(|it| world.map().standing(it, victim.sheet.size)).map(lifted).find(suits);
        if let Some(space) = space.filter(|_| !keeps_hold(holder, victim)) {
            falling::place(world, id, space, Manner::Step);
        }
    }
}

/// A creature has moved from a space, and its riders go with it.
pub(super) fn carry_riders(world: &mut World, mount: Id, from: Space) {
    let to = world.creature(mount).space;
    let riders: Vec<_> =
        world.present().filter(|it| it.mount() == Some(mount)).map(|it| (it.id, it.space)).collect();
    for (rider, space) in riders.into_iter().filter(|it| it.1.overlaps(from)) {
        let within = |offset: i32| offset.min(to.span - space.span).max(0);
        let at =
            Square::new(to.at.x + within(space.at.x - from.at.x), to.at.y + within(space.at.y - from.at.y));
        moving::relocate(world, rider, Space { at, z: to.z, ..space }, Manner::Step);
    }
}

/// Whether a rider is still on its mount, and fit to stay there.
pub(super) fn clings(rider: Creature) -> bool {
    let is_on = |mount: Creature| mount.is_present() && mount.space.overlaps(rider.space);
    !rider.is_incapacitated() && rider.mount().and_then(|id| rider.world.find(id)).is_some_and(is_on)
}

/// Takes a rider off its mount, to the nearest free square or down through the air.
pub fn dismount(world: &mut World, rider: Id) {
    conditions::remove_with(world, rider, &Effect::Rides);
    falling::come_to_rest(world, rider);
}

/// Ends the holds that cannot be kept, and slows those who keep one.
pub(super) fn sweep(world: &mut World) {
    if !are_any(world.scene()) {
        return;
    }
    let is_involved = |it: &Creature| it.has(&GRAPPLED) || it.has(&GRAPPLING) || it.mount().is_some();
    let involved: Vec<Id> = world.present().filter(is_involved).map(|it| it.id).collect();
    for &who in &involved {
        release(world, who, |holder, victim| !keeps_hold(holder, victim));
        let rider = world.creature(who);
        if rider.mount().is_some() && (!clings(rider) || falling::occupant(world, rider.space, who).is_some())
        {
            dismount(world, who);
        }
    }
    let is_slowed = |it: Creature| victims(it).any(|victim| it.sheet.size.steps_above(victim.sheet.size) < 2);
    let everyone = world.present().filter(|_| !involved.is_empty());
    for (who, is_slowed) in everyone.map(|it| (it.id, is_slowed(it))).collect::<Vec<_>>() {
        conditions::set(world, who, &GRAPPLING, is_slowed);
    }
}
