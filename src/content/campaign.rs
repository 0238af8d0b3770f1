//! The campaign format: a town, some dungeons, and the routes between them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Content, CreatureId, EventAction, Fault, Gold, ItemId, Leg, Level, Pack, Party, PowerId, SiteId,
    pack_check,
};
use crate::content::Person;

/// The most dungeons, and the most routes, in a campaign.
const MOST: usize = 100;
/// The most days in one leg of a route.
const LONGEST_LEG: u8 = 30;

/// A campaign's town.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Town {
    pub id: SiteId,
    pub name: String,
    pub text: String,
    /// The town's position on the region map, in hundredths from the top left.
    pub at: (u8, u8),
    /// The items for sale.
    pub stock: Vec<ItemId>,
    /// The spells that the party can pay to have cast, with their prices.
    pub healing: Vec<(PowerId, Gold)>,
    /// The names of the recruits who can replace a dead hero.
    pub recruits: Vec<String>,
    pub people: Vec<Person>,
}

/// A dungeon's entry in a campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    pub id: SiteId,
    /// A level file relative to the campaign's folder, or the name of a built-in level.
    pub level: String,
    pub at: (u8, u8),
    /// The dungeons that must be won before the route to this one is known.
    pub after: Vec<SiteId>,
    /// The gold paid for winning the dungeon.
    pub reward: Gold,
    /// The level that the party reaches by winning the dungeon.
    pub rises_to: u8,
    /// The text that the players are told on winning the dungeon.
    pub news: String,
}

/// A route between two sites, which can be travelled in both directions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub from: SiteId,
    pub to: SiteId,
    pub legs: Vec<Leg>,
}

impl Route {
    /// Returns the route's other end, if `site` is one of its ends.
    pub fn beyond(&self, site: &SiteId) -> Option<&SiteId> {
        [(&self.from, &self.to), (&self.to, &self.from)].into_iter().find(|it| it.0 == site).map(|it| it.1)
    }

    /// Returns the days that the route takes a party that does not get lost.
    pub fn days(&self) -> u32 {
        self.legs.iter().map(|leg| u32::from(leg.days)).sum()
    }
}

/// A campaign file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Campaign {
    /// The version of this format.
    pub version: u32,
    pub name: String,
    /// The text that the players are told as the campaign begins. `ending` is told when they win.
    pub about: String,
    pub ending: String,
    pub rules: Vec<String>,
    pub party: Vec<CreatureId>,
    pub party_level: u8,
    pub gold: Gold,
    pub rations: u32,
    pub town: Town,
    pub dungeons: Vec<Site>,
    pub routes: Vec<Route>,
    /// The dungeon that must be won to win the campaign. Defaults to the last.
    pub goal: Option<SiteId>,
    /// Whether the campaign is one random floor after another, with no town, dungeons or routes of its own.
    pub endless: bool,
    pub content: Pack,
    pub packs: Vec<String>,
}

impl Default for Campaign {
    fn default() -> Campaign {
        let Level { party, .. } = Level::default();
        Campaign {
            version: Campaign::VERSION,
            name: "A campaign".into(),
            about: String::new(),
            ending: String::new(),
            rules: vec!["house".into(), "wilderness-travel".into()],
            party,
            party_level: 1,
            gold: Gold(50),
            rations: 20,
            town: Town::default(),
            dungeons: Vec::new(),
            routes: Vec::new(),
            goal: None,
            endless: false,
            content: Pack::default(),
            packs: Vec::new(),
        }
    }
}

impl Leg {
    /// Checks the leg's length, its trail's items and its threats.
    pub fn check(&self, content: &Content) -> Result<(), Fault> {
        if !(1..=LONGEST_LEG).contains(&self.days) {
            return Err(Fault::at_field("days", format!("a leg takes 1 to {LONGEST_LEG} days")));
        }
        self.trail.iter().flat_map(|it| &it.finds).try_for_each(|id| content.find_item(id).map(drop))?;
        let threats: Vec<_> =
            self.threats.iter().map(|(id, count)| EventAction::Monsters(id.clone(), count.clone())).collect();
        EventAction::check_all(&threats, content, "threats")
    }
}

impl Campaign {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// Returns the dungeon with this id.
    pub fn dungeon(&self, id: &SiteId) -> Option<&Site> {
        self.dungeons.iter().find(|it| it.id == *id)
    }

    /// Returns the dungeon that must be won to win the campaign. An endless one cannot be won.
    pub fn last(&self) -> Option<&SiteId> {
        self.goal.as_ref().or(self.dungeons.last().map(|it| &it.id)).filter(|_| !self.endless)
    }

    /// Whether the route to a site is known, given the dungeons already won.
    pub fn is_open(&self, site: &SiteId, won: &BTreeSet<SiteId>) -> bool {
        self.dungeon(site).is_none_or(|it| it.after.iter().all(|id| won.contains(id)))
    }

    /// Returns the open routes from a site, each with its destination.
    pub fn ways<'c>(&'c self, from: &SiteId, won: &BTreeSet<SiteId>) -> Vec<(&'c SiteId, &'c Route)> {
        let ways = self.routes.iter().filter_map(|route| Some((route.beyond(from)?, route)));
        ways.filter(|it| self.is_open(it.0, won)).collect()
    }

    /// Returns the sites on the quickest path between two sites, both included, and the days that it takes.
    pub fn way(&self, from: &SiteId, to: &SiteId, won: &BTreeSet<SiteId>) -> Option<(Vec<SiteId>, u32)> {
        let next = |at: &SiteId| {
            self.ways(at, won).into_iter().map(|(to, route)| (to.clone(), route.days())).collect::<Vec<_>>()
        };
        pathfinding::prelude::dijkstra(from, next, |at| at == to)
    }

    /// Spreads the sites that have no `at` over the map, in rows that wind up from the bottom.
    pub fn lay_out(&mut self) {
        let count = self.dungeons.len() + 1;
        let columns = count.isqrt() + 1;
        let places = [&mut self.town.at].into_iter().chain(self.dungeons.iter_mut().map(|it| &mut it.at));
        for (index, at) in places.enumerate().filter(|it| *it.1 == (0, 0)) {
            let (row, step) = (index / columns, index % columns);
            let column = if row % 2 == 0 { step } else { columns - 1 - step };
            let up = (2 * row + 1) * 36 / count.div_ceil(columns) + column % 2 * 6;
            *at = (((2 * column + 1) * 50 / columns) as u8, (96 - up) as u8);
        }
    }

    /// Checks the campaign's size and version, before any of its levels is read.
    pub fn check_size(&self) -> Result<(), Fault> {
        Fault::check_version(self.version, Campaign::VERSION)?;
        if self.endless {
            let cause = "an endless campaign makes its own floors, and has no `dungeons` or `routes`";
            let is_bare = self.dungeons.is_empty() && self.routes.is_empty();
            return if is_bare { Ok(()) } else { Err(Fault::at_field("endless", cause)) };
        }
        let fits = (1..=MOST).contains(&self.dungeons.len()) && self.routes.len() <= MOST;
        let cause = format!("a campaign has 1 to {MOST} dungeons, and at most {MOST} routes");
        if fits { Ok(()) } else { Err(Fault::at_field("dungeons", cause)) }
    }

    /// Checks everything in the campaign except its levels.
    pub fn check(&self, content: &Content) -> Result<(), Fault> {
        pack_check::check_named(self.town.id.as_ref(), &self.town.name)
            .map_err(|it| Fault::at_field("town", it.cause))?;
        let ids: Vec<&SiteId> =
            [&self.town.id].into_iter().chain(self.dungeons.iter().map(|it| &it.id)).collect();
        if let Some((place, twice)) = ids.iter().enumerate().find(|(place, id)| ids[..*place].contains(id)) {
            return Err(Fault::at_field("id", format!("two places have the id \"{twice}\""))
                .in_item("dungeons", place - 1));
        }
        let known = |what: &str, among: &[&SiteId], id: &SiteId| {
            if among.contains(&id) { Ok(()) } else { Err(Fault::unknown(what, id.as_ref(), among)) }
        };
        Fault::check_items("dungeons", &self.dungeons, |site| {
            site.after
                .iter()
                .try_for_each(|id| known("dungeon", &ids[1..], id))
                .map_err(|it| it.in_field("after"))
        })?;
        self.goal
            .iter()
            .try_for_each(|id| known("dungeon", &ids[1..], id))
            .map_err(|it| it.in_field("goal"))?;
        Fault::check_items("routes", &self.routes, |route| {
            [&route.from, &route.to].into_iter().try_for_each(|id| known("place", &ids, id))?;
            if route.from == route.to || !(1..=10).contains(&route.legs.len()) {
                let cause = "a route joins two different places, in 1 to 10 legs";
                return Err(Fault::new(cause));
            }
            Fault::check_items("legs", &route.legs, |leg| leg.check(content))
        })?;
        let places = [self.town.at].into_iter().chain(self.dungeons.iter().map(|it| it.at));
        if let Some((x, y)) = places.into_iter().find(|&(x, y)| x.max(y) > 100) {
            return Err(Fault::new("a place on the map runs from 0 to 100 each way")
                .inside(super::PathStep::Square(crate::grid::Square::new(x.into(), y.into()))));
        }
        self.town.stock.iter().try_for_each(|id| content.find_item(id).map(drop))?;
        self.town.healing.iter().try_for_each(|it| content.find_power(&it.0).map(drop))?;
        if !(1..=Party::MOST).contains(&self.party.len()) {
            return Err(Fault::at_field("party", format!("a party has 1 to {} heroes", Party::MOST)));
        }
        self.party.iter().try_for_each(|id| content.sheet(id, Some(self.party_level)).map(drop))?;
        self.check_people(content)?;
        self.check_reach()
    }

    /// Checks that every dungeon can be reached, by winning each reachable one in turn.
    fn check_reach(&self) -> Result<(), Fault> {
        let mut won = BTreeSet::new();
        while let Some(next) = self
            .dungeons
            .iter()
            .find(|it| !won.contains(&it.id) && self.way(&self.town.id, &it.id, &won).is_some())
        {
            won.insert(next.id.clone());
        }
        self.dungeons.iter().find(|it| !won.contains(&it.id)).map_or(Ok(()), |it| {
            let cause = format!(
                "no party can get to \"{}\": it lacks a route, or waits for a dungeon beyond it",
                it.id
            );
            Err(Fault::new(cause).in_definition("dungeons", &it.id))
        })
    }
}

/// A campaign with its levels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    pub campaign: Campaign,
    pub levels: BTreeMap<SiteId, Arc<Level>>,
    /// The differing definitions of each dungeon that has its own meaning for an id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variations: BTreeMap<SiteId, Variation>,
}

/// The definitions that differ between one dungeon and the rest of its campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variation {
    pub inside: Pack,
    pub outside: Pack,
}

impl Variation {
    /// Returns how a dungeon's `own` content differs from the campaign's, which must hold every id in `own`.
    pub fn between(campaign: &Content, own: &Content) -> Variation {
        Variation { inside: own.beyond(campaign), outside: campaign.beyond(&own.over(campaign)) }
    }
}

impl Region {
    /// Returns the name of a dungeon or of the town.
    pub fn name(&self, site: &SiteId) -> &str {
        self.levels.get(site).map_or(&self.campaign.town.name, |level| &level.name)
    }
}
