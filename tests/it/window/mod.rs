//! Tests of the real window, driven by real clicks and keys.

mod campaign;
mod combat;
mod driver;
mod editor;
mod evening;
mod keyboard;
mod lab;
mod monkey;
mod nothing_lost;
mod phones;
mod play;
mod rules_page;
mod table;
