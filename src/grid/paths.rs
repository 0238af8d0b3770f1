//! Distance fields: how far every square is from a goal.

use pathfinding::prelude::dijkstra_reach;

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
        mut enough: impl FnMut(Square, u32) -> bool,
    ) -> Field<'m> {
        // `None` is a start outside the map, from which every goal is free.
        let successors = |square: &Option<Square>| {
            let ways = match *square {
                Some(square) => ways_in(square),
                None => goals.iter().map(|&goal| (goal, 0)).collect(),
            };
            ways.into_iter().map(|(square, cost)| (Some(square), cost))
        };
        let mut costs = vec![None; map.area()];
        for reached in dijkstra_reach(&None, successors) {
            let Some(square) = reached.node else { continue };
            if let Some(index) = map.index(square) {
                costs[index] = Some(reached.total_cost);
            }
            if enough(square, reached.total_cost) {
                break;
            }
        }
        Field { map, costs }
    }

    /// The cost from a square, if the field reached it.
    pub fn at(&self, square: Square) -> Option<u32> {
        self.costs[self.map.index(square)?]
    }
}
