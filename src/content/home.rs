//! Where a player's own files are kept.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// Returns one of the platform's folders for the game, unless `RUSHLIGHT_HOME` names another.
fn folder(which: fn(&ProjectDirs) -> &Path) -> PathBuf {
    let usual = || ProjectDirs::from("", "", "Rushlight").map(|it| which(&it).into());
    std::env::var_os("RUSHLIGHT_HOME").map(PathBuf::from).or_else(usual).unwrap_or_default()
}

/// Returns the folder of a player's saves, levels, rules and other files.
pub fn home() -> PathBuf {
    folder(ProjectDirs::data_dir)
}

/// Returns the folder of a player's settings.
pub fn preferences() -> PathBuf {
    folder(ProjectDirs::config_dir)
}
