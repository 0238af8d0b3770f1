//! The level editor. A [`Document`] holds the level; the [`EditorInput`] changes its map, and the pages
//! change its text and numbers.

mod canvas;
mod clipboard;
mod document;
mod events;
mod file_dialogs;
mod forms;
mod input;
mod inspector;
mod map_edit;
mod overview;
mod own_monsters;
mod palette;
mod picture_grid;
mod playtest;
#[cfg(test)]
mod tests;
mod tools;
mod workspace;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use document::Document;
use workspace::Workspace;

use crate::app::panels::importing::Importer;
use crate::app::state::{EditorRequest, Layer, Motion, Opener, Playtest, Screen, Session, files};
use crate::app::ui::{art, keys};

/// The editor's state, which lasts for as long as the program runs.
#[derive(Resource, Default)]
struct Editor {
    workspace: Option<Workspace>,
    /// How many imports had finished when the editor last checked.
    imports: u32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_systems(OnExit(Screen::Editor), |mut motion: ResMut<Motion>| motion.0 = false)
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Panels).run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, come_back.in_set(Layer::DmPanel).run_if(in_state(Screen::Play)));
}

/// Returns the path of the crash recovery file, which holds unsaved work.
fn unsaved_work() -> PathBuf {
    files::home().join("unsaved-level.ron")
}

/// Returns from a playtest to the editor when the playtest key is pressed again.
fn come_back(
    mut contexts: EguiContexts,
    session: Res<Session>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    if session.playtest == Some(Playtest::Editor) && keys::PLAYTEST.pressed(contexts.ctx_mut()?) {
        screen.set(Screen::Editor);
    }
    Ok(())
}

impl Editor {
    /// Handles an editor request. The first request also recovers any work that was left unsaved.
    fn open_request(&mut self, request: EditorRequest, opener: &mut Opener) {
        let base = opener
            .file_errors
            .ok_or_show(files::content(&opener.launch))
            .unwrap_or(opener.launch.content.clone());
        if let Some(workspace) = &mut self.workspace {
            opener.file_errors.ok_or_show(workspace.document.rebase(base.clone()));
        } else if let Some(document) =
            opener.file_errors.ok_or_show(Document::recover(&unsaved_work(), base.clone())).flatten()
        {
            self.workspace
                .insert(Workspace::new(document))
                .post_success("Your unsaved work has been recovered.");
        }
        let asked = match request {
            EditorRequest::Open(source) => {
                opener.file_errors.ok_or_show(Document::open(&source, base.clone()))
            }
            EditorRequest::Resume => None,
        };
        match (&mut self.workspace, asked) {
            (Some(workspace), asked) => {
                workspace.file_dialogs.next =
                    asked.filter(|it| it.file.is_none() || it.file != workspace.document.file)
            }
            (None, asked) => {
                self.workspace = asked
                    .or_else(|| opener.file_errors.ok_or_show(Document::new(document::blank(), base)))
                    .map(Workspace::new)
            }
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut editor, mut opener, mut importer): (ResMut<Editor>, Opener, ResMut<Importer>),
    (time, mut motion): (Res<Time>, ResMut<Motion>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let has_imported = std::mem::replace(&mut editor.imports, importer.finished) != importer.finished;
    if let Some(request) = opener.launch.editor.take().or(has_imported.then_some(EditorRequest::Resume)) {
        editor.open_request(request, &mut opener);
    }
    let Some(workspace) = &mut editor.workspace else {
        opener.screen.set(Screen::Title);
        return Ok(());
    };
    art::backdrop(ctx, Color32::from_gray(70));
    motion.0 = workspace.show(ctx, &mut opener, time.delta_secs());
    if let Some(next) =
        workspace.file_dialogs.show(ctx, &mut workspace.document, &mut opener.file_errors, &mut importer)
    {
        workspace.take_up(next);
    }
    // While the user types or drags, the crash recovery file is written only once a second.
    let is_busy = ctx.text_edit_focused() || ctx.dragged_id().is_some();
    if workspace.document.needs_recovery_write
        && (!is_busy || time.elapsed().as_secs() != (time.elapsed() - time.delta()).as_secs())
    {
        opener.file_errors.show_once(&unsaved_work(), workspace.document.keep(&unsaved_work()));
    }
    Ok(())
}
