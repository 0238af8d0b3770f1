//! Mounted combat: getting on and off a willing mount, and falling off it.

use bevy::prelude::World;

use super::{falling, planning};
use crate::content::{Ability, Cost, Effect, Tag};
use crate::engine::combat::{conditions, d20_rolls, grappling, spending, turns};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{MoveKind, Note, WriteJournal};
use crate::engine::plans::Offer;
use crate::engine::state::conditions::{PRONE, REINED, RIDING};
use crate::engine::state::{ActiveCondition, Creature, Id, TurnBudget, Until, WorldExt};
use crate::grid::{Feet, Space};

/// The id of the offer to mount.
pub const MOUNT: Tag = Tag::of("mount");
/// The id of the offer to dismount.
pub const DISMOUNT: Tag = Tag::of("dismount");
/// The Dexterity DC to stay on a mount.
const SEAT_DC: i32 = 10;
/// The lowest Intelligence of a mount that acts independently.
const INDEPENDENT: i32 = 6;

/// Returns the creature that rides a mount.
pub fn rider_of(mount: Creature<'_>) -> Option<Creature<'_>> {
    mount.game_state.anyone_has(&RIDING).then_some(())?;
    mount.present().find(|it| it.has(&RIDING) && it.mount() == Some(mount.id))
}

/// Whether a creature has the size, the build and the will to carry another.
fn can_carry(mount: Creature, who: Creature) -> bool {
    mount.sheet.size > who.sheet.size
        && mount.side() == who.side()
        && mount.status.is_rideable
        && !mount.is(&Effect::Diffuse)
        && !mount.is_incapacitated()
        && !mount.status.is_sealed
        && mount.mount().is_none()
        && rider_of(mount).is_none()
}

/// Returns the movement that mounting or dismounting costs a creature, if it can pay that now.
fn price(who: Creature) -> Result<Feet, Refusal> {
    require(who.has_turn() && !who.is_incapacitated(), Refusal::NotYourTurn)?;
    let (needs, left) = (who.speed() / 2, planning::allowance(who, who.speed()));
    require(left > Feet::ZERO, Refusal::NoMovement)?;
    require(!who.budget().once.contains(&MOUNT) || who.game_state.fight().is_none(), Refusal::NoMovement)?;
    require(needs <= left, Refusal::TooFar { needs, left }).map(|()| needs)
}

/// Returns the offers to mount each creature that could carry this one, or to dismount.
pub fn offers(who: Creature) -> Vec<Offer> {
    if who.has(&RIDING) {
        let offer =
            Offer::new(DISMOUNT, "Dismount", "Get off the mount, for half your speed.", price(who).map(drop));
        return vec![Offer { cost: Cost::Free, ..offer }];
    }
    if !who.game_state.census().has_mounts || who.mount().is_some() {
        return Vec::new();
    }
    who.present_near(Some(who.side()), who.space, 1)
        .filter(|it| can_carry(*it, who))
        .map(|mount| {
            let verdict: Verdict = price(who)
                .and(planning::may_move(who))
                .and(require(who.is_beside(mount), Refusal::OutOfReach));
            let text = "Ride a larger ally, for half your speed. You then move as it does.";
            Offer { target: Some(mount.id), cost: Cost::Free, ..Offer::new(MOUNT, "Mount", text, verdict) }
        })
        .collect()
}

/// Carries out an offer to mount or to dismount. Any other action is ignored.
pub fn perform(world: &mut World, who: Id, action: &Tag, target: Option<Id>) {
    let Some(cost) = [MOUNT, DISMOUNT].contains(action).then(|| price(world.creature(who)).ok()).flatten()
    else {
        return;
    };
    spending::spend_movement(world, who, cost);
    world.edit(who, |budget: &mut TurnBudget| budget.once.push(MOUNT));
    let Some(mount) = target.filter(|_| *action == MOUNT) else {
        world.say(who, Note::Dismounted);
        return grappling::dismount(world, who);
    };
    let (rider, steed) = (world.creature(who), world.creature(mount));
    let (seat, is_controlled) = (
        Space { at: steed.space.at, z: steed.space.z, ..rider.space },
        steed.score(Ability::Int) < INDEPENDENT,
    );

    world.say_of_two(who, mount, Note::Mounted);
    conditions::remove(world, who, &PRONE);
    falling::carry(world, who, seat, MoveKind::Step);
    conditions::remove_with(world, who, &Effect::Aloft);
    conditions::add(world, who, ActiveCondition::new(&RIDING, Until::Removed).by(mount));
    if is_controlled {
        conditions::give(world, mount, &REINED);
        follow_in_order(world, mount, who);
    }
}

/// Gives a mount its rider's initiative, and the next turn.
fn follow_in_order(world: &mut World, mount: Id, rider: Id) {
    turns::edit_fight(world, |fight| {
        let Some(total) = fight.order.iter().find(|it| it.0 == rider).map(|it| it.1) else { return };
        fight.order.retain(|it| it.0 != mount);
        let place = fight.order.iter().take_while(|it| it.0 != rider).count();
        fight.order.insert(place + 1, (mount, total));
        fight.acted.retain(|&it| it != mount);
    });
}

/// Lets each mount that has lost its rider act as it likes again.
pub fn free_mounts(world: &mut World) {
    if world.game_state().anyone_has(&REINED) {
        let free: Vec<Id> =
            world.present().filter(|it| it.has(&REINED) && rider_of(*it).is_none()).map(|it| it.id).collect();
        free.into_iter().for_each(|it| conditions::remove(world, it, &REINED));
    }
}

fn fall_off(world: &mut World, who: Id) {
    world.say(who, Note::FellOffMount);
    grappling::dismount(world, who);
    conditions::knock_prone(world, who);
}

/// Has the rider of a mount that was moved against its will save, or fall off. Returns whether it had a rider.
pub fn jolt(world: &mut World, mount: Id) -> bool {
    let Some(rider) = rider_of(world.creature(mount)).map(|it| it.id) else { return false };
    if !d20_rolls::saves(world, rider, Ability::Dex, SEAT_DC) {
        fall_off(world, rider);
    }
    true
}

/// Settles each rider that is prone, or whose mount is.
pub fn sweep(world: &mut World) {
    let riders: Vec<(Id, Id)> =
        world.present().filter(|it| it.has(&RIDING)).filter_map(|it| Some((it.id, it.mount()?))).collect();
    for (who, mount) in riders {
        let rider = world.creature(who);
        if !rider.has(&RIDING) {
            continue;
        }
        let is_mount_down = world.find(mount).is_none_or(|it| it.has(&PRONE) || it.is_down());
        if is_mount_down && rider.can_react() && !rider.has(&PRONE) {
            spending::pay(world, who, Cost::Reaction);
            world.say(who, Note::Dismounted);
            grappling::dismount(world, who);
        } else if is_mount_down || rider.is_incapacitated() {
            fall_off(world, who);
        } else if rider.has(&PRONE) {
            // The condition goes first, so that a sweep during the save does not ask for another.
            conditions::remove(world, who, &PRONE);
            if !d20_rolls::saves(world, who, Ability::Dex, SEAT_DC) {
                fall_off(world, who);
            }
        }
    }
}
