//! House rules about making a hero.

pub mod con_starting_hp;
pub mod content_gates;
pub mod custom_backgrounds;
pub mod int_languages;
pub mod outlander_terrain;
