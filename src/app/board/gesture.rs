//! A click or a drag on a board, as the squares and edges that it covers.

use std::collections::BTreeSet;

use bevy_egui::egui::{Pos2, Vec2};

use crate::grid::{Block, Square};

pub fn square_at(point: Pos2) -> Square {
    Square::new(point.x.floor() as i32, point.y.floor() as i32)
}

/// Returns a line of squares from one to another, with no diagonal steps.
fn staircase(from: Square, to: Square) -> Vec<Square> {
    let (way, mut at, mut all) = (to - from, from, vec![from]);
    while at != to {
        let gone = at - from;
        let goes_across = (2 * gone.x.abs() + 1) * way.y.abs() < (2 * gone.y.abs() + 1) * way.x.abs();
        at = at + if goes_across { Square::new(way.x.signum(), 0) } else { Square::new(0, way.y.signum()) };
        all.push(at);
    }
    all
}

/// Returns the edge nearest to a point, and its distance from the point.
pub fn nearest_edge(point: Pos2) -> ((Square, Square), f32) {
    let (square, off) = (square_at(point), point - point.floor() - Vec2::splat(0.5));
    let way = if off.x.abs() > off.y.abs() {
        Square::new(off.x.signum() as i32, 0)
    } else {
        Square::new(0, off.y.signum() as i32)
    };
    ((square, square + way), 0.5 - off.abs().max_elem())
}

/// A click or drag: where the pointer has been since its button went down, in squares from the map's corner.
#[derive(Clone, Debug)]
pub struct Gesture {
    pub from: Pos2,
    pub to: Pos2,
    /// The squares that the pointer has passed over.
    pub trail: BTreeSet<Square>,
}

impl Gesture {
    pub fn at(point: Pos2) -> Gesture {
        Gesture { from: point, to: point, trail: [square_at(point)].into() }
    }

    /// Extends the drag to a new point.
    pub fn go(&mut self, to: Pos2) {
        self.trail.extend(staircase(square_at(self.to), square_at(to)));
        self.to = to;
    }

    pub fn block(&self) -> Block {
        Block::new(square_at(self.from), square_at(self.to))
    }

    /// Returns the drag's offset in squares.
    pub fn way(&self) -> Square {
        square_at(self.to) - square_at(self.from)
    }

    /// Returns an L-shaped path from the drag's start to its end, with the longer leg first.
    pub fn elbow(&self) -> Vec<Square> {
        let (from, to, way) = (square_at(self.from), square_at(self.to), self.way());
        let bend =
            if way.x.abs() >= way.y.abs() { Square::new(to.x, from.y) } else { Square::new(from.x, to.y) };
        [staircase(from, bend), staircase(bend, to)].concat()
    }

    /// Returns the edges from the grid corner where the drag began to the one where it is or, for a click,
    /// the nearest edge.
    pub fn edges(&self) -> Vec<(Square, Square)> {
        let corners = staircase(square_at(self.from.round()), square_at(self.to.round()));
        if corners.len() < 2 || self.from.distance(self.to) < 0.4 {
            return vec![nearest_edge(self.to).0];
        }
        let edge = |pair: &[Square]| {
            let first = Block::new(pair[0], pair[1]).min;
            (first - if pair[0].x == pair[1].x { Square::new(1, 0) } else { Square::new(0, 1) }, first)
        };
        corners.windows(2).map(edge).collect()
    }
}
