//! The Ready action: holding a move, an attack, a spell or another action until its trigger comes.

mod release;

use bevy::prelude::{Component, World};
pub(super) use release::spring;
use serde::{Deserialize, Serialize};

use super::ask::{self, Choice};
use super::conditions::{self, Active, READYING, Until};
use super::journal::Record;
use super::powers::{self, Price};
use super::{Creature, Id, Parts, Readied, Refusal, Verdict, actions, budget, require, weapons};
use crate::content::{Cost, PowerId};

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
    /// An enemy's step has brought it within 5 ft.
    Closes,
}

/// Each cue, as a player picks it. The last is the usual one for a move.
const CUES: [(Cue, &str); 6] = [
    (Cue::Moves, "An enemy moves"),
    (Cue::Attacks, "An enemy attacks"),
    (Cue::Casts, "An enemy casts or uses something"),
    (Cue::EndsTurn, "An enemy ends its turn"),
    (Cue::AtWill, "When I say"),
    (Cue::Closes, "An enemy comes next to me"),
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
            require(def.cost == Cost::Action && def.casting_minutes.is_none(), Refusal::CannotReady)
        }
        Readied::Special(id) => require(
            actions::offers(who).iter().any(|it| it.id == *id && it.cost == Cost::Action),
            Refusal::CannotReady,
        ),
        Readied::Move | Readied::Basic(_) => Ok(()),
    }
}

/// What the log calls the thing that a creature readies.
fn name(who: Creature, with: &Readied) -> Option<String> {
    match with {
        Readied::Attack(index) => who.sheet.attacks.get(*index).map(|it| it.name.clone()),
        Readied::Power(id) => who.scene.content().powers.get(id).map(|it| it.name.clone()),
        Readied::Special(id) => Some(id.as_ref().replace('-', " ")),
        Readied::Move => Some("a move".into()),
        Readied::Basic(action) => Some(action.name()),
    }
}

/// The price of a power that is being readied, with the slot that its player picks.
fn price(world: &mut World, who: Id, id: &PowerId) -> Option<Price> {
    let creature = world.creature(who);
    let lowest = powers::price(creature, id, None).ok()?;
    let at_level = |level| powers::price(creature, id, Some(level)).ok().filter(|it| it.slot.is_some());
    let prices: Vec<Price> = (1..=9).filter_map(at_level).collect();
    let options = prices.iter().map(|it| format!("Level {}", it.level())).collect();
    let text = format!("Which slot does {} spend on {}?", creature.name(), lowest.def.name);
    let picked = ask::ask(world, Choice { who, text, options, suggested: 0, passive: 0 });
    Some(prices.into_iter().nth(picked).unwrap_or(lowest))
}

/// Holds something ready. A spell is cast now, and held by concentration.
pub(super) fn ready(world: &mut World, who: Id, with: &Readied) {
    let creature = world.creature(who);
    let name = name(creature, with).unwrap_or_default();
    let (text, options) = (
        format!("{} readies {name}. What is the trigger?", creature.name()),
        CUES.map(|it| it.1.into()).into(),
    );
    let usual = if *with == Readied::Move { CUES.len() - 1 } else { 0 };
    let cue = CUES[ask::ask(world, Choice { who, text, options, suggested: usual, passive: usual })].0;
    let price = if let Readied::Power(id) = with { price(world, who, id) } else { None };
    let spell = price.filter(|it| it.def.spell.is_some());
    world.say(who, format!("{{who}} holds ready: {name}."));
    match (with, &spell) {
        (_, Some(price)) => {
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
    world.put(who, (with.clone(), Waiting { cue, paid: spell.as_ref().map(|it| Paid { slot: it.slot }) }));
    let active = Active { concentration: spell.is_some(), ..Active::new(&READYING, Until::TurnStarts(who)) };
    conditions::add(world, who, if spell.is_some() { active.by(who) } else { active });
}
