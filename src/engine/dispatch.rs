//! Takes each command to its check, and then to its execution.

use bevy::prelude::World;

use super::attack::{Prospect, Strike};
use super::dm::Edict;
use super::journal::{Entry, Happened, Journal};
use super::readying::{self, Cue};
use super::*;
use crate::content::{Cost, Tag};

/// Whether a command is allowed now. Changes nothing. Previews and the computer's players ask the
/// same question.
pub fn check(world: &World, command: &Command) -> Verdict {
    let scene = world.scene();
    require(scene.flow().ending.is_none() || matches!(command, Command::Dm(_)), Refusal::GameOver)?;
    let present =
        |id: &Id| scene.find(world, *id).filter(|it| it.is_present()).ok_or(Refusal::NoSuchCreature);
    match command {
        Command::Move { by, path, height } => {
            walk::Walker::new(present(by)?, *height)?.follow(path).map(drop)
        }
        Command::Jump { by, to } => jump::plan(present(by)?, *to).map(drop),
        Command::Climb { by, to } => moving::plan_climb(present(by)?, *to).map(drop),
        Command::Stand { by } => moving::cost_to_stand(present(by)?).map(drop),
        Command::DropProne { by } => moving::check_drop_prone(present(by)?),
        Command::Attack { by, target, with, declared } => {
            plan_attack(present(by)?, present(target)?, *with, declared).map(drop)
        }
        Command::AttackObject { by, at, with } => objects::plan(present(by)?, *at, *with).map(drop),
        Command::Escape { by } => holds::check_escape(present(by)?),
        Command::LetGo { by } => require(holds::victims(present(by)?).next().is_some(), Refusal::NotHolding),
        Command::Hide { by } => stealth::plan(present(by)?).map(drop),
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
        Command::Handle { by, thing, how } => fixtures::plan(present(by)?, *thing, *how).map(drop),
        Command::Search { by } => budget::can_pay(present(by)?, Cost::Action),
        Command::Special { by, action, target } => actions::offer(present(by)?, action, *target)?.verdict,
        Command::RollInitiative { by } => {
            let creature = world.find(*by).filter(|it| !it.is_dead()).ok_or(Refusal::NoSuchCreature)?;
            require(world.fight().is_none() || !creature.is_present(), Refusal::InFight)
        }
        Command::Rest(kind) => rest::check(world, *kind),
        Command::RestBy(plan) => rest::check(world, plan.kind).and_then(|()| plan.check(world)),
        Command::Item { by, item, deed } => gear::plan(present(by)?, *item, deed).map(drop),
        Command::Venture(venture) => journey::check(world, venture),
        Command::EndTurn => Ok(()),
        Command::Retreat => require(world.fight().is_none(), Refusal::InFight)
            .and(require(!journey::is_in_camp(world), Refusal::NothingToLeave)),
        Command::Dm(edict) => dm::check(world, edict),
        Command::Answer(_) => Err(Refusal::NoSuchAnswer),
        Command::Amend { .. } => Err(Refusal::TooLate),
    }
}

/// Checks a command and carries it out. A move and an attack are worked out in full before they change anything,
/// and so only once.
pub(super) fn attempt(world: &mut World, command: &Command) -> Verdict {
    let scene = world.scene();
    let is_there =
        |id: Id| scene.flow.ending.is_none() && scene.find(world, id).is_some_and(Creature::is_present);
    match *command {
        Command::Move { by, .. } if is_there(by) => {}
        Command::Attack { by, target, .. } if is_there(by) && is_there(target) => {}
        _ => check(world, command)?,
    }
    execute(world, command)
}

fn plan_attack(by: Creature, target: Creature, with: usize, declared: &[Tag]) -> Result<Prospect, Refusal> {
    budget::swing(by, Some(with))?;
    Prospect::weapon(by, target, &Strike::planned(by, with, declared))
}

/// The injured creature that is about to take its first action of a turn in a fight, if that is what this is.
fn labourer(world: &World, command: &Command) -> Option<Id> {
    let who = world.find(command.actor()?).filter(|it| it.status.is_injured && it.scene.fight().is_some())?;
    check(world, command).ok().filter(|()| !who.budget().turn.has_laboured)?;
    let swing = |with| {
        Ok(if budget::swing(who, with)? == budget::Swing::Opening { Cost::Action } else { Cost::Free })
    };
    let cost = match *command {
        Command::Attack { with, .. } | Command::AttackObject { with, .. } => swing(Some(with)),
        Command::Shove { .. } => swing(None),
        Command::Dash { .. } => actions::dash_cost(who),
        Command::Disengage { .. } => actions::disengage_cost(who),
        Command::Hide { .. } => stealth::plan(who).map(|it| it.0),
        Command::Use { ref power, slot, .. } => powers::price(who, power, slot).map(|it| it.cost),
        Command::Handle { thing, how, .. } => fixtures::plan(who, thing, how).map(|it| it.cost),
        Command::Special { ref action, target, .. } => actions::offer(who, action, target).map(|it| it.cost),
        Command::Item { item, ref deed, .. } => gear::plan(who, item, deed),
        Command::Move { .. } | Command::Jump { .. } | Command::Climb { .. } | Command::Stand { .. } => {
            return None;
        }
        Command::DropProne { .. } | Command::LetGo { .. } => return None,
        _ => Ok(Cost::Action),
    };
    (budget::really(who, cost.ok()?) == Cost::Action).then_some(who.id)
}

/// Carries out a command that has passed its check.
pub(super) fn execute(world: &mut World, command: &Command) -> Verdict {
    let start = world.resource::<Journal>().entries.len();
    if labourer(world, command).is_some_and(|who| !injuries::struggle(world, who)) {
        encounter::settle(world);
        return Ok(());
    }
    perform(world, command)?;
    let deed = if let Command::Dm(Edict::Overrule(deed)) = command { deed } else { command };
    if let Some(actor) = deed.actor() {
        let harms = |entry: &Entry| {
            matches!(entry.what, Happened::Aimed { .. } | Happened::Covered { kind: Some(_), .. })
        };
        let is_hostile = match deed {
            Command::Use { .. } => world.resource::<Journal>().entries[start..].iter().any(harms),
            _ => matches!(deed, Command::Attack { .. } | Command::Shove { .. }),
        };
        if is_hostile {
            senses::unhide(world, actor);
            encounter::break_truce(world);
        }
        readying::spring(
            world,
            actor,
            match deed {
                Command::Attack { .. } | Command::AttackObject { .. } | Command::Shove { .. } => Cue::Attacks,
                Command::Use { .. } => Cue::Casts,
                _ => Cue::AtWill,
            },
        );
    }
    let scene = world.scene();
    let is_heeded = scene.is_heeded::<points::Acted>();
    if let Some(actor) = deed.actor().filter(|_| scene.fight().is_none()) {
        turns::keep_moving_freely(world, actor);
    }
    if is_heeded {
        world.announce(points::Acted { since: start });
    }
    encounter::settle(world);
    Ok(())
}

/// Does what a command says, and nothing that follows from it.
pub(super) fn perform(world: &mut World, command: &Command) -> Verdict {
    match *command {
        Command::Move { by, ref path, height } => moving::travel(world, by, path, height)?,
        Command::Jump { by, to } => jump::jump(world, by, to)?,
        Command::Climb { by, to } => moving::climb(world, by, to)?,
        Command::Stand { by } => moving::stand(world, by)?,
        Command::DropProne { by } => conditions::knock_prone(world, by),
        Command::Attack { by, target, with, ref declared } => {
            let attacker = world.creature(by);
            let prospect = plan_attack(attacker, attacker.other(target), with, declared)?;
            budget::pay_for_attack(world, by, Some(with));
            attack::strike(world, prospect, with);
        }
        Command::AttackObject { by, at, with } => objects::attack(world, by, at, with)?,
        Command::Escape { by } => holds::escape(world, by),
        Command::LetGo { by } => holds::let_go(world, by),
        Command::Hide { by } => stealth::hide(world, by)?,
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
        Command::Handle { by, thing, how } => fixtures::handle(world, by, thing, how)?,
        Command::Search { by } => fixtures::search(world, by),
        Command::Special { by, ref action, target } => {
            if *action == super::concentration::END {
                super::concentration::drop_it(world, by);
            }
            if *action == thrown::PICK_UP {
                thrown::pick_up(world, by);
            }
            injuries::aid::perform(world, by, action, target);
            world.announce(points::Perform { who: by, action: action.clone(), target });
        }
        Command::RollInitiative { by } => initiative::roll_ahead(world, by),
        Command::Rest(kind) => rest::take(world, &rest::RestPlan::suggested(world, kind)),
        Command::RestBy(ref plan) => rest::take(world, plan),
        Command::Item { by, item, ref deed } => gear::handle(world, by, item, deed)?,
        Command::Venture(ref venture) => journey::execute(world, venture)?,
        Command::EndTurn => turns::end_turn(world),
        Command::Retreat if journey::region(world).is_some() => journey::leave(world),
        Command::Retreat => encounter::finish(world, Ending::Retreat),
        Command::Dm(ref edict) => dm::execute(world, edict)?,
        Command::Answer(_) | Command::Amend { .. } => return Err(Refusal::NoSuchAnswer),
    }
    Ok(())
}
