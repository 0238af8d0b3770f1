//! The editor's file dialogs: starting or opening a level, saving, and confirming before anything is lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui::{Context, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::document::Document;
use super::{document, forms};
use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::panels::importing::Importer;
use crate::app::panels::recipe_form;
use crate::app::state::{FileErrors, files};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, widgets};
use crate::content::{Content, FileError, Source, embedded};
use crate::generate::Recipe;
use crate::{import, lab};

const WIDTH: f32 = 560.0;

pub enum FileDialog {
    /// The choice of a level to start or open.
    Which,
    /// The prompt for a name or path to save to, with the text typed so far.
    Name(String),
    /// The confirmation of overwriting a path, with a warning of what would be lost.
    Overwrite(PathBuf, &'static str),
}

#[derive(Default)]
pub struct FileDialogs {
    pub asking: Option<FileDialog>,
    /// The document that replaces the open one, once any unsaved changes have been saved or discarded.
    pub next: Option<Document>,
    file_picker: FilePicker,
    recipe: Recipe,
    /// Whether the level has just been saved.
    pub has_saved: bool,
}

/// Returns the path for a typed name or path. A bare name means a file in the player's folder of levels.
fn path_of(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    let named = if import::ends_in(path, &["ron"]) { path.into() } else { path.with_added_extension("ron") };
    if path.components().count() > 1 {
        std::path::absolute(&named).unwrap_or(named)
    } else {
        files::path_for("levels", &files::stem(&named), "ron")
    }
}

/// Draws a row of buttons, and returns the index of the one used. Enter presses the first, and Esc the last.
fn answers(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        let key = |place| {
            if place + 1 == names.len() { Some(keys::CANCEL) } else { (place == 0).then_some(keys::CONFIRM) }
        };
        (0..names.len())
            .filter(|&place| Button::new("", names[place]).key(key(place)).size(150.0, 34.0).used(ui))
            .last()
    });
    row.inner
}

impl FileDialogs {
    pub fn save_as(&mut self, document: &Document) {
        self.asking = Some(FileDialog::Name(
            document.file.as_ref().map_or(document.level().name.clone(), |it| it.display().to_string()),
        ));
    }

    /// Saves to the document's own file, first asking for a name or a confirmation if one is needed.
    pub fn save(&mut self, document: &mut Document, file_errors: &mut FileErrors) {
        match document.file.clone() {
            Some(path) => self.save_to(path, document, file_errors),
            None => self.save_as(document),
        }
    }

    fn save_to(&mut self, path: PathBuf, document: &mut Document, file_errors: &mut FileErrors) {
        self.asking = document
            .overwrite_warning(&path)
            .map(|overwrite_warning| FileDialog::Overwrite(path.clone(), overwrite_warning));
        self.has_saved = self.asking.is_none() && file_errors.ok_or_show(document.save(&path)).is_some();
    }

    /// Draws the "Another level" dialog, and returns the level that is chosen. Any choice closes the dialog.
    fn which(
        &mut self,
        ui: &mut Ui,
        base: &Arc<Content>,
        importer: &mut Importer,
    ) -> Option<Result<Document, FileError>> {
        let (mut chosen, mut is_closed) = (None, false);
        ui.columns(2, |columns| {
            let button = |ui: &mut Ui, icon, name: &str| {
                Button::new(icon, &widgets::shortened(name, 34)).size(WIDTH / 2.0 + 50.0, 30.0).used(ui)
            };
            let ui = &mut columns[0];
            widgets::heading(ui, "Begin");
            if button(ui, icon::SQUARE, "An empty dungeon") {
                chosen = Some(Document::new(document::blank(), base.clone()));
            }
            if button(ui, icon::DOWNLOAD_SIMPLE, "Import a map or monsters") {
                importer.ask();
                is_closed = true;
            }
            if button(ui, icon::DICE_FIVE, "Random dungeon") {
                let made = Recipe { seed: lab::fresh_seed(), ..self.recipe.clone() }.dungeon(base);
                chosen = Some(
                    made.map_err(|fault| FileError::new("Random dungeon".as_ref(), fault))
                        .and_then(|it| Document::new(it, base.clone())),
                );
            }
            recipe_form::recipe_form(ui, &mut self.recipe);
            ui.horizontal(|ui| {
                forms::figure(
                    ui,
                    "For a party of level",
                    "For level",
                    &mut self.recipe.party_level,
                    crate::generate::LEVELS,
                )
            });

            let ui = &mut columns[1];
            widgets::heading(ui, "Open");
            if button(ui, icon::FOLDER_OPEN, "Another file") {
                self.file_picker.open(FileKind::Level);
                is_closed = true;
            }
            ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
                let own = files::listed("levels", "ron")
                    .into_iter()
                    .filter(|it| button(ui, icon::FILE, &files::stem(it)))
                    .map(|it| Source::read(&it))
                    .last();
                let ours = embedded::levels()
                    .into_iter()
                    .filter(|it| button(ui, icon::COPY, &format!("A copy of {}", files::stem(&it.path))))
                    .last();
                let copy = ours.map(|it| Document::new(it.parse()?, base.clone()));
                chosen = own.map(|it| Document::open(&it?, base.clone())).or(copy).or(chosen.take());
            });
        });
        if is_closed | answers(ui, &["Cancel"]).is_some() | chosen.is_some() {
            self.asking = None;
        }
        chosen
    }

    fn ask(
        &mut self,
        ctx: &Context,
        asking: FileDialog,
        document: &mut Document,
        file_errors: &mut FileErrors,
    ) {
        match asking {
            FileDialog::Which => self.asking = Some(asking),
            FileDialog::Name(mut typed) => {
                let answer = widgets::dialog(ctx, "Save the level", WIDTH, |ui| {
                    fields::text(ui, "A name, or the path of a file", &mut typed, WIDTH - 8.0)
                        .request_focus();
                    ui.label(aside(path_of(&typed).display().to_string()));
                    answers(ui, &["Save", "Cancel"])
                });
                match answer {
                    Some(0) if !typed.trim().is_empty() => {
                        self.save_to(path_of(&typed), document, file_errors)
                    }
                    Some(1) => self.next = None,
                    _ => self.asking = Some(FileDialog::Name(typed)),
                }
            }
            FileDialog::Overwrite(ref path, overwrite_warning) => {
                let answer = widgets::dialog(ctx, "Write over it?", WIDTH, |ui| {
                    ui.label(aside(path.display().to_string()));
                    ui.label(overwrite_warning);
                    answers(ui, &["Save under another name", "Write over it", "Cancel"])
                });
                match answer {
                    Some(0) => self.save_as(document),
                    Some(1) => self.has_saved = file_errors.ok_or_show(document.save(path)).is_some(),
                    Some(_) => self.next = None,
                    None => self.asking = Some(asking),
                }
            }
        }
    }

    /// Shows whichever dialog is open. Returns the document that is to replace the open one now, if any.
    pub fn show(
        &mut self,
        ctx: &Context,
        document: &mut Document,
        file_errors: &mut FileErrors,
        importer: &mut Importer,
    ) -> Option<Document> {
        let base = document.base().clone();
        let browsed =
            self.file_picker.show(ctx).map(|path| Document::open(&Source::read(&path)?, base.clone()));
        let is_choosing = matches!(self.asking, Some(FileDialog::Which));
        let chosen = is_choosing
            .then(|| {
                widgets::dialog(ctx, "Another level", WIDTH + 120.0, |ui| self.which(ui, &base, importer))
            })
            .flatten();
        self.next = chosen.or(browsed).and_then(|it| file_errors.ok_or_show(it)).or(self.next.take());
        if let Some(asking) = self.asking.take() {
            self.ask(ctx, asking, document, file_errors);
            return None;
        }
        if self.next.is_none() || !document.is_changed() {
            return self.next.take();
        }
        let answer = widgets::dialog(ctx, "Save your changes?", WIDTH, |ui| {
            ui.label(format!("{} has changes that are not saved.", document.level().name));
            answers(ui, &["Save", "Throw them away", "Cancel"])
        });
        match answer? {
            0 => self.save(document, file_errors),
            1 => return self.next.take(),
            _ => self.next = None,
        }
        None
    }
}
