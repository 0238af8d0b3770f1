//! A scenario's script and its expectations.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Ability, CheckOrSave, ConditionId, CreatureId, DoorKind, ItemId, Leg, PowerId, Rest, Role, Spot, Tag,
};
use crate::grid::{Feet, Square};

/// What a shove is meant to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShoveKind {
    #[default]
    Away,
    Prone,
    /// The attacker grapples the target instead of shoving it.
    Grapple,
}

/// The cost paid for a called shot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Called {
    Stamina,
    Disadvantage,
}

/// A step of a scenario's script.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Move {
        by: String,
        #[serde(default)]
        path: Vec<Square>,
        /// The height above the last square's ground at which the move ends. If set, the creature flies.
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
        /// The tags of whatever else a house rule lets an attacker declare.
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
    /// Readies an attack by name, a power by id, or "move" or another standard action.
    Ready {
        by: String,
        with: String,
    },
    Shove {
        by: String,
        target: String,
        #[serde(default)]
        way: ShoveKind,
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
    /// Uses a spell, a feature or an item's power.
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
        /// Whether a wall is cast as a ring round `at`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        ring: bool,
        /// Whether to play only this turn's action of a spell that takes minutes to cast in a fight.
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
    /// Takes a rest, with the most hit dice that each hero spends, and who tends whom.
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
    /// Sends the party on a journey. Any threat meets it on the scenario's map.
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
    /// Takes an action that a house rule offers.
    Special {
        by: String,
        action: Tag,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    EndTurn,
    /// Takes this option the next time that a question offers it.
    Choose(String),
    /// Forces the next dice rolled for a purpose to show these faces.
    Dice(Tag, Vec<u32>),
    /// Switches to these rules.
    Rules(Vec<String>),
    /// Gives a DM command.
    Dm(DmStep),
}

/// A healer, the patient tended during a rest, and any helper.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nursing {
    pub healer: String,
    pub patient: String,
    #[serde(default)]
    pub helper: Option<String>,
}

/// An action taken with an item in a script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ItemStep {
    Give(String),
    Drop,
    Take,
    Stow,
    Ready,
    /// An item action that a house rule offers, such as "study" or "repair".
    Special(Tag),
}

/// A DM command in a script.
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
    /// Lays the tile that holds this square.
    Lay(Square),
    TakeBack(Square),
    Event(u8),
    /// Gives a creature an item, as if it had found it.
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
    /// Triggers a house rule's effect with this tag on a creature.
    Invoke(String, Tag),
}

/// An assertion that must hold when the script ends.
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
    /// The creature whose turn it is.
    Turn(String),
    Initiative(String, i32),
    /// The round number, or 0 outside a fight.
    Round(u32),
    /// Whether the creature is on the board.
    Present(String, bool),
    TilesLaid(usize),
    /// The number of forced dice for a purpose that are still unrolled.
    DiceLeft(Tag, usize),
    /// The amount left in a creature's pool, such as stamina.
    Pool(String, Tag, i32),
    TemporaryHp(String, i32),
    MaxHp(String, i32),
    ArmourClass(String, i32),
    Score(String, Ability, i32),
    /// The Severity of a creature's injury with this id.
    Severity(String, ConditionId, i32),
    HitDice(String, u8),
    /// The number of an item that a creature carries.
    Carries(String, ItemId, usize),
    Rations(u32),
    /// The minutes that have gone by.
    Minutes(u32),
    /// The log lacks this text.
    NotLogged(String),
    /// The log holds this text in a line that only the DM reads.
    Secret(String),
    /// The log holds this text.
    Logged(String),
}
