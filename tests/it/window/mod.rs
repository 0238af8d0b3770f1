//! The real window, worked with real clicks and keys.

mod combat;
mod driver;
mod lab;
mod play;
mod table;
