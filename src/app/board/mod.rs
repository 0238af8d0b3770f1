//! The board, drawn only from a viewer's [`View`](crate::engine::view::View). Each window has one: an
//! entity with a [`Stage`], a [`Lens`] and a [`Lighting`], whose children are its tilemaps.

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

pub use animator::Stage;
pub use camera::{Lens, area};
pub use lighting::Lighting;
pub use tile_art::Dressing;

/// The board of the main window.
#[derive(Component)]
pub struct MainBoard;

/// Paints what lies on the tiles: a level's own picture, shadows and light, then `under_tokens`, the tokens and the effects.
pub fn paint(
    painter: &egui::Painter,
    stage: &Stage,
    lens: &Lens,
    lighting: &Lighting,
    under_tokens: impl FnOnce(),
) {
    let dressing = Dressing { view: &stage.view, lighting: Some(lighting) };
    if stage.view.picture.is_some() {
        dressing.paint(painter, lens);
    }
    shadows::paint(painter, lens, dressing);
    marks::edges(painter, lens, &stage.view, false);
    lighting.paint(painter, lens, &stage.view);
    marks::heights(painter, lens, &stage.view);
    marks::secrets(painter, lens, &stage.view);
    zones::paint(painter, lens, &stage.view);
    under_tokens();
    let mut pieces: Vec<_> = stage.pieces.values().collect();
    pieces.sort_by_key(|piece| {
        (
            !piece.token.dead,
            piece.token.rides,
            piece.token.height,
            -piece.token.space.span,
            piece.is_walking(),
        )
    });
    for piece in pieces.into_iter().filter(|piece| stage.shows_heroes || piece.token.side != Side::Party) {
        piece.paint(painter, lens, stage.current == Some(piece.token.id));
    }
    stage.effects.iter().for_each(|effect| effect.paint(painter, lens));
}

/// Paints what is said across the board, in a part of the window: banners, and the dungeon's dice.
pub fn paint_notices(painter: &egui::Painter, stage: &Stage, clear: egui::Rect) {
    stage.effects.iter().for_each(|effect| effect.paint_notice(painter, clear));
}
