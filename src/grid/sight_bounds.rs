//! The squares worth testing for line of sight, so that vision costs the same on any size of map.

use std::sync::{Arc, PoisonError};

use super::{Block, Map, Square};

/// How many [`SightBounds`] a map caches. Heroes follow each other, so most of theirs are asked for again.
const KEPT: usize = 128;

/// Every square with line of sight to one square, plus some nearby that lack it.
#[derive(Debug)]
pub struct SightBounds {
    pub squares: Vec<Square>,
    /// The bounding box of `squares`.
    pub bounds: Block,
}

impl Map {
    /// Returns the squares that might be visible from a square. Recent results are cached.
    pub fn sight_bounds(&self, from: Square) -> Arc<SightBounds> {
        let mut kept = self.digest.all_sight_bounds.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > KEPT {
            kept.clear();
        }
        kept.entry(from).or_insert_with(|| self.find_sight_bounds(from).into()).clone()
    }

    /// Finds the sight bounds by following every step that leads one ring further out, since a line never
    /// turns back.
    fn find_sight_bounds(&self, from: Square) -> SightBounds {
        let mut found = Vec::with_capacity(128);
        found.push(from);
        // One bit for each square of the map and of the rock round it.
        let (row, mut next) = (self.width() + 2, 0);
        let mut is_found = vec![0_u64; (row * (self.height() + 2)) as usize / 64 + 1];
        let onward = |offset: i32| -i32::from(offset <= 0)..1 + i32::from(offset >= 0);
        while let Some(&at) = found.get(next) {
            next += 1;
            if self.index(at).is_none() || (at != from && !self.is_open(at)) {
                continue;
            }
            let (exits, ring) = (self.exits(at), from.steps_to(at));
            for dx in onward(at.x - from.x) {
                for to in onward(at.y - from.y).map(|dy| Square::new(at.x + dx, at.y + dy)) {
                    let index = ((to.y + 1) * row + to.x + 1) as usize;
                    if is_found[index / 64] >> (index % 64) & 1 == 0
                        && from.steps_to(to) > ring
                        && exits.shows(to)
                    {
                        is_found[index / 64] |= 1 << (index % 64);
                        found.push(to);
                    }
                }
            }
        }
        let bounds = found.iter().map(|&it| Block::new(it, it)).fold(Block::new(from, from), Block::with);
        SightBounds { squares: found, bounds }
    }
}
