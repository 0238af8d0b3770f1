//! A summed-area table that tells in constant time whether a rectangle of a map is bare floor.

use super::{Fill, Map, Square, Terrain};

impl Map {
    /// Whether a square has a feature: a wall, door or terrain, or a change of height to its right or below
    /// it.
    fn has_feature(&self, square: Square) -> bool {
        let cell = self.cell(square);
        let parts_from = |next: Square| self.is_open(next) && self.cell(next).floor != cell.floor;
        cell.fill != Fill::Open
            || cell.terrain != Terrain::Plain
            || self.thin_after(square).next().is_some()
            || self.is_barred(Square::new(square.x + 1, square.y), Square::new(square.x, square.y + 1))
            || parts_from(Square::new(square.x + 1, square.y))
            || parts_from(Square::new(square.x, square.y + 1))
    }

    /// Whether the rectangle with these corners is certainly all plain, level floor. Squares off the map are
    /// ignored.
    #[inline]
    pub fn is_bare(&self, a: Square, b: Square) -> bool {
        self.is_all_bare() || self.counts_no_feature(a, b)
    }

    /// Whether the whole map is already known to be bare floor.
    #[inline]
    pub fn is_all_bare(&self) -> bool {
        self.digest.features.get().is_some_and(|sums| sums.last() == Some(&0))
    }

    fn counts_no_feature(&self, a: Square, b: Square) -> bool {
        let row = self.width() as usize + 1;
        let sums = self.digest.features.get_or_init(|| {
            let mut sums = vec![0; row * (self.height() as usize + 1)];
            for square in self.squares() {
                let at = (square.y as usize + 1) * row + square.x as usize + 1;
                sums[at] =
                    u32::from(self.has_feature(square)) + sums[at - 1] + sums[at - row] - sums[at - row - 1];
            }
            sums
        });
        let [left, right] = [a.x.min(b.x), a.x.max(b.x) + 1].map(|x| x.max(0).min(self.width()) as usize);
        let [top, bottom] =
            [a.y.min(b.y), a.y.max(b.y) + 1].map(|y| y.max(0).min(self.height()) as usize * row);
        sums[bottom + right] + sums[top + left] == sums[bottom + left] + sums[top + right]
    }

    /// Whether every square within `steps` of a square is certainly plain, level floor.
    pub fn is_bare_around(&self, at: Square, steps: i32) -> bool {
        self.is_bare(Square::new(at.x - steps, at.y - steps), Square::new(at.x + steps, at.y + steps))
    }

    /// Changes a square or its edges, and updates the feature counts without scanning the whole map again.
    pub(super) fn keeping_count(&mut self, at: Square, change: impl FnOnce(&mut Map)) {
        let Some(mut sums) = self.digest.features.take() else { return change(self) };
        let near = at.around(1).filter(|&it| self.index(it).is_some());
        let before: Vec<_> = near.map(|it| (it, self.has_feature(it))).collect();
        change(self);
        for (square, had) in before.into_iter().filter(|&(it, had)| self.has_feature(it) != had) {
            let below = sums.chunks_mut(self.width() as usize + 1).skip(square.y as usize + 1);
            below
                .flat_map(|row| &mut row[square.x as usize + 1..])
                .for_each(|sum| *sum = if had { *sum - 1 } else { *sum + 1 });
        }
        self.digest.features = sums.into();
    }
}
