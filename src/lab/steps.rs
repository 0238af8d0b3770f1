//! Maps a script's steps onto commands.

use bevy::prelude::World;

use crate::content::{DmStep, DoorKind, Fault, ItemStep, Rest, ShoveKind, Spot, Step, same_name};
use crate::engine::combat::actions;
use crate::engine::commands::{
    CampaignCommand, Care, Command, DmCommand, Interaction, ItemAction, RestPlan, Target,
};
use crate::engine::dungeon::{interactions, items};
use crate::engine::state::{
    BasicAction, Chest, Creature, Door, DoorState, Id, Item, Readied, Trap, WorldExt,
};
use crate::grid::Square;
use crate::rules::script_words;

pub(super) fn named<'w>(world: &'w World, id: &str) -> Result<Creature<'w>, Fault> {
    let unknown = || Fault::unknown("creature", id, world.creatures().map(Creature::name));
    world.creatures().find(|creature| same_name(creature.name(), id)).ok_or_else(unknown)
}

fn attack(who: Creature, name: &str) -> Result<usize, Fault> {
    let known = who.sheet.attacks.iter().map(|it| &it.name);
    who.attack_named(name)
        .ok_or_else(|| Fault::unknown(&format!("attack of {}'s named", who.name()), name, known))
}

/// Returns the command to handle the door, chest or trap at a square. If there is none, the command targets
/// the creature itself, which the rules refuse.
fn handle(who: Creature, at: Square, how: Interaction) -> Command {
    let world = who.world;
    let doors = world
        .with_component::<Door>()
        .filter(|(_, door)| door.def.place().squares().contains(&at))
        .map(|it| it.0);
    let chests = world.with_component::<Chest>().filter(|(_, chest)| chest.def.at == at).map(|it| it.0);
    let traps = world.with_component::<Trap>().filter(|(_, trap)| trap.def.at == at).map(|it| it.0);
    let things: Vec<Id> = doors.chain(chests).chain(traps).collect();
    let fitting = things.iter().find(|&&thing| interactions::plan(who, thing, how).is_ok());
    Command::Handle { by: who.id, thing: fitting.or(things.first()).copied().unwrap_or(who.id), how }
}

/// Converts a step to a command. Returns `None` for `Choose`, `Dice` and `Rules`, which act on the game
/// directly.
pub(super) fn command(world: &World, step: &Step) -> Result<Option<Command>, Fault> {
    let id = |name: &String| named(world, name).map(|creature| creature.id);

    Ok(Some(match step {
        Step::Move { by, path, altitude } => {
            let who = named(world, by)?;
            let ground = world.map().cell(path.last().copied().unwrap_or(who.space.at)).ground;
            Command::Move {
                by: who.id,
                path: path.clone(),
                height: altitude.map(|altitude| ground + altitude),
            }
        }
        Step::Jump { by, to } => Command::Jump { by: id(by)?, to: *to },
        Step::Climb { by, to } => Command::Climb { by: id(by)?, to: *to },
        Step::Stand { by } => Command::Stand { by: id(by)? },
        Step::DropProne { by } => Command::DropProne { by: id(by)? },
        Step::Attack { by, target, with, called, aim, declare } => {
            let call = called.map(script_words::declaration);
            let declared = declare.iter().cloned().chain(call).chain(aim.map(Spot::tag)).collect();
            Command::Attack {
                by: id(by)?,
                target: id(target)?,
                with: attack(named(world, by)?, with)?,
                declared,
            }
        }
        Step::Grapple { by, target } => {
            Command::Shove { by: id(by)?, target: id(target)?, way: ShoveKind::Grapple }
        }
        Step::Escape { by } => Command::Escape { by: id(by)? },
        Step::LetGo { by } => Command::LetGo { by: id(by)? },
        Step::Hide { by } => Command::Hide { by: id(by)? },
        Step::Ready { by, with } => {
            let power =
                world.content().find_power(&with.clone().into()).map(|def| Readied::Power(def.id.clone()));
            let basic =
                BasicAction::ALL.into_iter().find(|it| same_name(&it.name(), with)).map(Readied::Basic);
            let offered =
                actions::offers(named(world, by)?).into_iter().find(|it| it.id == with.clone().into());
            let other = (power.ok().or(basic).or(same_name(with, "move").then_some(Readied::Move)))
                .or(offered.map(|it| Readied::Special(it.id)));
            let with =
                attack(named(world, by)?, with).map(Readied::Attack).or_else(|fault| other.ok_or(fault))?;
            Command::Ready { by: id(by)?, with }
        }
        Step::Shove { by, target, way } => Command::Shove { by: id(by)?, target: id(target)?, way: *way },
        Step::Dash { by } => Command::Dash { by: id(by)? },
        Step::Disengage { by } => Command::Disengage { by: id(by)? },
        Step::Dodge { by } => Command::Dodge { by: id(by)? },
        Step::Help { by, target } => Command::Help { by: id(by)?, target: id(target)? },
        Step::Stabilise { by, target } => Command::Stabilise { by: id(by)?, target: id(target)? },
        Step::AttackObject { by, at, with } => {
            Command::AttackObject { by: id(by)?, at: *at, with: attack(named(world, by)?, with)? }
        }
        Step::Use { by, power, targets, at, slot, ring, .. } => {
            world.content().find_power(power)?;
            let ids = targets.iter().map(id).collect::<Result<Vec<_>, _>>()?;
            let target = at.map_or(
                if ids.is_empty() { Target::Myself } else { Target::Creatures(ids) },
                if *ring { Target::Ring } else { Target::Square },
            );
            Command::Use { by: id(by)?, power: power.clone(), target, slot: *slot }
        }
        Step::Open { by, at } => handle(named(world, by)?, *at, Interaction::Open),
        Step::Close { by, at } => handle(named(world, by)?, *at, Interaction::Close),
        Step::Force { by, at } => handle(named(world, by)?, *at, Interaction::Force),
        Step::Pick { by, at } => handle(named(world, by)?, *at, Interaction::Pick),
        Step::Smash { by, at } => handle(named(world, by)?, *at, Interaction::Smash),
        Step::Disarm { by, at } => handle(named(world, by)?, *at, Interaction::Disarm),
        Step::Search { by } => Command::Search { by: id(by)? },
        Step::ShortRest => Command::Rest(Rest::Short),
        Step::LongRest => Command::Rest(Rest::Long),
        Step::Rest { kind, hit_dice, care } => {
            let hit_dice =
                hit_dice.iter().map(|(who, &count)| Ok((id(who)?, count))).collect::<Result<_, Fault>>()?;
            let care = care.iter().map(|it| {
                Ok(Care {
                    healer: id(&it.healer)?,
                    patient: id(&it.patient)?,
                    helper: it.helper.as_ref().map(id).transpose()?,
                })
            });
            Command::RestBy(RestPlan { kind: *kind, hit_dice, care: care.collect::<Result<_, Fault>>()? })
        }
        Step::Item { by, item, deed } => {
            let deed = match deed {
                ItemStep::Give(to) => ItemAction::Give(id(to)?),
                ItemStep::Drop => ItemAction::Drop,
                ItemStep::Take => ItemAction::Take,
                ItemStep::Stow => ItemAction::Stow,
                ItemStep::Ready => ItemAction::Ready,
                ItemStep::Special(action) => ItemAction::Special(action.clone()),
            };
            world.content().find_item(item)?;
            // If no such item is at hand, the creature's own id stands in, so that the rules refuse the
            // command.
            let (who, same) = (named(world, by)?, || {
                world.with_component::<Item>().filter(|it| it.1.0 == *item).map(|it| it.0)
            });
            let fitting = same()
                .find(|&it| items::plan(who, it, &deed).is_ok())
                .or_else(|| who.gear().map(|it| it.0).find(|&own| same().any(|it| it == own)))
                .or_else(|| {
                    items::within_reach(who)
                        .into_iter()
                        .map(|it| it.0)
                        .find(|&near| same().any(|it| it == near))
                });
            Command::Item { by: who.id, item: fitting.unwrap_or(who.id), deed }
        }
        Step::Role(who, role) => Command::Campaign(CampaignCommand::Role(id(who)?, *role)),
        Step::Travel(leg) => {
            leg.check(world.content()).map(|()| Command::Dm(DmCommand::Travel(leg.clone())))?
        }
        Step::RollInitiative { by } => Command::RollInitiative { by: id(by)? },
        Step::Glide { by } | Step::Fly { by } => Command::Special {
            by: id(by)?,
            action: script_words::offer(step).unwrap_or_default(),
            target: None,
        },
        Step::Special { by, action, target } => Command::Special {
            by: id(by)?,
            action: action.clone(),
            target: target.as_ref().map(id).transpose()?,
        },
        Step::EndTurn => Command::EndTurn,
        Step::Dm(step) => Command::Dm(dm_command(world, step)?),
        Step::Choose(_) | Step::Dice(..) | Step::Rules(_) => return Ok(None),
    }))
}

fn dm_command(world: &World, step: &DmStep) -> Result<DmCommand, Fault> {
    let id = |name: &String| named(world, name).map(|creature| creature.id);
    let door = |at: &Square| {
        let found = world.with_component::<Door>().find(|(_, door)| door.def.place().squares().contains(at));
        found.map(|it| it.0).ok_or_else(|| Fault::at(*at, format!("there is no door at {at}")))
    };
    let tile = |at: &Square| {
        world.layout().tile_at(*at).ok_or_else(|| Fault::at(*at, format!("{at} is in no tile")))
    };
    Ok(match step {
        DmStep::Place(who, at) => DmCommand::Place(id(who)?, *at),
        &DmStep::Add { ref base, at, hidden } => {
            world.content().find_creature(base)?;
            DmCommand::Add { base: base.clone(), at, hidden }
        }
        DmStep::Remove(who) => DmCommand::Remove(id(who)?),
        DmStep::Hide(who) => DmCommand::Hide(id(who)?),
        DmStep::Reveal(who) => DmCommand::Reveal(id(who)?),
        DmStep::Rename(who, name) => DmCommand::Rename(id(who)?, name.clone()),
        DmStep::HitPoints(who, hp) => DmCommand::HitPoints(id(who)?, *hp),
        DmStep::Condition(who, condition, on) => {
            world.content().find_condition(condition)?;
            DmCommand::Condition(id(who)?, condition.clone(), *on)
        }
        DmStep::Exhaustion(who, level) => DmCommand::Exhaustion(id(who)?, *level),
        DmStep::Height(who, height) => DmCommand::Height(id(who)?, *height),
        DmStep::Initiative(who, total) => DmCommand::Initiative(id(who)?, *total),
        DmStep::GiveTurn(who) => DmCommand::GiveTurn(id(who)?),
        DmStep::Shut(at, kind) => DmCommand::Door(door(at)?, *kind, DoorState::Shut),
        DmStep::Open(at) => DmCommand::Door(door(at)?, DoorKind::Plain, DoorState::Open),
        DmStep::Lay(at) => DmCommand::Lay(tile(at)?),
        DmStep::TakeBack(at) => DmCommand::TakeBack(tile(at)?),
        DmStep::Event(roll) => DmCommand::Event(*roll),
        DmStep::Invoke(who, what) => DmCommand::Invoke(id(who)?, what.clone()),
        DmStep::Give(who, item) => DmCommand::Give(id(who)?, world.content().find_item(item)?.id.clone()),
        DmStep::StartFight => DmCommand::StartFight,
        DmStep::EndFight => DmCommand::EndFight,
        DmStep::RollAhead => DmCommand::RollAhead,
        &DmStep::Call { ref who, trial, dc, secret } => {
            DmCommand::Call { who: who.iter().map(id).collect::<Result<_, _>>()?, trial, dc, secret }
        }
        DmStep::Overrule(step) => {
            let nothing = || Fault::at_word("Overrule", "only a creature's step or a rest can be overruled");
            DmCommand::Overrule(command(world, step)?.ok_or_else(nothing)?.into())
        }
    })
}
