//! The screen on which a group's own characters are entered, and kept as a party file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::{MessageReader, ResMut, Resource, Result};
use bevy::window::FileDragAndDrop;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align, Align2, Color32, Layout, Ui, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::stat_block;
use super::stat_block::StatBlockForm;
use crate::app::panels::draft_dialog::DraftDialog;
use crate::app::panels::file_picker::FilePicker;
use crate::app::state::{Opener, Screen, files};
use crate::app::ui::fields::Search;
use crate::app::ui::layout::column;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{art, fields, keys, theme, widgets};
use crate::content::{Content, FileError, Pack, Party, Portrait, Source, to_ron, write_source};
use crate::lab::Draft;

const LIST: f32 = 230.0;

/// The party that is being entered, which is kept when the screen is left.
#[derive(Resource, Default)]
pub struct PartyDraft {
    name: String,
    /// The file that the party was read from or saved as.
    file: Option<PathBuf>,
    heroes: Vec<StatBlockForm>,
    chosen: usize,
    /// Whether the party has unsaved changes.
    is_changed: bool,
    /// The party file that a second click will open, discarding the unsaved changes.
    about_to_open: Option<PathBuf>,
    file_picker: FilePicker,
    /// The spell or feature that is being made.
    making: Option<DraftDialog>,
    content: Arc<Content>,
}

/// Loads the content packs now in use into the party draft.
pub fn refresh(mut party_draft: ResMut<PartyDraft>, mut opener: Opener) {
    party_draft.content = opener
        .file_errors
        .ok_or_show(files::content(&opener.launch))
        .unwrap_or(opener.launch.content.clone());
}

impl PartyDraft {
    fn open(&mut self, path: &Path) -> Result<(), FileError> {
        self.heroes =
            Party::read(&Source::read(path)?, &self.content)?.0.into_iter().map(StatBlockForm::new).collect();
        self.name = files::stem(path);
        (self.file, self.chosen, self.is_changed) = (Some(path.into()), 0, false);
        Ok(())
    }

    /// Gives the chosen hero a spell or a feature that has just been made. What a stat block cannot hold goes to the player's packs.
    fn learn(&mut self, mut pack: Pack) -> Result<(), FileError> {
        let Some(hero) = self.heroes.get_mut(self.chosen).map(|it| &mut it.def) else { return Ok(()) };
        let feature = pack.definitions.pop();
        let name = feature.as_ref().map(|it| &it.name).or(pack.powers.first().map(|it| &it.name));
        if let Some(path) =
            name.filter(|_| pack != Pack::default()).map(|it| files::free_path("packs", it, "ron"))
        {
            self.content = self.content.clone().with(&pack).map_err(|it| FileError::new(&path, it))?;
            write_source(&path, &to_ron("Pack", &pack).map_err(|it| FileError::new(&path, it))?)?;
        }
        hero.powers.extend(
            pack.powers
                .first()
                .map(|it| it.id.clone())
                .filter(|it| feature.is_none() && !hero.powers.contains(it)),
        );
        hero.traits.extend(feature);
        self.is_changed = true;
        Ok(())
    }

    /// Returns the finished party, or a message that says what is still wrong with it.
    fn party(&self) -> Result<Party, String> {
        let party = Party(self.heroes.iter().map(StatBlockForm::sheet).collect::<Result<_, _>>()?);
        party.check(&self.content).map_err(|fault| crate::content::words::capitalised(&fault.cause) + ".")?;
        if self.name.trim().is_empty() { Err("The party needs a name.".into()) } else { Ok(party) }
    }
}

pub fn show(
    mut contexts: EguiContexts,
    (mut party_draft, mut opener): (ResMut<PartyDraft>, Opener),
    mut drops: MessageReader<FileDragAndDrop>,
) -> Result {
    let (ctx, content, party_draft) = (contexts.ctx_mut()?, party_draft.content.clone(), &mut *party_draft);
    if party_draft.heroes.is_empty() {
        party_draft.heroes.push(StatBlockForm::blank(&party_draft.heroes));
    }
    art::backdrop(ctx, Color32::from_gray(130));
    widgets::float(ctx, "party screen", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::panel().inner_margin(16).show(ui, |ui| {
            ui.label(styled("Your own party", theme::display(26.0), theme::BRASS));
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 22.0;
                column(ui, "Heroes", LIST, |ui| _ = opener.file_errors.ok_or_show(list(ui, party_draft)));
                let Some(hero) = party_draft.heroes.get_mut(party_draft.chosen) else { return };
                let before = hero.clone();
                column(ui, "Stat block", 360.0, |ui| {
                    stat_block::figures(ui, hero, &mut party_draft.file_picker, &content)
                });
                column(ui, "Attacks", 400.0, |ui| {
                    if let Some(kind) = stat_block::attacks_and_skills(ui, hero, &content) {
                        party_draft.making = Some(DraftDialog::new(Draft::blank(kind), content.clone()));
                    }
                });
                party_draft.is_changed |= *hero != before;
            });
            ui.allocate_ui_with_layout(vec2(1034.0, 40.0), Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, party_draft, &mut opener)
            });
        });
    });
    if let Some(pack) = DraftDialog::show(&mut party_draft.making, ctx) {
        opener.file_errors.ok_or_show(party_draft.learn(pack));
    }
    let dropped = drops.read().filter_map(|it| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = it { Some(path_buf.clone()) } else { None }
    });
    let portrait = party_draft
        .file_picker
        .show(ctx)
        .or(dropped.last())
        .and_then(|path| opener.file_errors.ok_or_show(Portrait::read(&path)));
    if let Some((hero, portrait)) = party_draft.heroes.get_mut(party_draft.chosen).zip(portrait) {
        (hero.def.portrait, party_draft.is_changed) = (Some(portrait), true);
    }
    Ok(())
}

fn list(ui: &mut Ui, party_draft: &mut PartyDraft) -> Result<(), FileError> {
    let button = |icon, name| Button::new(icon, name).size(LIST, 28.0);
    fields::text(ui, "The party's name", &mut party_draft.name, LIST - 8.0);
    for (index, hero) in party_draft.heroes.iter().enumerate() {
        let name = if hero.def.name.trim().is_empty() {
            "A new hero".into()
        } else {
            widgets::shortened(&hero.def.name, 26)
        };
        party_draft.chosen =
            if Button::new("", &name).size(LIST, 28.0).lit(index == party_draft.chosen).used(ui) {
                index
            } else {
                party_draft.chosen
            };
    }
    let is_full = (party_draft.heroes.len() >= Party::MOST)
        .then(|| format!("A party has at most {} heroes.", Party::MOST));
    if button(icon::USER_PLUS, "Add a hero").disabled(is_full).used(ui) {
        party_draft.heroes.push(StatBlockForm::blank(&party_draft.heroes));
        (party_draft.chosen, party_draft.is_changed) = (party_draft.heroes.len() - 1, true);
    }
    if button(icon::TRASH, "Remove this hero")
        .disabled((party_draft.heroes.len() < 2).then_some("It is the only one."))
        .used(ui)
    {
        party_draft.heroes.remove(party_draft.chosen);
        (party_draft.chosen, party_draft.is_changed) = (party_draft.chosen.saturating_sub(1), true);
    }
    let saved = files::listed("parties", "ron");
    if !saved.is_empty() {
        widgets::heading(ui, "Saved parties");
    }
    let search = Search::if_long(ui, "Search the parties", saved.len(), 5);
    for path in saved.into_iter().filter(|it| search.finds(&files::stem(it))) {
        let is_warned = party_draft.about_to_open.as_ref() == Some(&path);
        let name = widgets::shortened(&files::stem(&path), 26);
        let name = if is_warned { "Drop the changes, and open it" } else { &name };
        if Button::new(icon::FOLDER_OPEN, name).size(LIST, 28.0).lit(is_warned).used(ui) {
            party_draft.about_to_open = (party_draft.is_changed && !is_warned).then(|| path.clone());
            if party_draft.about_to_open.is_none() {
                party_draft.open(&path)?;
            }
        }
    }
    Ok(())
}

fn buttons(ui: &mut Ui, party_draft: &mut PartyDraft, opener: &mut Opener) {
    let (party, path) = (party_draft.party(), files::path_for("parties", &party_draft.name, "ron"));
    let is_own = party_draft.file.as_ref() == Some(&path);
    let name = match () {
        () if is_own && !party_draft.is_changed => "Play this party",
        () if !is_own && path.exists() => "Replace and play",
        () => "Save and play",
    };
    if Button::new(icon::FLOPPY_DISK, name)
        .size(204.0, 40.0)
        .lit(true)
        .disabled(party.as_ref().err())
        .used(ui)
        && let Ok(party) = &party
        && ((is_own && !party_draft.is_changed) || opener.file_errors.ok_or_show(party.save(&path)).is_some())
    {
        (party_draft.file, party_draft.is_changed) = (Some(path.clone()), false);
        opener.draft.bring(Some(party.clone()));
        opener.screen.set(Screen::NewGame);
    }
    if Button::new("", "Back").key(keys::CANCEL).size(120.0, 40.0).used(ui) {
        opener.screen.set(Screen::NewGame);
    }
    match party {
        Ok(_) => ui.add(bevy_egui::egui::Label::new(aside(path.display().to_string())).truncate()),
        Err(problem) => ui.colored_label(theme::BAD, problem),
    };
}
