//! Distance fields: how far every square is from a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Map, Square};

/// The cost of travel from each square to the nearest goal.
pub struct Field<'m> {
    map: &'m Map,
    costs: Vec<Option<u32>>,
}

impl<'m> Field<'m> {
    /// Spreads out from `goals` until `enough` says so of a square and its cost. `ways_in` lists
    /// the squares that a square can be entered from, each with its cost.
    pub fn spread(
        map: &'m Map,
        goals: &[Square],
        mut ways_in: impl FnMut(Square) -> Vec<(Square, u32)>,
        enough: impl FnMut(Square, u32) -> bool,
    ) -> Field<'m> {
        Field::spread_towards(map, goals, |_| 0, |_, square, ways| ways.extend(ways_in(square)), enough)
    }

    /// The same, but first where `rest` is least, which must never be more than the cost still to come.
    /// `enough` is told a square's cost with its rest, and `ways_in` may leave out squares that the
    /// field has reached.
    ///
    /// A map's squares are an array, so this is several times as fast as a search that hashes them.
    pub fn spread_towards(
        map: &'m Map,
        goals: &[Square],
        rest: impl Fn(Square) -> u32,
        mut ways_in: impl FnMut(&Field, Square, &mut Vec<(Square, u32)>),
        mut enough: impl FnMut(Square, u32) -> bool,
    ) -> Field<'m> {
        let (mut field, mut best) =
            (Field { map, costs: vec![None; map.area()] }, vec![u32::MAX; map.area()]);
        let (mut open, mut ways) =
            (BinaryHeap::new(), goals.iter().map(|&goal| (goal, 0)).collect::<Vec<_>>());
        let (mut so_far, mut found) = (0, 0u32);
        loop {
            for (square, cost) in ways.drain(..).map(|(square, cost)| (square, so_far + cost)) {
                if let Some(index) = map.index(square).filter(|&index| cost < best[index]) {
                    (best[index], found) = (cost, found + 1);
                    // Of equals, the one found first is taken first.
                    open.push(Reverse((cost + rest(square), found, index, square)));
                }
            }
            let Some(Reverse((total, _, index, square))) = open.pop() else { return field };
            if field.costs[index].is_none() {
                (so_far, field.costs[index]) = (best[index], Some(best[index]));
                if enough(square, total) {
                    return field;
                }
                ways_in(&field, square, &mut ways);
            }
        }
    }

    /// The cost from a square, if the field reached it.
    pub fn at(&self, square: Square) -> Option<u32> {
        self.costs[self.map.index(square)?]
    }
}
