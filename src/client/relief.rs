//! The rises and drops of the ground in a view.

use crate::engine::movement::planning::LEDGE;
use crate::engine::view::View;
use crate::grid::{Feet, Fill, Square, Terrain};

pub fn is_floor(view: &View, square: Square) -> bool {
    view.square_view(square).is_some() && view.map.cell(square).fill != Fill::Wall
}

/// Returns how far one square's floor is above another's, if that is a ledge.
pub fn ledge(view: &View, from: Square, to: Square) -> Option<Feet> {
    Some(view.map.cell(from).floor - view.map.cell(to).floor)
        .filter(|&it| it >= LEDGE && is_floor(view, from) && is_floor(view, to))
}

/// Returns a hollow's depth or a rise's height, with its sign. A conjured wall is neither.
fn step(view: &View, square: Square) -> Option<(char, Feet)> {
    let is_sunken =
        |square: Square| view.map.cell(square).is_pit() || view.map.cell(square).floor < Feet::ZERO;
    let down = |from, to| ledge(view, from, to).filter(|_| view.map.cell(from).terrain != Terrain::Sheer);
    let sides = square.sides().into_iter();
    match is_sunken(square) {
        true => sides.filter_map(|side| down(side, square)).max().map(|it| ('▼', it)),
        false => {
            sides.filter(|&it| !is_sunken(it)).filter_map(|side| down(square, side)).max().map(|it| ('▲', it))
        }
    }
}

/// Returns the label of a drop, if a square is the top left of a stretch of it and has no token.
pub fn label(view: &View, square: Square) -> Option<String> {
    let (sign, feet) = step(view, square)?;
    let earlier =
        [(-1, 0), (-1, -1), (0, -1), (1, -1)].map(|(dx, dy)| Square::new(square.x + dx, square.y + dy));
    let is_first = earlier.into_iter().all(|it| step(view, it).is_none_or(|it| it.0 != sign));
    (is_first && view.tokens.iter().all(|it| !it.space.footprint().contains(square)))
        .then(|| format!("{sign}{feet}"))
}
