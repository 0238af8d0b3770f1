//! Checks and carries out the commands that a single creature performs.

use bevy::prelude::World;

use super::{
    actions, attack_rolls, conditions, dropped_weapons, first_aid, grappling, objects, readying, spending,
    thrown_weapons,
};
use crate::content::{Cost, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, Refusal, Verdict};
use crate::engine::dungeon::{interactions, items, traps};
use crate::engine::hooks::{OfferTaken, RunHooks};
use crate::engine::magic::{concentration, powers};
use crate::engine::movement::{Walker, hiding, jump, steps};
use crate::engine::plans::{AttackPlan, WeaponAttack};
use crate::engine::query::{budget, grapples};
use crate::engine::state::{Creature, Id, WorldExt};

fn plan_attack(by: Creature, target: Creature, with: usize, declared: &[Tag]) -> Result<AttackPlan, Refusal> {
    budget::attack_payment(by, Some(with))?;
    AttackPlan::weapon(by, target, &WeaponAttack::planned(by, with, declared))
}

/// Checks that a creature can perform a command. A command that names no creature is refused.
pub fn check_creature_command(world: &World, command: &Command) -> Verdict {
    let game_state = world.game_state();
    let present =
        |id: &Id| game_state.find(world, *id).filter(|it| it.is_present()).ok_or(Refusal::NoSuchCreature);
    if let Command::Hide { by }
    | Command::Ready { by, .. }
    | Command::Help { by, .. }
    | Command::Search { by } = command
    {
        budget::unless_reined(present(by)?)?;
    }
    match command {
        Command::Move { by, path, height } => Walker::new(present(by)?, *height)?.follow(path).map(drop),
        Command::Jump { by, to } => jump::plan(present(by)?, *to).map(drop),
        Command::Climb { by, to } => steps::plan_climb(present(by)?, *to).map(drop),
        Command::Stand { by } => steps::cost_to_stand(present(by)?).map(drop),
        Command::DropProne { by } => steps::check_drop_prone(present(by)?),
        Command::Attack { by, target, with, declared } => {
            plan_attack(present(by)?, present(target)?, *with, declared).map(drop)
        }
        Command::AttackObject { by, at, with } => objects::plan(present(by)?, *at, *with).map(drop),
        Command::Escape { by } => grappling::check_escape(present(by)?),
        Command::LetGo { by } => {
            require(grapples::victims(present(by)?).next().is_some(), Refusal::NotHolding)
        }
        Command::Hide { by } => hiding::plan(present(by)?).map(drop),
        Command::Ready { by, with } => readying::check(present(by)?, with),
        Command::Shove { by, target, way } => actions::check_shove(present(by)?, present(target)?, *way),
        Command::Dash { by } => actions::dash_cost(present(by)?).map(drop),
        Command::Disengage { by } => actions::disengage_cost(present(by)?).map(drop),
        Command::Dodge { by } => {
            require(world.fight().is_some(), Refusal::NoFight)?;
            budget::can_flee(present(by)?)
        }
        Command::Help { by, target } => actions::check_help(present(by)?, present(target)?),
        Command::Stabilise { by, target } => actions::check_stabilise(present(by)?, present(target)?),
        Command::Use { by, power, target, slot } => {
            powers::plan(present(by)?, power, target, *slot).map(drop)
        }
        Command::Handle { by, thing, how } => interactions::plan(present(by)?, *thing, *how).map(drop),
        Command::Search { by } => budget::can_pay(present(by)?, Cost::Action),
        Command::Special { by, action, target } => actions::offer(present(by)?, action, *target)?.verdict,
        Command::Item { by, item, deed } => items::plan(present(by)?, *item, deed).map(drop),
        Command::RollInitiative { .. }
        | Command::Rest(_)
        | Command::RestBy(_)
        | Command::Campaign(_)
        | Command::EndTurn
        | Command::Retreat
        | Command::Dm(_)
        | Command::Answer(_)
        | Command::Amend { .. } => Err(Refusal::NoSuchCreature),
    }
}

/// Has a creature perform a command, without the processing that follows every command.
pub fn perform_creature_command(world: &mut World, command: &Command) -> Verdict {
    match *command {
        Command::Move { by, ref path, height } => steps::travel(world, by, path, height)?,
        Command::Jump { by, to } => jump::jump(world, by, to)?,
        Command::Climb { by, to } => steps::climb(world, by, to)?,
        Command::Stand { by } => steps::stand(world, by)?,
        Command::DropProne { by } => conditions::knock_prone(world, by),
        Command::Attack { by, target, with, ref declared } => {
            let attacker = world.creature(by);
            let attack_plan = plan_attack(attacker, attacker.other(target), with, declared)?;
            spending::pay_for_attack(world, by, Some(with));
            attack_rolls::strike(world, attack_plan, with);
        }
        Command::AttackObject { by, at, with } => objects::attack(world, by, at, with)?,
        Command::Escape { by } => grappling::escape(world, by),
        Command::LetGo { by } => grappling::let_go(world, by),
        Command::Hide { by } => hiding::hide(world, by)?,
        Command::Ready { by, ref with } => readying::ready(world, by, with),
        Command::Shove { by, target, way } => actions::shove(world, by, target, way),
        Command::Dash { by } => actions::dash(world, by, actions::dash_cost(world.creature(by))?),
        Command::Disengage { by } => {
            actions::disengage(world, by, actions::disengage_cost(world.creature(by))?)
        }
        Command::Dodge { by } => actions::dodge(world, by),
        Command::Help { by, target } => actions::help(world, by, target),
        Command::Stabilise { by, target } => actions::stabilise(world, by, target),
        Command::Use { by, ref power, ref target, slot } => powers::invoke(world, by, power, target, slot)?,
        Command::Handle { by, thing, how } => interactions::handle(world, by, thing, how)?,
        Command::Search { by } => traps::search(world, by),
        Command::Special { by, ref action, target } => {
            if *action == concentration::END {
                concentration::end_by_choice(world, by);
            }
            if *action == thrown_weapons::PICK_UP {
                thrown_weapons::pick_up(world, by);
            }
            if *action == dropped_weapons::TAKE_UP {
                dropped_weapons::take_up(world, by);
            }
            first_aid::perform(world, by, action, target);
            crate::engine::movement::riding::perform(world, by, action, target);
            world.announce(OfferTaken { who: by, action: action.clone(), target });
        }
        Command::Item { by, item, ref deed } => items::handle(world, by, item, deed)?,
        Command::RollInitiative { .. }
        | Command::Rest(_)
        | Command::RestBy(_)
        | Command::Campaign(_)
        | Command::EndTurn
        | Command::Retreat
        | Command::Dm(_)
        | Command::Answer(_)
        | Command::Amend { .. } => return Err(Refusal::NoSuchCreature),
    }
    Ok(())
}
