//! The grid's units: feet, squares and directions.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A length or a height, in feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "i16", into = "i32")]
pub struct Feet(pub i32);

impl Feet {
    /// No distance at all.
    pub const ZERO: Feet = Feet(0);
    /// The side of one square.
    pub const SQUARE: Feet = Feet(5);

    /// Returns how many whole squares fit in this length.
    pub fn squares(self) -> i32 {
        self.0.div_euclid(Feet::SQUARE.0)
    }

    /// Returns this length rounded down to whole squares.
    pub fn floored(self) -> Feet {
        Feet::SQUARE * self.squares()
    }

    /// Returns this length without its sign.
    pub fn abs(self) -> Feet {
        Feet(self.0.abs())
    }
}

// Files hold 16 bits and the arithmetic has 32, so nothing that a user types can overflow.
impl From<i16> for Feet {
    fn from(feet: i16) -> Feet {
        Feet(feet.into())
    }
}

impl From<Feet> for i32 {
    fn from(feet: Feet) -> i32 {
        feet.0
    }
}

impl fmt::Display for Feet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ft", self.0)
    }
}

impl Add for Feet {
    type Output = Feet;
    fn add(self, other: Feet) -> Feet {
        Feet(self.0 + other.0)
    }
}

impl Sub for Feet {
    type Output = Feet;
    fn sub(self, other: Feet) -> Feet {
        Feet(self.0 - other.0)
    }
}

impl Neg for Feet {
    type Output = Feet;
    fn neg(self) -> Feet {
        Feet(-self.0)
    }
}

impl Mul<i32> for Feet {
    type Output = Feet;
    fn mul(self, times: i32) -> Feet {
        Feet(self.0 * times)
    }
}

impl Div<i32> for Feet {
    type Output = Feet;
    fn div(self, parts: i32) -> Feet {
        Feet(self.0 / parts)
    }
}

impl AddAssign for Feet {
    fn add_assign(&mut self, other: Feet) {
        self.0 += other.0;
    }
}

impl SubAssign for Feet {
    fn sub_assign(&mut self, other: Feet) {
        self.0 -= other.0;
    }
}

/// A square of the map: (column, row) from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i32, i32)")]
pub struct Square {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Square {
    /// Creates the square in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Square {
        Square { x, y }
    }

    /// Returns the square `count` steps away in a direction.
    pub fn along(self, direction: Direction, count: i32) -> Square {
        Square::new(self.x + direction.dx * count, self.y + direction.dy * count)
    }

    /// Returns the eight squares around this one, the straight ones first.
    pub fn neighbours(self) -> [Square; 8] {
        Direction::ALL.map(|direction| self.along(direction, 1))
    }

    /// Returns the four squares that share a side with this one.
    pub fn sides(self) -> [Square; 4] {
        let [north, east, south, west, ..] = self.neighbours();
        [north, east, south, west]
    }

    /// Returns the number of steps, straight or diagonal, to `other`.
    #[inline]
    pub fn steps_to(self, other: Square) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Returns the direction and the number of steps to `other`, if it lies on the same row, column or
    /// diagonal.
    pub fn straight_to(self, other: Square) -> Option<(Direction, i32)> {
        let direction = Direction::nearest(other.x - self.x, other.y - self.y)?;
        let steps = self.steps_to(other);
        (self.along(direction, steps) == other).then_some((direction, steps))
    }

    /// Returns every square of the rectangle with these two corners, row by row.
    #[inline]
    pub fn rectangle(a: Square, b: Square) -> impl Iterator<Item = Square> + Clone {
        let (left, right, bottom) = (a.x.min(b.x), a.x.max(b.x), a.y.max(b.y));
        let mut next = Square::new(left, a.y.min(b.y));
        // Most rectangles are one square, for which two nested ranges are several times as slow.
        std::iter::from_fn(move || {
            let square = next;
            next = if square.x < right {
                Square::new(square.x + 1, square.y)
            } else {
                Square::new(left, square.y + 1)
            };
            (square.y <= bottom).then_some(square)
        })
    }

    /// Returns every square within `steps` of this one, itself included.
    pub fn around(self, steps: i32) -> impl Iterator<Item = Square> + Clone {
        Square::rectangle(
            Square::new(self.x - steps, self.y - steps),
            Square::new(self.x + steps, self.y + steps),
        )
    }
}

impl Add for Square {
    type Output = Square;
    fn add(self, other: Square) -> Square {
        Square::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Square {
    type Output = Square;
    fn sub(self, other: Square) -> Square {
        Square::new(self.x - other.x, self.y - other.y)
    }
}

impl From<(i16, i16)> for Square {
    fn from((x, y): (i16, i16)) -> Square {
        Square::new(x.into(), y.into())
    }
}

impl From<Square> for (i32, i32) {
    fn from(square: Square) -> (i32, i32) {
        (square.x, square.y)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A direction to step in: one of the eight compass points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction {
    dx: i32,
    dy: i32,
}

impl Direction {
    /// Every direction: north, east, south and west, and then the diagonals.
    pub const ALL: [Direction; 8] = [
        Direction { dx: 0, dy: -1 },
        Direction { dx: 1, dy: 0 },
        Direction { dx: 0, dy: 1 },
        Direction { dx: -1, dy: 0 },
        Direction { dx: 1, dy: -1 },
        Direction { dx: 1, dy: 1 },
        Direction { dx: -1, dy: 1 },
        Direction { dx: -1, dy: -1 },
    ];

    /// Returns the direction nearest to a vector, or `None` if the vector is zero.
    pub fn nearest(dx: i32, dy: i32) -> Option<Direction> {
        // A component counts when it is more than tan 22.5° = √2 − 1 times the other.
        let counts = |part: i32, other: i32| {
            let (part, other) = (i64::from(part).abs(), i64::from(other).abs());
            (part + other).pow(2) > 2 * other.pow(2)
        };
        ((dx, dy) != (0, 0)).then(|| Direction {
            dx: dx.signum() * i32::from(counts(dx, dy)),
            dy: dy.signum() * i32::from(counts(dy, dx)),
        })
    }

    /// Whether a step in this direction changes both column and row.
    pub fn is_diagonal(self) -> bool {
        self.dx != 0 && self.dy != 0
    }

    /// Returns 1 if another direction is within 45° of this one, 0 if it is at a right angle, and else -1.
    pub fn agreement(self, other: Direction) -> i32 {
        (self.dx * other.dx + self.dy * other.dy).signum()
    }
}

impl schemars::JsonSchema for Feet {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Feet".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "integer", "minimum": -500, "maximum": 2000})
    }
}

impl schemars::JsonSchema for Square {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Square".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "array", "prefixItems": [{"type": "integer"}, {"type": "integer"}]})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_direction_turns_at_22_and_a_half_degrees() {
        assert_eq!(Direction::nearest(5, 2), Some(Direction { dx: 1, dy: 0 }));
        assert_eq!(Direction::nearest(7, -3), Some(Direction { dx: 1, dy: -1 }));
        assert_eq!(Direction::nearest(0, 0), None);
    }
}
