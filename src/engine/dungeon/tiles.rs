//! Laying a tile when the party first sees it.

use std::collections::BTreeSet;

use bevy::prelude::World;

use super::level_events;
use crate::content::{EventAction, Side, Tag, TileIndex};
use crate::engine::dungeon::encounters;
use crate::engine::events::{GameEvent, Label, Note, WriteJournal};
use crate::engine::query::languages::COMMON;
use crate::engine::query::{languages, light};
use crate::engine::questions::AnswerLog;
use crate::engine::state::{CounterOwner, Counters, Creature, Fog, Seats, SightChange, WorldExt, game_state};

/// The id of the action with which the party forms up at a threshold, where a rule offers that.
pub const FORM_UP: Tag = Tag::of("form-up");
/// The counter that exists while the party is at a threshold. It is 1 until the party has formed up, and then 0.
pub const MAY_FORM_UP: Tag = Tag::of(":may-form-up");

/// Returns the counter that is set while a tile's text waits for its monsters.
fn undescribed(tile: TileIndex) -> Tag {
    format!(":undescribed-{}", tile.0).into()
}

/// Tells the text of each tile that was laid with monsters waiting on it.
pub fn describe_waiting(world: &mut World) {
    if world.resource_mut::<Counters>().0.remove(&(MAY_FORM_UP, CounterOwner::Party)).is_none() {
        return;
    }
    for tile in (0..world.level().tiles.len()).map(TileIndex) {
        if world.resource_mut::<Counters>().0.remove(&(undescribed(tile), CounterOwner::Game)).is_some() {
            world.record(GameEvent::Described(tile));
        }
    }
}

/// Reveals a tile to the party. The first time, this also runs the tile's events.
pub fn lay_tile(world: &mut World, tile: TileIndex) {
    if !world.resource::<Fog>().is_laid(tile) {
        let mut fog = world.resource_mut::<Fog>();
        fog.laid[tile.0] = true;
        let is_new = !fog.withheld.remove(&tile);
        game_state::mark_sight_changed(world);
        if encounters::stirring(world).any(|it| world.layout().tile_at(it.space.at) == Some(tile)) {
            world.resource_mut::<Counters>().0.extend([
                ((undescribed(tile), CounterOwner::Game), 1),
                ((MAY_FORM_UP, CounterOwner::Party), 1),
            ]);
            world.record(GameEvent::Threshold(tile));
        } else {
            world.record(GameEvent::TileLaid(tile));
        }
        if is_new {
            run_events(world, tile);
        }
    }
}

/// Returns the counter that is set while a tile's events wait for the game's first command.
fn postponed(tile: TileIndex) -> Tag {
    format!(":postponed-{}", tile.0).into()
}

/// Runs a tile's events. Nobody can be asked as a game is set up, so a choice for people waits for their first command.
fn run_events(world: &mut World, tile: TileIndex) {
    let level = world.level().clone();
    let Some(def) = level.tiles.get(tile.0) else { return };
    let has_choice = def.then.iter().any(|it| matches!(it, EventAction::Choice(..) | EventAction::If(..)));
    if has_choice && world.resource::<Seats>().has_people() && !world.resource::<AnswerLog>().can_ask() {
        world.resource_mut::<Counters>().0.insert((postponed(tile), CounterOwner::Game), 1);
    } else {
        level_events::run_all(world, &def.then);
    }
}

/// Runs the events of the tiles that were laid as the game was set up, if they have waited.
pub fn run_postponed_events(world: &mut World) {
    for tile in (0..world.level().tiles.len()).map(TileIndex) {
        if world.resource_mut::<Counters>().0.remove(&(postponed(tile), CounterOwner::Game)).is_some() {
            run_events(world, tile);
        }
    }
}

/// Lays each tile in which a hero sees a lit square, or could touch a square in the dark.
pub(super) fn lay_tiles(world: &mut World) {
    let fog = world.resource::<Fog>();
    if fog.laid.iter().all(|&laid| laid) {
        return;
    }
    let (heroes, lights) = (world.side(Side::Party).collect::<Vec<_>>(), light::lights(world));
    let (game_state, map) = (world.game_state(), world.map());
    let shows = |hero: &Creature, square| {
        let own = hero.space.footprint().nearest_to(square);
        (own.steps_to(square) <= 1 && map.has_line(own, square))
            || (light::is_lit_by(game_state, square, &lights) && hero.faces(square))
    };
    let layout = world.layout();
    let mut found: BTreeSet<TileIndex> = heroes
        .iter()
        .filter_map(|hero| layout.tile_at(hero.space.at))
        .filter(|it| fog.withheld.contains(it))
        .collect();
    // A hero who has kept still sees no more than before, unless the light has changed.
    let may_see_more = |hero: &&Creature| match game_state.roster.sight_change {
        SightChange::Move(_, mover) if game_state.zones().is_empty() => hero.id == mover,
        _ => true,
    };
    for (hero, eye) in heroes
        .iter()
        .filter(may_see_more)
        .flat_map(|hero| hero.space.footprint().squares().map(move |it| (hero, it)))
    {
        for &square in &map.sight_bounds(eye).squares {
            if let Some(tile) = layout.tile_at(square).filter(|&it| !fog.is_laid(it) && !found.contains(&it))
                && !fog.withheld.contains(&tile)
                && layout.map.is_open(square)
                && layout.brushed_fog.get(&square) != Some(&true)
                && shows(hero, square)
            {
                found.insert(tile);
            }
        }
    }
    found.into_iter().for_each(|tile| lay_tile(world, tile));
}

/// The distance, in squares, at which a hero notices an inscription.
const NEAR: i32 = 2;

/// Has the party try to read each inscription that a hero is near.
pub(super) fn read_inscriptions(world: &mut World) {
    let level = world.level().clone();
    for (place, it) in level.inscriptions.iter().enumerate() {
        let is_near = |hero: &Creature| hero.space.at.steps_to(it.at) <= NEAR && hero.sees_square(it.at);
        let known = world.resource::<Fog>().inscriptions.get(&place).copied();
        let Some(finder) = world.side(Side::Party).find(is_near).filter(|_| known != Some(true)) else {
            continue;
        };
        let language = it.language.clone().unwrap_or(COMMON);
        let can_read = |hero: &Creature| {
            let tongues = languages::of(*hero);
            hero.is_character()
                && !hero.is_incapacitated()
                && tongues.reads
                && (hero.is_tagged(languages::ALL_LANGUAGES) || tongues.spoken().any(|it| *it == language))
        };
        let (finder, reader) = (finder.id, world.side(Side::Party).find(can_read).map(|it| it.id));
        let language = crate::content::words::capitalised(language.as_ref());
        if let Some(reader) = reader {
            world.say(reader, Note::ReadInscription { language: Label::new(&language) });
            world.record(GameEvent::Proclaimed(format!("“{}”", it.text)));
        } else if known.is_none() {
            world.say(finder, Note::CannotReadInscription { language: Label::new(&language) });
        }
        world.resource_mut::<Fog>().inscriptions.insert(place, reader.is_some());
    }
}
