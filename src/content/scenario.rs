//! The scenario format: one small fight, its script and its right results.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::abilities::SomeAbilities;
use super::level::{Height, Lamp};
use super::level_check::{MOST_THINGS, claim};
use super::*;
use crate::grid::{Feet, Size, Square};

/// A scenario file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub map: Vec<String>,
    pub creatures: Vec<Placed>,
    #[serde(default)]
    pub rules: Vec<String>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub order: Vec<String>,
    /// The faces that come up next, by purpose.
    #[serde(default)]
    pub dice: BTreeMap<Tag, Vec<u32>>,
    #[serde(default)]
    pub script: Vec<Step>,
    #[serde(default)]
    pub expect: Option<Vec<Expectation>>,
    /// It opens as a delve does, with no fight begun.
    #[serde(default)]
    pub exploring: bool,
    #[serde(default)]
    walls: Vec<(Square, Square)>,
    #[serde(default)]
    tiles: Vec<TileDef>,
    #[serde(default)]
    heights: Vec<Height>,
    #[serde(default)]
    doors: Vec<DoorDef>,
    #[serde(default)]
    traps: Vec<TrapDef>,
    #[serde(default)]
    chests: Vec<ChestDef>,
    #[serde(default)]
    lights: Vec<Lamp>,
    #[serde(default)]
    events: Vec<EventDef>,
    #[serde(default)]
    pub content: Pack,
}

/// A creature in a scenario: a base, and whatever differs from it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub id: String,
    pub side: Side,
    pub at: Square,
    #[serde(default)]
    pub altitude: Feet,
    #[serde(default)]
    pub conditions: Vec<ConditionId>,
    /// Hit points that it has already lost.
    #[serde(default)]
    pub wounds: u16,
    #[serde(default)]
    pub exhaustion: u8,
    #[serde(default)]
    pub ambush: bool,
    base: Option<CreatureId>,
    size: Option<Size>,
    level: Option<u8>,
    hp: Option<u16>,
    ac: Option<u8>,
    armour: Option<Armour>,
    speed: Option<Feet>,
    fly: Option<Feet>,
    darkvision: Option<Feet>,
    #[serde(default)]
    abilities: SomeAbilities,
    skills: Option<Vec<Skill>>,
    attacks: Option<Vec<AttackDef>>,
    traits: Option<Vec<Trait>>,
    slots: Option<Vec<u8>>,
    powers: Option<Vec<PowerId>>,
    gear: Option<Vec<ItemId>>,
}

impl Placed {
    /// Its stat block.
    pub fn sheet(&self, content: &Content) -> Result<Arc<CreatureDef>, Fault> {
        let mut def = match &self.base {
            Some(base) => CreatureDef::clone(content.find_creature(base)?),
            None => CreatureDef { id: self.id.clone().into(), name: self.id.clone(), ..Default::default() },
        };
        macro_rules! replace {
            ($($field:ident),*) => {$(
                if let Some(value) = &self.$field {
                    def.$field.clone_from(value);
                }
            )*};
        }
        replace!(
            size, level, hp, ac, armour, speed, fly, darkvision, skills, attacks, traits, slots, powers, gear
        );
        def.abilities = self.abilities.over(def.abilities);
        content.check_creature(&def)?;
        Ok(def.into())
    }
}

/// What a shove is meant to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShoveWay {
    #[default]
    Away,
    Prone,
}

/// One step of a script.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Move {
        by: String,
        #[serde(default)]
        path: Vec<Square>,
        /// Flies, and ends this high above the ground of the last square.
        altitude: Option<Feet>,
    },
    Jump {
        by: String,
        to: Square,
    },
    Climb {
        by: String,
        to: Square,
    },
    Stand {
        by: String,
    },
    DropProne {
        by: String,
    },
    Attack {
        by: String,
        target: String,
        with: String,
    },
    Shove {
        by: String,
        target: String,
        #[serde(default)]
        way: ShoveWay,
    },
    Dash {
        by: String,
    },
    Disengage {
        by: String,
    },
    Dodge {
        by: String,
    },
    Help {
        by: String,
        target: String,
    },
    Stabilise {
        by: String,
        target: String,
    },
    /// A spell, a feature or an item's power.
    #[serde(alias = "Cast")]
    Use {
        by: String,
        power: PowerId,
        #[serde(default)]
        targets: Vec<String>,
        at: Option<Square>,
        slot: Option<u8>,
    },
    Open {
        by: String,
        at: Square,
    },
    Close {
        by: String,
        at: Square,
    },
    Force {
        by: String,
        at: Square,
    },
    Pick {
        by: String,
        at: Square,
    },
    Smash {
        by: String,
        at: Square,
    },
    Disarm {
        by: String,
        at: Square,
    },
    Search {
        by: String,
    },
    ShortRest,
    LongRest,
    RollInitiative {
        by: String,
    },
    Glide {
        by: String,
    },
    /// Stops gliding and flies again.
    Fly {
        by: String,
    },
    /// Any action that a house rule offers.
    Special {
        by: String,
        action: Tag,
    },
    EndTurn,
    /// Takes this option the next time that a question offers it.
    Choose(String),
    /// Switches to these rules.
    Rules(Vec<String>),
    /// Something that the DM does.
    Dm(DmStep),
}

/// A step of the DM's.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum DmStep {
    Place(String, Square),
    Add {
        base: CreatureId,
        at: Square,
        #[serde(default)]
        hidden: bool,
    },
    Remove(String),
    Hide(String),
    Reveal(String),
    Rename(String, String),
    HitPoints(String, u16),
    Condition(String, ConditionId, bool),
    Exhaustion(String, u8),
    Height(String, Feet),
    Initiative(String, i16),
    GiveTurn(String),
    /// Shuts the door at a square, as a door of this kind.
    Shut(Square, DoorKind),
    Open(Square),
    /// The tile that holds this square.
    Lay(Square),
    TakeBack(Square),
    Event(u8),
    StartFight,
    EndFight,
    RollAhead,
    Call {
        who: Vec<String>,
        trial: Trial,
        dc: Option<u8>,
        #[serde(default)]
        secret: bool,
    },
    Overrule(Box<Step>),
}

/// Something that must hold when the script ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expectation {
    Hp(String, i32),
    At(String, Square),
    Altitude(String, Feet),
    Movement(String, Feet),
    Speed(String, Feet),
    Exhaustion(String, u8),
    Has(String, ConditionId),
    Lacks(String, ConditionId),
    Refused(usize),
    /// The turn order.
    Order(Vec<String>),
    /// Whose turn it is.
    Turn(String),
    Initiative(String, i32),
    /// The round; 0 outside a fight.
    Round(u32),
    /// Whether the creature is on the board.
    Present(String, bool),
    TilesLaid(usize),
    /// How many forced dice of a purpose were not rolled.
    DiceLeft(Tag, usize),
    /// The log holds this text.
    Logged(String),
}

impl Scenario {
    /// The dungeon that it takes place in.
    pub fn level(&self) -> Level {
        Level {
            name: "Scenario".into(),
            rules: self.rules.clone(),
            map: self.map.clone(),
            walls: self.walls.clone(),
            tiles: self.tiles.clone(),
            heights: self.heights.clone(),
            doors: self.doors.clone(),
            traps: self.traps.clone(),
            chests: self.chests.clone(),
            lights: self.lights.clone(),
            events: self.events.clone(),
            party: Vec::new(),
            ..Level::default()
        }
    }

    /// Checks the map and the creatures, and works out the map.
    pub fn check(&self, content: &Content) -> Result<Layout, Fault> {
        let layout = self.level().check_dungeon(content)?;
        if !(1..=MOST_THINGS).contains(&self.creatures.len()) {
            return Err(Fault::near("creatures:", format!("a scenario has 1 to {MOST_THINGS} creatures")));
        }
        let mut taken = Vec::new();
        for (index, placed) in self.creatures.iter().enumerate() {
            if self.creatures[..index].iter().any(|earlier| same_name(&earlier.id, &placed.id)) {
                return Err(Fault::at(placed.at, format!("two creatures have the id \"{}\"", placed.id)));
            }
            let sheet = placed.sheet(content)?;
            claim(&layout.map, &mut taken, &placed.id, (placed.at, placed.altitude), sheet.size)
                .map_err(|it| it.under("creatures:"))?;
            placed.conditions.iter().try_for_each(|id| content.find_condition(id).map(drop))?;
        }
        Ok(layout)
    }
}
