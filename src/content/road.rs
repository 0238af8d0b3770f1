//! The open country: its kinds, a stretch of it, and the maps that it is fought over.

use serde::{Deserialize, Serialize};

use super::level::Lamp;
use super::{CreatureId, Dice, ItemId, Level, Look, embedded};
use crate::grid::Square;

/// A kind of country.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// How easy something is to come by: food, or tracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    Easy,
    Fair,
    Hard,
}

/// What a hero does on the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Navigator,
    Scout,
    Forager,
    Tracker,
}

impl Role {
    /// All four, the most needed first.
    pub const ALL: [Role; 4] = [Role::Navigator, Role::Scout, Role::Forager, Role::Tracker];
}

/// Tracks that lead to something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trail {
    /// Read out when they are followed.
    pub text: String,
    /// In days.
    pub age: u8,
    pub ground: Option<Ease>,
    pub finds: Vec<ItemId>,
}

/// Part of a journey, over one kind of country.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub terrain: Land,
    pub days: u8,
    #[serde(default)]
    pub plenty: Option<Ease>,
    /// What may be met, and how many.
    #[serde(default)]
    pub threats: Vec<(CreatureId, Dice)>,
    #[serde(default)]
    pub trail: Option<Trail>,
}

impl Land {
    /// All ten.
    pub const ALL: [Land; 10] = {
        use Land::*;
        [Aquatic, Arctic, Coast, Desert, Forest, Grassland, Hill, Mountain, Swamp, Underdark]
    };

    /// Its name, in small letters.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// How easily it gives food, unless a leg says otherwise.
    pub fn plenty(self) -> Ease {
        match self {
            Land::Forest | Land::Coast | Land::Grassland => Ease::Easy,
            Land::Hill | Land::Swamp | Land::Aquatic => Ease::Fair,
            Land::Arctic | Land::Desert | Land::Mountain | Land::Underdark => Ease::Hard,
        }
    }

    /// How well it holds tracks, unless a trail says otherwise.
    pub fn ground(self) -> Ease {
        match self {
            Land::Arctic | Land::Swamp | Land::Coast => Ease::Easy,
            Land::Forest | Land::Grassland | Land::Hill | Land::Desert => Ease::Fair,
            Land::Mountain | Land::Underdark | Land::Aquatic => Ease::Hard,
        }
    }

    /// Where a threat is fought in it. The party starts in the west.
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
    /// Where the monsters start on a [battlefield](Land::battlefield).
    pub const AMBUSH: Square = Square::new(16, 6);

    /// Where a party is between dungeons.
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
