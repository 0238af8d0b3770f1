//! The dungeon generator. A theme's hand-drawn rooms are rotated, joined by corridors and stocked for a
//! party.

mod build;
pub mod descent;
mod encounters;
mod hazards;
mod plan;
mod rng;
mod room_graph;
mod stock;
mod theme;
mod treasure;

use std::ops::RangeInclusive;

use rng::DungeonRng;
pub use theme::ThemeName;
use theme::{Role, Theme};

use crate::content::{Content, CreatureId, DEFAULT_HERO_LEVEL, Fault, Level};

/// How many main rooms a dungeon can have.
pub const ROOMS: RangeInclusive<u8> = 3..=60;
/// How many main rooms a dungeon has by default.
const USUAL_ROOMS: RangeInclusive<i32> = 3..=6;
/// The party levels that a dungeon can be generated for.
pub const LEVELS: RangeInclusive<u8> = 1..=20;

/// The inputs of the generator. The same recipe always makes the same dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    /// The number of main rooms, or `None` to let the seed pick.
    pub rooms: Option<u8>,
    /// The theme, or `None` to let the seed pick.
    pub theme: Option<ThemeName>,
    pub party_level: u8,
    /// How many heroes the encounters are budgeted for.
    pub heroes: u8,
    /// Whether the goal may be to fetch a relic. In a campaign, the party could already have that relic.
    pub has_relic: bool,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            seed: 0,
            rooms: None,
            theme: None,
            party_level: DEFAULT_HERO_LEVEL,
            heroes: 4,
            has_relic: true,
        }
    }
}

impl Recipe {
    /// Returns the party's level, clamped to the range that the tables cover.
    fn level(&self) -> u8 {
        self.party_level.clamp(*LEVELS.start(), *LEVELS.end())
    }

    fn party(&self) -> Vec<CreatureId> {
        Level::default().party.into_iter().cycle().take(self.heroes.max(1).into()).collect()
    }

    /// Generates the dungeon, using the stat blocks in `content`.
    pub fn dungeon(&self, content: &Content) -> Result<Level, Fault> {
        // The map has its own random stream, so that it is the same for any party.
        let (mut shape, mut filling) = (DungeonRng::new(self.seed, 0), DungeonRng::new(self.seed, 1));
        let (name, rooms) =
            (ThemeName::ALL[shape.below(ThemeName::ALL.len())], shape.within(USUAL_ROOMS) as u8);
        let theme = self.theme.unwrap_or(name).theme()?;
        let rooms = self.rooms.unwrap_or(rooms).clamp(*ROOMS.start(), *ROOMS.end());
        let room_graph = room_graph::RoomGraph::dig(theme, rooms.into(), &mut shape)?;
        let mut level = build::level(&room_graph, theme, self, &mut shape);
        let chief = shape.any(&theme.chiefs);
        level.about = shape.any(&theme.about).replace("{chief}", &chief);
        treasure::stock(&mut level, &room_graph, theme, self, &chief, &mut filling);
        hazards::lay(&mut level, &room_graph, theme, self, content, &mut filling);
        encounters::stock(&mut level, &room_graph, theme, self, &chief, content, &mut filling)?;
        level.check(content).map(|_| level)
    }
}

#[cfg(test)]
mod tests;
