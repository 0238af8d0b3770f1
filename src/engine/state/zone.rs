//! An area that a spell leaves on the board.

use bevy::prelude::World;

use super::clock::Seconds;
use super::id::Id;
use super::outcome_set::OutcomeSet;
use super::world_ext::WorldExt;
use crate::content::{Side, Touch, ZoneDef};
use crate::grid::{Area, Feet, Shape, Space, Square};

/// One zone.
#[derive(Clone, Debug)]
pub struct Zone {
    pub def: ZoneDef,
    /// What it does to a creature.
    pub outcome_set: OutcomeSet,
    pub shape: Shape,
    pub origin: Space,
    pub squares: Vec<Square>,
    /// The side that it leaves alone.
    pub spares: Option<Side>,
    pub(in crate::engine) until: Seconds,
    /// Those who are in it.
    pub(in crate::engine) met: Vec<Id>,
    /// Those who have entered it during this turn.
    pub(in crate::engine) entered: Vec<Id>,
    /// The squares beside a wall that it scorches.
    pub fringe: Vec<Square>,
    /// The squares of each panel of a wall of stone, and the hit points that it has left.
    pub(in crate::engine) panels: Vec<([Square; 2], u16)>,
}

/// Every zone on the board.
pub fn all(world: &World) -> &[Zone] {
    &world.game_state().zones
}

impl Zone {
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

    /// Whether a space is in it.
    pub fn holds(&self, space: Space) -> bool {
        self.reaches(&self.squares, space)
    }

    /// Whether it would do anything to a creature in a space.
    pub fn threatens(&self, side: Side, space: Space) -> bool {
        let is_wholly_in = || space.footprint().squares().all(|it| self.squares.contains(&it));
        let is_in = || {
            (self.holds(space) && (!self.def.whole || is_wholly_in())) || self.reaches(&self.fringe, space)
        };
        !self.outcome_set.outcomes.is_empty()
            && !self.def.on.iter().all(|it| *it == Touch::Cast)
            && self.spares != Some(side)
            && is_in()
    }

    /// Whether it has lasted its whole time, and stays for good.
    pub fn is_permanent(&self) -> bool {
        self.until == Seconds(u32::MAX)
    }

    pub fn strength(&self) -> (Option<u8>, Option<i32>) {
        (self.outcome_set.spell, self.outcome_set.save.map(|it| it.1))
    }

    /// Whether it is the same spell as another, so that the two do not add up.
    pub fn is_like(&self, other: &Zone) -> bool {
        self.outcome_set.power.is_some() && self.outcome_set.power == other.outcome_set.power
    }
}
