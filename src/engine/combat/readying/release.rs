//! Letting a readied action go, once its trigger has come.

use bevy::prelude::World;

use crate::content::{Aim, Cost, ShoveWay, Targets};
use crate::engine::combat::out_of_turn::{self, FreeMove};
use crate::engine::combat::{actions, attack_rolls, commands, conditions, spending};
use crate::engine::commands::{Command, Interaction, Target};
use crate::engine::events::WriteJournal;
use crate::engine::magic::powers::{aim, price};
use crate::engine::magic::{PowerCost, PowerPlan};
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::questions::{Choice, ask};
use crate::engine::state::conditions::READYING;
use crate::engine::state::{
    BasicAction, Chest, Creature, Door, Id, Readied, ReadyState, ReadyTrigger, Trap, WorldExt,
};
use crate::grid::{Feet, Shape, Square};

/// A readied action, aimed.
enum Release {
    Attack(Id, WeaponAttack),
    Power(Box<PowerPlan>),
    Move(Vec<Square>),
    Command(Command),
}

/// Asks a creature's player to wait or to take one of some options, and gives that option's place. The computer and a
/// script take the first if they are `eager`.
fn ask_or_wait(
    world: &mut World,
    who: Id,
    options: impl IntoIterator<Item = String>,
    eager: bool,
) -> Option<usize> {
    let text = format!("{} is ready. Act now?", world.creature(who).name());
    let options = ["Wait".into()].into_iter().chain(options).collect();
    ask::ask(world, Choice { who, text, options, suggested: eager.into(), passive: eager.into() })
        .checked_sub(1)
}

/// A readied attack on a creature, if it reaches.
fn attack_on(who: Creature, with: usize, cue: ReadyTrigger, target: Creature) -> Option<Release> {
    let (strike, range) =
        (WeaponAttack::new(with, AttackOccasion::Granted), who.sheet.attacks.get(with)?.range);
    let is_near = range.is_none_or(|it| who.distance_to(target) <= it.0 || cue == ReadyTrigger::AtWill);
    let is_open = is_near && target.side() != who.side() && AttackPlan::weapon(who, target, &strike).is_ok();
    is_open.then_some(Release::Attack(target.id, strike))
}

/// A readied power on a creature, if it reaches and is meant for that creature's side.
fn power_on(who: Creature, price: &PowerCost, target: Creature) -> Option<Release> {
    let is_meant = (price.def.targets == Targets::Allies) == (target.side() == who.side());
    let aims = [Target::Creatures(vec![target.id]), Target::Square(target.space.at), Target::Myself];
    let mut planned = aims.iter().filter_map(|aim| aim::aim(who, price.clone(), aim).ok());
    Some(Release::Power(planned.find(|it| is_meant && it.victims.contains(&target.id))?.into()))
}

/// Aims at a creature: at the `actor` or else the worst hurt friend, or with `AtWill` at whomever the player says.
fn at_a_creature(
    world: &mut World,
    who: Id,
    actor: Id,
    cue: ReadyTrigger,
    aim: impl Fn(Creature, Creature) -> Option<Release>,
) -> Option<Release> {
    let creature = world.creature(who);
    let is_open = |it: &Creature| it.is_known_to(creature.side()) && aim(creature, *it).is_some();
    let target = if cue == ReadyTrigger::AtWill {
        let (open, names): (Vec<Id>, Vec<String>) =
            world.present().filter(is_open).map(|it| (it.id, it.name().to_string())).unzip();
        open[ask_or_wait(world, who, names, false)?]
    } else {
        let neediest = || world.side(creature.side()).filter(is_open).min_by_key(|it| it.hp() - it.max_hp());
        Some(world.creature(actor)).filter(|it| it.hp() > 0 && is_open(it)).or_else(neediest)?.id
    };
    aim(world.creature(who), world.creature(target))
}

/// Aims a power at the square that its player picks.
fn at_a_square(
    world: &mut World,
    who: Id,
    actor: Id,
    cue: ReadyTrigger,
    price: &PowerCost,
) -> Option<Release> {
    let creature = world.creature(who);
    let range = if let Aim::Area(shape) = price.def.aim {
        shape.extent().max(price.def.range)
    } else {
        price.def.range
    };
    let is_open = |at: &Square| aim::aim(creature, price.clone(), &Target::Square(*at)).is_ok();
    let mut squares: Vec<Square> = creature.space.at.around(range.squares()).filter(is_open).collect();
    squares.sort_by_key(|it| it.steps_to(creature.other(actor).space.at));
    let nearest = *squares.first()?;
    let rings = price.def.ring.map(|_| "Now, as a ring".to_string());
    let is_ring =
        ask_or_wait(world, who, ["Now".into()].into_iter().chain(rings), cue != ReadyTrigger::AtWill)? == 1;
    let at = ask::ask_square(world, who, format!("Where does {} go?", price.def.name), &squares, nearest);
    let target = if is_ring { Target::Ring(at) } else { Target::Square(at) };
    aim::aim(world.creature(who), price.clone(), &target).ok().map(|it| Release::Power(it.into()))
}

/// Each way that a creature could take a readied action, with what its button says. Those on the `actor` come first.
fn ways_to_take(who: Creature, actor: Id, readied: &Readied) -> Vec<(String, Command)> {
    let (by, world) = (who.id, who.world);
    let mut known: Vec<Creature> = who.present().filter(|it| it.is_known_to(who.side())).collect();
    known.sort_by_key(|it| (it.id != actor, it.side() == who.side()));
    let on_each = |command: &dyn Fn(Id) -> Command| {
        known.iter().map(|it| (it.name().to_string(), command(it.id))).collect()
    };
    let shove = |way| on_each(&|target| Command::Shove { by, target, way });
    let now = |command| vec![("Now".into(), command)];
    match readied {
        Readied::Basic(BasicAction::Shove) => shove(ShoveWay::Away),
        Readied::Basic(BasicAction::Trip) => shove(ShoveWay::Prone),
        Readied::Basic(BasicAction::Grapple) => shove(ShoveWay::Grapple),
        Readied::Basic(BasicAction::Help) => on_each(&|target| Command::Help { by, target }),
        Readied::Basic(BasicAction::Stabilise) => on_each(&|target| Command::Stabilise { by, target }),
        Readied::Basic(BasicAction::Dodge) => now(Command::Dodge { by }),
        Readied::Basic(BasicAction::Hide) => now(Command::Hide { by }),
        Readied::Basic(BasicAction::Search) => now(Command::Search { by }),
        Readied::Basic(BasicAction::Escape) => now(Command::Escape { by }),
        Readied::Basic(BasicAction::Handle) => {
            use Interaction::*;
            let things = world
                .all::<Door>()
                .map(|it| (it.0, "door"))
                .chain(world.all::<Chest>().map(|it| (it.0, "chest")))
                .chain(world.all::<Trap>().map(|it| (it.0, "trap")));
            let ways = |(thing, noun)| {
                [Open, Close, Pick, Force, Smash, Disarm]
                    .map(|how| (format!("{how:?} the {noun}"), Command::Handle { by, thing, how }))
            };
            things.flat_map(ways).collect()
        }
        Readied::Special(id) => {
            let name = |target: Option<Id>| {
                target.and_then(|it| world.find(it)).map_or("Now".into(), |it| it.name().to_string())
            };
            actions::offers(who)
                .iter()
                .filter(|it| it.id == *id)
                .map(|it| (name(it.target), Command::taking(by, it)))
                .collect()
        }
        Readied::Attack(_) | Readied::Power(_) | Readied::Move => Vec::new(),
    }
}

/// What a creature does with the thing that it holds ready, now that `actor` has done something. With none, it waits.
fn aimed(world: &mut World, who: Id, actor: Id, ReadyState { cue, paid }: ReadyState) -> Option<Release> {
    match world.part::<Readied>(who)?.clone() {
        Readied::Attack(with) => at_a_creature(world, who, actor, cue, |me, it| attack_on(me, with, cue, it)),
        Readied::Power(id) => {
            let price = price::readied(world.creature(who), &id, paid.map(|it| it.slot)).ok()?;
            match price.def.aim {
                Aim::Square => at_a_square(world, who, actor, cue, &price),
                Aim::Area(shape)
                    if matches!(shape, Shape::Wall(_))
                        || (cue == ReadyTrigger::AtWill && shape.is_placed()) =>
                {
                    at_a_square(world, who, actor, cue, &price)
                }
                _ => at_a_creature(world, who, actor, cue, |me, it| power_on(me, &price, it)),
            }
        }
        Readied::Move => {
            let text = format!(
                "{} is ready to move. Where to? Its own square is to wait.",
                world.creature(who).name()
            );
            FreeMove::Speed.ask(world, who, text, |_| true).map(Release::Move)
        }
        other => {
            let (names, commands): (Vec<String>, Vec<Command>) =
                out_of_turn::interrupt(world, who, Feet::ZERO, |world| {
                    let ways = ways_to_take(world.creature(who), actor, &other).into_iter();
                    ways.filter(|it| commands::check_creature_command(world, &it.1).is_ok()).unzip()
                });
            commands
                .into_iter()
                .nth(ask_or_wait(world, who, names, cue != ReadyTrigger::AtWill)?)
                .map(Release::Command)
        }
    }
}

/// A creature has done something, and each one that was waiting for that, and can act on it, does.
pub fn trigger(world: &mut World, actor: Id, done: ReadyTrigger) {
    if !world.scene().anyone_has(&READYING) {
        return;
    }
    for who in
        world.present().filter(|it| it.id != actor && it.has(&READYING)).map(|it| it.id).collect::<Vec<_>>()
    {
        let (creature, other) = (world.creature(who), world.creature(actor));
        let waiting = world.part::<ReadyState>(who).copied().unwrap_or_default();
        let is_cue = match waiting.cue {
            ReadyTrigger::AtWill => true,
            _ if other.side() == creature.side() => false,
            ReadyTrigger::Closes => done == ReadyTrigger::Moves && creature.is_beside(other),
            cue => cue == done,
        };
        if !is_cue
            || !creature.has(&READYING)
            || !creature.can_react()
            || !other.is_present()
            || !creature.sees(other)
        {
            continue;
        }
        let Some(release) = aimed(world, who, actor, waiting) else { continue };
        world.say_of_two(who, actor, "{who} was ready for {other}.");
        conditions::remove(world, who, &READYING);
        if !matches!(release, Release::Power(_)) {
            spending::pay(world, who, Cost::Reaction);
        }
        // Each of these was checked as it was aimed.
        match release {
            Release::Attack(target, strike) => _ = attack_rolls::with_weapon(world, who, target, &strike),
            Release::Power(planned) => planned.carry_out(world, who),
            Release::Move(path) => FreeMove::Speed.go(world, who, &path),
            Release::Command(command) => {
                _ = out_of_turn::interrupt(world, who, Feet::ZERO, |world| {
                    commands::perform_creature_command(world, &command)
                });
            }
        }
    }
}
