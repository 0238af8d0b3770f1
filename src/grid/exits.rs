//! What passes from a square to each of its neighbours. Searches ask this so often that each square's answers are kept.

use std::sync::atomic::{AtomicU32, Ordering};

use super::{Map, Square, Terrain};

/// The bit that marks a square's exits as worked out.
const KNOWN: u32 = 1 << 31;

/// The ways out of one square, as three bits for each square within a step of it.
#[derive(Clone, Copy)]
pub struct Exits {
    from: Square,
    bits: u32,
}

impl Exits {
    #[inline]
    fn towards(self, to: Square) -> u32 {
        debug_assert!(self.from.steps_to(to) <= 1);
        self.bits >> (9 * (to.y - self.from.y + 1) + 3 * (to.x - self.from.x + 1))
    }

    /// Whether sight passes to a neighbour.
    #[inline]
    pub(super) fn shows(self, to: Square) -> bool {
        self.towards(to) & 1 != 0
    }

    /// Whether no wall stops a step to a neighbour, as [`Map::can_shift`] says of one square.
    #[inline]
    pub fn leads_to(self, to: Square) -> bool {
        self.towards(to) & 2 != 0
    }

    /// Whether a step to a neighbour is open, level, and from plain floor to plain floor.
    #[inline]
    pub fn is_easy(self, to: Square) -> bool {
        self.towards(to) & 4 != 0
    }
}

impl Map {
    /// Returns the ways out of a square.
    #[inline]
    pub fn exits(&self, from: Square) -> Exits {
        let kept = self.digest.exits.get().zip(self.index(from)).map(|(all, index)| &all[index]);
        match kept.map(|it| it.load(Ordering::Relaxed)) {
            Some(bits @ KNOWN..) => Exits { from, bits },
            _ => self.find_exits(from),
        }
    }

    #[cold]
    fn find_exits(&self, from: Square) -> Exits {
        let here = self.cell(from);
        let towards = |to: Square| {
            let (is_open, there) = (self.can_shift(from.into(), to), self.cell(to));
            let is_easy =
                is_open && there.floor == here.floor && [here.terrain, there.terrain] == [Terrain::Plain; 2];
            u32::from(self.is_in_view(from, to)) | u32::from(is_open) << 1 | u32::from(is_easy) << 2
        };
        let bits =
            from.around(1).zip((0..).step_by(3)).fold(KNOWN, |bits, (to, shift)| bits | towards(to) << shift);
        let all = self.digest.exits.get_or_init(|| (0..self.area()).map(|_| AtomicU32::new(0)).collect());
        self.index(from).into_iter().for_each(|index| all[index].store(bits, Ordering::Relaxed));
        Exits { from, bits }
    }
}
