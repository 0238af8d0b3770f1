//! How far a party has got in a campaign.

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

/// Which map the party is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PartyLocation {
    /// In a dungeon.
    #[default]
    Below,
    /// In town, or outside a dungeon.
    Camp,
    /// Where a threat has met it.
    Road,
}

/// How far a party has got. A lone delve has one too, for its rations.
#[derive(Resource, Clone, Default)]
pub struct CampaignState {
    /// Where it is or, on the road, where it set out from.
    pub site: SiteId,
    pub location: PartyLocation,
    pub gold: Gold,
    pub rations: u32,
    /// The level that its heroes have earned.
    pub level: u8,
    pub won: BTreeSet<SiteId>,
    /// When it came to this map, and how many fights it had had then.
    pub arrival: (Seconds, u32),
    /// Those that have been chosen.
    pub(in crate::engine) roles: BTreeMap<Id, Role>,
    pub trip: Option<Trip>,
    /// The trails that it has followed to their ends, by their texts.
    pub(in crate::engine) trails: BTreeSet<String>,
    pub(in crate::engine) stored_dungeons: BTreeMap<SiteId, StoredDungeon>,
}

/// How far the party has got.
pub fn of(world: &World) -> &CampaignState {
    world.resource()
}

pub fn of_mut(world: &mut World) -> &mut CampaignState {
    world.resource_mut::<CampaignState>().into_inner()
}

/// The campaign, if the game is one.
pub fn region(world: &World) -> Option<&Arc<Region>> {
    world.game_state().dungeon.region.as_ref()
}

/// The name of the campaign, or else of the level.
pub fn title(world: &World) -> &str {
    region(world).map_or(&world.level().name, |it| &it.campaign.name)
}

/// Whether the party is in a campaign, and not in a dungeon.
pub fn is_outdoors(world: &World) -> bool {
    region(world).is_some() && of(world).location != PartyLocation::Below
}

/// Whether the party is in town, or camped outside a dungeon.
pub fn is_in_camp(world: &World) -> bool {
    region(world).is_some() && of(world).location == PartyLocation::Camp
}

/// Whether the party has done what it came to this map for, and has only to leave.
pub fn is_done_here(world: &World) -> bool {
    let journey = of(world);
    let is_won = journey.location == PartyLocation::Below && journey.won.contains(&journey.site);
    region(world).is_some() && world.fight().is_none() && (is_won || journey.location == PartyLocation::Road)
}

impl CampaignState {
    /// How many tiles it has laid in the dungeons that it has left, and how many those have.
    pub fn tiles_elsewhere(&self) -> (usize, usize) {
        let tiles = self.stored_dungeons.values().flat_map(|stored| &stored.fog.laid);
        (tiles.clone().filter(|&&laid| laid).count(), tiles.count())
    }

    /// The monsters of the dungeons that it has left.
    pub fn monsters_elsewhere(&self) -> impl Iterator<Item = Id> {
        self.stored_dungeons.values().flat_map(|stored| stored.monsters.iter().copied())
    }
}

/// A journey that is under way.
#[derive(Clone, Debug)]
pub struct Trip {
    pub to: SiteId,
    pub(in crate::engine) legs: VecDeque<Leg>,
    /// How often in a row the party has been lost.
    pub(in crate::engine) lost: u8,
}

/// A dungeon with no party in it. Its monsters keep their entities, and are out of the game meanwhile.
#[derive(Clone)]
pub struct StoredDungeon {
    pub fog: Fog,
    pub(in crate::engine) notes: DmNotes,
    pub monsters: Vec<Id>,
    pub(in crate::engine) doors: Vec<(Id, Door)>,
    pub(in crate::engine) traps: Vec<(Id, Trap)>,
    pub(in crate::engine) chests: Vec<(Id, Chest)>,
    pub(in crate::engine) items: Vec<(Id, OnFloor)>,
    /// The conjured walls that have become permanent.
    pub(in crate::engine) zones: Vec<Zone>,
}
