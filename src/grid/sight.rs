//! Line of sight between squares. It is symmetric and uses only integer arithmetic.

use super::{Footprint, Map, Square, Thin};

/// Which square a line takes when it runs exactly along the border between two.
#[derive(Clone, Copy)]
enum Tie {
    Low,
    High,
}

/// The squares from one square to another, one per step. Rounding is in map coordinates, so the line
/// back holds the same squares.
#[derive(Clone, Copy)]
pub struct Line {
    from: Square,
    to: Square,
    tie: Tie,
}

impl Line {
    /// Returns the line's square after `step` steps, which must be at least one.
    pub fn at(self, step: i32) -> Square {
        let steps = self.from.steps_to(self.to);
        let nudge = steps - i32::from(matches!(self.tie, Tie::Low));
        let along = |from: i32, to: i32| from + (2 * (to - from) * step + nudge).div_euclid(2 * steps);
        Square::new(along(self.from.x, self.to.x), along(self.from.y, self.to.y))
    }

    /// Returns the line's squares, excluding the first.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let (Line { from, to, tie }, steps) = (self, self.from.steps_to(self.to));
        // The same arithmetic as `at`, carrying remainders along to avoid a division.
        let mut remainders = [steps - i32::from(matches!(tie, Tie::Low)); 2];
        let mut advance = move |axis: usize, length: i32| {
            let sum = remainders[axis] + 2 * length;
            let carried = i32::from(sum >= 2 * steps) - i32::from(sum < 0);
            remainders[axis] = sum - carried * 2 * steps;
            carried
        };
        (0..steps).scan(from, move |at, _| {
            *at = Square::new(at.x + advance(0, to.x - from.x), at.y + advance(1, to.y - from.y));
            Some(*at)
        })
    }

    /// Returns the step at which the line passes through a square between its ends, if it does.
    pub fn crosses(self, square: Square) -> Option<i32> {
        let (step, steps) = (self.from.steps_to(square), self.from.steps_to(self.to));
        (step > 0 && step < steps && step + square.steps_to(self.to) == steps && self.at(step) == square)
            .then_some(step)
    }
}

impl Map {
    /// Whether sight and light pass between two squares. Either may itself be a wall or a door.
    #[inline]
    pub fn has_line(&self, a: Square, b: Square) -> bool {
        self.clear_line(a, b).is_some()
    }

    /// Whether any square of one footprint has line of sight to any square of the other.
    #[inline]
    pub fn has_line_between(&self, a: Footprint, b: Footprint) -> bool {
        (self.is_all_bare() && self.index(a.at).and(self.index(b.at)).is_some()) || self.has_any_line(a, b)
    }

    fn has_any_line(&self, a: Footprint, b: Footprint) -> bool {
        if a.span == 1 && b.span == 1 {
            return self.has_line(a.at, b.at);
        }
        a.squares().any(|from| b.squares().any(|to| self.clear_line(from, to).is_some()))
    }

    /// Returns a clear line from `a` to `b`, if there is one.
    pub fn clear_line(&self, a: Square, b: Square) -> Option<Line> {
        let lines = [Tie::Low, Tie::High].map(|tie| Line { from: a, to: b, tie });
        if self.is_open_between(a, b) {
            return Some(lines[0]);
        }
        lines.into_iter().find(|&line| self.passes(line))
    }

    #[inline]
    fn is_open_between(&self, a: Square, b: Square) -> bool {
        self.index(a).and(self.index(b)).is_some() && self.is_bare(a, b)
    }

    fn passes(&self, line: Line) -> bool {
        let mut from = line.from;
        line.squares().all(|to| {
            let from = std::mem::replace(&mut from, to);
            let exits = self.exits(from);
            exits.leads_to(to) || (exits.shows(to) && (to == line.to || self.is_open(to)))
        })
    }

    /// Whether sight passes from a square to its neighbour. On a diagonal it needs one way round the corner.
    #[inline]
    pub(super) fn is_in_view(&self, a: Square, b: Square) -> bool {
        let is_clear = |a, b| self.thin(a, b) != Some(Thin::Wall);
        let goes_by = |via: Square| self.is_open(via) && is_clear(a, via) && is_clear(via, b);
        is_clear(a, b)
            && (a.x == b.x || a.y == b.y || goes_by(Square::new(a.x, b.y)) || goes_by(Square::new(b.x, a.y)))
    }

    /// Returns how many solid squares beside `b` are cut by the exact line from the centre of `a`.
    pub fn corners_cut(&self, a: Square, b: Square) -> usize {
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let cut = |square: &Square| {
            let (x, y) = (square.x - a.x, square.y - a.y);
            let ahead = (square.x - b.x) * dx + (square.y - b.y) * dy < 0;
            ahead && 2 * (x * dy - y * dx).abs() < dx.abs() + dy.abs()
        };
        if self.is_bare(a, b) {
            return 0;
        }
        b.neighbours().iter().filter(|square| !self.is_open(**square)).filter(|s| cut(s)).count()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Cell, Place};
    use super::*;

    fn with_walls(walls: &[(i32, i32)]) -> Map {
        let mut map = Map::filled(9, 9, Cell::OPEN);
        for &(x, y) in walls {
            map.edit(Square::new(x, y), |cell| *cell = Cell::WALL);
        }
        map
    }

    #[test]
    fn sight_does_not_slip_between_walls_that_touch_at_a_corner() {
        let (a, b) = (Square::new(0, 0), Square::new(2, 2));
        assert!(with_walls(&[(1, 0)]).has_line(a, b));
        assert!(!with_walls(&[(1, 0), (0, 1)]).has_line(a, b));
    }

    #[test]
    fn a_vista_ends_at_the_walls_of_a_room() {
        let map = with_walls(&[(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]);
        assert!(map.sight_bounds(Square::new(0, 0)).squares.iter().all(|it| it.x <= 2 && it.y <= 2));
    }

    #[test]
    fn a_thin_wall_stops_sight_and_steps() {
        let (a, b) = (Square::new(3, 3), Square::new(4, 3));
        let mut map = with_walls(&[]);
        map.set_shut(Place::Between(b, a), true);
        assert!(!map.has_line(Square::new(0, 3), Square::new(8, 3)));
        assert!(!map.can_shift(a.into(), b));
        assert!(!map.can_shift(a.into(), Square::new(4, 4)));
    }

    #[test]
    fn a_window_stops_steps_and_not_sight() {
        let (a, b) = (Square::new(3, 3), Square::new(4, 3));
        let mut map = with_walls(&[]);
        map.set_thin(a, b, Some(Thin::Window));
        assert!(map.has_line(Square::new(0, 3), Square::new(8, 3)));
        assert!(!map.can_shift(a.into(), b));
    }

    #[test]
    fn a_post_on_a_corner_stops_only_its_own_diagonal() {
        let (a, b) = (Square::new(4, 3), Square::new(3, 4));
        let mut map = with_walls(&[]);
        map.set_thin(a, b, Some(Thin::Wall));
        assert!(!map.can_shift(b.into(), a) && !map.has_line(a, b) && !map.is_bare(a, b));
        assert!(map.can_shift(Square::new(3, 3).into(), Square::new(4, 4)));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_map_in_use_follows_its_doors_as_a_new_one_does(
            doors in prop::collection::vec((0..9, 0..9, 0..9usize, any::<bool>()), 1..12),
            x in 0..9,
            y in 0..9,
        ) {
            let (mut used, mut new, eye) = (with_walls(&[]), with_walls(&[]), Square::new(x, y));
            for (x, y, side, shut) in doors {
                let at = Square::new(x, y);
                let place = at.neighbours().get(side).map_or(Place::In(at), |&it| Place::Between(at, it));
                _ = (used.is_bare(eye, at), used.sight_bounds(eye));
                [&mut used, &mut new].into_iter().for_each(|map| map.set_shut(place, shut));
            }
            prop_assert_eq!(&used.sight_bounds(eye).squares, &new.sight_bounds(eye).squares);
            prop_assert!(new.squares().all(|it| used.is_bare(eye, it) == new.is_bare(eye, it)));
            prop_assert!(eye.neighbours().iter().all(|&it| used.exits(eye).leads_to(it) == new.can_shift(eye.into(), it)));
        }

        #[test]
        fn sight_is_symmetric(walls in prop::collection::vec((0..9, 0..9), 0..25), x in 0..9, y in 0..9) {
            let (map, a) = (with_walls(&walls), Square::new(x, y));
            let sight_bounds = map.sight_bounds(a);
            for b in map.squares() {
                prop_assert!((sight_bounds.squares.contains(&b) && sight_bounds.bounds.contains(b)) || !map.has_line(a, b));
                prop_assert_eq!(map.has_line(a, b), map.has_line(b, a));
                let passes = |line: Line| [a].into_iter().chain(line.squares()).zip(line.squares()).all(|(from, to)| (to == b || map.is_open(to)) && map.is_in_view(from, to));
                let by_squares = [Tie::Low, Tie::High].into_iter().any(|tie| passes(Line { from: a, to: b, tie }));
                prop_assert_eq!(map.has_line(a, b), by_squares);
                prop_assert!(map.clear_line(a, b).is_none_or(|line| (1..).zip(line.squares()).all(|(step, it)| line.at(step) == it)));
            }
        }
    }
}
