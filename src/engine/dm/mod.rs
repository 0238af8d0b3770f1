//! The DM's commands. Each is checked, saved and undone like any other.

pub mod commands;
pub mod creatures;
mod drawing_checks;
pub mod maps;
mod overrule;
pub mod stats;
