//! Areas of effect.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Feet, Map, Metric, Space, Square};

/// The shape of an area of effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Shape {
    /// Everything within this radius of the square aimed at.
    Sphere(Feet),
    /// Everything within this radius of the user.
    Burst(Feet),
    /// A cone of this length from the user, as wide at each point as it is far.
    Cone(Feet),
    /// A cube with this side, and one face or corner against the user.
    Cube(Feet),
    /// A line of this length from the user, one square wide.
    Line(Feet),
    /// A line of this length and width from the user.
    WideLine(Feet, Feet),
    /// A wall of this length and one square thick, centred on the square aimed at and facing the user.
    Wall(Feet),
    /// A wall of this length and thickness, placed as `Wall` is.
    WideWall(Feet, Feet),
    /// A cylinder with this radius and height, standing on the square aimed at.
    Cylinder(Feet, Feet),
    /// A cube with this side, centred on the square aimed at.
    Block(Feet),
    /// A wall round the edge of a square with this side, centred on the square aimed at.
    Ring(Feet),
}

impl Shape {
    /// Returns the shape's radius, length or side.
    pub fn extent(self) -> Feet {
        let (Self::Sphere(feet)
        | Self::Burst(feet)
        | Self::Cone(feet)
        | Self::Cube(feet)
        | Self::Line(feet)
        | Self::WideLine(feet, _)
        | Self::Wall(feet)
        | Self::WideWall(feet, _)
        | Self::Cylinder(feet, _)
        | Self::Block(feet)
        | Self::Ring(feet)) = self;
        feet
    }

    /// Whether the shape is placed at a point within range, and does not start at its user.
    pub fn is_placed(self) -> bool {
        matches!(
            self,
            Shape::Sphere(_)
                | Shape::Wall(_)
                | Shape::WideWall(..)
                | Shape::Cylinder(..)
                | Shape::Block(_)
                | Shape::Ring(_)
        )
    }
}

/// An area of effect: a shape placed on the map.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub shape: Shape,
    /// The point of origin.
    pub origin: Space,
    /// The cube that the area is aimed at. If `None`, a cone or a line fills its whole height.
    pub aim: Option<Space>,
}

/// Returns the offsets along one axis of a row of `count` squares that is centred on 0.
fn centred(count: i32) -> RangeInclusive<i32> {
    -(count - 1) / 2..=count / 2
}

impl Area {
    /// Creates the area of a user's shape, aimed at a cube.
    pub fn new(shape: Shape, map: &Map, user: Space, aim: Space) -> Area {
        let lowered = |by: Feet| Space { z: (aim.z - by).max(map.cell(aim.at).floor), ..aim };
        let origin = match shape {
            Shape::Sphere(_) => aim,
            Shape::Wall(_) | Shape::WideWall(..) | Shape::Ring(_) => {
                Space { z: map.cell(aim.at).floor, ..aim }
            }
            // The shape stands on the floor, unless it must rise to include the cube aimed at.
            Shape::Cylinder(_, height) | Shape::Block(height) => lowered(height - Feet::SQUARE),
            _ => user,
        };
        Area { shape, origin, aim: Some(aim) }
    }

    /// Whether a cone or a line includes a cube.
    fn streams_through(self, aim: Space, square: Square, z: Feet) -> bool {
        let start = self.origin.footprint().nearest_to(aim.at);
        let level = aim.z.clamp(self.origin.z, self.origin.z + self.origin.height() - Feet::SQUARE);
        let offset = |at: Square, z: Feet| {
            [at.x - start.x, at.y - start.y, z.squares() - level.squares()].map(i64::from)
        };
        let (way, to) = (offset(aim.at, aim.z), offset(square, z));
        let dot = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let ahead = dot(way, to);
        if let Shape::Cone(_) = self.shape {
            return ahead > 0 && 4 * (dot(way, way) * dot(to, to) - ahead * ahead) <= ahead * ahead;
        }
        let main = (0..3).max_by_key(|&axis| way[axis].abs()).unwrap_or(0);
        let is_within = |axis: usize| {
            let (aside, length) =
                (2 * (to[axis] * way[main] - way[axis] * to[main]) * way[main].signum(), way[main].abs());
            match self.shape {
                // A line with an even width has no middle row, so its extra row is to the east, the south or above.
                Shape::WideLine(_, width) => {
                    let edge = length * i64::from(width.squares().max(1));
                    -edge < aside && aside <= edge
                }
                _ => aside.abs() <= length,
            }
        };
        ahead > 0 && (0..3).all(is_within)
    }

    /// Whether a space is in the area, given the area's [`squares`](Self::squares).
    pub fn catches(self, squares: &[Square], space: Space) -> bool {
        let Area { shape, origin, aim } = self;
        let mut inside = space.footprint().squares().filter(|square| squares.contains(square));
        let spans = |base: Feet, height: Feet| space.z < base + height && base < space.z + space.height();
        let is_near = space.moved_to(origin.at).steps_to(origin) <= shape.extent().squares();
        match (shape, aim) {
            (Shape::Cone(_) | Shape::Line(_) | Shape::WideLine(..), Some(aim)) => {
                let heights = || (0..space.span).map(|it| space.z + Feet::SQUARE * it);
                is_near && inside.any(|square| heights().any(|z| self.streams_through(aim, square, z)))
            }
            (Shape::Cube(side), Some(aim)) => {
                let highest = (aim.z - side + Feet::SQUARE).clamp(origin.z, origin.z + origin.height());
                spans(highest.min(aim.z).max(origin.z - side), side) && inside.next().is_some()
            }
            // A creature in a pit under the area is still caught.
            (Shape::Cylinder(_, height) | Shape::Block(height), _) => {
                spans(origin.z - height, height * 2) && inside.next().is_some()
            }
            _ => is_near && inside.next().is_some(),
        }
    }

    /// Returns the open squares that the area would cover with no wall in the way, as seen from above.
    fn outline(self, map: &Map, metric: Metric, user: Space) -> impl Iterator<Item = Square> {
        let Area { shape, origin, .. } = self;
        let (aim, reach) = (self.aim.unwrap_or(origin), shape.extent().squares());
        let near =
            move |square: Square| metric.distance(origin, Space::cube(square, origin.z)) <= shape.extent();
        let start = origin.footprint().nearest_to(aim.at);
        // A cube runs from the user's side along each axis that it is aimed along, and is centred on any other.
        let ahead = user.footprint().towards(aim.footprint()).map_or(start, |way| start.along(way, 1));
        let spans = move |step: i32, offset: i32| match step {
            0 => centred(reach).contains(&offset),
            _ => (1..=reach).contains(&(offset * step)),
        };
        let runs_south = (aim.at.x - user.at.x).abs() >= (aim.at.y - user.at.y).abs();
        let rise = if (user.z..user.z + user.height()).contains(&aim.z) { 0 } else { reach + user.span };
        let covers = move |square: Square| {
            let (x, y) = (square.x - start.x, square.y - start.y);
            match shape {
                Shape::Sphere(_) | Shape::Burst(_) | Shape::Cylinder(..) => near(square),
                Shape::Cone(_) | Shape::Line(_) | Shape::WideLine(..) => {
                    let base = if rise == 0 { aim.z } else { user.z };
                    near(square)
                        && (-rise..=rise)
                            .any(|it| self.streams_through(aim, square, base + Feet::SQUARE * it))
                }
                Shape::Wall(_) if runs_south => x == 0 && spans(0, y),
                Shape::Wall(_) => y == 0 && spans(0, x),
                Shape::WideWall(_, width) if runs_south => {
                    centred(width.squares()).contains(&x) && spans(0, y)
                }
                Shape::WideWall(_, width) => centred(width.squares()).contains(&y) && spans(0, x),
                Shape::Block(_) => spans(0, x) && spans(0, y),
                Shape::Ring(_) => {
                    let is_at_edge = |offset: i32| !spans(0, offset - 1) || !spans(0, offset + 1);
                    spans(0, x) && spans(0, y) && (is_at_edge(x) || is_at_edge(y))
                }
                Shape::Cube(_) => {
                    let is_outside = rise > 0 || (ahead != start && !user.footprint().contains(square));
                    is_outside && spans(ahead.x - start.x, x) && spans(ahead.y - start.y, y)
                }
            }
        };
        origin.at.around(reach + origin.span).filter(move |&square| map.is_open(square) && covers(square))
    }

    /// Returns the open squares that the area covers, as seen from above. Walls block it.
    pub fn squares(self, map: &Map, metric: Metric, user: Space) -> Vec<Square> {
        let is_in_line = |square: &Square| map.has_line_between(self.origin.footprint(), (*square).into());
        self.outline(map, metric, user).filter(is_in_line).collect()
    }

    /// Like [`squares`](Self::squares), for an area that spreads round corners as far as it would go
    /// straight.
    pub fn spread(self, map: &Map, metric: Metric, user: Space) -> Vec<Square> {
        let is_in_line = |square: Square| map.has_line_between(self.origin.footprint(), square.into());
        let outline: Vec<Square> = self.outline(map, metric, user).collect();
        if outline.iter().all(|&it| is_in_line(it)) {
            return outline;
        }
        let mut reached: BTreeSet<Square> = self.origin.footprint().squares().collect();
        let mut rim: Vec<Square> = reached.iter().copied().collect();
        for _ in 0..self.shape.extent().squares() {
            let steps = rim
                .iter()
                .flat_map(|&at| at.neighbours().into_iter().filter(move |&it| map.has_line(at, it)));
            rim = steps.filter(|&it| map.is_open(it) && reached.insert(it)).collect();
        }
        outline.into_iter().filter(|it| reached.contains(it) || is_in_line(*it)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Cell;
    use super::*;

    fn covered(shape: Shape, aim: (i32, i32)) -> Vec<(i32, i32)> {
        let user = Space::cube(Square::new(5, 5), Feet::ZERO);
        let map = Map::filled(12, 12, Cell::OPEN);
        let squares = Area::new(shape, &map, user, user.moved_to(Square::new(aim.0, aim.1))).squares(
            &map,
            Metric::Equal,
            user,
        );
        squares.into_iter().map(Into::into).collect()
    }

    #[test]
    fn a_cone_is_as_wide_as_it_is_far() {
        let cone = [(7, 4), (8, 4), (6, 5), (7, 5), (8, 5), (7, 6), (8, 6)];
        assert_eq!(covered(Shape::Cone(Feet(15)), (9, 5)), cone);
    }

    #[test]
    fn a_cube_stands_against_its_user() {
        let cube = Square::rectangle(Square::new(6, 4), Square::new(8, 6)).map(Into::into);
        assert_eq!(covered(Shape::Cube(Feet(15)), (6, 5)), cube.collect::<Vec<(i32, i32)>>());
    }

    #[test]
    fn a_cube_of_10_ft_is_two_squares_a_side() {
        assert_eq!(covered(Shape::Cube(Feet(10)), (4, 4)), [(3, 3), (4, 3), (3, 4), (4, 4)]);
        assert_eq!(covered(Shape::Cube(Feet(10)), (7, 5)), [(6, 5), (7, 5), (6, 6), (7, 6)]);
    }

    #[test]
    fn a_wall_stands_across_its_users_way() {
        assert_eq!(covered(Shape::Wall(Feet(15)), (9, 6)), [(9, 5), (9, 6), (9, 7)]);
        assert_eq!(covered(Shape::Wall(Feet(10)), (4, 1)), [(4, 1), (5, 1)]);
        assert_eq!(covered(Shape::WideWall(Feet(15), Feet(10)), (4, 1)).len(), 3 * 2);
    }

    #[test]
    fn a_line_is_one_square_wide() {
        assert_eq!(covered(Shape::Line(Feet(15)), (5, 9)), [(5, 6), (5, 7), (5, 8)]);
    }
}
