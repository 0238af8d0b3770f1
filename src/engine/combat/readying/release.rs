//! Releasing a readied action when its trigger occurs.

use bevy::prelude::World;

use crate::content::{Aim, Cost, ShoveKind, Targets};
use crate::engine::combat::out_of_turn::FreeMove;
use crate::engine::combat::{actions, attack_rolls, commands, conditions, out_of_turn, spending};
use crate::engine::commands::{Command, Interaction, Target};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::magic::powers::{aim, price};
use crate::engine::magic::{PowerCost, PowerPlan};
use crate::engine::plans::{AttackOccasion, AttackPlan, WeaponAttack};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, SquareChoice, ask};
use crate::engine::state::conditions::READYING;
use crate::engine::state::{
    BasicAction, Chest, Creature, Door, Id, Readied, ReadyState, ReadyTrigger, Trap, WorldExt,
};
use crate::grid::{Feet, Shape, Square};

const NOW: ChoiceOption = ChoiceOption::word("now", "Now");

/// A readied action with its target or path chosen.
enum Release {
    Attack(Id, WeaponAttack),
    Power(Box<PowerPlan>),
    Move(Vec<Square>),
    Command(Command),
}

/// Asks a creature's player to wait or to pick an option. Returns the option's index, or `None` to wait. The
/// computer and a script pick the first option if `eager` is true.
fn ask_or_wait(
    world: &mut World,
    who: Id,
    options: impl IntoIterator<Item = ChoiceOption>,
    eager: bool,
) -> Option<usize> {
    let prompt = Prompt::ReleaseReadied { who };
    let options = [ChoiceOption::word("wait", "Wait")].into_iter().chain(options).collect();
    ask::ask(world, Choice { who, prompt, options, suggested: eager.into(), passive: eager.into() })
        .checked_sub(1)
}

/// Aims a readied attack at a target, if the target is an enemy in reach or range.
fn attack_on(who: Creature, with: usize, trigger: ReadyTrigger, target: Creature) -> Option<Release> {
    let (strike, range) =
        (WeaponAttack::new(with, AttackOccasion::Granted), who.sheet.attacks.get(with)?.range);
    let is_near = range.is_none_or(|it| who.distance_to(target) <= it.0 || trigger == ReadyTrigger::AtWill);
    let is_open = is_near && target.side() != who.side() && AttackPlan::weapon(who, target, &strike).is_ok();
    is_open.then_some(Release::Attack(target.id, strike))
}

/// Aims a readied power at a target, if the power reaches it and is meant for its side.
fn power_on(who: Creature, price: &PowerCost, target: Creature) -> Option<Release> {
    let is_meant = (price.def.targets == Targets::Allies) == (target.side() == who.side());
    let aims = [Target::Creatures(vec![target.id]), Target::Square(target.space.at), Target::Myself];
    let mut planned = aims.iter().filter_map(|aim| aim::aim(who, price.clone(), aim).ok());
    Some(Release::Power(planned.find(|it| is_meant && it.victims.contains(&target.id))?.into()))
}

/// Aims a readied action at the `actor`, or else at the most damaged ally. With `AtWill`, the player picks
/// the target.
fn at_a_creature(
    world: &mut World,
    who: Id,
    actor: Id,
    trigger: ReadyTrigger,
    aim: impl Fn(Creature, Creature) -> Option<Release>,
) -> Option<Release> {
    let creature = world.creature(who);
    let is_open = |it: &Creature| it.is_known_to(creature.side()) && aim(creature, *it).is_some();
    let target = if trigger == ReadyTrigger::AtWill {
        let (open, names): (Vec<Id>, Vec<ChoiceOption>) =
            world.present().filter(is_open).map(|it| (it.id, ChoiceOption::creature(it))).unzip();
        open[ask_or_wait(world, who, names, false)?]
    } else {
        let neediest = || world.side(creature.side()).filter(is_open).min_by_key(|it| it.hp() - it.max_hp());
        Some(world.creature(actor)).filter(|it| it.hp() > 0 && is_open(it)).or_else(neediest)?.id
    };
    aim(world.creature(who), world.creature(target))
}

/// Aims a readied power at the square that its player picks.
fn at_a_square(
    world: &mut World,
    who: Id,
    actor: Id,
    trigger: ReadyTrigger,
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
    let rings = price.def.ring.map(|_| ChoiceOption::word("ring", "Now, as a ring"));
    let is_ring =
        ask_or_wait(world, who, [NOW].into_iter().chain(rings), trigger != ReadyTrigger::AtWill)? == 1;
    let at = ask::ask_square(
        world,
        who,
        Prompt::PowerSquare { power: (&price.def.name).into() },
        SquareChoice::new(squares, nearest),
    );
    let target = if is_ring { Target::Ring(at) } else { Target::Square(at) };
    aim::aim(world.creature(who), price.clone(), &target).ok().map(|it| Release::Power(it.into()))
}

/// Returns each command that would carry out a readied action, with its button. Commands that target the
/// `actor` come first.
fn ways_to_take(who: Creature, actor: Id, readied: &Readied) -> Vec<(ChoiceOption, Command)> {
    let (by, world) = (who.id, who.world);
    let mut known: Vec<Creature> = who.present().filter(|it| it.is_known_to(who.side())).collect();
    known.sort_by_key(|it| (it.id != actor, it.side() == who.side()));
    let on_each = |command: &dyn Fn(Id) -> Command| {
        known.iter().map(|it| (ChoiceOption::creature(*it), command(it.id))).collect()
    };
    let shove = |way| on_each(&|target| Command::Shove { by, target, way });
    let now = |command| vec![(NOW, command)];
    match readied {
        Readied::Basic(BasicAction::Shove) => shove(ShoveKind::Away),
        Readied::Basic(BasicAction::Trip) => shove(ShoveKind::Prone),
        Readied::Basic(BasicAction::Grapple) => shove(ShoveKind::Grapple),
        Readied::Basic(BasicAction::Help) => on_each(&|target| Command::Help { by, target }),
        Readied::Basic(BasicAction::Stabilise) => on_each(&|target| Command::Stabilise { by, target }),
        Readied::Basic(BasicAction::Dodge) => now(Command::Dodge { by }),
        Readied::Basic(BasicAction::Hide) => now(Command::Hide { by }),
        Readied::Basic(BasicAction::Search) => now(Command::Search { by }),
        Readied::Basic(BasicAction::Escape) => now(Command::Escape { by }),
        Readied::Basic(BasicAction::Handle) => {
            let things = world
                .with_component::<Door>()
                .map(|it| (it.0, "door"))
                .chain(world.with_component::<Chest>().map(|it| (it.0, "chest")))
                .chain(world.with_component::<Trap>().map(|it| (it.0, "trap")));
            let ways = |(thing, noun)| {
                [
                    Interaction::Open,
                    Interaction::Close,
                    Interaction::Pick,
                    Interaction::Force,
                    Interaction::Smash,
                    Interaction::Disarm,
                ]
                .map(|how| (format!("{how:?} the {noun}"), Command::Handle { by, thing, how }))
            };
            let (labels, commands): (Vec<String>, Vec<Command>) = things.flat_map(ways).unzip();
            ChoiceOption::numbered(labels).into_iter().zip(commands).collect()
        }
        Readied::Special(id) => {
            let name =
                |target: Option<Id>| target.and_then(|it| world.find(it)).map_or(NOW, ChoiceOption::creature);
            actions::offers(who)
                .iter()
                .filter(|it| it.id == *id)
                .map(|it| (name(it.target), Command::taking(by, it)))
                .collect()
        }
        Readied::Attack(_) | Readied::Power(_) | Readied::Move => Vec::new(),
    }
}

/// Aims a creature's readied action after `actor` has triggered it. Returns `None` if the creature keeps
/// waiting.
fn aimed(world: &mut World, who: Id, actor: Id, ReadyState { trigger, paid }: ReadyState) -> Option<Release> {
    match world.component::<Readied>(who)?.clone() {
        Readied::Attack(with) => {
            at_a_creature(world, who, actor, trigger, |me, it| attack_on(me, with, trigger, it))
        }
        Readied::Power(id) => {
            let price = price::readied(world.creature(who), &id, paid.map(|it| it.slot)).ok()?;
            match price.def.aim {
                Aim::Square => at_a_square(world, who, actor, trigger, &price),
                Aim::Area(shape)
                    if matches!(shape, Shape::Wall(_))
                        || (trigger == ReadyTrigger::AtWill && shape.is_placed()) =>
                {
                    at_a_square(world, who, actor, trigger, &price)
                }
                _ => at_a_creature(world, who, actor, trigger, |me, it| power_on(me, &price, it)),
            }
        }
        Readied::Move => {
            FreeMove::Speed.ask(world, who, Prompt::ReadiedMove { who }, |_| true).map(Release::Move)
        }
        other => {
            let (names, commands): (Vec<ChoiceOption>, Vec<Command>) =
                out_of_turn::interrupt(world, who, Feet::ZERO, |world| {
                    let ways = ways_to_take(world.creature(who), actor, &other).into_iter();
                    ways.filter(|it| commands::check_creature_command(world, &it.1).is_ok()).unzip()
                });
            commands
                .into_iter()
                .nth(ask_or_wait(world, who, names, trigger != ReadyTrigger::AtWill)?)
                .map(Release::Command)
        }
    }
}

/// Releases each readied action that is triggered by what `actor` has done, if its creature can react.
pub fn trigger(world: &mut World, actor: Id, done: ReadyTrigger) {
    if !world.game_state().anyone_has(&READYING) {
        return;
    }
    for who in
        world.present().filter(|it| it.id != actor && it.has(&READYING)).map(|it| it.id).collect::<Vec<_>>()
    {
        let (creature, other) = (world.creature(who), world.creature(actor));
        let waiting = world.component::<ReadyState>(who).copied().unwrap_or_default();
        let is_triggered = match waiting.trigger {
            ReadyTrigger::AtWill => true,
            _ if other.side() == creature.side() => false,
            ReadyTrigger::Closes => done == ReadyTrigger::Moves && creature.is_beside(other),
            trigger => trigger == done,
        };
        if !is_triggered
            || !creature.has(&READYING)
            || !creature.can_react()
            || !other.is_present()
            || !creature.sees(other)
        {
            continue;
        }
        let Some(release) = aimed(world, who, actor, waiting) else { continue };
        world.say_of_two(who, actor, Note::ReleasedReadied);
        conditions::remove(world, who, &READYING);
        if !matches!(release, Release::Power(_)) {
            spending::pay(world, who, Cost::Reaction);
        }
        // Each release was checked when it was aimed, so errors are ignored.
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
