//! Finds which steps between squares are blocked by a line on a drawn map.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::grid::{Block, Square};

/// A position on a drawn map, in squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A step between two neighbouring squares, in sorted order.
pub type Step = (Square, Square);

/// A square's centre, offset slightly so that a wall through the true centre falls on one side of it.
const CENTRE: Point = Point { x: 0.500_31, y: 0.500_73 };

impl Point {
    /// Subtracts `other` from this point.
    pub fn less(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }

    /// Returns the square that contains the point.
    pub fn square(self) -> Square {
        let whole = |it: f64| it.floor().clamp(-30_000.0, 30_000.0) as i32;
        Square::new(whole(self.x), whole(self.y))
    }

    fn towards(self, other: Point, share: f64) -> Point {
        Point { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }

    fn centre_of(square: Square) -> Point {
        Point { x: f64::from(square.x) + CENTRE.x, y: f64::from(square.y) + CENTRE.y }
    }
}

/// Intersects a line with the parallel lines that run through the squares' centres in one direction. Returns
/// the index of each one crossed, and the crossing point relative to the first square's centre.
fn intersections([a, b]: [Point; 2], (dx, dy): (i32, i32), map: Block) -> impl Iterator<Item = (i32, Point)> {
    let (a, b) = (a.less(CENTRE), b.less(CENTRE));
    let across = move |it: Point| it.y * f64::from(dx) - it.x * f64::from(dy);
    let (from, to, furthest) = (across(a), across(b), f64::from(map.max.x + map.max.y));
    let number = |it: f64| it.max(-furthest - 1.0).min(furthest).floor() as i32;
    let numbers = number(from.min(to)) + 1..=number(from.max(to));
    numbers.map(move |number| (number, a.towards(b, (f64::from(number) - from) / (to - from))))
}

/// Returns the steps on a map, straight and diagonal, that a line crosses.
pub fn steps(line: [Point; 2], map: Block) -> impl Iterator<Item = Step> {
    let crossed = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().flat_map(move |(dx, dy)| {
        intersections(line, (dx, dy), map).map(move |(number, at)| {
            let Square { x, y } = at.square();
            let first = if dx == 0 { Square::new(-number, y) } else { Square::new(x, number + x * dy) };
            (first, first + Square::new(dx, dy))
        })
    });
    crossed.filter(move |&(a, b)| map.contains(a) && map.contains(b))
}

/// Returns the diagonal steps that no line blocks or nearly blocks. The margin keeps a hairline gap at a
/// corner from counting as a passage.
pub fn clear_diagonals(lines: impl Iterator<Item = [Point; 2]> + Clone, map: Block) -> BTreeSet<Step> {
    let [left, middle, right] = [-0.2, 0.0, 0.2].map(|x| -> BTreeSet<Step> {
        let shifted = lines.clone().map(|line| line.map(|it| it.less(Point { x, y: 0.0 })));
        shifted.flat_map(|line| steps(line, map)).filter(|&it| !is_straight(it)).collect()
    });
    let all = map.squares().flat_map(|at| [1, -1].map(|y| (at, at + Square::new(1, y))));
    let is_clear = |it: &Step| !(middle.contains(it) || (left.contains(it) && right.contains(it)));
    all.filter(|it| map.contains(it.1) && is_clear(it)).collect()
}

pub fn is_straight((a, b): Step) -> bool {
    a.x == b.x || a.y == b.y
}

/// Returns the straight steps through a doorway. A doorway that no step crosses, because it is narrow or
/// straddles two squares, gets the nearest step.
pub fn through(door @ [a, b]: [Point; 2], map: Block) -> Vec<Step> {
    let own: Vec<Step> = steps(door, map).filter(|&it| is_straight(it)).collect();
    if !own.is_empty() {
        return own;
    }
    let (middle, along) = (a.towards(b, 0.5), b.less(a));
    let side = |it: Point| along.x * (it.y - a.y) - along.y * (it.x - a.x);
    let miss = |(from, to): Step| {
        let (from, to) = (Point::centre_of(from), Point::centre_of(to));
        let off = from.towards(to, side(from) / (side(from) - side(to))).less(middle);
        (side(from) * side(to) < 0.0).then(|| off.x.hypot(off.y))
    };
    let near = middle
        .square()
        .around(1)
        .flat_map(|it| [Square::new(1, 0), Square::new(0, 1)].map(|way| (it, it + way)));
    let near =
        near.filter(|&(a, b)| map.contains(a) && map.contains(b)).filter_map(|it| Some((miss(it)?, it)));
    near.filter(|it| it.0 < 0.75).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).into_iter().collect()
}

/// Returns the squares of a map whose centres are inside an outline, or none if the outline is not closed.
pub fn inside(outline: &[Point], map: Block) -> BTreeSet<Square> {
    let is_closed = outline.len() > 3 && outline.first() == outline.last();
    let sides = outline
        .windows(2)
        .filter(|_| is_closed)
        .flat_map(|pair| intersections([pair[0], pair[1]], (1, 0), map));
    let mut intersections: Vec<_> = sides.map(|(row, at)| (row, at.square().x + 1)).collect();
    intersections.sort_unstable();
    let runs = intersections.chunks_exact(2).filter(|it| it[0].1 < it[1].1);
    let runs = runs.filter_map(|it| {
        Block::new(Square::new(it[0].1, it[0].0), Square::new(it[1].1 - 1, it[0].0)).within(map)
    });
    runs.flat_map(Block::squares).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const MAP: Block = Block { min: Square::new(0, 0), max: Square::new(7, 5) };

    fn line(x: f64, y: f64, to_x: f64, to_y: f64) -> [Point; 2] {
        [Point { x, y }, Point { x: to_x, y: to_y }]
    }

    #[test]
    fn a_door_gets_a_step_however_narrow_it_is_and_two_if_it_is_double() {
        let east = |y| (Square::new(2, y), Square::new(3, y));
        assert_eq!(through(line(3.0, 1.0, 3.0, 2.0), MAP), [east(1)]);
        assert_eq!(through(line(3.0, 1.0, 3.0, 3.0), MAP), [east(1), east(2)]);
        assert_eq!(through(line(3.0, 1.6, 3.0, 2.2), MAP), [east(1)]);
        assert_eq!(through(line(3.0, 1.5, 3.0, 2.5), MAP).len(), 1);
        assert_eq!(through(line(0.0, 1.0, 0.0, 2.0), MAP), []);
    }

    #[test]
    fn a_wall_that_is_very_far_off_crosses_nothing() {
        for far in [4e9, -4e9, 1e308] {
            assert_eq!(steps(line(0.0, far, 5.0, far), MAP).count(), 0);
        }
    }

    #[test]
    fn an_outline_holds_the_centres_inside_it() {
        let outline =
            [(1.2, 1.2), (3.4, 1.2), (3.4, 2.4), (1.2, 2.4), (1.2, 1.2)].map(|(x, y)| Point { x, y });
        assert_eq!(inside(&outline, MAP), [Square::new(1, 1), Square::new(2, 1)].into());
        assert_eq!(inside(&outline[..4], MAP), [].into());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_step_is_crossed_when_the_two_lines_meet(ends in prop::array::uniform4(-12..48)) {
            let [x, y, to_x, to_y] = ends.map(|quarters| f64::from(quarters) / 4.0);
            let [a, b] = line(x, y, to_x, to_y);
            let turn = |p: Point, q: Point, r: Point| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
            let meets = |&(from, to): &Step| {
                let (c, d) = (Point::centre_of(from), Point::centre_of(to));
                turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
            };
            let all = MAP.squares().flat_map(|it| it.neighbours().map(|next| (it, next))).filter(|it| it.0 < it.1 && MAP.contains(it.1));
            prop_assert_eq!(steps([a, b], MAP).collect::<BTreeSet<_>>(), all.filter(meets).collect());
        }
    }
}
