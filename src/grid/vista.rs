//! Which squares are worth drawing a line to, so that looking around costs the same on any size of map.

use super::{Map, Square};

impl Map {
    /// Every square that has a line to this one, and some near them that have none.
    ///
    /// Each step of a line leads one ring further out and never turns back, so this follows all such steps.
    pub fn vista(&self, from: Square) -> Vec<Square> {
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
        found
    }
}
