//! Using a door, a chest or a trap: opening, picking, forcing and disarming.

use bevy::prelude::World;

use super::doors::{DOOR_ARMOUR, can_shut, damage_door, set_door, swing};
use super::traps::spring;
use crate::content::{Basic, Cost, DoorKind, ItemId, Side, Skill, Tag};
use crate::engine::character::gear;
use crate::engine::combat::{damage, spending};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Interaction, Refusal, Verdict};
use crate::engine::events::{D20Roll, Note, WriteJournal};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::query::{budget, reach};
use crate::engine::state::{
    Chest, CounterOwner, Counters, Creature, Door, DoorState, Id, Trap, TrapState, TurnBudget, WorldExt,
};
use crate::grid::Place;

/// How much higher the DC is to force a lock than to pick it.
const FORCING_A_LOCK: i32 = 5;

/// An attempt to disarm a trap sets it off if it fails by this much or more.
const FUMBLE: i32 = 5;

static TOOLS: ItemId = ItemId::of("thieves-tools");

/// Returns where a door, chest or trap is, unless it is secret or hidden.
pub fn place_of(world: &World, thing: Id) -> Option<Place> {
    let door =
        world.component::<Door>(thing).filter(|it| it.def.kind != DoorKind::Secret).map(|it| it.def.place());
    let trap = || {
        world
            .component::<Trap>(thing)
            .filter(|it| it.state != TrapState::Hidden)
            .map(|it| Place::In(it.def.at))
    };
    door.or_else(trap).or_else(|| world.component::<Chest>(thing).map(|it| Place::In(it.def.at)))
}

/// Returns the counter that is set while a side can open a door that magic has locked.
pub fn password(door: Id, side: Side) -> (Tag, CounterOwner) {
    (format!(":password-{}", door.0).into(), side.into())
}

/// Returns the DC to force a door, if it is shut and locked or stuck.
pub fn dc_to_force(door: &Door) -> Option<i32> {
    match (door.door_state, door.def.kind) {
        (DoorState::Shut, DoorKind::Stuck) => Some(door.def.dc.into()),
        (DoorState::Shut, DoorKind::Locked) => Some(i32::from(door.def.dc) + FORCING_A_LOCK),
        _ => None,
    }
}

/// The cost and check for using a door, chest or trap.
pub struct InteractionPlan {
    pub cost: Cost,
    /// The check that decides the attempt, if it needs one.
    pub test: Option<D20Test>,
}

/// Plans an interaction with a door, chest or trap, if it is allowed and within reach.
pub fn plan(who: Creature, thing: Id, how: Interaction) -> Result<InteractionPlan, Refusal> {
    let attempt = attempt(who, thing, how)?;
    let place = place_of(who.world, thing).ok_or(Refusal::CannotHandle)?;
    require(reach::within_reach(who, place), Refusal::OutOfReach).map(|()| attempt)
}

/// Plans an interaction as if the creature were within reach.
pub fn attempt(who: Creature, thing: Id, how: Interaction) -> Result<InteractionPlan, Refusal> {
    let test = check_for(who, thing, how)?;
    let is_light =
        matches!(how, Interaction::Open | Interaction::Close) && who.world.component::<Door>(thing).is_some();
    let cost = match how {
        Interaction::Force | Interaction::Smash => budget::can_pay(who, Cost::Action).map(|()| Cost::Action),
        _ if is_light && !who.budget().turn.interacted => budget::can_act(who).map(|()| Cost::Free),
        _ => budget::price(who, Basic::Handle),
    }?;
    Ok(InteractionPlan { cost, test })
}

/// Returns the check that an interaction needs, if any, whatever the distance and the cost.
pub fn check_for(who: Creature, thing: Id, how: Interaction) -> Result<Option<D20Test>, Refusal> {
    let world = who.world;
    let place = place_of(world, thing).ok_or(Refusal::CannotHandle)?;
    let (door, chest) =
        (world.component::<Door>(thing), world.component::<Chest>(thing).filter(|chest| !chest.open));
    let shut = door.filter(|door| door.door_state == DoorState::Shut).map(|door| &door.def);
    let of_kind = |kind| shut.filter(|def| def.kind == kind).map(|def| i32::from(def.dc));
    let lock = of_kind(DoorKind::Locked).or(chest.and_then(|chest| chest.def.locked).map(i32::from));
    let trap = world.component::<Trap>(thing).filter(|trap| trap.state == TrapState::Found);
    let has_tools = who.gear().any(|(_, item)| item.id == TOOLS);
    match how {
        Interaction::Open if shut.is_some() || chest.is_some() => {
            let key = shut.and_then(|def| def.key.as_ref());
            let has_key =
                world.side(who.side()).flat_map(Creature::gear).any(|(_, item)| Some(&item.id) == key);
            require(of_kind(DoorKind::Stuck).is_none(), Refusal::Stuck)?;
            let knows_password = world.resource::<Counters>().0.contains_key(&password(thing, who.side()));
            require(lock.is_none() || has_key || knows_password, Refusal::Locked)?;
            Ok(None)
        }
        Interaction::Close if door.is_some_and(|door| door.door_state == DoorState::Open) => {
            can_shut(world, place).map(|()| None)
        }
        Interaction::Pick => {
            let dc = lock.ok_or(Refusal::CannotHandle)?;
            require(has_tools, Refusal::NoTools)?;
            Ok(Some(D20Test::skill(who, Skill::ThievesTools).against(dc)))
        }
        Interaction::Force => {
            let dc = door
                .and_then(dc_to_force)
                .or(lock.map(|dc| dc + FORCING_A_LOCK))
                .ok_or(Refusal::CannotHandle)?;
            Ok(Some(D20Test::skill(who, Skill::Athletics).against(dc)))
        }
        Interaction::Smash if shut.is_some_and(|def| def.kind != DoorKind::Plain) => {
            let weapon =
                who.sheet.attacks.iter().find(|attack| attack.range.is_none()).ok_or(Refusal::NotKnown)?;
            let kind = D20Kind::Check(crate::content::Ability::Str, None);
            Ok(Some(
                D20Test::new(who, kind, "blow at the door", &[("to hit", weapon.to_hit.into())])
                    .against(DOOR_ARMOUR),
            ))
        }
        Interaction::Disarm => {
            let dc = trap.ok_or(Refusal::CannotHandle)?.def.dc;
            Ok(Some(
                D20Test::skill(who, if has_tools { Skill::ThievesTools } else { Skill::SleightOfHand })
                    .against(dc),
            ))
        }
        Interaction::Open | Interaction::Close | Interaction::Smash => Err(Refusal::CannotHandle),
    }
}

/// Checks an interaction, pays for it, rolls any check and applies the result.
pub fn handle(world: &mut World, who: Id, thing: Id, how: Interaction) -> Verdict {
    let InteractionPlan { cost, test } = plan(world.creature(who), thing, how)?;
    if matches!(how, Interaction::Force | Interaction::Smash) {
        spending::pay(world, who, cost)
    } else {
        spending::pay_for_basic(world, who, cost)
    }
    world.edit(who, |budget: &mut TurnBudget| budget.turn.interacted |= cost == Cost::Free);
    let roll = test.map(|test| test.roll(world));
    conclude(world, who, thing, how, roll);
    Ok(())
}

/// Applies the result of an interaction. It succeeds if there is no roll.
pub fn conclude(world: &mut World, who: Id, thing: Id, how: Interaction, roll: Option<D20Roll>) {
    let chest = world.component::<Chest>(thing).map(|chest| chest.def.items.clone());

    match (how, roll) {
        (Interaction::Disarm, roll) if roll.as_ref().is_none_or(|roll| roll.success) => {
            world.say(who, Note::DisarmedTrap);
            world.edit_component(thing, |trap: &mut Trap| trap.state = TrapState::Spent);
        }
        (Interaction::Disarm, Some(roll)) if roll.needs >= Some(roll.total + FUMBLE) => {
            spring(world, thing, who)
        }
        (Interaction::Disarm, _) => world.say(who, Note::FailedToDisarm),
        (_, Some(roll)) if !roll.success => world.say(who, Note::FailedToOpen { is_chest: chest.is_some() }),
        (Interaction::Smash, _) => {
            if let Some(weapon) =
                world.creature(who).sheet.attacks.iter().find(|it| it.range.is_none()).cloned()
            {
                let wound = damage::roll(world, Some(who), &weapon.damage, weapon.kind, &weapon.name);
                damage_door(world, thing, wound.amount);
            }
        }
        (Interaction::Close, _) => {
            world.say(who, Note::ShutDoor);
            let counters = &world.resource::<Counters>().0;
            let is_warded =
                [Side::Party, Side::Foes].iter().any(|&side| counters.contains_key(&password(thing, side)));
            set_door(
                world,
                thing,
                if is_warded { DoorKind::Locked } else { DoorKind::Plain },
                DoorState::Shut,
            );
        }
        (Interaction::Open | Interaction::Pick | Interaction::Force, _) => {
            world.say(who, Note::Opened { is_chest: chest.is_some() });
            swing(world, thing, DoorState::Open);
            world.edit_component(thing, |chest: &mut Chest| chest.open = true);
            chest.iter().flatten().for_each(|item| gear::find(world, who, item));
        }
    }
}
