//! A dialog for finding a file on the disk.

use std::path::PathBuf;

use bevy_egui::egui::{Context, ScrollArea};
use egui_phosphor::fill as icon;

use super::widgets::{self, Button, aside};
use super::{fields, files, keys};
use crate::content::picture;
use crate::import;

const WIDTH: f32 = 560.0;
/// The most entries of a folder that are looked at.
const MOST_LISTED: usize = 5000;

/// What is being looked for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sought {
    #[default]
    Picture,
    Level,
    Import,
}

impl Sought {
    /// The dialog's title, and the endings of the files that it lists.
    fn terms(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Sought::Picture => ("Choose a picture", &picture::ENDINGS),
            Sought::Level => ("Open a level", &["ron"]),
            Sought::Import => ("Import a map or a monster list", &import::ENDINGS),
        }
    }
}

/// It stays in the folder where it was last used.
#[derive(Default)]
pub struct Browser {
    is_open: bool,
    sought: Sought,
    folder: Option<PathBuf>,
    /// The folders, and then the files. True marks a file.
    entries: Vec<(bool, PathBuf)>,
    typed: String,
}

impl Browser {
    pub fn open(&mut self, sought: Sought) {
        let usual = || {
            let own = directories::UserDirs::new()?;
            let (levels, downloads) = (files::home().join("levels"), own.download_dir());
            let folder = match sought {
                Sought::Picture => own.picture_dir(),
                Sought::Level => Some(levels.as_path()).filter(|it| it.is_dir()),
                Sought::Import => downloads,
            };
            Some(folder.unwrap_or(own.home_dir()).into())
        };
        let folder = self.folder.clone().or_else(usual).unwrap_or_default();
        self.sought = sought;
        self.enter(folder);
        self.is_open = true;
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten().take(MOST_LISTED);
        let paths =
            entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).map(|it| it.path());
        self.entries = paths
            .map(|path| (!path.is_dir(), path))
            .filter(|it| !it.0 || import::ends_in(&it.1, self.sought.terms().1))
            .collect();
        self.entries.sort();
        (self.folder, self.typed) = (Some(folder), String::new());
    }

    /// Shows it if it is open, and gives the file that is chosen.
    pub fn show(&mut self, ctx: &Context) -> Option<PathBuf> {
        let folder = self.folder.clone().filter(|_| self.is_open)?;
        let (title, endings) = self.sought.terms();
        let chosen = widgets::dialog(ctx, title, WIDTH, |ui| {
            let mut chosen = None;
            ui.horizontal(|ui| {
                if Button::new(icon::ARROW_UP, "Up").used(ui) {
                    chosen = folder.parent().map(PathBuf::from);
                }
                ui.add(bevy_egui::egui::Label::new(aside(folder.display().to_string())).truncate());
            });
            let list = ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).auto_shrink(false);
            list.show_rows(ui, 28.0, self.entries.len(), |ui, rows| {
                for (is_file, path) in &self.entries[rows] {
                    let name: String =
                        path.file_name().unwrap_or_default().to_string_lossy().chars().take(60).collect();
                    if Button::new(if *is_file { icon::FILE } else { icon::FOLDER }, &name).used(ui) {
                        chosen = Some(path.clone());
                    }
                }
            });
            let lead = if self.entries.iter().any(|it| it.0) { "Listed:" } else { "No file here ends in" };
            ui.label(aside(format!("{lead} .{}", endings.join(", ."))));
            fields::text(ui, "Or type a file's path", &mut self.typed, WIDTH - 8.0).request_focus();
            ui.horizontal(|ui| {
                let open = Button::new("", "Open").key(keys::CONFIRM).size(140.0, 34.0);
                if open.barred(self.typed.trim().is_empty().then_some("Type a path first.")).used(ui) {
                    chosen = Some(folder.join(self.typed.trim().trim_matches('"')));
                }
                self.is_open &= !Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 34.0).used(ui);
            });
            chosen
        })?;
        self.is_open = chosen.is_dir();
        self.enter(if self.is_open { chosen.clone() } else { chosen.parent().map_or(folder, PathBuf::from) });
        (!self.is_open).then_some(chosen)
    }
}
