//! The commands that only the DM can give.

use serde::{Deserialize, Serialize};

use super::command::Command;
use crate::content::{CheckOrSave, ConditionId, CreatureId, DoorKind, Tag, TileIndex};
use crate::engine::state::{DoorState, Id, Seats, TrapState};
use crate::grid::{Feet, Square};

/// The DM's replacement for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amendment {
    /// Whether an attack hits, or a check or saving throw succeeds.
    Success(bool),
    /// The total of a roll, or an amount of damage or healing.
    Figure(u16),
}

/// A command that only the DM can give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DmCommand {
    /// Moves a creature to a square, at no cost and without triggering traps.
    Place(Id, Square),
    Add {
        base: CreatureId,
        at: Square,
        hidden: bool,
    },
    /// Takes a creature out of the game, and leaves no body.
    Remove(Id),
    /// Hides a monster from the party until it is revealed or attacks.
    Hide(Id),
    /// Reveals a hidden monster, and brings it onto the board if it was not yet there.
    Reveal(Id),
    Rename(Id, String),
    /// Sets a creature's hit points. A value above its maximum raises the maximum.
    HitPoints(Id, u16),
    /// Adds a condition to a creature, or removes it.
    Condition(Id, ConditionId, bool),
    Exhaustion(Id, u8),
    /// Sets a creature's height above the floor.
    Height(Id, Feet),
    /// Sets a creature's initiative in this fight or, if it is not in one, for its next.
    Initiative(Id, i16),
    /// Ends the current turn and starts this creature's.
    GiveTurn(Id),
    Door(Id, DoorKind, DoorState),
    Trap(Id, TrapState),
    Lay(TileIndex),
    /// Takes a tile off the table until the DM lays it or a hero enters it.
    TakeBack(TileIndex),
    Note(TileIndex, String),
    /// Triggers the entry of the event table for this roll.
    Event(u8),
    StartFight,
    /// Ends the fight. The monsters that the party sees stay on the board, in a truce.
    EndFight,
    /// Rolls initiative in advance for every monster that is not in a fight and has not already rolled.
    RollAhead,
    Call {
        who: Vec<Id>,
        trial: CheckOrSave,
        dc: Option<u8>,
        secret: bool,
    },
    /// Triggers a house rule's effect on a creature.
    Invoke(Id, Tag),
    /// Gives a creature an item.
    Give(Id, crate::content::ItemId),
    /// Sets the party's gold and its rations.
    Purse(crate::content::Gold, u32),
    /// Makes the party travel one leg of a journey, and meet any encounter on the current map.
    Travel(crate::content::Leg),
    Seats(Seats),
    /// Runs a command although the rules refuse it.
    Overrule(Box<Command>),
    /// Continues a delve that has ended. Only a retreat ends it again.
    PlayOn,
}
