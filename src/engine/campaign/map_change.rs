//! Moving the party to another map. A dungeon that it leaves is stored, and restored when it returns.

use std::sync::Arc;

use bevy::prelude::{Component, World};

use super::town;
use crate::content::{Effect, Layout, Level, SiteId};
use crate::engine::character::{status, weapons};
use crate::engine::combat::conditions;
use crate::engine::dungeon::{doors, drawings, encounters, setup};
use crate::engine::hooks::MayStand;
use crate::engine::magic::{summons, zones};
use crate::engine::movement::planning;
use crate::engine::query::reach;
use crate::engine::state::campaign::{of, of_mut};
use crate::engine::state::conditions::{PRONE, SQUEEZING, UNDERWATER};
use crate::engine::state::{
    Fog, Id, Offstage, PartyLocation, Position, Sighting, Statistics, StoredDungeon, Until, WorldExt,
    statistics,
};
use crate::grid::{Feet, Space, Square};

fn take_all<T: Component>(world: &mut World) -> Vec<(Id, T)> {
    let holders: Vec<Id> = world.with_component::<T>().map(|it| it.0).collect();
    holders.into_iter().filter_map(|id| Some((id, world.remove_component(id)?))).collect()
}

fn put_all<T: Component>(world: &mut World, parts: Vec<(Id, T)>) {
    parts.into_iter().for_each(|(id, part)| world.insert_component(id, part));
}

impl StoredDungeon {
    /// Takes some creatures out of the game, with everything else that belongs to the current map.
    pub fn take(world: &mut World, monsters: Vec<Id>) -> StoredDungeon {
        monsters.iter().for_each(|&who| world.set_removed(who, true));
        StoredDungeon {
            drawings: std::mem::take(&mut *world.resource_mut()),
            fog: std::mem::take(&mut *world.resource_mut()),
            notes: std::mem::take(&mut *world.resource_mut()),
            monsters,
            doors: take_all(world),
            traps: take_all(world),
            chests: take_all(world),
            items: take_all(world),
            zones: std::mem::take(&mut world.game_state_mut().zones),
        }
    }

    /// Puts everything back, once the dungeon's level is the current one again.
    pub fn put_back(self, world: &mut World) {
        world.insert_resource(self.drawings);
        self.monsters.into_iter().for_each(|who| world.set_removed(who, false));
        world.insert_resource(self.fog);
        world.insert_resource(self.notes);
        put_all(world, self.doors);
        put_all(world, self.traps);
        put_all(world, self.chests);
        put_all(world, self.items);
        world.game_state_mut().zones = self.zones;
        drawings::lay_out(world);
    }
}

/// Applies a dungeon's own content definitions while the party is inside it, and the campaign's otherwise.
fn apply_site_content(world: &mut World, site: Option<&SiteId>) {
    let Some(region) = world.game_state().dungeon.region.clone() else { return };
    let inside = site.and_then(|it| region.variations.get(it)).map(|it| &it.inside);
    let mut packs = region.variations.values().map(|it| &it.outside).chain(inside);
    // These packs were validated when the campaign was loaded.
    if let Ok(content) = packs.try_fold(world.content().clone(), |content, pack| content.with(pack)) {
        world.game_state_mut().dungeon.content = content;
    }
}

/// Takes the party off the board, and ends the conditions that depend on where it stands.
pub fn lift(world: &mut World, party: &[Id]) {
    for &who in party {
        [Effect::Aloft, Effect::Rides].iter().for_each(|effect| conditions::remove_with(world, who, effect));
        conditions::remove_where(world, who, |it| {
            it.until == Until::Escaped || it.id == SQUEEZING || it.id == UNDERWATER
        });
        let hero = world.creature(who);
        let may_stand = || MayStand::of(hero).verdict.is_ok();
        if hero.has(&PRONE) && !hero.is_incapacitated() && hero.speed() > Feet::ZERO && may_stand() {
            conditions::remove(world, who, &PRONE);
        }
        world.set_offstage(who, Some(Offstage::default()));
        world.set(who, Sighting::default());
    }
}

/// Puts the party on the board: where it `stood` before, or else at the map's start.
pub fn set_down(world: &mut World, party: &[Id], stood: &[(Id, Square)]) {
    for (place, &who) in party.iter().enumerate() {
        let (sheet, start) =
            (world.creature(who).sheet, world.level().start.first().copied().unwrap_or_default());
        let before = stood.iter().find(|it| it.0 == who).or(stood.first());
        let space = before.and_then(|it| reach::nearest_free(world, it.1, sheet.size, who));
        // A hero that is too big for the starting space has to squeeze.
        let space = space
            .or_else(|| setup::starting_space(world, place, sheet).ok())
            .unwrap_or(Space::cube(start, world.map().cell(start).floor));
        world.set(who, Position(space));
        status::refresh(world, who);
        world.set_offstage(who, None);
        let is_squeezed = planning::is_squeezed(world.creature(who), space);
        conditions::set(world, who, &SQUEEZING, is_squeezed);
    }
}

/// Moves the party, including its dead, to the start of another map of its campaign.
pub(super) fn change(world: &mut World, level: Arc<Level>, location: PartyLocation) {
    // A campaign's levels were validated when it was loaded.
    let Ok(layout) = Layout::new(&level) else { return };
    zones::end_where(world, |zone| !zone.is_permanent());
    let summoned: Vec<Id> = world.creatures().filter(|it| it.summoner().is_some()).map(|it| it.id).collect();
    summoned.into_iter().for_each(|who| summons::remove(world, who));
    let (party, monsters): (Vec<Id>, Vec<Id>) =
        world.creatures().map(|it| it.id).partition(|&it| world.creature(it).travels());
    lift(world, &party);
    for &who in &monsters {
        if world.creature(who).is_present() && !world.creature(who).is_neutral() {
            encounters::send_offstage(world, who);
        }
    }
    let (stored, site) = (StoredDungeon::take(world, monsters), of(world).site.clone());
    if of(world).location == PartyLocation::Below {
        of_mut(world).stored_dungeons.insert(site.clone(), stored);
    }

    apply_site_content(world, (location == PartyLocation::Below).then_some(&site));
    world.insert_resource(Fog::over(&level));
    let game_state = world.game_state_mut();
    (game_state.map, game_state.dungeon.layout, game_state.dungeon.level) =
        (layout.map.clone(), layout.into(), level);
    let arrival = (world.progress().clock, world.resource::<Statistics>().of(&statistics::FIGHTS));
    let journey = of_mut(world);
    (journey.location, journey.arrival) = (location, arrival);
    if let Some(stored) =
        (location == PartyLocation::Below).then(|| journey.stored_dungeons.remove(&site)).flatten()
    {
        stored.put_back(world);
    } else {
        _ = setup::spawn_monsters(world);
        setup::spawn_fixtures(world);
    }
    doors::rebuild_board(world);

    set_down(world, &party, &[]);
    if town::is_here(world) {
        weapons::restock(world);
    }
    setup::open(world);
}
