//! The real window, worked with real clicks and keys.

mod campaign;
mod combat;
mod driver;
mod editor;
mod keyboard;
mod lab;
mod monkey;
mod nothing_lost;
mod play;
mod table;
