//! Importing in the window: choosing a file, converting it on another thread, and the report.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy_egui::egui::{Context, ScrollArea};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;

use super::file_picker::{FileKind, FilePicker};
use crate::app::state::{EditorRequest, Layer, Opener, files};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::content::{Content, FileError, Source};
use crate::import::{self, Made};

/// A file that has been converted, and written to the player's folder.
struct Done {
    path: PathBuf,
    is_level: bool,
    summary: String,
    report: Vec<String>,
}

/// The state of an import: its file picker, its conversion thread and its report.
#[derive(Resource, Default)]
pub struct Importer {
    file_picker: FilePicker,
    /// The conversion that is running, with the file that it reads.
    job: Option<(PathBuf, JoinHandle<Result<Done, FileError>>)>,
    done: Option<Done>,
    /// The number of imports that have finished. Each may have changed the player's packs.
    pub finished: u32,
}

impl Importer {
    /// Opens the file picker to choose a file to import.
    pub fn ask(&mut self) {
        self.file_picker.open(FileKind::Import);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Importer>()
        .add_systems(EguiPrimaryContextPass, show.after(Layer::Panels).before(Layer::Dialogs));
}

fn convert(file: &Path, content: &Arc<Content>) -> Result<Done, FileError> {
    let mut imported = import::read(file, content)?;
    let is_level = matches!(imported.made, Made::Level(..));
    let path = files::free_path(if is_level { "levels" } else { "packs" }, &files::stem(file), "ron");
    imported.write(&path)?;
    Ok(Done { path, is_level, summary: imported.summary, report: imported.report })
}

/// Shows the report of an import, and returns whether it was dismissed.
fn report(ctx: &Context, done: &Done, opener: &mut Opener) -> bool {
    widgets::dialog(ctx, "Imported", 640.0, |ui| {
        ui.label(styled(
            crate::content::words::capitalised(&format!("{}.", done.summary)),
            theme::text(16.0),
            theme::CREAM,
        ));
        ui.label(aside(format!("Written to {}", done.path.display())));
        ScrollArea::vertical()
            .max_height(ctx.content_rect().height() - 300.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                done.report
                    .iter()
                    .for_each(|line| _ = ui.label(styled(line, theme::text(13.5), theme::CREAM)));
            });
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let button = |icon, name| Button::new(icon, name).size(190.0, 36.0);
            let plays = done.is_level
                && button(icon::SWORD, "Play it").key(keys::CONFIRM).lit(true).used(ui)
                && opener.open(&done.path);
            let edits = done.is_level && button(icon::PENCIL_RULER, "Open it in the editor").used(ui);
            let source = edits.then(|| opener.file_errors.ok_or_show(Source::read(&done.path))).flatten();
            source.into_iter().for_each(|it| opener.edit(EditorRequest::Open(it)));
            let is_closed = button("", "Close").key(keys::CANCEL).used(ui);
            if !done.is_level {
                ui.label(aside("They are in the editor, and in every new game's bestiary."));
            }
            is_closed || plays || edits
        });
        row.inner
    })
}

fn show(mut contexts: EguiContexts, mut importer: ResMut<Importer>, mut opener: Opener) -> Result {
    let ctx = contexts.ctx_mut()?;
    opener.launch.import = importer.file_picker.show(ctx).or(opener.launch.import.take());
    if let Some(file) = opener.launch.import.take_if(|_| importer.job.is_none() && importer.done.is_none()) {
        let (own, content) = (file.clone(), opener.launch.content.clone());
        importer.job = Some((file, std::thread::spawn(move || convert(&own, &content))));
    }
    if let Some((file, thread)) = importer.job.take_if(|it| it.1.is_finished()) {
        let done = thread.join().unwrap_or_else(|_| Err(FileError::new(&file, "the import broke off")));
        importer.done = opener.file_errors.ok_or_show(done);
        importer.finished += 1;
    }
    if let Some((file, _)) = &importer.job {
        widgets::dialog(ctx, "Importing", 420.0, |ui| {
            ui.horizontal(|ui| (ui.spinner(), ui.label(widgets::shortened(&files::stem(file), 44))));
        });
    }
    importer.done.take_if(|done| report(ctx, done, &mut opener));
    Ok(())
}
