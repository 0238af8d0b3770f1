//! The commands that only the DM can give.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::command::Command;
use crate::content::{
    CheckOrSave, ConditionId, CreatureDef, CreatureId, DoorKind, Harm, HeroDef, Level, Pack, PowerId, Tag,
    TileIndex,
};
use crate::engine::state::{DoorState, Drawing, Id, MapId, Seats, Seconds, Stance, TrapState};
use crate::grid::{Feet, Square};

/// The DM's replacement for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amendment {
    /// Whether an attack hits, or a check or saving throw succeeds.
    Success(bool),
    /// The total of a roll, or an amount of damage or healing.
    Figure(u16),
}

/// A number on a creature's sheet that the DM can set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    MaxHitPoints,
    TemporaryHitPoints,
    ArmourClass,
    /// The spell slots of a level that are left.
    Slots(u8),
    /// The uses of a power that are left.
    Uses(PowerId),
    /// A pool that a feature or a rule file counts, such as ki.
    Counter(Tag),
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
    /// Adds a creature from a stat block, which need not be one of the game's.
    Spawn {
        def: Arc<CreatureDef>,
        at: Square,
        stance: Stance,
        hidden: bool,
    },
    /// Adds a hero of some level to the party.
    Enlist(Box<HeroDef>, u8),
    /// Adds definitions to the game, such as monsters that have just been imported.
    AddContent(Box<Pack>),
    Stance(Id, Stance),
    Set(Id, Stat, u16),
    /// Has a hero that was typed in as a stat block gain a level.
    GainLevel(Id),
    /// Applies an improvised effect to some creatures. Its damage is rolled once.
    Affect(Vec<Id>, Harm),
    /// Puts a named marker on a creature, for a time or until it is taken off.
    Mark {
        who: Id,
        name: String,
        lasts: Option<Seconds>,
        secret: bool,
    },
    Unmark(Id, String),
    Draw(Drawing),
    /// Replaces a drawing, to move it, show it or change its effect.
    Redraw(Id, Drawing),
    Erase(Id),
    /// Applies a template's effect to everyone in it.
    SetOff(Id),
    /// Adds a map that the party is not on yet.
    AddMap(Box<Level>),
    RemoveMap(MapId),
    /// Takes the party to another map.
    GoTo(MapId),
    /// Sets whether the party plays for a map's goal.
    Goal(MapId, bool),
    /// Carries out a command on a map that the party is not on.
    OnMap(MapId, Box<DmCommand>),
    /// Carries out each of some commands that is allowed when its time comes, as one step.
    Each(Vec<DmCommand>),
}

impl DmCommand {
    /// Whether the command is about the game as a whole, whichever map the DM is looking at.
    pub fn is_about_the_game(&self) -> bool {
        matches!(
            self,
            Self::AddMap(_)
                | Self::RemoveMap(_)
                | Self::GoTo(_)
                | Self::Goal(..)
                | Self::OnMap(..)
                | Self::Seats(_)
                | Self::AddContent(_)
                | Self::Enlist(..)
        )
    }

    /// Whether the command can be carried out on a map that the party is not on.
    pub fn needs_no_party(&self) -> bool {
        match self {
            Self::Each(all) => all.iter().all(DmCommand::needs_no_party),
            Self::Lay(_)
            | Self::Event(_)
            | Self::StartFight
            | Self::EndFight
            | Self::GiveTurn(_)
            | Self::Call { .. }
            | Self::Invoke(..)
            | Self::Purse(..)
            | Self::Travel(_)
            | Self::Overrule(_)
            | Self::PlayOn => false,
            _ => !self.is_about_the_game(),
        }
    }
}
