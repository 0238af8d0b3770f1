//! The dialogs for saving, loading and deleting a game, and for a file error.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, ScrollArea, TextEdit, Ui};
use egui_phosphor::fill as icon;

use crate::app::state::{Dialog, FileErrors, Notice, Opener, Session, files};
use crate::app::ui::fields::Search;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, theme, widgets};
use crate::content::FileError;

const WIDTH: f32 = 620.0;

/// The width of a save's Delete button.
const DELETE: f32 = 84.0;

/// Shows a text field that takes keyboard focus unless Tab has moved it to another control.
fn field(ui: &mut Ui, text: &mut String, hint: &str) {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let field =
        TextEdit::singleline(text).hint_text(hint).char_limit(4096).margin(6).desired_width(WIDTH - 12.0);
    let field = ui.add(field);
    is_free.then(|| field.request_focus());
}

/// Shows a confirm button and Cancel. Returns `Some(true)` if the first is pressed, and `Some(false)` for
/// Cancel.
fn confirm(ui: &mut Ui, name: &str, disabled: Option<&str>) -> Option<bool> {
    let row = ui.horizontal(|ui| {
        let yes = Button::new("", name).key(keys::CONFIRM).size(140.0, 34.0).disabled(disabled).used(ui);
        let no = Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 34.0).used(ui);
        (yes || no).then_some(yes)
    });
    row.inner
}

fn age(path: &Path) -> String {
    let age = path.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
    match age.unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub fn save(
    ctx: &Context,
    name: &mut String,
    session: &Session,
    file_errors: &mut FileErrors,
    notice: &mut Notice,
) -> Option<Dialog> {
    widgets::dialog(ctx, "Save the game", WIDTH, |ui| {
        field(ui, name, "A name for this save");
        let path = files::path_for("saves", name, "json");
        ui.label(aside(path.display().to_string()));
        let verb = if path.exists() { "Replace" } else { "Save" };
        if confirm(ui, verb, name.trim().is_empty().then_some("It needs a name."))? {
            file_errors.ok_or_show(session.host.game().save(&path))?;
            notice.post_success("Saved.");
        }
        Some(Dialog::None)
    })
}

pub fn load(ctx: &Context, typed: &mut String, opener: &mut Opener) -> Option<Dialog> {
    widgets::dialog(ctx, "Open a save, a level or a party", WIDTH, |ui| {
        let (saves, mut chosen, mut unwanted) = (files::listed("saves", "json"), None, None);
        if saves.is_empty() {
            ui.label(aside("There are no saves yet."));
        }
        let search = Search::if_long(ui, "Search the saves", saves.len(), 6);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for path in saves.into_iter().filter(|it| search.finds(&files::stem(it))) {
                ui.horizontal(|ui| {
                    let name = widgets::shortened(&files::stem(&path), files::LISTED_LETTERS);
                    if Button::new(icon::FLOPPY_DISK, &name).size(WIDTH - 116.0 - DELETE, 32.0).used(ui) {
                        chosen = Some(path.clone());
                    }
                    if Button::new(icon::TRASH, "Delete").size(DELETE, 32.0).used(ui) {
                        unwanted = Some(path.clone());
                    }
                    ui.label(aside(age(&path)));
                });
            }
        });
        ui.add_space(8.0);
        field(ui, typed, "Or type a file's path, or drop the file on the window");
        match confirm(ui, "Open", typed.trim().is_empty().then_some("Type a path first.")) {
            Some(true) => chosen = Some(PathBuf::from(typed.trim().trim_matches('"'))),
            Some(false) => return Some(Dialog::None),
            None => {}
        }
        unwanted.map(Dialog::Delete).or_else(|| opener.open(&chosen?).then_some(Dialog::None))
    })
}

pub fn delete(ctx: &Context, path: &Path, file_errors: &mut FileErrors) -> Option<Dialog> {
    widgets::dialog(ctx, "Delete this save?", WIDTH, |ui| {
        ui.label(format!("{}, saved {}, will be gone for good.", files::stem(path), age(path)));
        ui.add_space(8.0);
        if confirm(ui, "Delete it", None)? {
            let kept = |cause| FileError::new(path, format!("the save was not deleted: {cause}"));
            file_errors.ok_or_show(std::fs::remove_file(path).map_err(kept));
        }
        Some(Dialog::Load(String::new()))
    })
}

pub fn file_error(ctx: &Context, opener: &mut Opener) {
    let message = opener.file_errors.error.as_ref().map(ToString::to_string).unwrap_or_default();
    widgets::dialog(ctx, "Trouble with a file", WIDTH, |ui| {
        ui.colored_label(theme::BAD, message);
        ui.label(aside("Nothing has been changed."));
        ui.horizontal(|ui| {
            if Button::new("", "OK").key(keys::CONFIRM).size(140.0, 34.0).used(ui)
                || keys::CANCEL.pressed(ctx)
            {
                opener.file_errors.error = None;
            }
            if let Some(path) = opener.file_errors.fallback.clone() {
                let name = if files::latest().as_ref() == Some(&path) {
                    "Open the autosave"
                } else {
                    "Open the previous autosave"
                };
                if Button::new(icon::CLOCK_COUNTER_CLOCKWISE, name).size(0.0, 34.0).lit(true).used(ui) {
                    opener.file_errors.error = None;
                    opener.open(&path);
                }
                ui.label(aside(age(&path)));
            }
        });
    });
}
