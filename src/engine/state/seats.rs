//! Who is at the table: who plays whom, whether there is a DM, and who rolls real dice.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::creature::Creature;
use super::id::Id;
use crate::content::Side;
use crate::content::Tag;

/// Who makes a creature's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Person,
    #[default]
    Computer,
    /// A scenario's script, which declines every offer that it has not chosen ahead.
    Script,
}

/// Whether a person runs the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dm {
    #[default]
    Absent,
    /// The DM is asked whatever the rules leave to a DM.
    Asked,
    /// The DM lets those things take their usual course.
    Unasked,
}

/// Whose dice they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Roller {
    Heroes,
    Monsters,
    /// The event die and its table, and traps.
    Dungeon,
}

/// What people say to an offer that keeps coming up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    #[default]
    Ask,
    Always,
    Never,
}

/// Who is at the table.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    pub party: Seat,
    pub foes: Seat,
    /// Creatures that are not played as the rest of their side is.
    pub exceptions: BTreeMap<Id, Seat>,
    pub dm: Dm,
    /// Those whose dice are rolled by hand, and typed in.
    pub real_dice: BTreeSet<Roller>,
    /// How people answer an offer without being asked, by its topic.
    #[serde(default)]
    pub habits: BTreeMap<Tag, Habit>,
}

impl Seats {
    /// The same kind of player for everybody.
    pub fn all(seat: Seat) -> Seats {
        Seats { party: seat, foes: seat, ..Default::default() }
    }

    /// Who plays a creature.
    pub fn of(&self, creature: Creature) -> Seat {
        let creature = creature.controller().map_or(creature, |id| creature.other(id));
        let usual = if creature.side() == Side::Party { self.party } else { self.foes };
        self.exceptions.get(&creature.id).copied().unwrap_or(usual)
    }

    /// The same seats, with another player for one creature.
    pub fn with(&self, creature: Id, seat: Seat) -> Seats {
        let mut seats = self.clone();
        seats.exceptions.insert(creature, seat);
        seats
    }

    /// Whether a person runs the game.
    pub fn has_dm(&self) -> bool {
        self.dm != Dm::Absent
    }

    /// Whether anyone could be asked a question.
    pub fn has_people(&self) -> bool {
        let mut seats = [&self.party, &self.foes].into_iter().chain(self.exceptions.values());
        self.has_dm() || !self.real_dice.is_empty() || seats.any(|&seat| seat == Seat::Person)
    }
}
