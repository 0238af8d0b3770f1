//! Tells at once that walls and shut doors wholly part two squares, so that no line has to be drawn.

use super::{Map, Square};

/// A stretch of open squares, each in view of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chamber(usize);

impl Map {
    pub(super) fn find_chambers(&self) -> Vec<Option<Chamber>> {
        let mut chambers = vec![None; self.area()];
        let mut open = Vec::new();
        for (number, start) in self.squares().enumerate() {
            open.push(start);
            while let Some(square) = open.pop() {
                if let Some(index) =
                    self.index(square).filter(|&it| self.is_open(square) && chambers[it].is_none())
                {
                    chambers[index] = Some(Chamber(number));
                    open.extend(square.neighbours().into_iter().filter(|&it| self.is_in_view(square, it)));
                }
            }
        }
        chambers
    }

    /// The chamber of an open square. No line leads out of one.
    #[inline]
    pub fn chamber(&self, square: Square) -> Option<Chamber> {
        self.digest.chambers.get_or_init(|| self.find_chambers())[self.index(square)?]
    }
}
