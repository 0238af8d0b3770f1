//! The level format: a dungeon as a DM writes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Backdrop, Colour, CreatureId, ItemId, Outcome, Pack, Tag};
use crate::content::{EventAction, EventDef};
use crate::grid::{Block, Feet, Place, Square};

/// A dungeon, as written in a level file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// The version of this format.
    pub version: u32,
    pub name: String,
    /// The text that the players are told before they go in.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub about: String,
    /// The rules in force: presets, rule ids and ruleset files.
    pub rules: Vec<String>,
    /// A drawing of the whole map, shown in place of the game's own floors and walls.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub picture: Option<Backdrop>,
    /// The rows of the map.
    pub map: Vec<String>,
    /// The thin walls, each between two squares.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub walls: Vec<(Square, Square)>,
    /// The windows: thin walls that can be seen through.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub windows: Vec<(Square, Square)>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub tiles: Vec<TileDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub heights: Vec<Height>,
    /// The heroes' starting squares, from the front of the marching order to the back.
    pub start: Vec<Square>,
    pub party: Vec<CreatureId>,
    /// The level of the party's ready-made heroes.
    pub party_level: u8,
    /// The doors that are thin, or that differ from a plain door.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub doors: Vec<DoorDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traps: Vec<TrapDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub chests: Vec<ChestDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub lights: Vec<Lamp>,
    /// The furnishings that are only decoration.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub props: Vec<(Tag, Square)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inscriptions: Vec<Inscription>,
    /// The visual style of a map that has no tiles.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub look: Look,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub monsters: Vec<MonsterDef>,
    pub goal: Goal,
    /// The goal in the players' words.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub quest: String,
    /// The text that the players are told when they win.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ending: String,
    /// The event table, which is rolled on with 2d12.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub events: Vec<EventDef>,
    /// The level's own creatures, items, powers and conditions.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub content: Pack,
    /// The pack files loaded before `content`, relative to the level's folder.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub packs: Vec<String>,
}

impl Level {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// The width and height of a blank grid, unless another size is asked for.
    pub const USUAL_GRID: (i32, i32) = (24, 16);

    /// Creates an empty grid in daylight, with the party near its left edge.
    pub fn blank_grid(name: &str, (width, height): (i32, i32), look: Look) -> Level {
        Level {
            name: name.into(),
            map: super::Rows::new((width, height), |_| super::Ground::Floor).written(),
            start: [(4, 0), (4, 1), (3, 0), (3, 1)].map(|(x, y)| Square::new(x, height / 2 - 1 + y)).into(),
            look,
            ..Level::default()
        }
    }

    /// Returns the event table's entry for a roll.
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
            windows: Vec::new(),
            picture: None,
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
            party_level: super::DEFAULT_HERO_LEVEL,
        }
    }
}

/// A tile's index in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileIndex(pub usize);

/// How well lit a square is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Light {
    #[default]
    Dark,
    Dim,
    Bright,
}

/// The visual style of a tile's floors and walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Stone,
    Cave,
    Crypt,
    Grass,
    Snow,
    Timber,
    Ice,
    Forge,
    Marble,
    Basalt,
}

impl Look {
    pub const ALL: [Look; 10] = {
        use Look::{Basalt, Cave, Crypt, Forge, Grass, Ice, Marble, Snow, Stone, Timber};
        [Stone, Cave, Crypt, Grass, Snow, Timber, Ice, Forge, Marble, Basalt]
    };
}

/// A room or a corridor: the open squares of its rectangles that belong to no earlier tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileDef {
    pub name: String,
    pub from: Square,
    pub to: Square,
    /// The further rectangles of a tile that is not one rectangle.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub also: Vec<Block>,
    /// The text that is read out when the tile is laid.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub text: String,
    /// Advice for new players, shown with the text.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub hint: String,
    /// The notes that only the DM sees.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub look: Look,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub light: Light,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub floor: Feet,
    /// The ceiling's height above the tile's floor.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub ceiling: Feet,
    /// The depth of the tile's pits.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub pits: Feet,
    /// Whether the party can rest here undisturbed with the doors shut.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub secure: bool,
    /// Whether the tile is in sunlight, which some monsters cannot bear.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub sunlit: bool,
    /// Whether the tile's water is running, which a vampire cannot bear.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub running_water: bool,
    /// The things that happen when the tile is laid.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub then: Vec<EventAction>,
}

impl TileDef {
    /// Creates a dark stone room whose rectangles are yet to be set.
    pub fn named(name: impl Into<String>) -> TileDef {
        let (from, to, also, text, hint, notes, look, light, floor, secure, then) = Default::default();
        let (name, ceiling, pits) = (name.into(), ten_feet(), ten_feet());
        let (sunlit, running_water) = (false, false);
        TileDef {
            name,
            from,
            to,
            also,
            text,
            hint,
            notes,
            look,
            light,
            floor,
            ceiling,
            pits,
            secure,
            sunlit,
            running_water,
            then,
        }
    }

    /// Returns all the tile's rectangles.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        [Block::new(self.from, self.to)].into_iter().chain(self.also.iter().copied())
    }

    /// Returns the tile with its rectangles replaced, or `None` if `blocks` is empty.
    pub fn over(self, blocks: impl IntoIterator<Item = Block>) -> Option<TileDef> {
        let mut blocks = blocks.into_iter();
        let Block { min: from, max: to } = blocks.next()?;
        Some(TileDef { from, to, also: blocks.collect(), ..self })
    }
}

fn is_ten_feet(feet: &Feet) -> bool {
    *feet == ten_feet()
}

fn ten_feet() -> Feet {
    Feet(10)
}

/// A rectangle whose floor or ceiling differs from its tile's: a ledge, a stair or a shaft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Height {
    pub from: Square,
    pub to: Square,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub floor: Option<Feet>,
    /// The ceiling's height above the rectangle's floor.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub ceiling: Option<Feet>,
}

impl Height {
    /// Returns the rectangle that the heights apply to.
    pub fn block(&self) -> Block {
        Block::new(self.from, self.to)
    }

    /// Returns the part of the rectangle that lies in `block`, if any.
    pub fn within(self, block: Block) -> Option<Height> {
        self.block().within(block).map(|it| Height { from: it.min, to: it.max, ..self })
    }
}

/// The kind of a door, which decides what it takes to get through.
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
    /// The other square of a thin door, which stands between it and `at`.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub to: Option<Square>,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub kind: DoorKind,
    /// The DC to force, pick or find the door.
    #[serde(default = "usual_dc", skip_serializing_if = "is_usual_dc")]
    pub dc: u8,
    #[serde(default = "wooden", skip_serializing_if = "is_wooden")]
    pub hp: u16,
    /// The item that unlocks the door.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub key: Option<ItemId>,
}

impl DoorDef {
    /// Creates an ordinary door in a square.
    pub fn plain(at: Square) -> DoorDef {
        DoorDef { at, to: None, kind: DoorKind::Plain, dc: usual_dc(), hp: wooden(), key: None }
    }

    /// Returns the door's position: in a square or between two.
    pub fn place(&self) -> Place {
        self.to.map_or(Place::In(self.at), |to| Place::Between(self.at, to))
    }
}

fn usual_dc() -> u8 {
    13
}

fn is_usual_dc(dc: &u8) -> bool {
    *dc == usual_dc()
}

fn is_wooden(hp: &u16) -> bool {
    *hp == wooden()
}

fn wooden() -> u16 {
    18
}

/// What a trap, a hazard or an attack's rider does to a creature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    /// The saving throw that avoids the harm, and its DC.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub save: Option<(Ability, u8)>,
    /// Whether a target takes half the damage on a successful saving throw.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub half: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub outcomes: Vec<Outcome>,
    /// The distance within which the harm affects every creature.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub radius: Feet,
    /// Whether the harm counts as a blast for the `knockback` rule.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub explosive: bool,
    /// The predicate that a creature must meet to be affected.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<super::Is>,
    /// Whether the harm is magical.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub magical: bool,
    /// Whether the harm, as an aura, affects allies too.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub anyone: bool,
}

/// A trap, which goes off once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapDef {
    pub name: String,
    pub at: Square,
    /// The DC to find the trap and to disarm it.
    #[serde(default = "usual_dc", skip_serializing_if = "is_usual_dc")]
    pub dc: u8,
    pub harm: Harm,
}

/// A chest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChestDef {
    pub at: Square,
    pub items: Vec<ItemId>,
    /// The DC of the chest's lock, if it is locked.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub locked: Option<u8>,
}

/// A fixed light.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub at: Square,
    /// The radius of bright light. Dim light reaches as far again.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub bright: Feet,
    /// The prop that is drawn for the light. Defaults to a brazier.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub prop: Option<Tag>,
    /// The light's colour. Defaults to that of a flame.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub colour: Option<Colour>,
}

impl Lamp {
    /// Creates a small brazier in a square.
    pub fn at(at: Square) -> Lamp {
        Lamp { at, bright: ten_feet(), prop: None, colour: None }
    }
}

/// Writing on a wall or a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inscription {
    pub at: Square,
    /// The inscription's language. Defaults to Common.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub language: Option<Tag>,
    pub text: String,
}

/// A monster placed in a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub base: CreatureId,
    pub at: Square,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub hp: Option<u16>,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub altitude: Feet,
    /// Whether the monster lies in ambush, so that its Stealth may surprise the heroes.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub ambush: bool,
    /// Whether the monster is surprised when its fight begins.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub unwary: bool,
    /// Whether the monster stays hidden until the DM reveals it or it attacks. With no DM, it lies in ambush.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub hidden: bool,
}

impl MonsterDef {
    /// Creates an unmodified monster of a kind in a square.
    pub fn new(base: CreatureId, at: Square) -> MonsterDef {
        MonsterDef {
            base,
            at,
            name: None,
            hp: None,
            altitude: Feet::ZERO,
            ambush: false,
            unwary: false,
            hidden: false,
        }
    }
}

/// The objective that wins the level. No goal is met during a fight.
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
