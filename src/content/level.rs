//! The level format: a dungeon as a DM writes it.

use serde::{Deserialize, Serialize};

use super::{Ability, Backdrop, Colour, CreatureId, Dice, ItemId, Outcome, Pack, Tag};
use crate::grid::{Block, Feet, Place, Square};

/// A dungeon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// The version of this format.
    pub version: u32,
    pub name: String,
    /// What the players are told before they go in.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub about: String,
    /// Presets, rule ids and ruleset files.
    pub rules: Vec<String>,
    /// A drawing of the whole map, which is shown in place of our own floors and walls.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub picture: Option<Backdrop>,
    /// The rows of the map.
    pub map: Vec<String>,
    /// Thin walls, each between two squares.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub walls: Vec<(Square, Square)>,
    /// The same, but they can be seen through.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub windows: Vec<(Square, Square)>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub tiles: Vec<TileDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub heights: Vec<Height>,
    /// Where the heroes stand, from the front of the marching order to the back.
    pub start: Vec<Square>,
    pub party: Vec<CreatureId>,
    /// The level of the ready-made heroes among them.
    pub party_level: u8,
    /// Doors that are more than plain, and thin ones.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub doors: Vec<DoorDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub traps: Vec<TrapDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub chests: Vec<ChestDef>,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub lights: Vec<Lamp>,
    /// Furnishings that are only there to be looked at.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub props: Vec<(Tag, Square)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inscriptions: Vec<Inscription>,
    /// What a map with no tiles is built of.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub look: Look,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub monsters: Vec<MonsterDef>,
    pub goal: Goal,
    /// The goal in the players' words.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub quest: String,
    /// What the players are told when they win.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub ending: String,
    /// The 2d12 table.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub events: Vec<EventDef>,
    /// Creatures, items, powers and conditions of its own.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub content: Pack,
    /// Pack files that come before that, from this file's folder.
    #[serde(skip_serializing_if = "super::is_usual")]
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

/// A room or a corridor: the open squares of some rectangles that no earlier tile has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileDef {
    pub name: String,
    pub from: Square,
    pub to: Square,
    /// More rectangles, for a shape that needs them.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub also: Vec<Block>,
    /// Read out when it is laid.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub text: String,
    /// Advice for new players, shown with the text.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub hint: String,
    /// For the DM's eyes only.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub look: Look,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub light: Light,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub floor: Feet,
    /// Above its floor.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub ceiling: Feet,
    /// How deep its pits are.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub pits: Feet,
    /// With its doors shut, the party can rest here undisturbed.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub secure: bool,
    /// The sun shines on it, which some monsters cannot bear.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub sunlit: bool,
    /// Its water flows, which a vampire cannot bear.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub running_water: bool,
    /// What happens when it is laid.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub then: Vec<Happening>,
}

impl TileDef {
    /// A dark stone room, of no squares so far.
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

    /// All its rectangles.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        [Block::new(self.from, self.to)].into_iter().chain(self.also.iter().copied())
    }

    /// The same tile over other rectangles, if there is any.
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
    /// Above its floor.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub ceiling: Option<Feet>,
}

impl Height {
    /// Its rectangle.
    pub fn block(&self) -> Block {
        Block::new(self.from, self.to)
    }

    /// The part of it that lies in a block.
    pub fn within(self, block: Block) -> Option<Height> {
        self.block().within(block).map(|it| Height { from: it.min, to: it.max, ..self })
    }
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
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub to: Option<Square>,
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub kind: DoorKind,
    /// To force, pick or find it.
    #[serde(default = "usual_dc", skip_serializing_if = "is_usual_dc")]
    pub dc: u8,
    #[serde(default = "wooden", skip_serializing_if = "is_wooden")]
    pub hp: u16,
    /// The item that unlocks it.
    #[serde(default, skip_serializing_if = "super::is_usual")]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    /// The save that avoids it, and its DC.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub save: Option<(Ability, u8)>,
    /// A successful save still takes half the damage.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub half: bool,
    #[serde(skip_serializing_if = "super::is_usual")]
    pub outcomes: Vec<Outcome>,
    /// It catches everyone this near.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub radius: Feet,
    /// It is a blast.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub explosive: bool,
    /// It affects only those of whom this is true.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub needs: Option<super::Is>,
    /// It is magic.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub magical: bool,
    /// As an aura, it reaches allies too.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub anyone: bool,
}

/// A trap, which goes off once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapDef {
    pub name: String,
    pub at: Square,
    /// To find it and to disarm it.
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
    /// The DC of its lock.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub locked: Option<u8>,
}

/// A fixed light.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub at: Square,
    /// Bright this far, and dim as far again.
    #[serde(default = "ten_feet", skip_serializing_if = "is_ten_feet")]
    pub bright: Feet,
    /// The picture; a brazier unless it says otherwise.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub prop: Option<Tag>,
    /// That of a flame, if it is left out.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub colour: Option<Colour>,
}

impl Lamp {
    /// A small brazier.
    pub fn at(at: Square) -> Lamp {
        Lamp { at, bright: ten_feet(), prop: None, colour: None }
    }
}

/// Writing on a wall or a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inscription {
    pub at: Square,
    /// Common, if it is left out.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub language: Option<Tag>,
    pub text: String,
}

/// A monster in its lair.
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
    /// Its Stealth may surprise the heroes.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub ambush: bool,
    /// It is surprised when its fight begins.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub unwary: bool,
}

impl MonsterDef {
    /// An ordinary one of its kind.
    pub fn new(base: CreatureId, at: Square) -> MonsterDef {
        MonsterDef { base, at, name: None, hp: None, altitude: Feet::ZERO, ambush: false, unwary: false }
    }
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
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub then: Vec<Happening>,
}

impl EventDef {
    /// In how many of the 144 ways that 2d12 fall they show a roll.
    pub fn ways_to_roll(roll: u8) -> u32 {
        12_u32.saturating_sub(roll.abs_diff(13).into())
    }

    /// In how many of those ways it comes.
    pub fn ways(&self) -> u32 {
        (self.on.0..=self.on.1).map(EventDef::ways_to_roll).sum()
    }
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
