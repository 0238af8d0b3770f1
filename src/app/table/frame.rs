//! Aims the camera of the players' table. It uses only the table's own animator, and so never follows
//! anything secret.

use bevy_egui::egui::Vec2;

use crate::app::board::{Animator, BoardCamera, area};
use crate::app::state::{Output, Table};
use crate::client::{framing, pointing};

/// Aims the table's camera at the overview or at the table's frame, which follows the party unless it is
/// pinned.
pub fn aim(
    camera: &mut BoardCamera,
    table: &mut Table,
    output: &Output,
    animator: &Animator,
    overview: bool,
    pixels_per_point: f32,
) {
    let laid = || framing::revealed(&animator.view).map(|it| area(it.min).union(area(it.max)));
    if !table.pinned {
        table.corner = framing::following(
            &animator.view,
            table.corner,
            table.frame(output).size().into(),
            pointing::square_at(animator.focus().into()),
            table.scale(output).is_true,
        );
    }
    if let Some(all) = overview.then(laid).flatten().map(|all| all.expand2(Vec2::new(1.0, 2.0))) {
        return camera.look(all.center(), (camera.clear.size() / all.size()).min_elem());
    }

    let points = table.scale(output).square_in_pixels(output) / pixels_per_point;
    camera.look(table.frame(output).min + camera.clear.size() / points / 2.0, points);
}
