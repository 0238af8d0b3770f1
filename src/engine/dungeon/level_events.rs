//! Carries out an entry of a level's event table.

use bevy::prelude::World;

use super::setup;
use crate::content::{CreatureId, EventAction, EventDef, Side};
use crate::engine::character::gear;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{GameEvent, WriteJournal, journal};
use crate::engine::magic::outcomes;
use crate::engine::query::explored;
use crate::engine::ruleset::Rule;
use crate::engine::state::WorldExt;
use crate::grid::{Field, Square};

/// How many steps from the party wandering monsters appear, where there is room.
const WANDERERS_DISTANCE: u32 = 6;

/// Runs a level's event. Any monsters that it brings wait offstage, on laid tiles.
pub fn run_event(world: &mut World, rule: Option<&Rule>, event: &EventDef) {
    world.record_for(rule, GameEvent::Proclaimed(event.text.clone()));
    run_all(world, &event.then);
}

pub(super) fn run_all(world: &mut World, happenings: &[EventAction]) {
    for happening in happenings {
        let heroes = world.heroes();
        match happening {
            EventAction::Monsters(base, count) => {
                let count = journal::in_secret(world, |world| {
                    throw::roll(world, None, RollPurpose::Other, count, "").total()
                });
                spawn_wanderers(world, base, count);
            }
            EventAction::OneHero(harm) => {
                let victim = throw::pick(world, &heroes);
                victim.into_iter().for_each(|hero| outcomes::harm(world, harm, "event", None, hero));
            }
            EventAction::EveryHero(harm) => {
                heroes.into_iter().for_each(|hero| outcomes::harm(world, harm, "event", None, hero))
            }
            EventAction::Find(item) => {
                heroes.first().into_iter().for_each(|&hero| gear::find(world, hero, item))
            }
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
