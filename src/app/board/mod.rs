//! The one board that play, the table, the Lab and the editor use. It is drawn only from a viewer's
//! [`View`](crate::engine::view::View).
//!
//! A screen makes a [`Scene`] in each frame, and the systems in [`draw`] show it with tilemaps, sprites and meshes.
//! Only text and the marks of a tool are painted over it by egui.

mod animator;
mod atlas;
pub mod backdrop;
mod camera;
pub mod colours;
pub mod disc;
pub mod draw;
mod drawings;
mod effects;
pub mod gesture;
pub mod icons;
mod light_map;
mod lighting;
pub mod marks;
pub mod measure;
mod palette;
pub mod pan_and_zoom;
mod piece;

mod scene;
mod shadows;
mod sketch;
#[cfg(test)]
mod tests;

pub mod token;
mod trails;
mod zones;

pub use animator::Animator;
use bevy::ecs::component::Component;
use bevy_egui::egui;
pub use camera::{BoardCamera, area};
pub use drawings::{is_at, pen_line};
pub use lighting::Lighting;
pub use scene::{Scene, TokenSprite};
pub use sketch::Sketch;

/// Marks the board of the main window.
#[derive(Component)]
pub struct MainBoard;

/// Draws the banners and the dungeon's dice in the `clear` part of the window, away from the creatures that the camera shows.
pub fn paint_notices(painter: &egui::Painter, animator: &Animator, camera: &BoardCamera, clear: egui::Rect) {
    let living = animator.pieces.values().filter(|it| !it.token.dead && !animator.effects.is_empty());
    let signs = animator.view.stirrings.iter().map(|it| camera.square(it.at));
    let tokens: Vec<_> = living.map(|it| camera.rect(it.area())).chain(signs).collect();
    animator.effects.iter().for_each(|effect| effect.paint_notice(painter, clear, &tokens));
}
