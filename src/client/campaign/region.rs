//! The region as the party knows it, and the party's place in it.

use serde::Serialize;

use crate::client::Client;
use crate::content::{Face, Gold, Land, Route, Side, SiteId};
use crate::engine::commands::CampaignCommand;
use crate::engine::state::{WorldExt, campaign};
use crate::generate::Recipe;

/// A point of the region's map, in hundredths of its width and height.
pub type MapPoint = (u8, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SiteKind {
    Town,
    Dungeon,
    WonDungeon,
}

/// A place that the party knows the way to.
#[derive(Clone, Debug, Serialize)]
pub struct SiteView {
    pub id: SiteId,
    pub kind: SiteKind,
    pub name: String,
    pub at: MapPoint,
    pub about: String,
}

/// A road between two known places, by their indices in [`CampaignView::sites`].
#[derive(Clone, Debug, Serialize)]
pub struct RouteView {
    pub ends: [usize; 2],
    pub days: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct CampaignView {
    pub name: String,
    /// The town, and then the dungeons.
    pub sites: Vec<SiteView>,
    pub routes: Vec<RouteView>,
    /// The kind of country round some points, from which the map's scenery is drawn.
    pub terrain: Vec<(MapPoint, Land)>,
    /// The place that the party is at, with what there is to read there.
    pub here: SiteView,
    pub party: Vec<Face>,
    pub gold: Gold,
    pub rations: u32,
    pub days_of_food: u32,
}

impl Client<'_> {
    pub fn campaign(self) -> Option<CampaignView> {
        let (region, state) = (campaign::region(self.world())?, campaign::of(self.world()));
        let def = &region.campaign;
        let at = |id: &SiteId| def.dungeon(id).map_or(def.town.at, |it| it.at);
        let site = |id: &SiteId| SiteView {
            id: id.clone(),
            kind: match def.dungeon(id) {
                None => SiteKind::Town,
                Some(_) if state.won.contains(id) => SiteKind::WonDungeon,
                Some(_) => SiteKind::Dungeon,
            },
            name: region.name(id).into(),
            at: at(id),
            about: region.levels.get(id).map_or(&def.town.text, |it| &it.about).clone(),
        };
        let dungeons = def.dungeons.iter().map(|it| &it.id).filter(|id| def.is_open(id, &state.won));
        let sites: Vec<_> = [&def.town.id].into_iter().chain(dungeons).map(site).collect();
        let index = |id: &SiteId| sites.iter().position(|it| it.id == *id);
        let route =
            |it: &Route| Some(RouteView { ends: [index(&it.from)?, index(&it.to)?], days: it.days() });

        let mut terrain = Vec::new();
        for route in &def.routes {
            let (from, to, halves) = (at(&route.from), at(&route.to), 2 * route.legs.len());
            for (half, leg) in (1..).step_by(2).zip(&route.legs) {
                let between = |a: u8, b: u8| {
                    ((usize::from(a) * (halves - half) + usize::from(b) * half) / halves) as u8
                };
                terrain.push(((between(from.0, to.0), between(from.1, to.1)), leg.terrain));
            }
        }
        let about = match def.dungeon(&state.site).zip(region.levels.get(&state.site)) {
            Some((site, _)) if state.won.contains(&site.id) => site.news.clone(),
            Some((_, level)) => format!("{} {}", level.about, level.quest),
            None => def.town.text.clone(),
        };
        Some(CampaignView {
            name: def.name.clone(),
            routes: def.routes.iter().filter_map(route).collect(),
            sites,
            terrain,
            here: SiteView { about, ..site(&state.site) },
            party: self.world().side(Side::Party).map(|hero| hero.sheet.face()).collect(),
            gold: state.gold,
            rations: state.rations,
            days_of_food: state.rations / self.world().heroes().len().max(1) as u32,
        })
    }

    /// The places on the quickest way to a goal, starting with where the party is.
    pub fn way_to(self, goal: &SiteId) -> Vec<SiteId> {
        let state = campaign::of(self.world());
        campaign::region(self.world())
            .and_then(|it| it.campaign.way(&state.site, goal, &state.won))
            .unwrap_or_default()
            .0
    }

    /// The command that has the party hear of a random dungeon that suits it, and that dungeon's place.
    pub fn rumour(self, seed: u64) -> Option<(CampaignCommand, SiteId)> {
        let world = self.world();
        let (party_level, heroes) = (campaign::of(world).level, world.side(Side::Party).count() as u8);
        let recipe = Recipe { seed, party_level, heroes, has_relic: false, ..Recipe::default() };
        let level = recipe.dungeon(world.content()).ok()?;
        Some((CampaignCommand::Rumour(level.into()), crate::engine::campaign::rumour::SITE.clone()))
    }
}
