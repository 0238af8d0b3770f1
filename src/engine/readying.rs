//! The Ready action: holding an attack or a spell, and letting it go when its trigger comes.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::ask::{self, Choice};
use super::attack::{self, Occasion, Prospect, Strike};
use super::conditions::{self, Active, READYING, Until};
use super::journal::Record;
use super::powers::{self, Use};
use super::{Creature, Id, Parts, Readied, Refusal, Target, Verdict, budget, require, weapons};
use crate::content::{Aim, Cost, Targets};

/// What sets a readied action off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Cue {
    #[default]
    Moves,
    Attacks,
    Casts,
    EndsTurn,
    /// Its player is asked after whatever anybody does, which serves for any other trigger.
    AtWill,
}

/// Each cue, as a player picks it.
const CUES: [(Cue, &str); 5] = [
    (Cue::Moves, "An enemy moves"),
    (Cue::Attacks, "An enemy attacks"),
    (Cue::Casts, "An enemy casts or uses something"),
    (Cue::EndsTurn, "An enemy ends its turn"),
    (Cue::AtWill, "When I say"),
];

/// How a creature's [`Readied`] action is held.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Waiting {
    cue: Cue,
    /// A power has been paid for, with this slot if it took one.
    paid: Option<Paid>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Paid {
    slot: Option<u8>,
}

pub(super) fn check(who: Creature, with: &Readied) -> Verdict {
    require(who.scene.fight().is_some(), Refusal::NoFight)?;
    budget::can_pay(who, Cost::Action)?;
    match with {
        Readied::Attack(index) => {
            weapons::check(who, who.sheet.attacks.get(*index).ok_or(Refusal::NotKnown)?)
        }
        Readied::Power(id) => {
            let def = powers::price(who, id, None)?.def;
            require(def.cost == Cost::Action && def.aim != Aim::Square, Refusal::CannotReady)
        }
    }
}

/// Holds something ready. A spell is cast now, and held by concentration.
pub(super) fn ready(world: &mut World, who: Id, with: &Readied) {
    let creature = world.creature(who);
    let (name, price) = match with {
        Readied::Attack(index) => (creature.sheet.attacks.get(*index).map(|it| it.name.clone()), None),
        Readied::Power(id) => {
            (world.content().powers.get(id).map(|it| it.name.clone()), powers::price(creature, id, None).ok())
        }
    };
    let name = name.unwrap_or_default();
    let (text, options) =
        (format!("When does {} let go with {name}?", creature.name()), CUES.map(|it| it.1.into()).into());
    let cue = CUES[ask::ask(world, Choice { who, text, options, suggested: 0, passive: 0 })].0;
    world.say(who, format!("{{who}} holds ready: {name}."));
    let is_spell = price.as_ref().is_some_and(|it| it.def.spell.is_some());
    match (with, &price) {
        (_, Some(price)) if is_spell => {
            super::concentration::end(world, who);
            if !price.pay(world, who) {
                return;
            }
        }
        (&Readied::Attack(index), _) => {
            budget::pay(world, who, Cost::Action);
            weapons::draw(world, who, index);
        }
        _ => budget::pay(world, who, Cost::Action),
    }
    world.put(
        who,
        (with.clone(), Waiting { cue, paid: price.filter(|_| is_spell).map(|it| Paid { slot: it.slot }) }),
    );
    let active = Active { concentration: is_spell, ..Active::new(&READYING, Until::TurnStarts(who)) };
    conditions::add(world, who, if is_spell { active.by(who) } else { active });
}

/// A readied action, aimed.
enum Release {
    Attack(Strike),
    Power(Box<Use>),
}

/// What a creature is holding, aimed at another, if it reaches. A power for allies goes to whoever needs it most.
fn aim_at(who: Creature, waiting: Waiting, target: Creature) -> Option<Release> {
    match who.world.part::<Readied>(who.id)? {
        &Readied::Attack(index) => {
            let (strike, range) =
                (Strike::new(index, Occasion::Granted), who.sheet.attacks.get(index)?.range);
            let is_near =
                range.is_none_or(|it| who.distance_to(target) <= it.0 || waiting.cue == Cue::AtWill);
            let is_open =
                is_near && target.side() != who.side() && Prospect::weapon(who, target, &strike).is_ok();
            is_open.then_some(Release::Attack(strike))
        }
        Readied::Power(id) => {
            let price = powers::readied(who, id, waiting.paid.map(|it| it.slot)).ok()?;
            let is_for_allies = price.def.targets == Targets::Allies;
            let aims = [Target::Creatures(vec![target.id]), Target::Square(target.space.at), Target::Myself];
            let mut planned = aims.iter().filter_map(|aim| powers::aim(who, price.clone(), aim).ok());
            let planned = planned
                .find(|it| it.victims.contains(&target.id) && is_for_allies == (target.side() == who.side()));
            Some(Release::Power(planned?.into()))
        }
    }
}

/// Whom a creature lets go at, now that `actor` has done something.
fn target_for(world: &mut World, who: Id, actor: Id, waiting: Waiting) -> Option<Id> {
    let creature = world.creature(who);
    let is_open = |it: &Creature| it.is_known_to(creature.side()) && aim_at(creature, waiting, *it).is_some();
    if waiting.cue != Cue::AtWill {
        let neediest = || world.side(creature.side()).filter(is_open).min_by_key(|it| it.hp() - it.max_hp());
        return Some(world.creature(actor))
            .filter(|it| it.hp() > 0 && is_open(it))
            .or_else(neediest)
            .map(|it| it.id);
    }
    let open: Vec<Id> = world.present().filter(is_open).map(|it| it.id).collect();
    let options = ["Wait".into()]
        .into_iter()
        .chain(open.iter().map(|&it| world.creature(it).name().to_string()))
        .collect();
    let text = format!("{} is ready. Let go, and at whom?", creature.name());
    open.get(ask::ask(world, Choice { who, text, options, suggested: 0, passive: 0 }).checked_sub(1)?)
        .copied()
}

/// A creature has done something, and each one that was waiting for that, and can act on it, does.
pub(super) fn spring(world: &mut World, actor: Id, done: Cue) {
    if !world.scene().anyone_has(&READYING) {
        return;
    }
    for who in
        world.present().filter(|it| it.id != actor && it.has(&READYING)).map(|it| it.id).collect::<Vec<_>>()
    {
        let (creature, other) = (world.creature(who), world.creature(actor));
        let waiting = world.part::<Waiting>(who).copied().unwrap_or_default();
        let is_cue = waiting.cue == Cue::AtWill || (waiting.cue == done && other.side() != creature.side());
        if !is_cue
            || !creature.has(&READYING)
            || !creature.can_react()
            || !other.is_present()
            || !creature.sees(other)
        {
            continue;
        }
        let Some(target) = target_for(world, who, actor, waiting) else { continue };
        let Some(release) = aim_at(world.creature(who), waiting, world.creature(target)) else { continue };
        world.say_of_two(who, actor, "{who} was ready for {other}.");
        conditions::remove(world, who, &READYING);
        match release {
            Release::Attack(strike) => {
                budget::pay(world, who, Cost::Reaction);
                _ = attack::with_weapon(world, who, target, &strike);
            }
            Release::Power(planned) => planned.carry_out(world, who),
        }
    }
}
