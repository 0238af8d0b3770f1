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

/// Returns the path in one of the player's folders for a typed name, with unsafe characters replaced.
pub fn path_for(folder: &str, name: &str, ending: &str) -> PathBuf {
    let name: String =
        name.trim().chars().map(|it| if it.is_alphanumeric() || it == ' ' { it } else { '-' }).collect();
    home().join(folder).join(format!("{name}.{ending}"))
}

/// Returns an unused path like [`path_for`]'s, adding a number to the name if that file exists.
pub fn free_path(folder: &str, name: &str, ending: &str) -> PathBuf {
    let names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| path_for(folder, &name, ending)).find(|it| !it.exists()).unwrap_or_default()
}
