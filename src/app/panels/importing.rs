//! Importing in the window: choosing a file, converting it on another thread, and the report.

use std::path::PathBuf;
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy_egui::egui::{Context, DragValue, Event, ScrollArea};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;

use super::file_picker::{FileKind, FilePicker};
use crate::app::state::{EditorRequest, Layer, Opener, Screen, Session, files};
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::content::{Content, DEFAULT_HERO_LEVEL, FileError, Source};
use crate::generate;
use crate::generate::Recipe;
use crate::import::{self, Imported, Made};

/// A file that has been converted, and written to the player's folder.
struct Done {
    path: PathBuf,
    imported: Imported,
    /// The party level to stock the map for, while it has no monsters.
    stock_for: Option<u8>,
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

/// Writes what has been converted to the player's folder, under a name that is free.
fn keep(mut imported: Imported, name: &str) -> Result<Done, FileError> {
    let folder = match imported.made {
        Made::Level(..) => "levels",
        Made::Pack(_) => "packs",
        Made::Hero(_) => "heroes",
    };
    let path = files::free_path(folder, name, "ron");
    imported.write(&path)?;
    let stock_for = matches!(imported.made, Made::Level(..)).then_some(DEFAULT_HERO_LEVEL);
    Ok(Done { path, imported, stock_for })
}

impl Done {
    fn stock(&mut self, party_level: u8, content: &Content) -> Result<(), FileError> {
        let recipe = Recipe { party_level, ..Recipe::default() };
        self.imported.stock(&recipe, content).map_err(|cause| FileError::new(&self.path, cause))?;
        self.stock_for = None;
        self.imported.write(&self.path)
    }
}

/// Returns a stat block or a JSON file that has just been pasted, unless it went into a text field.
fn pasted(ctx: &Context) -> Option<String> {
    let text = ctx.input(|it| {
        it.events.iter().find_map(|it| if let Event::Paste(text) = it { Some(text.clone()) } else { None })
    });
    text.filter(|it| !ctx.text_edit_focused() && import::is_foreign(it))
}

/// Shows the report of an import, and returns whether it was dismissed. In a DM's game, what was imported can join that game.
fn report(ctx: &Context, done: &mut Done, opener: &mut Opener, is_in_a_dms_game: bool) -> bool {
    widgets::dialog(ctx, "Imported", 640.0, |ui| {
        ui.label(styled(
            crate::content::words::capitalised(&format!("{}.", done.imported.summary)),
            theme::text(16.0),
            theme::CREAM,
        ));
        ui.label(aside(format!("Written to {}", done.path.display())));
        ScrollArea::vertical()
            .max_height(ctx.content_rect().height() - 300.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                done.imported
                    .report
                    .iter()
                    .for_each(|line| _ = ui.label(styled(line, theme::text(13.5), theme::CREAM)));
            });
        ui.add_space(8.0);
        if let Some(level) = &mut done.stock_for {
            let row = ui.horizontal(|ui| {
                let is_asked = Button::new(icon::SKULL, "Stock it").size(190.0, 30.0).used(ui);
                ui.label("with monsters and treasure, for level");
                ui.add(DragValue::new(level).range(generate::LEVELS));
                is_asked.then_some(*level)
            });
            if let Some(level) = row.inner {
                _ = opener.file_errors.ok_or_show(done.stock(level, &opener.launch.content));
            }
        }
        let (is_level, is_pack) =
            (matches!(done.imported.made, Made::Level(..)), matches!(done.imported.made, Made::Pack(_)));
        let row = ui.horizontal(|ui| {
            let button = |icon, name| Button::new(icon, name).size(190.0, 36.0);
            if is_in_a_dms_game {
                let adds = button(icon::PLUS, "Add to this game").key(keys::CONFIRM).lit(true).used(ui);
                adds.then(|| opener.add_to_game(&done.path));
                return button("", "Close").key(keys::CANCEL).used(ui) || adds;
            }
            let plays = !is_pack
                && button(icon::SWORD, if is_level { "Play it" } else { "Add to the party" })
                    .key(keys::CONFIRM)
                    .lit(true)
                    .used(ui)
                && opener.open(&done.path);
            let edits = is_level && button(icon::PENCIL_RULER, "Open it in the editor").used(ui);
            let source = edits.then(|| opener.file_errors.ok_or_show(Source::read(&done.path))).flatten();
            source.into_iter().for_each(|it| opener.edit(EditorRequest::Open(it)));
            let is_closed = button("", "Close").key(keys::CANCEL).used(ui);
            if is_pack {
                ui.label(aside("They are in the editor, and in every new game's bestiary."));
            }
            is_closed || plays || edits
        });
        row.inner
    })
}

fn show(
    mut contexts: EguiContexts,
    mut importer: ResMut<Importer>,
    mut opener: Opener,
    (session, screen): (Option<Res<Session>>, Res<State<Screen>>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    opener.launch.import = importer.file_picker.show(ctx).or(opener.launch.import.take());
    if let Some(file) = opener.launch.import.take_if(|_| importer.job.is_none() && importer.done.is_none()) {
        let (own, content) = (file.clone(), opener.launch.content.clone());
        importer.job =
            Some((file, std::thread::spawn(move || keep(import::read(&own, &content)?, &files::stem(&own)))));
    }
    if let Some(text) = pasted(ctx).filter(|_| importer.job.is_none() && importer.done.is_none()) {
        let content = opener.launch.content.clone();
        importer.job = Some((
            "Pasted".into(),
            std::thread::spawn(move || keep(import::read_pasted(&text, &content)?, "Pasted")),
        ));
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
    let is_in_a_dms_game = *screen == Screen::Play && session.is_some_and(|it| it.is_dm());
    importer.done.take_if(|done| report(ctx, done, &mut opener, is_in_a_dms_game));
    Ok(())
}
