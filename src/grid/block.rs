//! Rectangles of squares, and covering any shape with a few of them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Square;

/// A rectangle of squares. Files give it as any two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Square, Square)", into = "(Square, Square)")]
pub struct Block {
    /// The top left square.
    pub min: Square,
    /// The bottom right square.
    pub max: Square,
}

impl Block {
    /// Creates the block with these opposite corners.
    pub fn new(a: Square, b: Square) -> Block {
        Block { min: Square::new(a.x.min(b.x), a.y.min(b.y)), max: Square::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// Returns the bounding box of some squares, or `None` if there are none.
    pub fn around(squares: impl IntoIterator<Item = Square>) -> Option<Block> {
        squares.into_iter().map(|it| Block::new(it, it)).reduce(Block::with)
    }

    /// Returns the smallest block that contains both blocks.
    pub fn with(self, other: Block) -> Block {
        Block { min: Block::new(self.min, other.min).min, max: Block::new(self.max, other.max).max }
    }

    /// Returns the block grown by `by` squares on every side.
    pub fn grown(self, by: i32) -> Block {
        Block { min: self.min - Square::new(by, by), max: self.max + Square::new(by, by) }
    }

    /// Returns the block moved by an offset.
    pub fn moved(self, by: Square) -> Block {
        Block { min: self.min + by, max: self.max + by }
    }

    /// Returns the intersection of two blocks, if they overlap.
    pub fn within(self, other: Block) -> Option<Block> {
        let (min, max) = (Block::new(self.min, other.min).max, Block::new(self.max, other.max).min);
        (min.x <= max.x && min.y <= max.y).then_some(Block { min, max })
    }

    /// Whether the block contains a square.
    pub fn contains(self, square: Square) -> bool {
        (self.min.x..=self.max.x).contains(&square.x) && (self.min.y..=self.max.y).contains(&square.y)
    }

    /// Returns the number of columns and rows.
    pub fn size(self) -> (i32, i32) {
        (self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    /// Returns the middle square.
    pub fn middle(self) -> Square {
        Square::new((self.min.x + self.max.x).div_euclid(2), (self.min.y + self.max.y).div_euclid(2))
    }

    /// Returns the block's squares, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        Square::rectangle(self.min, self.max)
    }

    /// Returns a few blocks that cover all of `squares`, and otherwise only squares that are `spare`.
    pub fn cover(squares: &BTreeSet<Square>, spare: impl Fn(Square) -> bool) -> Vec<Block> {
        let (mut left, mut blocks) = (squares.clone(), Vec::new());
        let Some(bounds) = Block::around(squares.iter().copied()) else { return blocks };
        let is_free = |it: Square| bounds.contains(it) && (squares.contains(&it) || spare(it));
        while let Some(&first) = left.first() {
            let mut block = Block::new(first, first);
            for way in [(0, 1), (0, -1), (1, 0)].map(|(x, y)| Square::new(x, y)) {
                while block.edge(way).moved(way).squares().all(is_free) {
                    block = block.with(block.moved(way));
                }
            }
            blocks.extend(Block::around(block.squares().filter(|it| left.remove(it))));
        }
        blocks
    }

    /// Returns the block's outermost row or column on one side.
    fn edge(self, way: Square) -> Block {
        let Block { min, max } = self;
        let pick = |way: i32, low: i32, high: i32| {
            (if way > 0 { high } else { low }, if way < 0 { low } else { high })
        };
        let ((left, right), (top, bottom)) = (pick(way.x, min.x, max.x), pick(way.y, min.y, max.y));
        Block::new(Square::new(left, top), Square::new(right, bottom))
    }
}

impl From<(Square, Square)> for Block {
    fn from((a, b): (Square, Square)) -> Block {
        Block::new(a, b)
    }
}

impl From<Block> for (Square, Square) {
    fn from(block: Block) -> (Square, Square) {
        (block.min, block.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_l_takes_two_blocks_or_one_if_its_corner_is_spare() {
        let shape: BTreeSet<_> =
            [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Square::new(x, y)).into();
        let exact = Block::cover(&shape, |_| false);
        assert_eq!(exact.len(), 2);
        assert_eq!(exact.iter().flat_map(|it| it.squares()).collect::<BTreeSet<_>>(), shape);
        assert_eq!(Block::cover(&shape, |_| true), [Block::new(Square::new(0, 0), Square::new(2, 2))]);
    }
}
