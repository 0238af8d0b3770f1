//! The real window, worked with real clicks and keys.

mod campaign;
mod combat;
mod driver;
mod editor;
mod keyboard;
mod lab;
mod monkey;
mod play;
mod table;
