//! The squares worth testing for line of sight, so that vision costs the same on any size of map.

use std::sync::{Arc, PoisonError};

use super::{Block, Map, Square};

/// How many [`SightBounds`] a map caches. Heroes move one at a time, so most of theirs are asked for again.
const KEPT: usize = 16;

/// Every square with line of sight to one square, plus some nearby that lack it.
#[derive(Debug)]
pub struct SightBounds {
    from: Square,
    pub squares: Vec<Square>,
    /// The bounding box of `squares`.
    pub bounds: Block,
}

impl Map {
    /// Returns the squares that might be visible from a square. Recent results are cached.
    pub fn sight_bounds(&self, from: Square) -> Arc<SightBounds> {
        let mut kept = self.digest.all_sight_bounds.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|it| it.from == from).map(|place| kept.remove(place));
        let sight_bounds = known.unwrap_or_else(|| self.find_sight_bounds(from).into());
        kept.insert(0, sight_bounds.clone());
        kept.truncate(KEPT);
        sight_bounds
    }

    /// Finds the sight bounds by following every step that leads one ring further out, since a line never
    /// turns back.
    fn find_sight_bounds(&self, from: Square) -> SightBounds {
        let (mut found, mut ring, mut next) = (vec![from], 0, Vec::new());
        let onward =
            |offset: i32| if offset == 0 { -1..=1 } else { offset.signum().min(0)..=offset.signum().max(0) };
        while ring < found.len() {
            for &at in found[ring..].iter().filter(|&&at| at == from || self.is_open(at)) {
                for dx in onward(at.x - from.x) {
                    let steps = onward(at.y - from.y).map(|dy| Square::new(at.x + dx, at.y + dy));
                    next.extend(
                        steps.filter(|&to| from.steps_to(to) > from.steps_to(at) && self.is_in_view(at, to)),
                    );
                }
            }
            next.sort_unstable();
            next.dedup();
            ring = found.len();
            found.append(&mut next);
        }
        let bounds = found.iter().map(|&it| Block::new(it, it)).fold(Block::new(from, from), Block::with);
        SightBounds { from, squares: found, bounds }
    }
}
