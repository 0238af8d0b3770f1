//! The egui plugin, with a shader that is faster without a GPU. `bevy_egui`'s shader samples a texture and
//! converts a colour twice for every pixel. This one converts once per vertex, and samples nothing for an
//! untextured shape.

use bevy::asset::load_internal_asset;
use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use bevy_egui::render::EGUI_SHADER_HANDLE;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    load_internal_asset!(app, EGUI_SHADER_HANDLE, "shading.wgsl", Shader::from_wgsl);
}
