//! The egui plugin, with a shader that is faster without a GPU. `bevy_egui`'s shader samples a texture and
//! converts a colour twice for every pixel. This one converts once per vertex, and samples nothing for an
//! untextured shape.

use bevy::asset::{AssetEventSystems, load_internal_asset};
use bevy::prelude::*;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    // A letter's first appearance changes the font's texture, which would otherwise reach the screen a frame after the text.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    load_internal_asset!(app, EGUI_SHADER_HANDLE, "shading.wgsl", Shader::from_wgsl);
}
