//! The real window, worked with real clicks and keys.

mod driver;
mod play;
mod table;
