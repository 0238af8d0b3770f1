//! The events that the journal records.

use serde::Serialize;

use super::d20_roll::D20Roll;
use super::damage_part::DamagePart;
use super::dice_roll::DiceRoll;
use super::label::Label;
use super::note::Note;
use crate::content::{ConditionId, DamageKind, TileIndex};
use crate::engine::state::{Ending, Id};
use crate::grid::{Feet, Space, Square};

/// How a creature got from one space to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum MoveKind {
    Step,
    Jump,
    Thrown,
    Fall,
    Teleport,
}

/// An event that the journal records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum GameEvent {
    Moved {
        who: Id,
        from: Space,
        to: Space,
        manner: MoveKind,
        /// The movement that a step has cost in a fight. It is 0 for any other move.
        cost: Feet,
    },
    Rolled(Box<D20Roll>),
    /// Dice other than a d20 were rolled. The dungeon's dice are rolled in the middle of the table.
    Threw {
        who: Option<Id>,
        what: Label,
        thrown: DiceRoll,
    },
    /// A melee, ranged or spell attack was launched at a target.
    Aimed {
        who: Id,
        target: Id,
        ranged: bool,
        kind: DamageKind,
    },
    /// A power or a trap affected these squares.
    Covered {
        squares: Vec<Square>,
        kind: Option<DamageKind>,
    },
    Damaged {
        who: Id,
        wounds: Vec<DamagePart>,
        hp: i32,
    },
    Healed {
        who: Id,
        amount: i32,
        thrown: Option<DiceRoll>,
        hp: i32,
    },
    Gained {
        who: Id,
        condition: ConditionId,
        /// For an injury, its name with its body part, and a description of its effects.
        hurt: Option<Box<[String; 2]>>,
    },
    Lost {
        who: Id,
        condition: ConditionId,
    },
    Appeared {
        who: Id,
    },
    /// A hero found a trap or a secret door.
    Found {
        who: Id,
        what: String,
    },
    TileLaid(TileIndex),
    /// A tile was laid on which monsters are waiting. Its text is held back, since it may describe them.
    Threshold(TileIndex),
    /// The text of a tile that was a [`Threshold`](GameEvent::Threshold) is told.
    Described(TileIndex),
    /// Nothing came of the dungeon's roll in the entry before.
    Uneventful,
    /// The party set out, or entered or left a dungeon. No earlier entry is about its current map.
    Chapter(String),
    FightBegan,
    FightEnded,
    RoundBegan(u32),
    TurnBegan(Id),
    /// A turn began outside combat, in a game that counts such turns.
    ExplorationTurnBegan(u32),
    /// A minor event that only the log shows, about up to two creatures.
    Note {
        who: Option<Id>,
        other: Option<Id>,
        note: Note,
    },
    /// Text to read aloud to the players.
    Proclaimed(String),
    Ended(Ending),
}

impl GameEvent {
    /// Returns the creatures that the event is about.
    pub fn creatures(&self) -> [Option<Id>; 2] {
        match *self {
            Self::Rolled(ref roll) => [Some(roll.who), roll.against],
            Self::Aimed { who, target, .. } => [Some(who), Some(target)],
            GameEvent::Note { who, other, .. } => [who, other],
            Self::Threw { who, .. } => [who, None],
            Self::Moved { who, .. }
            | Self::Damaged { who, .. }
            | Self::Healed { who, .. }
            | Self::Gained { who, .. }
            | Self::Lost { who, .. }
            | Self::Appeared { who }
            | Self::Found { who, .. }
            | Self::TurnBegan(who) => [Some(who), None],
            _ => [None; 2],
        }
    }
}
