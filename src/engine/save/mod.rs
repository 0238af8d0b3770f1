//! The file format of a saved game, and its migrations.

mod file;
mod format;
mod migration;
