//! The screens before the game.

pub mod advance;
mod draft;
mod maker;
mod new_game;
mod party;
mod stat_block;
pub mod switches;
mod title;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
pub use draft::{Draft, content};
pub use new_game::recipe_form;
pub use switches::house_rules;

use super::{Layer, Screen, art, widgets};

pub fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .init_resource::<party::Roll>()
        .init_resource::<maker::Maker>()
        .add_systems(OnEnter(Screen::Maker), maker::refresh)
        .add_systems(
            EguiPrimaryContextPass,
            maker::show.in_set(Layer::Panels).run_if(in_state(Screen::Maker)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            party::show.in_set(Layer::Panels).run_if(in_state(Screen::Party)),
        )
        .add_systems(OnEnter(Screen::Party), party::refresh)
        .add_systems(OnEnter(Screen::NewGame), draft::refresh)
        .add_systems(
            EguiPrimaryContextPass,
            title::show.in_set(Layer::Panels).run_if(in_state(Screen::Title)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            new_game::show.in_set(Layer::Panels).run_if(in_state(Screen::NewGame)),
        );
}

/// Fills the window with the title picture, and keeps its right edge in view.
pub fn backdrop(ctx: &egui::Context, tint: egui::Color32) {
    let (window, size) = (ctx.content_rect(), egui::vec2(1600.0, 900.0));
    let part = window.size() / (size * (window.size() / size).max_elem());
    let shown = egui::Rect::from_min_size(egui::pos2(1.0 - part.x, (1.0 - part.y) / 2.0), part);
    if let Some(picture) = art::texture(ctx, "title", [size.x as u32, size.y as u32]) {
        ctx.layer_painter(egui::LayerId::background()).image(picture, window, shown, tint);
    }
}

/// A column with a title, which scrolls if it must.
fn column(ui: &mut egui::Ui, title: &str, width: f32, add: impl FnOnce(&mut egui::Ui)) {
    const HEIGHT: f32 = 470.0;
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::heading(ui, title);
        let scroll =
            egui::ScrollArea::vertical().id_salt(title).max_height(HEIGHT).min_scrolled_height(HEIGHT);
        scroll.auto_shrink(false).show(ui, add);
    });
}
