//! What a DM can do that no creature can.

use serde::{Deserialize, Serialize};

use super::command::Command;
use crate::content::{CheckOrSave, ConditionId, CreatureId, DoorKind, Tag, TileIndex};
use crate::engine::state::{DoorState, Id, Seats, TrapState};
use crate::grid::{Feet, Square};

/// What a result is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amendment {
    /// Whether an attack hits, or a check or save is made.
    Success(bool),
    /// The total of a roll, or an amount of damage or healing.
    Figure(u16),
}

/// Something that the DM says is so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DmCommand {
    /// Puts a creature somewhere, at no cost and past any trap.
    Place(Id, Square),
    Add {
        base: CreatureId,
        at: Square,
        hidden: bool,
    },
    /// Takes a creature out of the game, and leaves no body.
    Remove(Id),
    /// Keeps a monster from the party until it is revealed, or attacks.
    Hide(Id),
    /// Ends that, and brings a monster onto the board if it was not yet there.
    Reveal(Id),
    Rename(Id, String),
    /// More than its maximum raises the maximum.
    HitPoints(Id, u16),
    /// Gives a condition, or ends it.
    Condition(Id, ConditionId, bool),
    Exhaustion(Id, u8),
    /// Above the floor.
    Height(Id, Feet),
    /// In this fight or, if it is in none, for its next.
    Initiative(Id, i16),
    /// Ends the turn in progress, and opens this creature's.
    GiveTurn(Id),
    Door(Id, DoorKind, DoorState),
    Trap(Id, TrapState),
    Lay(TileIndex),
    /// The tile stays off the table until the DM lays it, or a hero enters it.
    TakeBack(TileIndex),
    Note(TileIndex, String),
    /// Fires the entry of the event table that this roll brings.
    Event(u8),
    StartFight,
    /// The monsters that the party sees stay on the board, in a truce.
    EndFight,
    /// Rolls the initiative of every monster that is not in a fight and has none waiting.
    RollAhead,
    Call {
        who: Vec<Id>,
        trial: CheckOrSave,
        dc: Option<u8>,
        secret: bool,
    },
    /// Sets off something of a house rule's on a creature.
    Invoke(Id, Tag),
    /// Gives a creature an item.
    Give(Id, crate::content::ItemId),
    /// Sets the party's gold and its rations.
    Purse(crate::content::Gold, u32),
    /// Has the party make a journey, and meet any threat where it stands.
    Travel(crate::content::Leg),
    Seats(Seats),
    /// Has a command carried out although the rules refuse it.
    Overrule(Box<Command>),
    /// Goes on with a delve that has ended. Nothing but a retreat ends it again.
    PlayOn,
}
