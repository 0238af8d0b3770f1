//! A fast way to find who is in a square. Most squares are empty, and nearly all the rest have one creature.

use crate::grid::{Footprint, Square};

/// The side length, in squares, of the grid of counts that repeats across the map.
const SIDE: i32 = 64;

/// The creatures that cover a square.
#[derive(Clone, Copy, Default)]
struct Cover {
    count: u16,
    /// The exclusive or of their indexes in the roster, which for one creature is its index.
    mixed: u32,
}

/// Who covers each square. Squares that are [`SIDE`] apart share an entry, so it fits any map.
pub struct Occupancy(Box<[Cover]>);

/// Who might be in a square, at any height.
pub enum Occupants {
    Nobody,
    /// Nobody but the creature at this index of the roster.
    AtMost(u32),
    Several,
}

impl Default for Occupancy {
    fn default() -> Occupancy {
        Occupancy(vec![Cover::default(); (SIDE * SIDE) as usize].into())
    }
}

fn slot(square: Square) -> usize {
    (square.y.rem_euclid(SIDE) * SIDE + square.x.rem_euclid(SIDE)) as usize
}

impl Occupancy {
    /// Counts the creature at an index of the roster in or, with a `change` of -1, out of a footprint.
    pub fn count(&mut self, place: u32, footprint: Footprint, change: i16) {
        for square in footprint.squares() {
            let cover = &mut self.0[slot(square)];
            (cover.count, cover.mixed) = (cover.count.wrapping_add_signed(change), cover.mixed ^ place);
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(Cover::default());
    }

    #[inline]
    pub fn at(&self, square: Square) -> Occupants {
        match self.0[slot(square)] {
            Cover { count: 0, .. } => Occupants::Nobody,
            Cover { count: 1, mixed } => Occupants::AtMost(mixed),
            _ => Occupants::Several,
        }
    }
}
