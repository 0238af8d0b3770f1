//! The party's destination between fights, and the route there.

use super::route::{RouteKey, RouteMap};
use crate::content::{Goal, TileIndex};
use crate::engine::query::items;
use crate::engine::state::{Chest, Creature, Fog, Id, OnFloor, WorldExt};
use crate::grid::{Field, Square};

/// The highest route cost that the party pays to open a chest that is not the goal.
const DETOUR: u32 = 70;

/// A square that the party is heading for, and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Go(Square),
    Loot(Id, Square),
    Search(TileIndex, Square),
    /// Pick up the prize, where it was dropped or its bearer fell.
    Recover(Id, Square),
}

impl Errand {
    fn square(self) -> Square {
        let (Errand::Go(square)
        | Errand::Loot(_, square)
        | Errand::Search(_, square)
        | Errand::Recover(_, square)) = self;
        square
    }
}

/// Why the party would go somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    /// An unlocked chest is nearby.
    EasyLoot,
    /// The level's goal is known to be there.
    Goal,
    /// The square leads to a tile that is not yet laid.
    Frontier,
    /// Any chest might hold the prize.
    Prize,
    /// Nowhere is left to go, so there must be a secret door.
    Secrets,
}

/// An errand and the distance field that leads to it. A long route is slow to find and takes many moves to
/// walk, so a trip is cached from one move to the next.
#[derive(Debug)]
pub struct Trip {
    pub errand: Errand,
    pub field: Field,
    reason: Reason,
    /// The errands from which this one was chosen as the nearest.
    choices: Vec<Errand>,
    survey: RouteKey,
}

impl Trip {
    /// Returns the trip to the nearest of the most urgent errands. Reuses `last` if the party is still on its
    /// route and has learnt nothing new.
    pub fn choose(leader: Creature, chart: &RouteMap, party: &[Square], last: Option<Trip>) -> Option<Trip> {
        let survey = chart.survey();
        let is_on_the_way = |trip: &Trip| party.iter().all(|&it| trip.field.at(it).is_some());
        let mut last = last.filter(|it| it.survey == survey && is_on_the_way(it));
        Reason::BY_URGENCY.into_iter().find_map(|reason| {
            let errands = || reason.errands(leader, chart);
            // The frontier depends only on the survey, which has already been compared.
            let holds = |it: &mut Trip| {
                it.reason == reason && (reason == Reason::Frontier || it.choices == errands())
            };
            last.take_if(holds).or_else(|| {
                let (choices, most) = (errands(), if reason == Reason::EasyLoot { DETOUR } else { u32::MAX });
                let errand = nearest(chart, leader.space.at, &choices, most)?;
                let field = chart.field(&[errand.square()], party);
                Some(Trip { errand, field, reason, choices, survey: survey.clone() })
            })
        })
    }
}

/// Returns the errand with the shortest route, if that costs no more than `most`.
fn nearest(chart: &RouteMap, from: Square, errands: &[Errand], most: u32) -> Option<Errand> {
    let squares: Vec<Square> = errands.iter().map(|errand| errand.square()).collect();
    let field = chart.field_within(&squares, &[from], most);
    let end = chart.destination(&field, from).filter(|_| field.at(from) <= Some(most))?;
    errands.iter().copied().find(|errand| errand.square() == end)
}

impl Reason {
    const BY_URGENCY: [Reason; 5] =
        [Reason::EasyLoot, Reason::Goal, Reason::Frontier, Reason::Prize, Reason::Secrets];

    /// Returns the errands that this reason gives the party.
    fn errands(self, leader: Creature, chart: &RouteMap) -> Vec<Errand> {
        let world = leader.world;
        let (fog, layout) = (world.resource::<Fog>(), world.layout());
        let charted = |square: Square| fog.charts(layout, square);
        let chests =
            || world.with_component::<Chest>().filter(|(_, chest)| !chest.open && charted(chest.def.at));
        let loot = |(id, chest): (Id, &Chest)| Errand::Loot(id, chest.def.at);
        match (self, &world.level().goal) {
            (Reason::EasyLoot, _) => chests()
                .filter(|(_, chest)| {
                    chest.def.locked.is_none() && chest.def.at.steps_to(leader.space.at) < 12
                })
                .map(loot)
                .collect(),
            (Reason::Goal, &Goal::Reach(square)) if charted(square) => vec![Errand::Go(square)],
            (Reason::Goal, Goal::Fetch(prize)) => {
                let dropped = world.with_component::<OnFloor>().map(|(item, it)| (item, it.0));
                let fallen = world.creatures().filter(|it| it.is_hero() && it.is_dead());
                let loose =
                    dropped.chain(fallen.flat_map(|who| who.gear().map(move |it| (it.0, who.space.at))));
                let is_prize =
                    |it: &(Id, Square)| items::kind(world, it.0).is_some_and(|def| def.id == *prize);
                loose.filter(is_prize).map(|(item, at)| Errand::Recover(item, at)).collect()
            }
            (Reason::Frontier, _) => {
                let map = chart.map();
                let leads_on = |at: Square| {
                    at.sides()
                        .into_iter()
                        .any(|it| map.is_open(it) && charted(it) && map.can_shift(it.into(), at))
                };
                let thresholds = layout.thresholds.iter().copied();
                thresholds
                    .filter(|&at| map.is_open(at) && !charted(at) && leads_on(at))
                    .map(Errand::Go)
                    .collect()
            }
            (Reason::Prize, Goal::Fetch(_)) => chests().map(loot).collect(),
            (Reason::Secrets, _) => {
                let laid = || (0..).map(TileIndex).zip(&fog.searches).filter(|it| fog.is_laid(it.0));
                let floor = |tile: TileIndex| {
                    layout.tiles[tile.0].iter().filter(|&&at| !world.map().cell(at).is_pit())
                };
                // Search four times per visit, so that the party finishes with one tile before it leaves.
                let fewest = laid().map(|it| it.1 / 4).min();
                let tiles = laid().filter(|it| Some(it.1 / 4) == fewest);
                tiles
                    .filter_map(|(tile, _)| {
                        Some(Errand::Search(tile, *floor(tile).nth(floor(tile).count() / 2)?))
                    })
                    .collect()
            }
            (Reason::Goal | Reason::Prize, _) => Vec::new(),
        }
    }
}
