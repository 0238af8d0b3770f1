//! The themes in `assets/themes`. Each has a look, rooms, monsters, traps and events.

use std::sync::LazyLock;

use serde::Deserialize;

use super::plan::Plan;
use crate::content::{
    Ability, ConditionId, CreatureId, DamageKind, Fault, ItemId, Light, Look, Skill, Tag, embedded,
};
use crate::grid::Feet;

/// What kind of place a dungeon is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ThemeName {
    Crypt,
    Caves,
    Stronghold,
    Glacier,
}

impl ThemeName {
    pub const ALL: [ThemeName; 4] =
        [ThemeName::Crypt, ThemeName::Caves, ThemeName::Stronghold, ThemeName::Glacier];

    pub(super) fn theme(self) -> Result<&'static Theme, Fault> {
        static THEMES: LazyLock<[Result<Theme, String>; 4]> = LazyLock::new(|| {
            ThemeName::ALL.map(|name| {
                let file = embedded::asset("themes", &format!("{name:?}").to_lowercase());
                file.ok_or("a theme is missing")?.parse::<Theme>().map_err(|error| error.to_string())
            })
        });
        THEMES[self as usize].as_ref().map_err(Fault::new)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub look: Look,
    /// Whether corridors wind like natural passages, and most doorways have no door.
    pub winding: bool,
    /// The prop that is drawn for each light.
    pub lamp: Tag,
    /// The item that the party may be sent to fetch.
    pub relic: ItemId,
    /// The first and second halves of dungeon names.
    pub titles: (Vec<String>, Vec<String>),
    /// Descriptions of the dungeon, in which `{chief}` stands for the chief's name.
    pub about: Vec<String>,
    pub endings: Vec<String>,
    pub chiefs: Vec<String>,
    /// The stat blocks that the chief may have.
    pub bosses: Vec<CreatureId>,
    /// Groups of monsters that are encountered together.
    pub bands: Vec<Vec<CreatureId>>,
    /// Names and texts for corridors.
    pub passages: Vec<(String, String)>,
    pub traps: Vec<TrapTemplate>,
    pub inscriptions: Vec<String>,
    pub events: Vec<EventTemplate>,
    pub rooms: Vec<RoomTemplate>,
}

/// A trap template, which is scaled to the party's level.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapTemplate {
    pub name: String,
    pub save: Ability,
    pub kind: DamageKind,
    pub condition: Option<ConditionId>,
}

/// A template for an entry of the event table, which is scaled to the party's level.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventTemplate {
    pub on: (u8, u8),
    pub text: String,
    pub brings: EventEffect,
}

/// The effect of an entry of the event table.
#[derive(Clone, Deserialize)]
pub enum EventEffect {
    Wanderers,
    Hazard(Ability, DamageKind),
    Respite,
    Potion,
    /// A magic item, or something to use up.
    Prize,
    Supplies,
    /// One hero has this condition until a rest, unless it makes the saving throw.
    Bane(Ability, ConditionId),
    /// Every hero has this condition until a rest.
    Boon(ConditionId),
    /// The party may try this, with a skill, or leave it. Then come what a success and a failure say and bring.
    Gamble(String, Skill, Box<(String, EventEffect)>, Box<(String, EventEffect)>),
}

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    Entrance,
    Hall,
    Chasm,
    Ledge,
    Tall,
    Choke,
    Lair,
    /// A side room to rest in.
    Refuge,
    /// A side room behind a secret door.
    Vault,
}

impl Role {
    /// The roles whose terrain gives the movement and combat rules something to work with.
    pub const SET_PIECES: [Role; 4] = [Role::Chasm, Role::Ledge, Role::Tall, Role::Choke];

    /// Whether the role is that of a main room rather than a side room.
    pub fn is_main(self) -> bool {
        !matches!(self, Role::Refuge | Role::Vault)
    }
}

/// A hand-drawn room template.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomTemplate {
    pub role: Role,
    pub names: Vec<String>,
    pub text: String,
    #[serde(default)]
    pub notes: String,
    pub ceiling: Option<Feet>,
    pub pits: Option<Feet>,
    #[serde(default)]
    pub light: Light,
    pub plan: Plan,
}
