//! Tells at once that nobody is in a square, which is the answer for most steps.

use crate::grid::{Footprint, Square};

/// The side of the pattern that is repeated over the map.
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
    /// Counts a creature in, with 1, or out, with -1.
    pub fn count(&mut self, footprint: Footprint, change: i16) {
        footprint
            .squares()
            .for_each(|square| self.0[slot(square)] = self.0[slot(square)].wrapping_add_signed(change));
    }

    /// Whether surely nobody covers a square, at any height.
    #[inline]
    pub fn is_empty(&self, square: Square) -> bool {
        self.0[slot(square)] == 0
    }
}
