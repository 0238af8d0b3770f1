//! The things that can happen.

use serde::Serialize;

use super::d20_roll::D20Roll;
use super::damage_part::DamagePart;
use super::dice_roll::DiceRoll;
use super::label::Label;
use super::note::Note;
use crate::content::{ConditionId, DamageKind, TileIndex};
use crate::engine::state::{Ending, Id};
use crate::grid::{Space, Square};

/// How a creature got from one space to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum MoveKind {
    Step,
    Jump,
    Thrown,
    Fall,
    Teleport,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum GameEvent {
    Moved {
        who: Id,
        from: Space,
        to: Space,
        manner: MoveKind,
    },
    Rolled(Box<D20Roll>),
    /// Dice other than a d20. The dungeon's own are rolled in the middle of the table.
    Threw {
        who: Option<Id>,
        what: Label,
        thrown: DiceRoll,
    },
    /// A swing, a shot or a bolt sets out.
    Aimed {
        who: Id,
        target: Id,
        ranged: bool,
        kind: DamageKind,
    },
    /// A power or a trap goes off over these squares.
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
        /// Of an injury: what it is called where it is, and what it costs.
        hurt: Option<Box<[String; 2]>>,
    },
    Lost {
        who: Id,
        condition: ConditionId,
    },
    Appeared {
        who: Id,
    },
    /// A hero finds a trap or a secret door.
    Found {
        who: Id,
        what: String,
    },
    TileLaid(TileIndex),
    /// The party has set out, gone below or come back up. Nothing before this is about the map that it is on.
    Chapter(String),
    FightBegan,
    FightEnded,
    RoundBegan(u32),
    TurnBegan(Id),
    /// A turn outside combat has opened, where such turns are counted.
    ExplorationTurnBegan(u32),
    /// A small event that only the log tells of, about up to two creatures.
    Note {
        who: Option<Id>,
        other: Option<Id>,
        note: Note,
    },
    /// Words to read out to the players.
    Proclaimed(String),
    Ended(Ending),
}

impl GameEvent {
    /// The creatures that it is about.
    pub fn creatures(&self) -> [Option<Id>; 2] {
        use GameEvent::*;
        match *self {
            Rolled(ref roll) => [Some(roll.who), roll.against],
            Aimed { who, target, .. } => [Some(who), Some(target)],
            GameEvent::Note { who, other, .. } => [who, other],
            Threw { who, .. } => [who, None],
            Moved { who, .. }
            | Damaged { who, .. }
            | Healed { who, .. }
            | Gained { who, .. }
            | Lost { who, .. }
            | Appeared { who }
            | Found { who, .. }
            | TurnBegan(who) => [Some(who), None],
            _ => [None; 2],
        }
    }
}
