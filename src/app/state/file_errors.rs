//! The file error that is being shown to the player.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::content::{FileError, write_atomically};

/// The current file error, kept until the player has read it.
#[derive(Resource, Default)]
pub struct FileErrors {
    pub error: Option<FileError>,
    /// A save that could be opened in place of a damaged one.
    pub fallback: Option<PathBuf>,
    /// The files that could not be written, and have been reported.
    known: BTreeSet<PathBuf>,
}

impl FileErrors {
    /// Returns the result's value, or shows its error to the player.
    pub fn ok_or_show<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|error| (self.error, self.fallback) = (Some(error), None)).ok()
    }

    /// Writes a file and returns a confirmation message. On failure, shows the error and returns an empty
    /// string.
    pub fn write(&mut self, path: &Path, text: Result<String, FileError>) -> String {
        let written = self.ok_or_show(text.and_then(|text| write_atomically(path, text.as_bytes())));
        written.map(|()| format!("Written to {}", path.display())).unwrap_or_default()
    }

    /// Shows a write error once for a file that is written repeatedly, so that a full disk is reported only
    /// once.
    pub fn show_once(&mut self, path: &Path, written: Result<(), FileError>) {
        if written.is_ok() {
            self.known.remove(path);
        } else if self.known.insert(path.into()) {
            self.ok_or_show(written);
        }
    }
}
