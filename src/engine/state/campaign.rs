//! A party's progress in a campaign.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use bevy::prelude::{Resource, World};

use super::clock::Seconds;
use super::dungeon::{DmNotes, Fog};
use super::fixtures::{Chest, Door, Trap};
use super::id::Id;
use super::items::OnFloor;
use super::world_ext::WorldExt;
use super::zone::Zone;
use crate::content::{Gold, Leg, Region, Role, SiteId};

/// The kind of map that the party is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PartyLocation {
    /// In a dungeon.
    #[default]
    Below,
    /// In town, or outside a dungeon.
    Camp,
    /// On the road, at the site of an encounter.
    Road,
}

/// A party's progress in a campaign. A single delve has one too, for its rations.
#[derive(Resource, Clone, Default)]
pub struct CampaignState {
    /// The site that the party is at or, on the road, the site that it set out from.
    pub site: SiteId,
    pub location: PartyLocation,
    pub gold: Gold,
    pub rations: u32,
    /// The character level that the heroes have earned.
    pub level: u8,
    pub won: BTreeSet<SiteId>,
    /// The time when the party arrived on this map, and its number of fights at that time.
    pub arrival: (Seconds, u32),
    /// The travel roles that have been chosen, by hero.
    pub(in crate::engine) roles: BTreeMap<Id, Role>,
    pub trip: Option<Trip>,
    /// The texts of the trails that the party has followed to the end.
    pub(in crate::engine) trails: BTreeSet<String>,
    pub(in crate::engine) stored_dungeons: BTreeMap<SiteId, StoredDungeon>,
}

/// Returns the campaign state.
pub fn of(world: &World) -> &CampaignState {
    world.resource()
}

pub fn of_mut(world: &mut World) -> &mut CampaignState {
    world.resource_mut::<CampaignState>().into_inner()
}

/// Returns the campaign's region, or `None` if the game is not a campaign.
pub fn region(world: &World) -> Option<&Arc<Region>> {
    world.game_state().dungeon.region.as_ref()
}

/// Returns the name of the campaign or, if there is none, of the map that the game began on.
pub fn title(world: &World) -> &str {
    let first =
        world.resource::<super::DmMaps>().others.get(&super::MapId(0)).map_or(world.level(), |it| &it.level);
    region(world).map_or(&first.name, |it| &it.campaign.name)
}

/// Whether the game is an endless campaign, which is played with one life.
pub fn is_endless(world: &World) -> bool {
    region(world).is_some_and(|it| it.campaign.endless)
}

/// Whether the party is in a campaign's dungeon that it has won.
pub fn is_won_here(world: &World) -> bool {
    let journey = of(world);
    region(world).is_some() && journey.location == PartyLocation::Below && journey.won.contains(&journey.site)
}

/// Whether the party is in a campaign, and not in a dungeon.
pub fn is_outdoors(world: &World) -> bool {
    region(world).is_some() && of(world).location != PartyLocation::Below
}

/// Whether the party is in town, or camped outside a dungeon.
pub fn is_in_camp(world: &World) -> bool {
    region(world).is_some() && of(world).location == PartyLocation::Camp
}

/// Whether the party has won this campaign dungeon or road encounter, and only has to leave.
pub fn is_done_here(world: &World) -> bool {
    let is_on_the_road = region(world).is_some() && of(world).location == PartyLocation::Road;
    world.fight().is_none() && (is_won_here(world) || is_on_the_road)
}

impl CampaignState {
    /// Returns the number of laid tiles and the total number of tiles in the dungeons that the party has
    /// left.
    pub fn tiles_elsewhere(&self) -> (usize, usize) {
        let tiles = self.stored_dungeons.values().flat_map(|stored| &stored.fog.laid);
        (tiles.clone().filter(|&&laid| laid).count(), tiles.count())
    }

    /// Returns the monsters of the dungeons that the party has left.
    pub fn monsters_elsewhere(&self) -> impl Iterator<Item = Id> {
        self.stored_dungeons.values().flat_map(|stored| stored.monsters.iter().copied())
    }
}

/// A journey that is under way.
#[derive(Clone, Debug)]
pub struct Trip {
    pub to: SiteId,
    pub(in crate::engine) legs: VecDeque<Leg>,
    /// The number of times in a row that the party has got lost.
    pub(in crate::engine) lost: u8,
}

/// The state of a dungeon that the party has left. Its monsters keep their entities but are out of the game.
#[derive(Clone, Default)]
pub struct StoredDungeon {
    pub fog: Fog,
    pub(in crate::engine) notes: DmNotes,
    pub monsters: Vec<Id>,
    pub(in crate::engine) doors: Vec<(Id, Door)>,
    pub(in crate::engine) traps: Vec<(Id, Trap)>,
    pub(in crate::engine) chests: Vec<(Id, Chest)>,
    pub(in crate::engine) items: Vec<(Id, OnFloor)>,
    /// The zones that outlast the party's leaving.
    pub(in crate::engine) zones: Vec<Zone>,
    pub(in crate::engine) drawings: super::Drawings,
}
