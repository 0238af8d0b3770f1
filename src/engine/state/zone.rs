//! Lasting areas of effect that spells leave on the board.

use bevy::prelude::World;

use super::GameState;
use super::clock::Seconds;
use super::id::Id;
use super::outcome_set::OutcomeSet;
use super::world_ext::WorldExt;
use crate::content::{Side, ZoneDef, ZoneTrigger};
use crate::grid::{Area, Feet, Shape, Space, Square};

/// A lasting area of effect that a spell leaves on the board.
#[derive(Clone, Debug)]
pub struct Zone {
    pub def: ZoneDef,
    /// The outcomes that the zone applies to a creature.
    pub outcome_set: OutcomeSet,
    pub shape: Shape,
    pub origin: Space,
    pub squares: Vec<Square>,
    /// The side that the zone does not affect.
    pub spares: Option<Side>,
    pub(in crate::engine) until: Seconds,
    /// The creatures that are in the zone.
    pub(in crate::engine) met: Vec<Id>,
    /// The creatures that have entered the zone during this turn.
    pub(in crate::engine) entered: Vec<Id>,
    /// The squares beside a wall that the wall also burns.
    pub fringe: Vec<Square>,
    /// The squares and remaining hit points of each panel of a wall of stone.
    pub(in crate::engine) panels: Vec<([Square; 2], u16)>,
}

/// Returns every zone on the board.
pub fn all(world: &World) -> &[Zone] {
    &world.game_state().zones
}

impl Zone {
    /// Whether a creature's concentration maintains the zone.
    pub fn is_held_by(&self, who: Id) -> bool {
        self.outcome_set.concentration && self.outcome_set.by == Some(who)
    }

    pub fn area(&self) -> Area {
        Area { shape: self.shape, origin: self.origin, aim: None }
    }

    fn reaches(&self, squares: &[Square], space: Space) -> bool {
        let height = if self.def.low { Some(Feet::SQUARE) } else { self.def.height };
        self.area().catches(squares, space) && height.is_none_or(|height| space.z < self.origin.z + height)
    }

    /// Whether a space is in the zone.
    pub fn holds(&self, space: Space) -> bool {
        self.reaches(&self.squares, space)
    }

    /// Whether the zone would affect a creature of a side in a space.
    pub fn threatens(&self, side: Side, space: Space) -> bool {
        let is_wholly_in = || space.footprint().squares().all(|it| self.squares.contains(&it));
        let is_in = || {
            (self.holds(space) && (!self.def.whole || is_wholly_in())) || self.reaches(&self.fringe, space)
        };
        !self.outcome_set.outcomes.is_empty()
            && !self.def.on.iter().all(|it| matches!(it, ZoneTrigger::Cast | ZoneTrigger::End))
            && self.spares != Some(side)
            && is_in()
    }

    /// Whether somebody concentrates on the zone, and it deals damage to those of a side that go into it.
    pub fn is_kept_up_against(&self, side: Side) -> bool {
        self.outcome_set.concentration
            && self.threatens(side, self.origin)
            && !self.outcome_set.typical_wounds().is_empty()
    }

    /// Returns the DC of the zone's saving throw or, with none, its caster's spell save DC.
    pub fn dc(&self, game_state: &GameState) -> Option<i32> {
        self.strength().1.or(self.outcome_set.by.map(|by| game_state.creature((), by).spell_dc()))
    }

    /// Whether the zone has lasted its full duration and become permanent.
    pub fn is_permanent(&self) -> bool {
        self.until == Seconds(u32::MAX)
    }

    /// Returns the zone's spell level and saving throw DC.
    pub fn strength(&self) -> (Option<u8>, Option<i32>) {
        (self.outcome_set.spell, self.outcome_set.save.map(|it| it.1))
    }

    /// Whether two zones come from the same power, so that their effects do not stack.
    pub fn is_like(&self, other: &Zone) -> bool {
        self.outcome_set.power.is_some() && self.outcome_set.power == other.outcome_set.power
    }
}
