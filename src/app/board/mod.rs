//! The board, drawn only from a viewer's [`View`](crate::engine::view::View). Each window has one: an entity
//! with an [`Animator`], a [`BoardCamera`] and a [`Lighting`], whose children are its tilemaps.

mod animator;
pub mod atlas;
pub mod backdrop;
mod camera;
pub mod colours;
pub mod disc;
mod effects;
pub mod icons;
mod lighting;
pub mod marks;
pub mod materials;
pub mod measure;
pub mod pan_and_zoom;
mod piece;
pub mod pointing;
pub mod shadows;
#[cfg(test)]
mod tests;
mod tile_art;
pub mod tiles;
pub mod token;
pub mod wood;
mod zones;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::content::Side;

pub use animator::Animator;
pub use camera::{BoardCamera, area};
pub use lighting::Lighting;
pub use tile_art::TileArt;

/// Marks the board of the main window.
#[derive(Component)]
pub struct MainBoard;

/// Draws everything above the tilemaps: a level's own picture, shadows and light, then `under_tokens`, the
/// tokens and the effects.
pub fn paint(
    painter: &egui::Painter,
    animator: &Animator,
    camera: &BoardCamera,
    lighting: &Lighting,
    under_tokens: impl FnOnce(),
) {
    let tile_art = TileArt { view: &animator.view, lighting: Some(lighting) };
    if animator.view.picture.is_some() {
        tile_art.paint(painter, camera);
    }
    shadows::paint(painter, camera, tile_art);
    marks::edges(painter, camera, &animator.view, false);
    lighting.paint(painter, camera, &animator.view);
    marks::heights(painter, camera, &animator.view);
    marks::secrets(painter, camera, &animator.view);
    zones::paint(painter, camera, &animator.view);
    under_tokens();
    let mut pieces: Vec<_> = animator.pieces.values().collect();
    pieces.sort_by_key(|piece| {
        (
            !piece.token.dead,
            piece.token.rides,
            piece.token.height,
            -piece.token.space.span,
            piece.is_walking(),
        )
    });
    for piece in pieces.into_iter().filter(|piece| animator.shows_heroes || piece.token.side != Side::Party) {
        piece.paint(painter, camera, animator.current == Some(piece.token.id));
    }
    animator.effects.iter().for_each(|effect| effect.paint(painter, camera));
}

/// Draws the banners and the dungeon's dice in the `clear` part of the window.
pub fn paint_notices(painter: &egui::Painter, animator: &Animator, clear: egui::Rect) {
    animator.effects.iter().for_each(|effect| effect.paint_notice(painter, clear));
}
