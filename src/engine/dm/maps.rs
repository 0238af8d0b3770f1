//! The maps of a DM's game: adding one, preparing it unseen, and taking the party there.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Content, Level, Pack, Variation};
use crate::engine::campaign::map_change;
use crate::engine::combat::conditions;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::{encounters, setup, tiles};
use crate::engine::events::{GameEvent, Note, WriteJournal, journal};
use crate::engine::magic::zones;
use crate::engine::state::{
    CounterOwner, Counters, DmMaps, Fog, Id, MapId, Seats, StoredDungeon, StoredMap, WorldExt, campaign,
};

/// The most maps in one game.
const MOST_MAPS: usize = 200;

pub fn of(world: &World) -> &DmMaps {
    world.resource()
}

fn of_mut(world: &mut World) -> &mut DmMaps {
    world.resource_mut::<DmMaps>().into_inner()
}

/// Whether the current map's goal is played for. In a DM's game it is only when the DM says so.
pub fn has_goal(world: &World) -> bool {
    !world.resource::<Seats>().has_dm()
        || campaign::region(world).is_some()
        || of(world).goals.contains(&of(world).current)
}

/// Tells the table that the goal is met, in a game that goes on.
pub fn announce_goal(world: &mut World) {
    let current = of(world).current;
    of_mut(world).goals.remove(&current);
    world.narrate(Note::GoalMet);
    let ending = campaign::region(world).map_or(&world.level().ending, |it| &it.campaign.ending).clone();
    (!ending.is_empty()).then(|| world.record(GameEvent::Proclaimed(ending)));
}

/// Checks that an id is that of a map which the party is not on.
pub(super) fn check_other(world: &World, map: MapId) -> Verdict {
    require(of(world).others.contains_key(&map), Refusal::NoSuchMap)
}

/// Checks a level that is to be added, and returns the game's content with the level's own over it.
pub(super) fn check_new(world: &World, level: &Level) -> Result<Arc<Content>, Refusal> {
    require(campaign::region(world).is_none(), Refusal::InCampaign)?;
    require(of(world).others.len() + 1 < MOST_MAPS, Refusal::TooManyMaps(MOST_MAPS))?;
    let content = world.content().clone().with_own(&level.content);
    content.and_then(|it| level.check_for_a_dm(&it).map(|_| it)).map_err(|it| Refusal::Unsound(it.cause))
}

/// Stores the current map with the creatures that `stay` on it, and makes another the current one.
fn swap(world: &mut World, to: MapId, stay: Vec<Id>) {
    let Some(next) = of_mut(world).others.remove(&to) else { return };
    let left = StoredMap { level: world.level().clone(), dungeon: StoredDungeon::take(world, stay) };
    let maps = of_mut(world);
    let from = std::mem::replace(&mut maps.current, to);
    maps.others.insert(from, left);
    let (old, new) = (maps.variations.get(&from).cloned(), maps.variations.get(&to).cloned());
    let mut packs = old.iter().map(|it| &it.outside).chain(new.iter().map(|it| &it.inside));
    let dungeon = &mut world.game_state_mut().dungeon;
    // These packs were checked when their maps were added.
    dungeon.content =
        packs.try_fold(dungeon.content.clone(), Content::with).unwrap_or(dungeon.content.clone());
    dungeon.level = next.level;
    next.dungeon.put_back(world);
}

/// Makes another map the current one, with neither the party nor its fight. Only [`visit`] undoes that.
pub fn look_at(world: &mut World, map: MapId) {
    world.game_state_mut().progress.fight = None;
    world.resource_mut::<Counters>().0.remove(&(tiles::MAY_FORM_UP, CounterOwner::Party));
    swap(world, map, world.creatures().map(|it| it.id).collect());
}

/// Does something on another map, behind the DM's screen, while the party's map waits as it is.
pub(super) fn visit<T>(world: &mut World, map: MapId, deed: impl FnOnce(&mut World) -> T) -> T {
    let key = (tiles::MAY_FORM_UP, CounterOwner::Party);
    let (home, fight, threshold) =
        (of(world).current, world.fight().cloned(), world.resource::<Counters>().0.get(&key).copied());
    look_at(world, map);
    let result = journal::in_secret(world, deed);
    look_at(world, home);
    world.game_state_mut().progress.fight = fight;
    world.resource_mut::<Counters>().0.extend(threshold.map(|it| (key, it)));
    result
}

/// Adds a map, with its monsters and fixtures, out of the players' sight.
pub(super) fn add(world: &mut World, level: &Level) -> Verdict {
    let (own, id) = (check_new(world, level)?, of(world).next_id());
    let content = world.content().over(&own);
    let variation = Some(Variation::between(&content, &own)).filter(|it| *it != Variation::default());
    world.game_state_mut().dungeon.content = content.into();
    let dungeon = StoredDungeon { fog: Fog::over(level), ..StoredDungeon::default() };
    let level = Level { content: Pack::default(), packs: Vec::new(), ..level.clone() }.into();
    of_mut(world).variations.extend(variation.map(|it| (id, it.into())));
    of_mut(world).others.insert(id, StoredMap { level, dungeon });
    visit(world, id, |world| {
        setup::spawn_fixtures(world);
        setup::spawn_monsters(world).map_err(|it| Refusal::Unsound(it.cause))
    })
}

/// Takes a map out of the game, with all that is on it.
pub(super) fn remove(world: &mut World, map: MapId) {
    let maps = of_mut(world);
    maps.others.remove(&map);
    maps.goals.remove(&map);
    maps.left_at.remove(&map);
    maps.variations.remove(&map);
}

pub(super) fn set_goal(world: &mut World, map: MapId, is_played_for: bool) {
    let goals = &mut of_mut(world).goals;
    _ = if is_played_for { goals.insert(map) } else { goals.remove(&map) };
}

/// Takes the party to another map: to where it last stood there, or else to the start. A fight ends in a truce.
pub(super) fn go_to(world: &mut World, map: MapId) {
    if world.fight().is_some() {
        encounters::stop_fight(world);
    }
    tiles::describe_waiting(world);
    let (party, others): (Vec<Id>, Vec<Id>) =
        world.creatures().map(|it| it.id).partition(|&it| world.creature(it).travels());
    // Nobody can keep up a spell on a map that they have left.
    let is_across =
        |who: Id, source: Option<Id>| source.is_some_and(|it| party.contains(&it) != party.contains(&who));
    zones::end_where(world, |it| it.outcome_set.by.is_some_and(|by| party.contains(&by)));
    for &who in party.iter().chain(&others) {
        conditions::remove_where(world, who, |it| it.concentration && is_across(who, it.source));
    }
    let (from, stood) =
        (of(world).current, party.iter().map(|&it| (it, world.creature(it).space.at)).collect());
    of_mut(world).left_at.insert(from, stood);
    map_change::lift(world, &party);
    swap(world, map, others);
    world.record(GameEvent::Chapter(world.level().name.clone()));
    let stood = of_mut(world).left_at.remove(&map).unwrap_or_default();
    map_change::set_down(world, &party, &stood);
    setup::open(world);
}

/// Whether the stored maps of a loaded game are consistent: each can be laid out, and has its fog and its creatures.
pub fn is_whole(world: &World) -> bool {
    let is_sound = |StoredMap { level, dungeon }: &StoredMap| {
        let casters = dungeon.zones.iter().filter_map(|it| it.outcome_set.by);
        crate::engine::dungeon::drawings::layout_with(level, &dungeon.drawings).is_some()
            && [dungeon.fog.laid.len(), dungeon.fog.searches.len()] == [level.tiles.len(); 2]
            && dungeon.monsters.iter().copied().chain(casters).all(|id| world.find(id).is_some())
    };
    let maps = of(world);
    maps.others.values().all(is_sound)
        && !maps.others.contains_key(&maps.current)
        && world.game_state().markers.iter().all(|it| world.find(it.who).is_some())
}
