//! The level editor. A [`Document`] holds the level; the [`Hand`] changes its map, and the pages its words
//! and figures.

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
use workspace::Workshop;

use crate::app::panels::importing::Importer;
use crate::app::state::{Commission, Layer, Motion, Opener, Playtest, Screen, Session, files};
use crate::app::ui::{art, keys};

/// It keeps its state for as long as the program runs.
#[derive(Resource, Default)]
struct Editor {
    workshop: Option<Workshop>,
    /// How many imports it has taken in.
    imports: u32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_systems(OnExit(Screen::Editor), |mut motion: ResMut<Motion>| motion.0 = false)
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Panels).run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, come_back.in_set(Layer::DmPanel).run_if(in_state(Screen::Play)));
}

/// Where unsaved work is kept against a crash.
fn unsaved_work() -> PathBuf {
    files::home().join("unsaved-level.ron")
}

/// The key that began a trial ends it.
fn come_back(
    mut contexts: EguiContexts,
    session: Res<Session>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    if session.playtest == Some(Playtest::Editor) && keys::TRY_OUT.pressed(contexts.ctx_mut()?) {
        screen.set(Screen::Editor);
    }
    Ok(())
}

impl Editor {
    /// The first time, it takes up any work that was left unsaved.
    fn take_on(&mut self, commission: Commission, opener: &mut Opener) {
        let base =
            opener.trouble.unless(files::content(&opener.launch)).unwrap_or(opener.launch.content.clone());
        if let Some(workshop) = &mut self.workshop {
            opener.trouble.unless(workshop.document.rebase(base.clone()));
        } else if let Some(document) =
            opener.trouble.unless(Document::recover(&unsaved_work(), base.clone())).flatten()
        {
            self.workshop.insert(Workshop::new(document)).cheer("Your unsaved work has been recovered.");
        }
        let asked = match commission {
            Commission::Open(source) => opener.trouble.unless(Document::open(&source, base.clone())),
            Commission::Resume => None,
        };
        match (&mut self.workshop, asked) {
            (Some(workshop), asked) => {
                workshop.filing.next =
                    asked.filter(|it| it.file.is_none() || it.file != workshop.document.file)
            }
            (None, asked) => {
                self.workshop = asked
                    .or_else(|| opener.trouble.unless(Document::new(document::blank(), base)))
                    .map(Workshop::new)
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
    if let Some(commission) = opener.launch.editor.take().or(has_imported.then_some(Commission::Resume)) {
        editor.take_on(commission, &mut opener);
    }
    let Some(workshop) = &mut editor.workshop else {
        opener.screen.set(Screen::Title);
        return Ok(());
    };
    art::backdrop(ctx, Color32::from_gray(70));
    motion.0 = workshop.show(ctx, &mut opener, time.delta_secs());
    if let Some(next) = workshop.filing.show(ctx, &mut workshop.document, &mut opener.trouble, &mut importer)
    {
        workshop.take_up(next);
    }
    // While somebody types or drags, it is kept once a second.
    let is_busy = ctx.text_edit_focused() || ctx.dragged_id().is_some();
    if workshop.document.is_at_risk
        && (!is_busy || time.elapsed().as_secs() != (time.elapsed() - time.delta()).as_secs())
    {
        opener.trouble.unless_known(&unsaved_work(), workshop.document.keep(&unsaved_work()));
    }
    Ok(())
}
