//! Overland travel: kinds of terrain, legs of a journey, and the maps for fights on the road.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::level::Lamp;
use super::{CreatureId, Dice, ItemId, Level, Look, embedded};
use crate::grid::Square;

/// A kind of overland terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Land {
    Aquatic,
    Arctic,
    Coast,
    Desert,
    Forest,
    #[default]
    Grassland,
    Hill,
    Mountain,
    Swamp,
    Underdark,
}

/// How easy food or tracks are to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Fair,
    Hard,
}

/// A hero's job during overland travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Navigator,
    Scout,
    Forager,
    Tracker,
}

impl Role {
    /// All four roles, the most needed first.
    pub const ALL: [Role; 4] = [Role::Navigator, Role::Scout, Role::Forager, Role::Tracker];
}

/// Tracks that lead to something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trail {
    /// The text that is read out when the tracks are followed.
    pub text: String,
    /// The age of the tracks in days.
    pub age: u8,
    pub ground: Option<Difficulty>,
    pub finds: Vec<ItemId>,
}

/// A part of a journey, over one kind of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub terrain: Land,
    pub days: u8,
    #[serde(default)]
    pub plenty: Option<Difficulty>,
    /// The monsters that the party may meet, each with the dice for their number.
    #[serde(default)]
    pub threats: Vec<(CreatureId, Dice)>,
    #[serde(default)]
    pub trail: Option<Trail>,
    /// Whether the threats are sized to the party, and joined by the terrain's own monsters.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub scales: bool,
}

impl Land {
    /// All ten kinds of terrain.
    pub const ALL: [Land; 10] = {
        [
            Self::Aquatic,
            Self::Arctic,
            Self::Coast,
            Self::Desert,
            Self::Forest,
            Self::Grassland,
            Self::Hill,
            Self::Mountain,
            Self::Swamp,
            Self::Underdark,
        ]
    };

    /// Returns the terrain's name in lower case.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Returns the monsters that live in the terrain.
    pub fn monsters(self) -> &'static [CreatureId] {
        static ALL: LazyLock<BTreeMap<Land, Vec<CreatureId>>> = LazyLock::new(|| {
            embedded::asset("roads", "monsters").and_then(|it| it.parse().ok()).unwrap_or_default()
        });
        ALL.get(&self).map_or(&[], Vec::as_slice)
    }

    /// Returns how easy foraging is in the terrain, unless a leg says otherwise.
    pub fn plenty(self) -> Difficulty {
        match self {
            Land::Forest | Land::Coast | Land::Grassland => Difficulty::Easy,
            Land::Hill | Land::Swamp | Land::Aquatic => Difficulty::Fair,
            Land::Arctic | Land::Desert | Land::Mountain | Land::Underdark => Difficulty::Hard,
        }
    }

    /// Returns how easy tracking is in the terrain, unless a trail says otherwise.
    pub fn ground(self) -> Difficulty {
        match self {
            Land::Arctic | Land::Swamp | Land::Coast => Difficulty::Easy,
            Land::Forest | Land::Grassland | Land::Hill | Land::Desert => Difficulty::Fair,
            Land::Mountain | Land::Underdark | Land::Aquatic => Difficulty::Hard,
        }
    }

    /// Returns the level on which a threat is fought in the terrain. The party starts in the west.
    pub fn battlefield(self) -> Level {
        let (map, look) = match self {
            Land::Arctic => ("arctic", Look::Snow),
            Land::Mountain => ("mountain", Look::Snow),
            Land::Desert | Land::Underdark => ("mountain", Look::Cave),
            Land::Forest => ("forest", Look::Grass),
            Land::Hill => ("hill", Look::Grass),
            Land::Swamp | Land::Aquatic => ("swamp", Look::Grass),
            Land::Grassland | Land::Coast => ("grassland", Look::Grass),
        };
        let rows =
            embedded::ASSETS.get_file(format!("roads/{map}.txt")).and_then(|file| file.contents_utf8());
        Level {
            name: "On the road".into(),
            quest: "Beat off the attack, and go on.".into(),
            map: rows.unwrap_or_default().lines().map(String::from).collect(),
            start: [(6, 7), (5, 6), (5, 8), (3, 7)].map(|(x, y)| Square::new(x, y)).into(),
            look,
            ..Level::default()
        }
    }
}

impl Level {
    /// The square where the monsters start on a [battlefield](Land::battlefield).
    pub const AMBUSH: Square = Square::new(16, 6);

    /// Returns the camp level, where the party is between dungeons.
    pub fn camp() -> Level {
        Level {
            name: "In camp".into(),
            map: [
                "###########",
                "##.......##",
                "#.........#",
                "#.........#",
                "#.........#",
                "##.......##",
                "###########",
            ]
            .map(String::from)
            .into(),
            start: [(4, 3), (5, 2), (6, 3), (5, 4)].map(|(x, y)| Square::new(x, y)).into(),
            lights: vec![Lamp::at(Square::new(5, 3))],
            look: Look::Grass,
            ..Level::default()
        }
    }
}
