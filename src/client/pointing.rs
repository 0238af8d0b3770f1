//! What is at a point of the board. A point is measured in squares from the map's top left corner.

use super::Pointing;
use crate::content::DoorKind;
use crate::engine::state::{DoorState, TrapState};
use crate::engine::view::{Fixture, Token, TokenHalf, View};
use crate::grid::{Fill, Place, Square};

/// How far from a thin door a point may be and still be on it, in squares.
const NEAR_AN_EDGE: f32 = 0.2;

pub fn square_at([x, y]: [f32; 2]) -> Square {
    Square::new(x.floor() as i32, y.floor() as i32)
}

/// Returns the ends of the side that two squares share, or twice their shared corner.
pub fn edge(a: Square, b: Square) -> [[f32; 2]; 2] {
    [[a.x.max(b.x), a.y.max(b.y)], [a.x.min(b.x) + 1, a.y.min(b.y) + 1]].map(|end| end.map(|it| it as f32))
}

/// Whether a click on a fixture interacts with it, instead of moving there.
pub fn is_in_the_way(fixture: &Fixture) -> bool {
    match *fixture {
        Fixture::Door(kind, state) => state == DoorState::Shut && kind != DoorKind::Secret,
        Fixture::Chest { open, .. } => !open,
        Fixture::Trap(_, state) => state == TrapState::Found,
    }
}

/// Whether a point is on a door or a trap.
pub fn covers(place: Place, point: [f32; 2]) -> bool {
    match place {
        Place::In(at) => square_at(point) == at,
        Place::Between(a, b) => {
            let [from, to] = edge(a, b);
            (0..2).all(|axis| (from[axis] - NEAR_AN_EDGE..=to[axis] + NEAR_AN_EDGE).contains(&point[axis]))
        }
    }
}

/// Returns the token at a point. A dead creature is found only where no living one stands over it.
pub fn token_at(view: &View, point: [f32; 2]) -> Option<&Token> {
    // A flyer is drawn above whoever is beneath it, so the top of the square is the flyer's.
    let is_top = point[1].rem_euclid(1.0) < 0.5;
    let here = view.tokens.iter().filter(|token| token.space.footprint().contains(square_at(point)));
    here.max_by_key(|token| {
        let is_in_its_half = token.half == Some(if is_top { TokenHalf::Upper } else { TokenHalf::Lower });
        (
            !token.dead,
            token.rides,
            if is_top { token.space.z } else { -token.space.z },
            -token.space.span,
            is_in_its_half,
        )
    })
}

/// Returns what is at a point, if it has been revealed. Plain wall counts only if `takes_walls`.
pub fn at(view: &View, point: [f32; 2], takes_walls: bool) -> Option<Pointing> {
    let square = Some(square_at(point)).filter(|&it| view.map.index(it).is_some())?;
    let creature = token_at(view, point).filter(|token| !token.dead).map(|token| token.id);
    let thing =
        view.fixtures.iter().find(|(_, at, it)| covers(*at, point) && is_in_the_way(it)).map(|it| it.0);
    let is_conjured = || view.zones_seen.iter().any(|it| it.squares.contains(&square));
    let is_floor = view.square_view(square).is_some()
        && (takes_walls || view.map.cell(square).fill != Fill::Wall || is_conjured());
    (is_floor || creature.is_some() || thing.is_some()).then_some(Pointing { square, creature, thing })
}
