//! The mesh that multiplies a board's revealed squares by its light map.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui;

use super::materials::Light;
use super::{ShownGround, meshes};
use crate::app::board::Scene;
use crate::app::board::light_map::{FINE, LightMap};

/// The light over a board, with the light map that it shows and the assets that it is shown with.
#[derive(Component, Default)]
#[require(Visibility, NoFrustumCulling)]
pub struct LightLayer(Option<(LightMap, Handle<Image>, Handle<Light>)>);

pub fn show(
    mut commands: Commands,
    boards: Query<(&Scene, Ref<ShownGround>)>,
    mut layers: Query<(Entity, &ChildOf, &mut LightLayer)>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Light>>,
) {
    for (entity, board, mut layer) in &mut layers {
        let Ok((Scene { light: Some(light), .. }, ground)) = boards.get(board.parent()) else { continue };
        let map = &ground.0.view.map;
        if layer.0.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.0.0, &light.0)) {
            let size = Extent3d {
                width: (map.width() * FINE) as u32,
                height: (map.height() * FINE) as u32,
                ..default()
            };
            let pixels = Image::new(
                size,
                TextureDimension::D2,
                light.0.to_vec(),
                TextureFormat::Rgba8Unorm,
                RenderAssetUsages::default(),
            );
            let (image, material) = layer
                .0
                .take()
                .map_or_else(|| (images.reserve_handle(), materials.reserve_handle()), |it| (it.1, it.2));
            // The material is replaced too, so that it binds the new texture.
            _ = images.insert(&image, pixels);
            _ = materials.insert(&material, Light { map: image.clone() });
            commands.entity(entity).insert_if_new(MeshMaterial2d(material.clone()));
            layer.0 = Some((light.clone(), image, material));
        }
        if ground.is_changed() {
            let (tile_art, size) = (ground.0.tile_art(), egui::vec2(map.width() as f32, map.height() as f32));
            let runs = meshes::runs(map.squares().filter(|&it| tile_art.is_laid(it)));
            match meshes::textured(&runs, egui::Rect::from_min_size(egui::Pos2::ZERO, size)) {
                Some(mesh) => {
                    commands.entity(entity).insert((Mesh2d(meshes.add(mesh)), Visibility::Inherited))
                }
                None => commands.entity(entity).insert(Visibility::Hidden),
            };
        }
    }
}
