//! Rumoured dungeons: side quests that the party hears of in town. Only one exists at a time.

use std::sync::Arc;

use bevy::prelude::World;

use super::town;
use crate::content::{Campaign, Gold, Land, Leg, Level, Region, Route, Site, SiteId};
use crate::engine::campaign::jobs;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{GameEvent, WriteJournal};
use crate::engine::state::WorldExt;
use crate::engine::state::campaign::{of, of_mut, region};

/// The site id of the rumoured dungeon.
pub static SITE: SiteId = Campaign::RUMOURED;

/// The reward for a rumoured dungeon, in gold per party level.
const BOUNTY: u32 = 20;

pub(super) fn check(world: &World, level: &Level) -> Verdict {
    require(!jobs::is_owed_for(world, &SITE), Refusal::JobToHandIn)?;
    require(town::is_here(world), Refusal::NoWay)?;
    require(level.check(world.content()).is_ok(), Refusal::NoWay)
}

/// Returns the spot near the town that is furthest from every dungeon and road on the region's map.
fn clearing(campaign: &Campaign) -> (u8, u8) {
    let at = |id: &SiteId| campaign.dungeon(id).map_or(campaign.town.at, |it| it.at);
    let halfway = |(a, b): ((u8, u8), (u8, u8))| (a.0.midpoint(b.0), a.1.midpoint(b.1));
    let roads = campaign.routes.iter().map(|it| halfway((at(&it.from), at(&it.to))));
    let taken: Vec<_> = campaign.dungeons.iter().map(|it| it.at).chain(roads).collect();
    let apart =
        |a: (u8, u8), b: (u8, u8)| u32::from(a.0.abs_diff(b.0)).pow(2) + u32::from(a.1.abs_diff(b.1)).pow(2);
    let spots = (10..=90).step_by(4).flat_map(|x| (16..=88).step_by(4).map(move |y| (x, y)));
    let near = spots.filter(|&it| (22 * 22..=32 * 32).contains(&apart(it, campaign.town.at)));
    near.max_by_key(|&spot| taken.iter().map(|&it| apart(spot, it)).min()).unwrap_or((50, 50))
}

/// Adds a rumoured dungeon to the region, a day from town, replacing the previous one.
pub(super) fn hear(world: &mut World, level: &Level) {
    let Some(Region { mut campaign, mut levels, variations }) = region(world).map(|it| Region::clone(it))
    else {
        return;
    };
    campaign.dungeons.retain(|it| it.id != SITE);
    campaign.routes.retain(|it| it.beyond(&SITE).is_none());
    let country = campaign
        .routes
        .iter()
        .find(|it| it.beyond(&campaign.town.id).is_some())
        .and_then(|it| it.legs.first());
    let hills =
        Leg { terrain: Land::Hill, days: 1, plenty: None, threats: Vec::new(), trail: None, scales: false };
    let legs = vec![Leg { days: 1, trail: None, ..country.cloned().unwrap_or(hills) }];
    let (at, reward) = (clearing(&campaign), Gold(BOUNTY * u32::from(of(world).level)));
    let news = "The town is glad to hear it. There are always more rumours.".into();
    // Inserted first, because the last dungeon in the list is the one that wins the campaign.
    campaign.dungeons.insert(0, Site { id: SITE.clone(), at, reward, news, ..Site::default() });
    campaign.routes.push(Route { from: campaign.town.id.clone(), to: SITE.clone(), legs });
    levels.insert(SITE.clone(), Arc::new(level.clone()));
    world.game_state_mut().dungeon.region = Some(Region { campaign, levels, variations }.into());
    let journey = of_mut(world);
    journey.won.remove(&SITE);
    journey.stored_dungeons.remove(&SITE);
    world.record(GameEvent::Proclaimed(format!(
        "There is talk of {}, a day from here, and of {reward} for seeing to it. {}",
        level.name, level.about
    )));
}
