//! The players of a game: who plays each creature, whether there is a DM, and who rolls real dice.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::creature::Creature;
use super::id::Id;
use crate::content::{Side, Tag};

/// Who makes a creature's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Person,
    #[default]
    Computer,
    /// A scenario's script, which declines every offer that it has not chosen in advance.
    Script,
}

/// Whether a person is the DM, and whether the game asks them for rulings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dm {
    #[default]
    Absent,
    /// The DM is asked for every decision that the rules leave to a DM.
    Asked,
    /// The DM is not asked, and the decisions that the rules leave to a DM take their defaults.
    Unasked,
}

/// The group that a roll belongs to, for choosing which rolls use real dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Roller {
    Heroes,
    Monsters,
    /// The dungeon's rolls: the event die, the event table and traps.
    Dungeon,
}

/// A player's standing answer to a recurring offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    #[default]
    Ask,
    Always,
    Never,
}

/// The players of a game: who plays each creature, the DM, and who rolls real dice.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    pub party: Seat,
    pub foes: Seat,
    /// The seats of creatures that are played differently from the rest of their side.
    pub exceptions: BTreeMap<Id, Seat>,
    pub dm: Dm,
    /// The groups whose dice are rolled by hand and typed in.
    pub real_dice: BTreeSet<Roller>,
    /// The standing answer to each recurring offer, by topic.
    #[serde(default)]
    pub habits: BTreeMap<Tag, Habit>,
}

impl Seats {
    /// Creates seats with the same kind of player for both sides.
    pub fn all(seat: Seat) -> Seats {
        Seats { party: seat, foes: seat, ..Default::default() }
    }

    /// Returns the seat that plays a creature. A controlled creature uses its controller's seat.
    pub fn of(&self, creature: Creature) -> Seat {
        let creature = creature.controller().map_or(creature, |id| creature.other(id));
        let usual = if creature.side() == Side::Party { self.party } else { self.foes };
        self.exceptions.get(&creature.id).copied().unwrap_or(usual)
    }

    /// Returns a copy with a different seat for one creature.
    pub fn with(&self, creature: Id, seat: Seat) -> Seats {
        let mut seats = self.clone();
        seats.exceptions.insert(creature, seat);
        seats
    }

    /// Whether a person is the DM.
    pub fn has_dm(&self) -> bool {
        self.dm != Dm::Absent
    }

    /// Whether any person could be asked a question.
    pub fn has_people(&self) -> bool {
        let mut seats = [&self.party, &self.foes].into_iter().chain(self.exceptions.values());
        self.has_dm() || !self.real_dice.is_empty() || seats.any(|&seat| seat == Seat::Person)
    }
}
