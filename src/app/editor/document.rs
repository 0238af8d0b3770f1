//! The level in the editor: its file, its undo history, and its problems.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bevy_egui::egui::Id;
use serde::{Deserialize, Serialize};

use super::map_edit::MapEdit;
use crate::app::state::files;
use crate::content::{
    Content, Fault, FileError, Ground, Layout, Level, Problem, Rows, Source, TileDef, read_up_to,
    write_atomically, write_beside,
};
use crate::engine::view::View;
use crate::grid::{Block, Square};
use crate::{import, lab};

/// How many changes can be undone.
const MOST_UNDONE: usize = 300;

/// The layout, view, content and problems that are derived from a level.
pub struct LevelAnalysis {
    pub layout: Layout,
    pub view: Arc<View>,
    /// The base content, with the level's packs and its own definitions added.
    pub content: Arc<Content>,
    pub problems: Vec<Problem>,
}

/// The contents of the crash recovery file: an unsaved level, and the path that it belongs to.
#[derive(Serialize, Deserialize)]
struct Unsaved {
    file: Option<PathBuf>,
    level: Level,
}

/// The level that is open in the editor, with its file and its undo history.
pub struct Document {
    level: Level,
    pub analysis: LevelAnalysis,
    /// The level's file, or `None` if it has never been saved.
    pub file: Option<PathBuf>,
    /// The level as it is in the file or, with no file, as the editor began with it.
    saved: Option<Level>,
    /// The file's modification time when it was last read or written.
    stamp: Option<SystemTime>,
    /// The error from reloading the file, if the level that is shown is an earlier version for that reason.
    pub unreadable: Option<FileError>,
    /// The base content, which the level's packs and definitions add to.
    base: Arc<Content>,
    past: Vec<Level>,
    future: Vec<Level>,
    /// The widget that made the last change. Consecutive changes by one widget are undone as one.
    author: Option<Id>,
    /// Whether the level has changed since the crash recovery file was last written.
    pub needs_recovery_write: bool,
}

fn stamp(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// Returns an empty [`Source`] at the level's path, for finding the files that the level names.
fn anchor(file: Option<&PathBuf>) -> Source {
    Source::new(file.cloned().unwrap_or_else(|| files::path_for("levels", "untitled", "ron")), "")
}

fn analysis(level: &mut Level, source: &Source, base: &Arc<Content>) -> Result<LevelAnalysis, FileError> {
    let (content, _) = lab::gather(level, source, base)?;
    let layout = level.lay_out().map_err(|fault| source.blame(fault))?;
    let has_own = level.content != crate::content::Pack::default();
    let slips = if has_own { lab::slips_in(&level.content, &content) } else { Vec::new() };
    let slips = slips.into_iter().map(|fault| Problem { fault, is_fatal: false });
    Ok(LevelAnalysis {
        view: View::plan(level, &layout).into(),
        problems: lab::problems(level, &layout, &content).into_iter().chain(slips).collect(),
        layout,
        content,
    })
}

/// Returns a new level of one room, with the party in it.
pub fn blank() -> Level {
    let room = Block::new(Square::new(1, 1), Square::new(5, 5));
    Level {
        map: Rows::new((7, 7), |it| if room.contains(it) { Ground::Floor } else { Ground::Wall }).written(),
        tiles: TileDef::named("Entrance").over([room]).into_iter().collect(),
        start: [(3, 3), (2, 3), (2, 2), (2, 4)].map(|(x, y)| Square::new(x, y)).into(),
        ..import::picture_map::bare_level("A new dungeon".into())
    }
}

impl Document {
    fn at(
        mut level: Level,
        file: Option<PathBuf>,
        source: &Source,
        base: Arc<Content>,
    ) -> Result<Document, FileError> {
        let (analysis, stamp) = (analysis(&mut level, source, &base)?, file.as_deref().and_then(stamp));
        let (past, future, author, unreadable) = Default::default();
        Ok(Document {
            saved: Some(level.clone()),
            level,
            analysis,
            file,
            stamp,
            unreadable,
            base,
            past,
            future,
            author,
            needs_recovery_write: false,
        })
    }

    /// Creates a document for a level that has no file.
    pub fn new(level: Level, base: Arc<Content>) -> Result<Document, FileError> {
        Document::at(level, None, &anchor(None), base)
    }

    /// Opens a level. A built-in level is opened as a copy with no file.
    pub fn open(source: &Source, base: Arc<Content>) -> Result<Document, FileError> {
        let file = std::path::absolute(&source.path).ok().filter(|it| it.is_file());
        Document::at(source.parse()?, file, source, base)
    }

    /// Loads the unsaved work from a crash recovery file that [`Document::keep`] wrote, if the file exists.
    pub fn recover(kept: &Path, base: Arc<Content>) -> Result<Option<Document>, FileError> {
        let Some(source) = kept.exists().then(|| Source::read(kept)).transpose()? else { return Ok(None) };
        let Unsaved { file, level } = source.parse()?;
        let anchor = anchor(file.as_ref());
        Document::at(level, file, &anchor, base).map(|it| Some(Document { saved: None, ..it }))
    }

    /// Writes unsaved changes to the crash recovery file `kept`, or removes that file if there are none.
    pub fn keep(&mut self, kept: &Path) -> Result<(), FileError> {
        self.needs_recovery_write = false;
        if !self.is_changed() {
            _ = std::fs::remove_file(kept);
            return Ok(());
        }
        let text =
            crate::content::to_ron("", &Unsaved { file: self.file.clone(), level: self.level.clone() });
        write_atomically(kept, text.map_err(|error| FileError::new(kept, error))?.as_bytes())
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn base(&self) -> &Arc<Content> {
        &self.base
    }

    /// Returns an empty [`Source`] at the level's path, for finding the files that the level names.
    pub fn anchor(&self) -> Source {
        anchor(self.file.as_ref())
    }

    /// Whether the level has unsaved changes.
    pub fn is_changed(&self) -> bool {
        self.saved.as_ref() != Some(&self.level)
    }

    fn show(&mut self, mut level: Level, source: &Source) -> Result<Level, FileError> {
        (self.analysis, self.needs_recovery_write) = (analysis(&mut level, source, &self.base)?, true);
        Ok(std::mem::replace(&mut self.level, level))
    }

    /// Replaces the base content, to include packs that have been added since the level was opened.
    pub fn rebase(&mut self, base: Arc<Content>) -> Result<(), FileError> {
        self.base = base;
        self.show(self.level.clone(), &self.anchor()).map(drop)
    }

    fn remember(&mut self, old: Level, author: Option<Id>) {
        if author.is_none() || author != self.author {
            self.past.push(old);
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
        }
        (self.author, self.future) = (author, Vec::new());
    }

    /// Replaces the level as one undo step, unless the new level cannot be laid out.
    pub fn change(&mut self, level: Level, author: Option<Id>) -> Result<(), String> {
        if level != self.level {
            let old = self.show(level, &self.anchor()).map_err(|error| error.cause)?;
            self.remember(old, author);
        }
        Ok(())
    }

    /// Starts a [`MapEdit`] on a copy of the level.
    pub fn edit(&self) -> Result<MapEdit, Fault> {
        MapEdit::open(&self.level, &self.analysis.layout)
    }

    /// Applies a change to the level's map, and returns how far that has shifted every square.
    pub fn build(
        &mut self,
        change: impl FnOnce(&mut MapEdit) -> Result<(), Fault>,
    ) -> Result<Square, String> {
        let edit =
            self.edit().and_then(|mut edit| change(&mut edit).map(|()| edit)).map_err(|fault| fault.cause)?;
        let shifted = edit.shifted;
        self.change(edit.close(), None).map(|()| shifted)
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_go(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    /// Undoes a change if `is_back`, and otherwise redoes one.
    pub fn go(&mut self, is_back: bool) -> Result<(), FileError> {
        let Some(level) = if is_back { self.past.last() } else { self.future.last() }.cloned() else {
            return Ok(());
        };
        let old = self.show(level, &self.anchor())?;
        let (from, to) =
            if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        from.pop();
        to.push(old);
        self.author = None;
        Ok(())
    }

    /// Reloads the file if it has changed on disk, as one more undo step. Returns whether it was reloaded.
    pub fn watch(&mut self) -> bool {
        let Some((file, now)) = self
            .file
            .clone()
            .and_then(|it| Some((it.clone(), stamp(&it)?)))
            .filter(|it| Some(it.1) != self.stamp)
        else {
            return false;
        };
        self.stamp = Some(now);
        let read = Source::read(&file).and_then(|source| self.show(source.parse()?, &source));
        self.unreadable = read.map(|old| self.remember(old, None)).err();
        if self.unreadable.is_none() {
            self.saved = Some(self.level.clone());
        }
        self.unreadable.is_none()
    }

    /// Returns a warning of what saving to `path` would overwrite, if anything.
    pub fn overwrite_warning(&self, path: &Path) -> Option<&'static str> {
        let is_own = self.file.as_deref() == Some(path);
        match Source::read(path) {
            _ if !path.exists() => None,
            Ok(file) if file.has_comments() && is_own => {
                Some("The file has comments, which the editor does not keep.")
            }
            Ok(file) if file.has_comments() => Some("There is such a file already, with comments."),
            _ if !is_own => Some("There is such a file already."),
            _ if self.unreadable.is_some() => {
                Some("The file has changes that could not be read, and they will be lost.")
            }
            _ => None,
        }
    }

    /// Saves the level to `path`, which becomes its file. The files that the level names are copied to that
    /// folder.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        let (mut level, old, new) = (self.level.clone(), self.anchor(), Source::new(path, ""));
        let names =
            level.picture.iter_mut().map(|it| &mut it.file).chain(&mut level.packs).chain(&mut level.rules);
        for name in names.filter(|_| old.folder() != new.folder()) {
            if let Some(file) = old.beside(name).ok().filter(|it| it.is_file()) {
                *name = copy_beside(&file, path)?;
            }
        }
        // What the level takes from the player's own packs goes into its file, since `play` and `check` have none of them.
        let (mut spare, user) = (self.base.beyond(&crate::content::embedded::content()), level.clone());
        spare.retain_matching(&self.analysis.content);
        level.content.take_referenced(&user, spare);
        level.write(path)?;
        (self.file, self.stamp, self.unreadable) = (Some(path.into()), stamp(path), None);
        self.show(level, &new)?;
        self.saved = Some(self.level.clone());
        Ok(())
    }
}

/// Copies a file to the folder of a level, and returns its name there.
pub fn copy_beside(file: &Path, level: &Path) -> Result<String, FileError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().replace([':', '\\'], "-");
    write_beside(level, &name, &read_up_to(file, import::BIGGEST)?).map(|it| it.0)
}
