//! Distance fields: how far every square is from a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Map, Square};

/// The cost of travel from each square to the nearest goal.
#[derive(Debug, Default)]
pub struct Field {
    width: usize,
    /// The costs, by row. A row is empty until the search reaches it, so that a short route is cheap on a big
    /// map.
    rows: Vec<Vec<Reach>>,
}

/// The least cost found for a square so far.
#[derive(Clone, Copy, Debug)]
struct Reach {
    cost: u32,
    is_final: bool,
}

impl Field {
    /// Spreads out from `goals` until `enough` returns true for a square and its cost. `ways_in` lists the
    /// squares that a square can be entered from, each with its cost.
    pub fn spread(
        map: &Map,
        goals: &[Square],
        mut ways_in: impl FnMut(Square) -> Vec<(Square, u32)>,
        enough: impl FnMut(Square, u32) -> bool,
    ) -> Field {
        Field::spread_towards(map, goals, |_| 0, |_, square, ways| ways.extend(ways_in(square)), enough)
    }

    /// Like [`spread`](Self::spread), as an A* search whose heuristic `rest` must never exceed the remaining
    /// cost. `enough` gets a square's cost plus its heuristic, and `ways_in` may omit squares that the field
    /// has reached.
    ///
    /// A map's squares are an array, so this is several times as fast as a search that hashes them.
    pub fn spread_towards(
        map: &Map,
        goals: &[Square],
        rest: impl Fn(Square) -> u32,
        mut ways_in: impl FnMut(&Field, Square, &mut Vec<(Square, u32)>),
        mut enough: impl FnMut(Square, u32) -> bool,
    ) -> Field {
        let mut field = Field { width: map.width() as usize, rows: vec![Vec::new(); map.height() as usize] };
        let (mut open, mut ways) =
            (BinaryHeap::new(), goals.iter().map(|&goal| (goal, 0)).collect::<Vec<_>>());
        let (mut so_far, mut found) = (0, 0u32);
        loop {
            for (square, cost) in ways.drain(..).map(|(square, cost)| (square, so_far + cost)) {
                if let Some(reach) = field.reach(square).filter(|it| !it.is_final && cost < it.cost) {
                    (reach.cost, found) = (cost, found + 1);
                    // On equal costs, the square found first is taken first.
                    open.push(Reverse((cost + rest(square), found, square)));
                }
            }
            let Some(Reverse((total, _, square))) = open.pop() else { return field };
            if let Some(reach) = field.reach(square).filter(|it| !it.is_final) {
                (so_far, reach.is_final) = (reach.cost, true);
                if enough(square, total) {
                    return field;
                }
                ways_in(&field, square, &mut ways);
            }
        }
    }

    fn reach(&mut self, square: Square) -> Option<&mut Reach> {
        let row = self.rows.get_mut(square.y as usize)?;
        if row.is_empty() {
            row.resize(self.width, Reach { cost: u32::MAX, is_final: false });
        }
        row.get_mut(square.x as usize)
    }

    /// Returns the cost from a square to the nearest goal, if the field reached that square.
    pub fn at(&self, square: Square) -> Option<u32> {
        let reach = self.rows.get(square.y as usize)?.get(square.x as usize)?;
        reach.is_final.then_some(reach.cost)
    }
}
