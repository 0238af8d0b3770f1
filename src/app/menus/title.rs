//! The title screen.

use bevy::prelude::{AppExit, MessageWriter, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Color32, Key, vec2};
use egui_phosphor::fill as icon;

use crate::app::panels::importing::Importer;
use crate::app::state::new_game_draft::AdventureKind;
use crate::app::state::{Dialog, EditorRequest, Opener, Screen, files};
use crate::app::ui::keys::Shortcut::Plain;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{art, keys, theme, widgets};
use crate::client::CompendiumTopic;

pub fn show(
    mut contexts: EguiContexts,
    mut opener: Opener,
    (mut dialog, mut importer): (ResMut<Dialog>, ResMut<Importer>),
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    art::backdrop(ctx, Color32::WHITE);
    let margin = ctx.content_rect().width() * 0.06;
    widgets::float(ctx, "title", Align2::LEFT_CENTER, vec2(margin, -26.0), |ui| {
        ui.set_width(440.0);
        ui.label(styled("Rushlight", theme::display(76.0), theme::BRASS));
        ui.label(styled(
            "A dungeon crawl in which every house rule is a switch",
            theme::story(17.0),
            theme::CREAM,
        ));
        ui.add_space(18.0);
        ui.spacing_mut().item_spacing.y = 5.0;
        let button = |icon, name| Button::new(icon, name).size(290.0, 32.0);
        let unsaved = files::latest().is_none().then_some("There is no game to continue yet.");
        if button(icon::PLAY, "Continue").key(Plain(Key::C)).disabled(unsaved).used(ui) {
            files::latest().into_iter().for_each(|path| _ = opener.open(&path));
        }
        if button(icon::SWORD, "New game").key(Plain(Key::N)).used(ui) {
            opener.screen.set(Screen::NewGame);
        }
        for (sign, name, key, kind) in [
            (icon::MAP_TRIFOLD, "The campaign", Key::M, AdventureKind::Campaign),
            (icon::STAIRS, "The Descent", Key::D, AdventureKind::Endless),
        ] {
            if button(sign, name).key(Plain(key)).used(ui) {
                opener.draft.wanted = Some(kind);
                opener.screen.set(Screen::NewGame);
            }
        }
        if button(icon::FLASK, "The Lab").key(Plain(Key::L)).used(ui) {
            opener.screen.set(Screen::Lab);
        }
        if button(icon::PENCIL_RULER, "The editor").key(Plain(Key::E)).used(ui) {
            opener.edit(EditorRequest::Resume);
        }
        if button(icon::BOOKS, "Compendium").key(keys::COMPENDIUM).used(ui) {
            *dialog = Dialog::Compendium(CompendiumTopic::Spells, 0);
        }
        if button(icon::DOWNLOAD_SIMPLE, "Import").key(Plain(Key::I)).used(ui) {
            importer.ask();
        }
        if button(icon::FOLDER_OPEN, "Load").key(keys::LOAD).used(ui) {
            *dialog = Dialog::Load(String::new());
        }
        if button(icon::GEAR, "Settings").key(Plain(Key::S)).used(ui) {
            *dialog = Dialog::Settings;
        }
        if *dialog == Dialog::None && keys::HELP.pressed(ctx) {
            *dialog = Dialog::Help;
        }
        if button(icon::POWER, "Quit").key(Plain(Key::Q)).used(ui) {
            exit.write(AppExit::Success);
        }
    });
    widgets::float(ctx, "credit", Align2::LEFT_BOTTOM, vec2(margin, -14.0), |ui| {
        ui.set_width(440.0);
        let credit = "Compatible with 5e. Includes material from the System Reference Document 5.1 by Wizards of the \
            Coast LLC, under the Creative Commons Attribution 4.0 International License.";
        ui.label(aside(credit).size(12.0));
    });
    Ok(())
}
