//! Areas of effect.

use serde::{Deserialize, Serialize};

use super::{Feet, Map, Metric, Space, Square};

/// The shape of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Everything within this radius of the square aimed at.
    Sphere(Feet),
    /// Everything within this radius of the user.
    Burst(Feet),
    /// This long, from the user, and as wide as it is far.
    Cone(Feet),
    /// With this side, and one face or corner against the user.
    Cube(Feet),
    /// This long, from the user, and one square wide.
    Line(Feet),
    /// This long and one square thick, centred on the square aimed at, and across the user's way there.
    Wall(Feet),
}

impl Shape {
    /// Its radius, length or side.
    pub fn extent(self) -> Feet {
        let (Shape::Sphere(feet)
        | Shape::Burst(feet)
        | Shape::Cone(feet)
        | Shape::Cube(feet)
        | Shape::Line(feet)
        | Shape::Wall(feet)) = self;
        feet
    }

    /// Where it spreads from.
    pub fn origin(self, map: &Map, user: Space, aim: Square) -> Space {
        match self {
            Shape::Sphere(_) | Shape::Wall(_) => Space::cube(aim, map.cell(aim).floor),
            _ => user,
        }
    }

    /// Whether a space is in it, given its [`origin`](Self::origin) and its [`squares`](Self::squares).
    pub fn catches(self, origin: Space, squares: &[Square], space: Space) -> bool {
        space.footprint().squares().any(|square| squares.contains(&square))
            && space.moved_to(origin.at).steps_to(origin) <= self.extent().squares()
    }

    /// The open squares that it covers, as seen from above. Walls stop it.
    pub fn squares(self, map: &Map, metric: Metric, user: Space, aim: Square) -> Vec<Square> {
        let origin = self.origin(map, user, aim);
        let reach = self.extent().squares();
        let near = |square: Square| metric.distance(origin, Space::cube(square, origin.z)) <= self.extent();
        let start = origin.footprint().nearest_to(aim);
        let (ax, ay) = (i64::from(aim.x - start.x), i64::from(aim.y - start.y));
        // A cube runs from the user's side along each axis that it is aimed along, and is centred on any other.
        let ahead = user.footprint().towards(aim.into()).map_or(start, |way| start.along(way, 1));
        let spans = |step: i32, offset: i32| match step {
            0 => (-(reach - 1) / 2..=reach / 2).contains(&offset),
            _ => (1..=reach).contains(&(offset * step)),
        };
        let runs_south = (aim.x - user.at.x).abs() >= (aim.y - user.at.y).abs();
        let ahead_of_user = ahead != start;
        let in_cube =
            |it: Square| spans(ahead.x - start.x, it.x - start.x) && spans(ahead.y - start.y, it.y - start.y);
        let covers = |square: Square| {
            let (x, y) = (i64::from(square.x - start.x), i64::from(square.y - start.y));
            let (ahead, aside) = (x * ax + y * ay, (x * ay - y * ax).abs());
            match self {
                Shape::Sphere(_) | Shape::Burst(_) => near(square),
                Shape::Cone(_) => near(square) && ahead > 0 && 2 * aside <= ahead,
                Shape::Line(_) => near(square) && ahead > 0 && 2 * aside <= ax.abs().max(ay.abs()),
                Shape::Wall(_) if runs_south => x == 0 && spans(0, y as i32),
                Shape::Wall(_) => y == 0 && spans(0, x as i32),
                Shape::Cube(_) => ahead_of_user && in_cube(square) && !user.footprint().contains(square),
            }
        };
        (origin.at.around(reach + origin.span))
            .filter(|&square| covers(square) && map.is_open(square))
            .filter(|&square| map.has_line_between(origin.footprint(), square.into()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Cell;
    use super::*;

    fn covered(shape: Shape, aim: (i32, i32)) -> Vec<(i32, i32)> {
        let user = Space::cube(Square::new(5, 5), Feet::ZERO);
        let map = Map::filled(12, 12, Cell::OPEN);
        let squares = shape.squares(&map, Metric::Equal, user, Square::new(aim.0, aim.1));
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
    }

    #[test]
    fn a_line_is_one_square_wide() {
        assert_eq!(covered(Shape::Line(Feet(15)), (5, 9)), [(5, 6), (5, 7), (5, 8)]);
    }
}
