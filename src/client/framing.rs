//! Which part of the board a players' table shows. It goes only by the party's view, and so never follows anything secret.

use crate::content::Side;
use crate::engine::view::{Token, View};
use crate::grid::{Block, Square};

/// The margin between the party and the edge of the screen, in squares.
const MARGIN: f32 = 1.5;

/// Returns the smallest block that holds every revealed square.
pub fn revealed(view: &View) -> Option<Block> {
    Block::around(view.map.squares().filter(|&it| view.square_view(it).is_some()))
}

/// Returns the top left square of a frame of some size that has the party in view, or at least the `focus`. Miniatures have to be moved whenever
/// the frame moves, so it stays at its `corner` for as long as it can. Without miniatures, it also takes in all that the party sees.
pub fn following(view: &View, corner: Square, size: [f32; 2], focus: Square, has_miniatures: bool) -> Square {
    let around = |counts: &dyn Fn(&Token) -> bool| {
        Block::around(
            view.tokens
                .iter()
                .filter(|it| !it.dead && counts(it))
                .flat_map(|it| it.space.footprint().squares()),
        )
    };
    let in_sight = view
        .map
        .squares()
        .filter(|&it| !has_miniatures && view.square_view(it).is_some_and(|it| it.in_sight));
    let wishes = [Block::around(in_sight), around(&|_| true), around(&|it| it.side == Side::Party)];
    let spans = |it: Block| {
        [(it.min.x, it.max.x), (it.min.y, it.max.y)]
            .map(|(from, to)| (from as f32 - MARGIN, to as f32 + 1.0 + MARGIN))
    };
    let fits = |wish: &[(f32, f32); 2]| (0..2).all(|axis| wish[axis].1 - wish[axis].0 <= size[axis]);
    let wanted =
        wishes.into_iter().flatten().map(spans).find(fits).unwrap_or(spans(Block::new(focus, focus)));
    let now = [corner.x, corner.y].map(|it| it as f32);
    if (0..2).all(|axis| now[axis] <= wanted[axis].0 && wanted[axis].1 <= now[axis] + size[axis]) {
        return corner;
    }
    let [x, y] = [0, 1].map(|axis| ((wanted[axis].0 + wanted[axis].1 - size[axis]) / 2.0).round() as i32);
    Square::new(x, y)
}
