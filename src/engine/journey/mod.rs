//! A campaign: one game, with one party and one clock, whose map changes as the party moves.

mod road;
pub mod rumour;
mod scenes;
pub mod town;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

pub use road::{has_roles, roles};
pub(super) use road::{stay_a_day, travel_in_place};

use super::journal::{Happened, Record};
use super::*;
use crate::content::{
    Advance, Content, Fault, Gold, HeroDef, ItemId, Layout, Level, PowerId, Region, Role, SiteId,
};

/// How long the walk out of a dungeon takes.
const WAY_OUT: Seconds = Seconds::minutes(10);

/// Which map the party is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    /// In a dungeon.
    #[default]
    Below,
    /// In town, or outside a dungeon.
    Camp,
    /// Where a threat has met it.
    Road,
}

/// How far a party has got. A lone delve has one too, for its rations.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    /// Where it is or, on the road, where it set out from.
    pub site: SiteId,
    pub whereabouts: Whereabouts,
    pub gold: Gold,
    pub rations: u32,
    /// The level that its heroes have earned.
    pub level: u8,
    pub won: BTreeSet<SiteId>,
    /// When it came to this map, and how many fights it had had then.
    pub arrival: (Seconds, u32),
    /// Those that have been chosen.
    roles: BTreeMap<Id, Role>,
    pub trip: Option<road::Trip>,
    /// The trails that it has followed to their ends, by their texts.
    trails: BTreeSet<String>,
    shelves: BTreeMap<SiteId, scenes::Shelf>,
}

/// Something that a party does between dungeons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venture {
    /// Takes the route to a neighbouring place.
    Travel(SiteId),
    /// Goes into the dungeon that it is camped at.
    Enter,
    Role(Id, Role),
    Buy(Id, ItemId),
    Sell {
        by: Id,
        item: Id,
    },
    Rations(u16),
    /// Pays for a spell.
    Heal(Id, PowerId),
    /// Buries a hero, and takes on another.
    Replace(Id, Box<HeroDef>),
    /// Takes a hero up a level, with these choices.
    Rise(Id, Advance),
    /// Hears of a dungeon that is no part of the story.
    Rumour(Box<Level>),
}

/// How far the party has got.
pub fn of(world: &World) -> &Journey {
    world.resource()
}

fn of_mut(world: &mut World) -> &mut Journey {
    world.resource_mut::<Journey>().into_inner()
}

/// The campaign, if the game is one.
pub fn region(world: &World) -> Option<&Arc<Region>> {
    world.scene().dungeon.region.as_ref()
}

/// The name of the campaign, or else of the level.
pub fn title(world: &World) -> &str {
    region(world).map_or(&world.level().name, |it| &it.campaign.name)
}

/// Whether the party is in a campaign, and not in a dungeon.
pub fn is_outdoors(world: &World) -> bool {
    region(world).is_some() && of(world).whereabouts != Whereabouts::Below
}

/// Whether the party is in town, or camped outside a dungeon.
pub fn is_in_camp(world: &World) -> bool {
    region(world).is_some() && of(world).whereabouts == Whereabouts::Camp
}

/// Whether the party has done what it came to this map for, and has only to leave.
pub fn is_done_here(world: &World) -> bool {
    let journey = of(world);
    let is_won = journey.whereabouts == Whereabouts::Below && journey.won.contains(&journey.site);
    region(world).is_some() && world.fight().is_none() && (is_won || journey.whereabouts == Whereabouts::Road)
}

impl Journey {
    /// How many tiles it has laid in the dungeons that it has left, and how many those have.
    pub fn tiles_elsewhere(&self) -> (usize, usize) {
        let tiles = self.shelves.values().flat_map(|shelf| &shelf.fog.laid);
        (tiles.clone().filter(|&&laid| laid).count(), tiles.count())
    }

    /// The monsters of the dungeons that it has left.
    pub fn monsters_elsewhere(&self) -> impl Iterator<Item = Id> {
        self.shelves.values().flat_map(|shelf| shelf.monsters.iter().copied())
    }
}

/// Whether every id in a loaded journey names what the engine will take it to.
pub(super) fn is_whole(world: &World) -> bool {
    let fits = |(site, shelf): (&SiteId, &scenes::Shelf)| {
        let tiles = region(world).and_then(|it| it.levels.get(site)).map(|it| it.tiles.len());
        [shelf.fog.laid.len(), shelf.fog.searches.len()].map(Some) == [tiles; 2]
    };
    of(world).shelves.iter().all(fits) && of(world).monsters_elsewhere().all(|id| world.find(id).is_some())
}

pub(super) fn check(world: &World, venture: &Venture) -> Verdict {
    require(world.fight().is_none(), Refusal::InFight)?;
    let hero = |id: &Id| {
        world.creatures().find(|it| it.id == *id && it.is_character()).ok_or(Refusal::NoSuchCreature)
    };
    if let Venture::Role(who, _) = venture {
        return hero(who).map(drop);
    }
    let (region, journey) = (region(world).ok_or(Refusal::NoCampaign)?, of(world));
    require(is_in_camp(world), Refusal::NotInCamp)?;
    match venture {
        Venture::Travel(to) => require(
            region.campaign.ways(&journey.site, &journey.won).iter().any(|it| it.0 == to),
            Refusal::NoWay,
        ),
        Venture::Enter => require(region.levels.contains_key(&journey.site), Refusal::NoWay),
        Venture::Rumour(level) => rumour::check(world, level),
        Venture::Rise(who, chosen) => heroes::risen(hero(who)?, chosen).map(drop),
        _ => town::price(world, venture).and_then(|price| town::can_afford(world, price)),
    }
}

pub(super) fn execute(world: &mut World, venture: &Venture) -> Verdict {
    match *venture {
        Venture::Role(who, role) => {
            // In a campaign the others keep the roles that they were shown with.
            let all = roles(world)
                .into_iter()
                .filter(|_| region(world).is_some())
                .chain([(who, role)])
                .collect::<Vec<_>>();
            of_mut(world).roles.extend(all);
        }
        Venture::Travel(ref to) => road::set_out(world, to),
        Venture::Enter => {
            let site = of(world).site.clone();
            let level = region(world).and_then(|it| it.levels.get(&site)).ok_or(Refusal::NoWay)?.clone();
            world.record(Happened::Chapter(level.name.clone()));
            scenes::change(world, level, Whereabouts::Below);
        }
        Venture::Rumour(ref level) => rumour::hear(world, level),
        Venture::Rise(who, ref chosen) => heroes::rise(world, who, chosen)?,
        _ => town::trade(world, venture)?,
    }
    Ok(())
}

/// The party leaves a dungeon for the camp outside it, or a battlefield for the rest of its road.
pub(super) fn leave(world: &mut World) {
    let was_below = of(world).whereabouts == Whereabouts::Below;
    world.record(Happened::Chapter(
        if was_below { "Back in the daylight" } else { "On the road again" }.into(),
    ));
    scenes::change(world, Level::camp().into(), Whereabouts::Camp);
    if was_below { turns::pass_time(world, WAY_OUT) } else { road::go_on(world) }
}

/// The goal of the map is met. Says whether that is the end of the game.
pub(super) fn win(world: &mut World) -> bool {
    let Some(region) = region(world).cloned() else { return true };
    let journey = of_mut(world);
    let Some(site) =
        region.campaign.dungeon(&journey.site).filter(|_| journey.whereabouts == Whereabouts::Below)
    else {
        return false;
    };
    if !journey.won.insert(site.id.clone()) {
        return false;
    }
    (journey.gold.0, journey.level) =
        (journey.gold.0.saturating_add(site.reward.0), journey.level.max(site.rises_to));
    for text in [world.level().ending.clone(), site.news.clone()].into_iter().filter(|it| !it.is_empty()) {
        world.record(Happened::Proclaimed(text));
    }
    if site.reward > Gold(0) {
        world.narrate(format!("The party has earned {}.", site.reward));
    }
    region.campaign.last() == Some(&site.id)
}

impl Game {
    /// Starts a campaign, in its town. `content` holds that of all its levels.
    pub fn campaign(region: Arc<Region>, content: Arc<Content>, start: Start) -> Result<Game, Fault> {
        let (level, campaign) = (Level::camp(), &region.campaign);
        let dungeon = Dungeon {
            layout: Layout::new(&level)?.into(),
            level: level.into(),
            content,
            region: Some(region.clone()),
        };
        let mut world = setup::muster(dungeon, start, &campaign.party, campaign.party_level)?;
        for who in world.heroes() {
            let build = world.content().heroes.get(&world.creature(who).sheet.id).cloned();
            build.into_iter().for_each(|build| world.put(who, heroes::Build(build)));
        }
        world.insert_resource(Journey {
            site: campaign.town.id.clone(),
            whereabouts: Whereabouts::Camp,
            gold: campaign.gold,
            rations: campaign.rations,
            level: world.present().map(|it| it.sheet.level).max().unwrap_or(1),
            ..Default::default()
        });
        world.record(Happened::Chapter(campaign.name.clone()));
        if !campaign.about.is_empty() {
            world.record(Happened::Proclaimed(campaign.about.clone()));
        }
        setup::open(&mut world);
        Ok(Game::new(world))
    }
}
