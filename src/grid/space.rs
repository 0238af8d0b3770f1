//! How much room a creature takes, and how far apart two of them are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Direction, Feet, Square};

/// A creature's size category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Size {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
}

impl Size {
    /// Returns the size that is some steps bigger, or smaller if negative, from Tiny to Gargantuan.
    pub fn grown(self, steps: i32) -> Size {
        [Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan]
            [(self as i32 + steps).clamp(0, 5) as usize]
    }

    /// Returns the side of a footprint of this size, in squares.
    pub fn span(self) -> i32 {
        self.steps_above(Size::Small).max(1)
    }

    /// Returns how many categories bigger than `other` this size is.
    pub fn steps_above(self, other: Size) -> i32 {
        self as i32 - other as i32
    }
}

/// The square block of squares that a creature covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Footprint {
    /// The top left square.
    pub at: Square,
    /// The length of a side, in squares.
    pub span: i32,
}

impl Footprint {
    /// Returns the footprint's squares, row by row.
    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let last = Square::new(self.at.x + self.span - 1, self.at.y + self.span - 1);
        Square::rectangle(self.at, last)
    }

    /// Whether the footprint covers `square`.
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.nearest_to(square) == square
    }

    /// Whether the nearest squares of two footprints are at most `steps` apart.
    #[inline]
    pub fn is_within(self, steps: i32, other: Footprint) -> bool {
        let is_near = |own: i32, its: i32| its - own < self.span + steps && own - its < other.span + steps;
        is_near(self.at.x, other.at.x) && is_near(self.at.y, other.at.y)
    }

    /// Returns the footprint's square that is nearest to `square`.
    #[inline]
    pub fn nearest_to(self, square: Square) -> Square {
        Square::new(
            square.x.clamp(self.at.x, self.at.x + self.span - 1),
            square.y.clamp(self.at.y, self.at.y + self.span - 1),
        )
    }

    /// Returns the footprint moved one step in a direction.
    pub fn moved(self, way: Direction) -> Footprint {
        Footprint { at: self.at.along(way, 1), ..self }
    }

    /// Returns the centre in half squares, so that it is a whole number for every span.
    pub fn centre(self) -> (i32, i32) {
        (2 * self.at.x + self.span, 2 * self.at.y + self.span)
    }

    /// Returns the direction from this footprint's centre to the centre of `other`, unless they coincide.
    pub fn towards(self, other: Footprint) -> Option<Direction> {
        let (from, to) = (self.centre(), other.centre());
        Direction::nearest(to.0 - from.0, to.1 - from.1)
    }
}

impl From<Square> for Footprint {
    fn from(at: Square) -> Footprint {
        Footprint { at, span: 1 }
    }
}

/// A cube of space: a footprint at a height, as tall as it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Space {
    /// The top left square.
    pub at: Square,
    /// The length of a side, in squares.
    pub span: i32,
    /// The height of the underside.
    pub z: Feet,
}

impl Space {
    /// Creates a space of one square at a height.
    pub fn cube(at: Square, z: Feet) -> Space {
        Space { at, span: 1, z }
    }

    /// Returns the squares beneath the space.
    #[inline]
    pub fn footprint(self) -> Footprint {
        Footprint { at: self.at, span: self.span }
    }

    /// Returns the space moved to another square, at the same height.
    pub fn moved_to(self, at: Square) -> Space {
        Space { at, ..self }
    }

    /// Returns how tall the space is.
    pub fn height(self) -> Feet {
        Feet::SQUARE * self.span
    }

    /// Whether two spaces overlap.
    #[inline]
    pub fn overlaps(self, other: Space) -> bool {
        self.footprint().is_within(0, other.footprint()) && self.steps_to(other) == 0
    }

    /// Returns the steps between the nearest cubes of two spaces. Neighbours are 1 apart.
    #[inline]
    pub fn steps_to(self, other: Space) -> i32 {
        let [x, y, z] = self.gaps(other);
        x.max(y).max(z)
    }

    #[inline]
    fn gaps(self, other: Space) -> [i32; 3] {
        let gap = |a: i32, b: i32| (b - (a + self.span - 1)).max(a - (b + other.span - 1)).max(0);
        [
            gap(self.at.x, other.at.x),
            gap(self.at.y, other.at.y),
            if self.z == other.z { 0 } else { gap(self.z.squares(), other.z.squares()) },
        ]
    }
}

/// How diagonal steps are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Metric {
    /// Every diagonal is 5 ft, like any other step.
    #[default]
    Equal,
    /// Diagonals alternate between 5 ft and 10 ft.
    Alternating,
}

impl Metric {
    /// Returns the length of one step. `odd` is whether an odd number of diagonals came before it.
    #[inline]
    pub fn step(self, diagonal: bool, odd: bool) -> Feet {
        let doubled = self == Metric::Alternating && diagonal && odd;
        Feet::SQUARE * (1 + i32::from(doubled))
    }

    /// Returns the length of a straight line of steps.
    pub fn line(self, direction: Direction, steps: i32) -> Feet {
        self.length([steps, steps * i32::from(direction.is_diagonal()), 0])
    }

    /// Returns the distance between the nearest cubes of two spaces.
    #[inline]
    pub fn distance(self, a: Space, b: Space) -> Feet {
        self.length(a.gaps(b))
    }

    /// Whether two spaces are within `reach` of each other. Up to 10 ft, diagonals count nothing extra.
    #[inline]
    pub fn reaches(self, a: Space, b: Space, reach: Feet) -> bool {
        let steps = a.steps_to(b);
        Feet::SQUARE * steps <= reach && (steps <= 2 || self.distance(a, b) <= reach)
    }

    #[inline]
    fn length(self, [x, y, z]: [i32; 3]) -> Feet {
        let longest = x.max(y).max(z);
        let diagonals = x + y + z - longest - x.min(y).min(z);
        match self {
            Metric::Equal => Feet::SQUARE * longest,
            Metric::Alternating => Feet::SQUARE * (longest + diagonals / 2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, y: i32, z: i32) -> Space {
        Space::cube(Square::new(x, y), Feet(z))
    }

    #[test]
    fn footprints_run_from_one_square_to_four() {
        let spans = [Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan]
            .map(Size::span);
        assert_eq!(spans, [1, 1, 1, 2, 3, 4]);
    }

    #[test]
    fn distance_runs_between_the_nearest_squares_and_counts_height() {
        let ogre = Space { span: 2, ..at(0, 0, 0) };
        assert_eq!(Metric::Equal.distance(ogre, at(2, 2, 0)), Feet(5));
        assert_eq!(Metric::Equal.distance(ogre, at(2, 2, 20)), Feet(15));
    }

    #[test]
    fn alternating_diagonals_total_5_15_20_30() {
        let totals = [1, 2, 3, 4].map(|n| Metric::Alternating.distance(at(0, 0, 0), at(n, n, 0)).0);
        assert_eq!(totals, [5, 15, 20, 30]);
    }
}
