//! The theme, widgets, keys and forms that every screen is built from. Nothing here knows the game.

pub mod art;
mod clipboard;
pub mod fields;
pub mod focus;
pub mod keys;
pub mod landmarks;
pub mod layout;
pub mod memo;
pub mod shading;
pub mod theme;
mod typing;
pub mod widgets;
