//! Aims the camera of the players' table. It uses only the table's own animator, and so never follows
//! anything secret.

use bevy_egui::egui::{Rect, Vec2};

use crate::app::board::{Animator, BoardCamera, area};
use crate::app::state::{Output, Table};
use crate::content::Side;
use crate::engine::view::Token;
use crate::grid::Square;

/// The margin between the party and the edge of the screen, in squares.
const MARGIN: f32 = 1.5;

/// Returns the top left square of a frame that has the party in view. Miniatures have to be moved whenever
/// the frame moves, so it stays put for as long as it can, and then centres on the party. Without miniatures,
/// the frame also takes in all that the party sees.
fn following(frame: Rect, animator: &Animator, has_miniatures: bool) -> Square {
    let around = |counts: &dyn Fn(&Token) -> bool| {
        let tokens = animator.view.tokens.iter().filter(|token| !token.dead && counts(token));
        tokens.flat_map(|token| token.space.footprint().squares()).map(area).reduce(Rect::union)
    };
    let is_hero = |token: &Token| token.side == Side::Party;
    let in_sight =
        animator.view.map.squares().filter(|&it| animator.view.square_view(it).is_some_and(|it| it.in_sight));
    let room = in_sight.filter(|_| !has_miniatures).map(area).reduce(Rect::union);
    let wishes = [room, around(&|_| true), around(&is_hero), Some(Rect::from_pos(animator.focus()))];
    let fits = |part: &Rect| part.width() <= frame.width() && part.height() <= frame.height();
    let wanted = wishes.into_iter().flatten().map(|part| part.expand(MARGIN)).find(fits);
    let centre = wanted
        .map_or(animator.focus(), |it| if frame.contains_rect(it) { frame.center() } else { it.center() });
    let corner = (centre - frame.size() / 2.0).round();
    Square::new(corner.x as i32, corner.y as i32)
}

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
    let laid = || {
        animator
            .view
            .map
            .squares()
            .filter(|&it| animator.view.square_view(it).is_some())
            .map(area)
            .reduce(Rect::union)
    };
    if !table.pinned {
        table.corner = following(table.frame(output), animator, table.scale(output).is_true);
    }
    if let Some(all) = overview.then(laid).flatten().map(|all| all.expand2(Vec2::new(1.0, 2.0))) {
        return camera.look(all.center(), (camera.clear.size() / all.size()).min_elem());
    }

    let points = table.scale(output).square_in_pixels(output) / pixels_per_point;
    camera.look(table.frame(output).min + camera.clear.size() / points / 2.0, points);
}
