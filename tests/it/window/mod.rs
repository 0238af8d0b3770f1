//! The real window, worked with real clicks and keys.

mod campaign;
mod combat;
mod driver;
mod editor;
mod lab;
mod play;
mod table;
