//! What is under the mouse on a board.

use bevy_egui::egui::Pos2;

use super::{Animator, BoardCamera, marks};
use crate::client::Pointing;
use crate::content::DoorKind;
use crate::engine::state::{DoorState, TrapState};
use crate::engine::view::Fixture;
use crate::grid::Fill;

/// Whether a click on a fixture interacts with it, instead of moving there.
pub fn is_in_the_way(fixture: &Fixture) -> bool {
    match *fixture {
        Fixture::Door(kind, state) => state == DoorState::Shut && kind != DoorKind::Secret,
        Fixture::Chest { open, .. } => !open,
        Fixture::Trap(_, state) => state == TrapState::Found,
    }
}

/// Returns what is under the cursor, if it has been revealed. Plain wall counts only if `takes_walls`.
pub fn pointing(
    animator: &Animator,
    camera: &BoardCamera,
    cursor: Pos2,
    takes_walls: bool,
) -> Option<Pointing> {
    let (view, square) = (&animator.view, camera.square_at(cursor));
    let creature = animator.token_at(camera, cursor).filter(|token| !token.dead).map(|token| token.id);
    let thing = view
        .fixtures
        .iter()
        .find(|(_, at, it)| marks::covers(camera, *at, cursor) && is_in_the_way(it))
        .map(|it| it.0);
    let is_conjured = || view.zones_seen.iter().any(|it| it.squares.contains(&square));
    let is_floor = view.square_view(square).is_some()
        && (takes_walls || view.map.cell(square).fill != Fill::Wall || is_conjured());
    (is_floor || creature.is_some() || thing.is_some()).then_some(Pointing { square, creature, thing })
}
