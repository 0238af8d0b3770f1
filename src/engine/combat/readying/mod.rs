//! The Ready action: holding a move, an attack, a spell or another action until its trigger occurs.

pub mod release;

use bevy::prelude::World;

use super::{actions, conditions, spending};
use crate::content::{Cost, PowerId};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::magic::powers::price;
use crate::engine::magic::{PowerCost, concentration};
use crate::engine::query::{budget, weapons};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::conditions::READYING;
use crate::engine::state::{
    ActiveCondition, Creature, Id, Paid, Readied, ReadyState, ReadyTrigger, Until, WorldExt,
};

/// The triggers that a player can pick, each with its option. The last is the default for a readied move.
const TRIGGERS: [(ReadyTrigger, ChoiceOption); 6] = [
    (ReadyTrigger::Moves, ChoiceOption::word("moves", "An enemy moves")),
    (ReadyTrigger::Attacks, ChoiceOption::word("attacks", "An enemy attacks")),
    (ReadyTrigger::Casts, ChoiceOption::word("casts", "An enemy casts or uses something")),
    (ReadyTrigger::EndsTurn, ChoiceOption::word("ends-turn", "An enemy ends its turn")),
    (ReadyTrigger::AtWill, ChoiceOption::word("at-will", "When I say")),
    (ReadyTrigger::Closes, ChoiceOption::word("closes", "An enemy comes next to me")),
];

pub(super) fn check(who: Creature, with: &Readied) -> Verdict {
    require(who.game_state.fight().is_some(), Refusal::NoFight)?;
    budget::can_pay(who, Cost::Action)?;
    match with {
        Readied::Attack(index) => {
            weapons::check(who, who.sheet.attacks.get(*index).ok_or(Refusal::NotKnown)?)
        }
        Readied::Power(id) => {
            let def = price::price(who, id, None)?.def;
            require(def.cost == Cost::Action && def.casting_minutes.is_none(), Refusal::CannotReady)
        }
        Readied::Special(id) => require(
            actions::offers(who).iter().any(|it| it.id == *id && it.cost == Cost::Action),
            Refusal::CannotReady,
        ),
        Readied::Move | Readied::Basic(_) => Ok(()),
    }
}

/// Returns the name of a readied action, for the log.
fn name(who: Creature, with: &Readied) -> Option<String> {
    match with {
        Readied::Attack(index) => who.sheet.attacks.get(*index).map(|it| it.name.clone()),
        Readied::Power(id) => who.game_state.content().powers.get(id).map(|it| it.name.clone()),
        Readied::Special(id) => Some(id.as_ref().replace('-', " ")),
        Readied::Move => Some("a move".into()),
        Readied::Basic(action) => Some(action.name()),
    }
}

/// Returns the cost of a power that is being readied, asking its player which spell slot to use.
fn price(world: &mut World, who: Id, id: &PowerId) -> Option<PowerCost> {
    let creature = world.creature(who);
    let lowest = price::price(creature, id, None).ok()?;
    let at_level = |level| price::price(creature, id, Some(level)).ok().filter(|it| it.slot.is_some());
    let prices: Vec<PowerCost> = (1..=9).filter_map(at_level).collect();
    let options =
        prices.iter().map(|it| ChoiceOption::number(it.level(), format!("Level {}", it.level()))).collect();
    let prompt = Prompt::Slot { who, spell: (&lowest.def.name).into() };
    let picked = ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 });
    Some(prices.into_iter().nth(picked).unwrap_or(lowest))
}

/// Takes the Ready action. A spell is cast immediately, and held with concentration.
pub(super) fn ready(world: &mut World, who: Id, with: &Readied) {
    let creature = world.creature(who);
    let name = name(creature, with).unwrap_or_default();
    let (prompt, options) =
        (Prompt::ReadyTrigger { who, action: (&name).into() }, TRIGGERS.map(|it| it.1).into());
    let usual = if *with == Readied::Move { TRIGGERS.len() - 1 } else { 0 };
    let trigger =
        TRIGGERS[ask::ask(world, Choice { who, prompt, options, suggested: usual, passive: usual })].0;
    let price = if let Readied::Power(id) = with { price(world, who, id) } else { None };
    let spell = price.filter(|it| it.def.spell.is_some());
    world.say(who, Note::Readied { name: Label::new(&name) });
    match (with, &spell) {
        (_, Some(price)) => {
            concentration::end(world, who);
            if !price.pay(world, who) {
                return;
            }
        }
        (&Readied::Attack(index), _) => {
            spending::pay(world, who, Cost::Action);
            crate::engine::character::weapons::draw(world, who, index);
        }
        _ => spending::pay(world, who, Cost::Action),
    }
    world.insert_component(
        who,
        (with.clone(), ReadyState { trigger, paid: spell.as_ref().map(|it| Paid { slot: it.slot }) }),
    );
    let active = ActiveCondition {
        concentration: spell.is_some(),
        ..ActiveCondition::new(&READYING, Until::TurnStarts(who))
    };
    conditions::add(world, who, if spell.is_some() { active.by(who) } else { active });
}
