//! Overruling: the DM allows a command that the rules refuse. Its dice are still rolled, and as much of its
//! cost is paid as can be.

use bevy::prelude::World;

use super::creatures;
use crate::content::{Basic, Cost};
use crate::engine::campaign::commands;
use crate::engine::combat::{ObjectAttack, actions, attack_rolls, conditions, spending};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Interaction, Refusal, RestPlan, Verdict};
use crate::engine::dungeon::{doors, encounters, interactions};
use crate::engine::events::{MoveKind, Note, journal};
use crate::engine::magic::powers;
use crate::engine::movement::{falling, hiding};
use crate::engine::plans::{AttackPlan, WeaponAttack};
use crate::engine::query::budget;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Chest, Creature, Door, DoorState, Ending, Id, Readied, Trap, WorldExt, campaign};
use crate::grid::{Feet, Space, Square};

fn present<'w>(world: &'w World, id: &Id) -> Result<Creature<'w>, Refusal> {
    world.find(*id).filter(|it| it.is_present()).ok_or(Refusal::NoSuchCreature)
}

/// Returns the space where a move ends, and the height above the floor that the move asks for.
fn end_of(who: Creature, path: &[Square], height: Option<Feet>) -> Result<(Space, Option<Feet>), Refusal> {
    let to = creatures::spot_for(who, path.last().copied().unwrap_or(who.space.at))?;
    let above = height.map(|height| height - who.game_state.map().floor(to.footprint()));
    above.into_iter().try_for_each(|above| creatures::raised(who.as_if_at(to), above).map(drop))?;
    Ok((to, above))
}

/// Checks an overruled command, refusing only the impossible, such as standing inside a wall.
pub(super) fn check(world: &World, command: &Command) -> Verdict {
    let creature = |id| present(world, id);
    let other =
        |by, target| creature(by).and(creature(target)).and(require(by != target, Refusal::BadTarget));
    match command {
        Command::Move { by, path, height } => end_of(creature(by)?, path, *height).map(drop),
        Command::Jump { by, to } | Command::Climb { by, to } => {
            creatures::spot_for(creature(by)?, *to).map(drop)
        }
        Command::Attack { by, target, with, declared } => AttackPlan::regardless(
            creature(by)?,
            creature(target)?,
            &WeaponAttack::planned(creature(by)?, *with, declared),
        )
        .map(drop),
        Command::AttackObject { by, at, with } => {
            ObjectAttack::with_weapon(creature(by)?, *at, *with).map(drop)
        }
        Command::Ready { by, with: Readied::Attack(index) } => {
            require(*index < creature(by)?.sheet.attacks.len(), Refusal::NotKnown)
        }
        Command::Shove { by, target, .. }
        | Command::Help { by, target }
        | Command::Stabilise { by, target } => other(by, target),
        Command::Use { by, power, target, slot } => {
            powers::regardless(creature(by)?, power, target, *slot).map(drop)
        }
        Command::Handle { by, thing, how } => {
            creature(by)?;
            let (door, chest) = (world.component::<Door>(*thing), world.component::<Chest>(*thing));
            match how {
                Interaction::Disarm => {
                    require(world.component::<Trap>(*thing).is_some(), Refusal::CannotHandle)
                }
                Interaction::Close => doors::can_shut(world, door.ok_or(Refusal::CannotHandle)?.def.place()),
                _ => {
                    let is_shut = door.is_some_and(|it| it.door_state == DoorState::Shut)
                        || chest.is_some_and(|it| !it.open);
                    require(is_shut, Refusal::CannotHandle)
                }
            }
        }
        Command::Special { by, action, target } => actions::offer(creature(by)?, action, *target).map(drop),
        Command::Stand { by }
        | Command::DropProne { by }
        | Command::Dash { by }
        | Command::Disengage { by }
        | Command::Dodge { by }
        | Command::Search { by }
        | Command::Escape { by }
        | Command::LetGo { by }
        | Command::Hide { by }
        | Command::Ready { by, .. } => creature(by).map(drop),
        Command::Rest(_) => Ok(()),
        Command::RestBy(plan) => plan.check(world),
        Command::Retreat => require(campaign::region(world).is_none(), Refusal::NothingToOverrule),
        Command::RollInitiative { .. }
        | Command::Item { .. }
        | Command::Campaign(_)
        | Command::EndTurn
        | Command::Answer(_)
        | Command::Amend { .. }
        | Command::Dm(_) => Err(Refusal::NothingToOverrule),
    }
}

pub(super) fn execute(world: &mut World, command: &Command) -> Verdict {
    journal::tell_dm(world, command.actor(), Note::DmOverruled);
    let price = |world: &World, by, basic| budget::price(world.creature(by), basic).unwrap_or(Cost::Free);
    match *command {
        Command::Move { by, ref path, height } => {
            let (to, above) = end_of(world.creature(by), path, height)?;
            falling::carry(world, by, to, MoveKind::Step);
            above.into_iter().try_for_each(|above| creatures::set_height(world, by, above))?;
            falling::arrive(world, by);
        }
        Command::Jump { by, to } | Command::Climb { by, to } => {
            let manner =
                if matches!(command, Command::Jump { .. }) { MoveKind::Jump } else { MoveKind::Step };
            falling::place(world, by, creatures::spot_for(world.creature(by), to)?, manner);
        }
        Command::Stand { by } => conditions::remove(world, by, &PRONE),
        Command::Hide { by } => {
            let (cost, test) = (price(world, by, Basic::Hide), hiding::test(world.creature(by)));
            hiding::attempt(world, by, cost, test);
        }
        Command::Attack { by, target, with, ref declared } => {
            let strike = WeaponAttack::planned(world.creature(by), with, declared);
            let (attack_plan, _) =
                AttackPlan::regardless(world.creature(by), world.creature(target), &strike)?;
            spending::pay_for_attack(world, by, Some(with));
            attack_rolls::strike(world, attack_plan, with);
        }
        Command::Use { by, ref power, ref target, slot } => {
            powers::regardless(world.creature(by), power, target, slot)?.carry_out(world, by)
        }
        Command::Dash { by } => actions::dash(world, by, price(world, by, Basic::Dash)),
        Command::Disengage { by } => actions::disengage(world, by, price(world, by, Basic::Disengage)),
        Command::Handle { by, thing, how } => interactions::conclude(
            world,
            by,
            thing,
            if how == Interaction::Smash { Interaction::Force } else { how },
            None,
        ),
        Command::Rest(kind) => {
            stop_any_fight(world);
            commands::take(world, &RestPlan::suggested(world, kind));
        }
        Command::RestBy(ref plan) => {
            stop_any_fight(world);
            commands::take(world, plan);
        }
        Command::Retreat => encounters::finish(world, Ending::Retreat),
        // The remaining commands check no rules as they are performed, so they need no special handling.
        _ => crate::engine::combat::commands::perform_creature_command(world, command)?,
    }
    command.actor().into_iter().for_each(|who| falling::check_support(world, who));
    Ok(())
}

fn stop_any_fight(world: &mut World) {
    if world.fight().is_some() {
        encounters::stop_fight(world);
    }
}
