//! A fast test for whether a square is unoccupied, which is true for most steps.

use crate::grid::{Footprint, Square};

/// The side length, in squares, of the grid of counts that repeats across the map.
const SIDE: i32 = 32;

/// How many creatures cover each square. Squares that are [`SIDE`] apart share a count, so it fits any map.
pub struct Occupancy([u16; (SIDE * SIDE) as usize]);

impl Default for Occupancy {
    fn default() -> Occupancy {
        Occupancy([0; _])
    }
}

fn slot(square: Square) -> usize {
    (square.y.rem_euclid(SIDE) * SIDE + square.x.rem_euclid(SIDE)) as usize
}

impl Occupancy {
    /// Adds `change` to the count of each square in a footprint: 1 to add a creature, or -1 to remove it.
    pub fn count(&mut self, footprint: Footprint, change: i16) {
        footprint
            .squares()
            .for_each(|square| self.0[slot(square)] = self.0[slot(square)].wrapping_add_signed(change));
    }

    /// Whether a square is certainly unoccupied at every height. An empty square may still return `false`.
    #[inline]
    pub fn is_empty(&self, square: Square) -> bool {
        self.0[slot(square)] == 0
    }
}
