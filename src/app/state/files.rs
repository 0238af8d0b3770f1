//! Where a player's files are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::launch::Launch;
pub use crate::content::home::{free_path, home, path_for, preferences};
use crate::content::{Content, FileError, HeroFile, Source};

/// The number of characters of a save's name that fit in the list of saves.
pub const LISTED_LETTERS: usize = 54;

/// Returns the files with an extension in one of the player's folders, newest first.
pub fn listed(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home().join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    paths
}

/// Returns a file's name without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Returns the paths of the autosave and of the previous autosave.
pub fn autosave_paths() -> [PathBuf; 2] {
    ["autosave", "autosave-previous"].map(|name| path_for("saves", name, "json"))
}

/// Returns the autosave that Continue opens. A process killed while saving leaves only the previous autosave.
pub fn latest() -> Option<PathBuf> {
    autosave_paths().into_iter().find(|path| path.exists())
}

/// Returns an autosave that could be opened in place of a damaged save.
pub fn in_place_of(damaged: &Path) -> Option<PathBuf> {
    autosave_paths().into_iter().find(|it| it != damaged && it.exists() && damaged != autosave_paths()[1])
}

/// Returns the command line's content, extended with the player's packs in name order and then the player's
/// heroes.
pub fn content(launch: &Launch) -> Result<Arc<Content>, FileError> {
    let mut packs = listed("packs", "ron");
    packs.sort();
    listed("heroes", "ron").iter().try_fold(
        launch.content.clone().with_files(&packs, Path::new(""))?,
        |content, path| {
            let file = Source::read(path)?;
            let hero = HeroFile::read(&file, &content)?;
            content.with_hero(&hero.build).map_err(|fault| file.blame(fault))
        },
    )
}
