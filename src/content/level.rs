//! The level format: a dungeon as a DM writes it.

use serde::{Deserialize, Serialize};

use super::{Ability, CreatureId, Dice, ItemId, Outcome, Pack, Tag};
use crate::grid::{Feet, Place, Square};

/// A dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// The version of this format.
    pub version: u32,
    pub name: String,
    /// What the players are told before they go in.
    pub about: String,
    /// Presets, rule ids and ruleset files.
    pub rules: Vec<String>,
    /// The rows of the map.
    pub map: Vec<String>,
    /// Thin walls, each between two squares.
    pub walls: Vec<(Square, Square)>,
    pub tiles: Vec<TileDef>,
    pub heights: Vec<Height>,
    /// Where the heroes stand, from the front of the marching order to the back.
    pub start: Vec<Square>,
    pub party: Vec<CreatureId>,
    /// The level of the ready-made heroes among them.
    pub party_level: u8,
    /// Doors that are more than plain, and thin ones.
    pub doors: Vec<DoorDef>,
    pub traps: Vec<TrapDef>,
    pub chests: Vec<ChestDef>,
    pub lights: Vec<Lamp>,
    /// Furnishings that are only there to be looked at.
    pub props: Vec<(Tag, Square)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inscriptions: Vec<Inscription>,
    /// What a map with no tiles is built of.
    pub look: Look,
    pub monsters: Vec<MonsterDef>,
    pub goal: Goal,
    /// The goal in the players' words.
    pub quest: String,
    /// What the players are told when they win.
    pub ending: String,
    /// The 2d12 table.
    pub events: Vec<EventDef>,
    /// Creatures, items, powers and conditions of its own.
    pub content: Pack,
    /// Pack files that come before that, from this file's folder.
    pub packs: Vec<String>,
}

impl Level {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// The entry of the event table that a roll brings.
    pub fn event(&self, roll: i32) -> Option<&EventDef> {
        self.events.iter().find(|event| (event.on.0.into()..=event.on.1.into()).contains(&roll))
    }
}

impl Default for Level {
    fn default() -> Level {
        Level {
            version: Level::VERSION,
            name: "A dungeon".into(),
            about: String::new(),
            rules: vec!["house".into()],
            map: Vec::new(),
            walls: Vec::new(),
            tiles: Vec::new(),
            heights: Vec::new(),
            start: Vec::new(),
            party: ["fighter", "rogue", "cleric", "wizard"].map(CreatureId::of).into(),
            doors: Vec::new(),
            traps: Vec::new(),
            chests: Vec::new(),
            lights: Vec::new(),
            props: Vec::new(),
            inscriptions: Vec::new(),
            look: Look::default(),
            monsters: Vec::new(),
            goal: Goal::Clear,
            quest: String::new(),
            ending: String::new(),
            events: Vec::new(),
            content: Pack::default(),
            packs: Vec::new(),
            party_level: super::USUAL_LEVEL,
        }
    }
}

/// A tile's position in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileIndex(pub usize);

/// How well lit a square is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Light {
    #[default]
    Dark,
    Dim,
    Bright,
}

/// What a tile is built of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Stone,
    Cave,
    Crypt,
    Grass,
    Snow,
}

/// A room or a corridor: the open squares of a rectangle that no earlier tile has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileDef {
    pub name: String,
    pub from: Square,
    pub to: Square,
    /// Read out when it is laid.
    #[serde(default)]
    pub text: String,
    /// Advice for new players, shown with the text.
    #[serde(default)]
    pub hint: String,
    /// For the DM's eyes only.
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub look: Look,
    #[serde(default)]
    pub light: Light,
    #[serde(default)]
    pub floor: Feet,
    /// Above its floor.
    #[serde(default = "ten_feet")]
    pub ceiling: Feet,
    /// How deep its pits are.
    #[serde(default = "ten_feet")]
    pub pits: Feet,
    /// With its doors shut, the party can rest here undisturbed.
    #[serde(default)]
    pub secure: bool,
    /// What happens when it is laid.
    #[serde(default)]
    pub then: Vec<Happening>,
}

fn ten_feet() -> Feet {
    Feet(10)
}

/// A rectangle whose floor differs from its tile's: a ledge, a dais or a stair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Height {
    pub from: Square,
    pub to: Square,
    pub floor: Feet,
}

/// What it takes to get through a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DoorKind {
    #[default]
    Plain,
    Stuck,
    Locked,
    Secret,
}

/// A door.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorDef {
    pub at: Square,
    /// Makes it a thin door, between `at` and this square.
    #[serde(default)]
    pub to: Option<Square>,
    #[serde(default)]
    pub kind: DoorKind,
    /// To force, pick or find it.
    #[serde(default = "usual_dc")]
    pub dc: u8,
    #[serde(default = "wooden")]
    pub hp: u16,
    /// The item that unlocks it.
    #[serde(default)]
    pub key: Option<ItemId>,
}

impl DoorDef {
    /// An ordinary door in a square.
    pub fn plain(at: Square) -> DoorDef {
        DoorDef { at, to: None, kind: DoorKind::Plain, dc: usual_dc(), hp: wooden(), key: None }
    }

    /// Where it stands.
    pub fn place(&self) -> Place {
        self.to.map_or(Place::In(self.at), |to| Place::Between(self.at, to))
    }
}

fn usual_dc() -> u8 {
    13
}

fn wooden() -> u16 {
    18
}

/// What a trap, a hazard or an attack's rider does to a creature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    /// The save that avoids it, and its DC.
    pub save: Option<(Ability, u8)>,
    /// A successful save still takes half the damage.
    pub half: bool,
    pub outcomes: Vec<Outcome>,
    /// It catches everyone this near.
    pub radius: Feet,
    /// It is a blast.
    pub explosive: bool,
}

/// A trap, which goes off once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapDef {
    pub name: String,
    pub at: Square,
    /// To find it and to disarm it.
    #[serde(default = "usual_dc")]
    pub dc: u8,
    pub harm: Harm,
}

/// A chest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChestDef {
    pub at: Square,
    pub items: Vec<ItemId>,
    /// The DC of its lock.
    #[serde(default)]
    pub locked: Option<u8>,
}

/// A fixed light.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub at: Square,
    /// Bright this far, and dim as far again.
    #[serde(default = "ten_feet")]
    pub bright: Feet,
    /// The picture; a brazier unless it says otherwise.
    #[serde(default)]
    pub prop: Option<Tag>,
}

/// Writing on a wall or a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inscription {
    pub at: Square,
    /// Common, if it is left out.
    #[serde(default)]
    pub language: Option<Tag>,
    pub text: String,
}

/// A monster in its lair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub base: CreatureId,
    pub at: Square,
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub hp: Option<u16>,
    #[serde(default)]
    pub altitude: Feet,
    /// Its Stealth may surprise the heroes.
    #[serde(default)]
    pub ambush: bool,
    /// It is surprised when its fight begins.
    #[serde(default)]
    pub unwary: bool,
}

/// What wins the level. No goal is met during a fight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Beat every monster.
    #[default]
    Clear,
    /// Beat the monster with this name.
    Defeat(String),
    /// Get a hero to this square.
    Reach(Square),
    /// Take this item.
    Fetch(ItemId),
}

/// An entry of the event table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventDef {
    /// The lowest and highest roll that bring it.
    pub on: (u8, u8),
    pub text: String,
    #[serde(default)]
    pub then: Vec<Happening>,
}

/// One thing that an event does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    /// This many wandering monsters.
    Monsters(CreatureId, Dice),
    /// Strikes one hero, chosen by the dice.
    OneHero(Harm),
    /// Strikes, or helps, every hero.
    EveryHero(Harm),
    /// The party finds an item.
    Find(ItemId),
}
