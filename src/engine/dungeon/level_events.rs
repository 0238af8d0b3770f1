//! Carries out an entry of a level's event table.

use bevy::prelude::World;

use super::{event_choices, setup};
use crate::content::{CreatureId, EventAction, EventDef, Harm, Outcome, Side};
use crate::engine::character::gear;
use crate::engine::clauses;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{GameEvent, Note, WriteJournal, journal};
use crate::engine::magic::outcomes;
use crate::engine::query::explored;
use crate::engine::ruleset::Rule;
use crate::engine::state::{Id, WorldExt, campaign};
use crate::grid::{Field, Square};

/// How many steps from the party wandering monsters appear, where there is room.
const WANDERERS_DISTANCE: u32 = 6;

/// Runs a level's event. Any monsters that it brings wait offstage, on laid tiles.
pub fn run_event(world: &mut World, rule: Option<&Rule>, event: &EventDef) {
    world.record_for(rule, GameEvent::Proclaimed(event.text.clone()));
    match &event.then[..] {
        // A question covers the event's banner, so it repeats the text.
        [EventAction::Choice(question, options), rest @ ..] if *question != event.text => {
            event_choices::offer(world, &format!("{} {question}", event.text), options);
            run_all(world, rest);
        }
        all => run_all(world, all),
    }
}

pub(super) fn run_all(world: &mut World, actions: &[EventAction]) {
    run_for(world, actions, None);
}

/// Carries out some actions. `actor` is the hero who has taken the option that they follow from, if any.
pub(super) fn run_for(world: &mut World, actions: &[EventAction], actor: Option<Id>) {
    for action in actions {
        let heroes = world.heroes();
        let one_hero = |world: &mut World| actor.or_else(|| throw::pick(world, &heroes));
        match action {
            EventAction::Monsters(base, count) => {
                let count = journal::in_secret(world, |world| {
                    throw::roll(world, None, RollPurpose::Other, count, "").total()
                });
                spawn_wanderers(world, base, count);
            }
            EventAction::OneHero(harm) => {
                one_hero(world).into_iter().for_each(|hero| outcomes::harm(world, harm, "event", None, hero))
            }
            EventAction::EveryHero(harm) => {
                heroes.iter().for_each(|&hero| outcomes::harm(world, harm, "event", None, hero))
            }
            EventAction::Find(item) => {
                actor.or(heroes.first().copied()).into_iter().for_each(|hero| gear::find(world, hero, item))
            }
            &EventAction::Gold(gold) => {
                campaign::of_mut(world).gold.0 = campaign::of(world).gold.0.saturating_add(gold.0);
                world.narrate(Note::Earned { gold });
            }
            EventAction::Say(text) => {
                let name = actor.or(heroes.first().copied()).map_or("", |it| world.creature(it).name());
                world.record(GameEvent::Proclaimed(text.replace("{who}", name)));
            }
            EventAction::Do(effects) => {
                let harm = Harm { outcomes: vec![Outcome::Do(effects.clone())], ..Harm::default() };
                one_hero(world)
                    .into_iter()
                    .for_each(|hero| outcomes::harm(world, &harm, "event", None, hero));
            }
            EventAction::If(requirements, then, otherwise) => {
                let is_met = world.side(Side::Party).any(|it| clauses::meets(it, requirements));
                run_for(world, if is_met { then } else { otherwise }, actor);
            }
            EventAction::Choice(question, options) => event_choices::offer(world, question, options),
        }
    }
}

pub fn spawn_wanderers(world: &mut World, base: &CreatureId, count: i32) {
    let Some(def) = world.content().creatures.get(base).cloned() else { return };
    let map = world.map();
    let party: Vec<Square> = world.side(Side::Party).map(|hero| hero.space.at).collect();
    let walkable = |square: Square| explored::is_explored(world, square) && !map.cell(square).is_pit();
    let ways = |from: Square| {
        from.neighbours()
            .into_iter()
            .filter(|&to| map.can_shift(from.into(), to) && walkable(to))
            .map(|to| (to, 1))
            .collect()
    };
    let mut reached = Vec::new();
    Field::spread(map, &party, ways, |square, steps| {
        reached.push((steps, square));
        steps > WANDERERS_DISTANCE
    });
    reached
        .retain(|&(steps, square)| steps <= WANDERERS_DISTANCE && map.standing(square, def.size).is_some());
    let furthest = reached.last().map_or(0, |it| it.0);
    let edge: Vec<Square> = reached.iter().filter(|it| it.0 == furthest).map(|it| it.1).collect();
    let Some(space) = throw::pick(world, &edge).and_then(|at| world.map().standing(at, def.size)) else {
        return;
    };
    // The monsters all wait on one square, and spread out as they appear.
    for _ in 0..count {
        setup::spawn_monster(world, def.clone(), None, space);
    }
}
