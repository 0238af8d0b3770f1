//! Routes each command to its check and its execution.

use bevy::prelude::World;

use super::settle;
use crate::content::Cost;
use crate::engine::campaign::commands;
use crate::engine::combat::readying::release;
use crate::engine::combat::{actions, initiative, spending, turns};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Command, DmCommand, Refusal, RestPlan, Verdict};
use crate::engine::dungeon::{encounters, interactions, items, noticing};
use crate::engine::events::{GameEvent, Journal, JournalEntry};
use crate::engine::hooks::{AfterCommand, RunHooks, TakingAction};
use crate::engine::magic::powers::price;
use crate::engine::movement::hiding;
use crate::engine::query::{AttackPayment, budget};
use crate::engine::rest::resting;
use crate::engine::state::conditions::READYING;
use crate::engine::state::{
    Creature, Ending, GameState, Id, ReadyTrigger, Seat, TurnBudget, WorldExt, campaign,
};

/// Checks that a command is allowed now, changing nothing. Previews and computer players use the same check.
pub fn check(world: &World, command: &Command) -> Verdict {
    let game_state = world.game_state();
    require(game_state.progress().ending.is_none() || matches!(command, Command::Dm(_)), Refusal::GameOver)?;
    match command {
        Command::RollInitiative { by } => {
            let creature = world.find(*by).filter(|it| !it.is_dead()).ok_or(Refusal::NoSuchCreature)?;
            require(world.fight().is_none() || !creature.is_present(), Refusal::InFight)
        }
        Command::Rest(kind) => resting::check(world, *kind),
        Command::RestBy(plan) => resting::check(world, plan.kind).and_then(|()| plan.check(world)),
        Command::Campaign(campaign_command) => commands::check(world, campaign_command),
        Command::EndTurn => Ok(()),
        Command::Retreat => require(world.fight().is_none(), Refusal::InFight)
            .and(require(!campaign::is_in_camp(world), Refusal::NothingToLeave)),
        Command::Dm(dm_command)
            if campaign::is_endless(world)
                && !matches!(dm_command, DmCommand::Seats(it) if !it.has_dm() && it.foes == Seat::Computer) =>
        {
            Err(Refusal::OneLife)
        }
        Command::Dm(dm_command) => crate::engine::dm::commands::check(world, dm_command),
        Command::Answer(_) => Err(Refusal::NoSuchAnswer),
        Command::Amend { .. } => Err(Refusal::TooLate),
        _ => crate::engine::combat::commands::check_creature_command(world, command),
    }
}

/// Refuses to go on once a house rule's system has failed.
pub(super) fn check_rules(game_state: &GameState) -> Verdict {
    let failure = game_state.systems.failure().cloned();
    failure.map_or(Ok(()), |(rule, cause)| Err(Refusal::RuleFailed { rule, cause }))
}

/// Checks a command and carries it out. Moves and attacks skip the separate check, as they are planned in
/// full before they change anything.
pub(super) fn attempt(world: &mut World, command: &Command) -> Verdict {
    let game_state = world.game_state();
    check_rules(game_state)?;
    let is_there = |id: Id| {
        game_state.progress.ending.is_none() && game_state.find((), id).is_some_and(Creature::is_present)
    };
    match *command {
        Command::Move { by, .. } if is_there(by) => {}
        Command::Attack { by, target, .. } if is_there(by) && is_there(target) => {}
        _ => check(world, command)?,
    }
    execute(world, command)
}

/// Returns the command's actor, if this is its first action of a turn in a fight, and a clause waits for that.
fn first_action_of(world: &World, command: &Command) -> Option<Id> {
    let game_state = world.game_state();
    (game_state.has_systems::<TakingAction>() && game_state.fight().is_some()).then_some(())?;
    let who = world.find(command.actor()?)?;
    check(world, command).ok().filter(|()| !who.budget().turn.has_tried_to_act)?;
    let swing = |with| {
        Ok(if budget::attack_payment(who, with)? == AttackPayment::Opening {
            Cost::Action
        } else {
            Cost::Free
        })
    };
    let cost = match *command {
        Command::Attack { with, .. } | Command::AttackObject { with, .. } => swing(Some(with)),
        Command::Shove { .. } => swing(None),
        Command::Dash { .. } => actions::dash_cost(who),
        Command::Disengage { .. } => actions::disengage_cost(who),
        Command::Hide { .. } => hiding::plan(who).map(|it| it.0),
        Command::Use { ref power, slot, .. } => price::price(who, power, slot).map(|it| it.cost),
        Command::Handle { thing, how, .. } => interactions::plan(who, thing, how).map(|it| it.cost),
        Command::Special { ref action, target, .. } => actions::offer(who, action, target).map(|it| it.cost),
        Command::Item { item, ref deed, .. } => items::plan(who, item, deed),
        Command::Move { .. } | Command::Jump { .. } | Command::Climb { .. } | Command::Stand { .. } => {
            return None;
        }
        Command::DropProne { .. } | Command::LetGo { .. } => return None,
        _ => Ok(Cost::Action),
    };
    (budget::really(who, cost.ok()?) == Cost::Action).then_some(who.id)
}

/// Announces a creature's first action of a turn. Returns whether its command still goes ahead.
fn manages_to_act(world: &mut World, who: Id, command: &Command) -> bool {
    world.edit(who, |budget: &mut TurnBudget| budget.turn.has_tried_to_act = true);
    if world.announce(TakingAction { who, is_wasted: false }).is_wasted {
        spending::pay(world, who, Cost::Action);
        return false;
    }
    check(world, command).is_ok()
}

/// Carries out a command that has passed its check.
pub(super) fn execute(world: &mut World, command: &Command) -> Verdict {
    let journal = world.resource_mut::<Journal>().into_inner();
    journal.is_dm_editing = matches!(command, Command::Dm(it) if !matches!(it, DmCommand::Overrule(_)));
    let start = journal.entries.len();
    if first_action_of(world, command).is_some_and(|who| !manages_to_act(world, who, command)) {
        settle::settle(world);
        return Ok(());
    }
    perform(world, command)?;
    let deed = if let Command::Dm(DmCommand::Overrule(deed)) = command { deed } else { command };
    if let Some(actor) = deed.actor() {
        let harms = |entry: &JournalEntry| {
            matches!(entry.what, GameEvent::Aimed { .. } | GameEvent::Covered { kind: Some(_), .. })
        };
        let is_hostile = match deed {
            Command::Use { .. } => world.resource::<Journal>().entries[start..].iter().any(harms),
            _ => matches!(deed, Command::Attack { .. } | Command::Shove { .. }),
        };
        if is_hostile {
            noticing::unhide(world, actor);
            encounters::start_fight_if_hostile(world);
        }
    }
    let mut game_state = world.game_state();
    if let Some(actor) = deed.actor().filter(|_| game_state.anyone_has(&READYING)) {
        let done = match deed {
            Command::Attack { .. } | Command::AttackObject { .. } | Command::Shove { .. } => {
                ReadyTrigger::Attacks
            }
            Command::Use { .. } => ReadyTrigger::Casts,
            _ => ReadyTrigger::AtWill,
        };
        release::trigger(world, actor, done);
        game_state = world.game_state();
    }
    let has_systems = game_state.has_systems::<AfterCommand>();
    if let Some(actor) = deed.actor().filter(|_| game_state.fight().is_none()) {
        turns::renew_free_turn(world, actor);
    }
    if has_systems {
        world.announce(AfterCommand { since: start });
    }
    settle::settle(world);
    Ok(())
}

/// Carries out a command itself, without the triggers and updates that follow it.
fn perform(world: &mut World, command: &Command) -> Verdict {
    match *command {
        Command::RollInitiative { by } => initiative::roll_ahead(world, by),
        Command::Rest(kind) => commands::take(world, &RestPlan::suggested(world, kind)),
        Command::RestBy(ref plan) => commands::take(world, plan),
        Command::Campaign(ref campaign_command) => commands::execute(world, campaign_command)?,
        Command::EndTurn => turns::end_turn(world),
        Command::Retreat if campaign::region(world).is_some() => commands::leave(world),
        Command::Retreat => encounters::finish(world, Ending::Retreat),
        Command::Dm(ref dm_command) => {
            crate::engine::dm::commands::execute(world, dm_command)?;
            crate::engine::state::game_state::mark_sight_changed(world);
        }
        Command::Answer(_) | Command::Amend { .. } => return Err(Refusal::NoSuchAnswer),
        _ => crate::engine::combat::commands::perform_creature_command(world, command)?,
    }
    Ok(())
}
