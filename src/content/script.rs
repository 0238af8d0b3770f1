//! A scenario's script and its expectations.

use serde::{Deserialize, Serialize};

use super::*;
use super::{Ability, ItemId, Leg, Rest, Role, Spot};
use crate::grid::{Feet, Square};
use std::collections::BTreeMap;

/// What a shove is meant to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShoveWay {
    #[default]
    Away,
    Prone,
    /// It takes hold, and so is a grapple.
    Grapple,
}

/// What a called shot is paid with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Called {
    Stamina,
    Disadvantage,
}

/// One step of a script.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Move {
        by: String,
        #[serde(default)]
        path: Vec<Square>,
        /// Flies, and ends this high above the ground of the last square.
        #[serde(skip_serializing_if = "Option::is_none")]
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
        #[serde(skip_serializing_if = "Option::is_none")]
        called: Option<Called>,
        #[serde(skip_serializing_if = "Option::is_none")]
        aim: Option<Spot>,
        /// Whatever else a house rule lets an attacker declare.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        declare: Vec<Tag>,
    },
    Grapple {
        by: String,
        target: String,
    },
    Escape {
        by: String,
    },
    LetGo {
        by: String,
    },
    Hide {
        by: String,
    },
    /// Readies an attack by its name, a power by its id, or "move" or another of everybody's actions.
    Ready {
        by: String,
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
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        targets: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Square>,
        #[serde(skip_serializing_if = "Option::is_none")]
        slot: Option<u8>,
        /// A wall is cast as a ring round `at`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        ring: bool,
        /// Of a spell that takes minutes to cast in a fight, only this turn's action is played.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        one_turn: bool,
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
    /// Attacks the web, the net or the conjured wall in a square.
    AttackObject {
        by: String,
        at: Square,
        with: String,
    },
    Search {
        by: String,
    },
    ShortRest,
    LongRest,
    /// A rest with orders: the most hit dice that each spends, and who tends whom.
    Rest {
        kind: Rest,
        #[serde(default, deserialize_with = "super::unique_keys")]
        hit_dice: BTreeMap<String, u8>,
        #[serde(default)]
        care: Vec<Nursing>,
    },
    /// Does something with an item that is carried, or with one that is lying about.
    Item {
        by: String,
        item: ItemId,
        deed: ItemStep,
    },
    /// Gives a hero a role for the road.
    Role(String, Role),
    /// The party makes a journey, and any threat meets it on this map.
    Travel(Leg),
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
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    EndTurn,
    /// Takes this option the next time that a question offers it.
    Choose(String),
    /// Has these faces come up next for a purpose.
    Dice(Tag, Vec<u32>),
    /// Switches to these rules.
    Rules(Vec<String>),
    /// Something that the DM does.
    Dm(DmStep),
}

/// Who tends whom during a rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nursing {
    pub healer: String,
    pub patient: String,
    #[serde(default)]
    pub helper: Option<String>,
}

/// What is done with an item.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ItemStep {
    Give(String),
    Drop,
    Take,
    Stow,
    Ready,
    /// Whatever a house rule offers, such as "study" or "repair".
    Special(Tag),
}

/// A step of the DM's.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// A creature finds an item.
    Give(String, ItemId),
    StartFight,
    EndFight,
    RollAhead,
    Call {
        who: Vec<String>,
        trial: CheckOrSave,
        #[serde(skip_serializing_if = "Option::is_none")]
        dc: Option<u8>,
        #[serde(default)]
        secret: bool,
    },
    Overrule(Box<Step>),
    /// Sets off something of a house rule's on a creature.
    Invoke(String, Tag),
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
    /// What is left in a pool, such as stamina.
    Pool(String, Tag, i32),
    TemporaryHp(String, i32),
    MaxHp(String, i32),
    ArmourClass(String, i32),
    Score(String, Ability, i32),
    /// The Severity of its injury with this id.
    Severity(String, ConditionId, i32),
    HitDice(String, u8),
    /// How many of an item it carries.
    Carries(String, ItemId, usize),
    Rations(u32),
    /// The minutes that have gone by.
    Minutes(u32),
    /// The log lacks this text.
    NotLogged(String),
    /// The log holds this text.
    Logged(String),
}
