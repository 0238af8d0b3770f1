//! Materials for the ground and the tabletop, which cover most of a board. Each does minimal work per pixel,
//! because without a GPU that work is what a frame costs.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, CompareFunction, RenderPipelineDescriptor};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use bevy_ecs_tilemap::prelude::{MaterialTilemap, MaterialTilemapKey, MaterialTilemapPlugin};

const GROUND: Handle<Shader> = uuid_handle!("6f1d2c0e-8a57-4b39-9e44-2d7b51c3a8f0");

const GRAIN: Handle<Shader> = uuid_handle!("c4a90b72-35de-4f16-8b0a-97e6d2f41c5b");

pub fn plugin(app: &mut App) {
    app.add_plugins((MaterialTilemapPlugin::<Ground>::default(), Material2dPlugin::<Grain>::default()));
    load_internal_asset!(app, GROUND, "ground.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, GRAIN, "grain.wgsl", Shader::from_wgsl);
    // Each material has one instance, under the default handle.
    _ = app.world_mut().resource_mut::<Assets<Ground>>().insert(AssetId::default(), Ground {});
    _ = app.world_mut().resource_mut::<Assets<Grain>>().insert(AssetId::default(), Grain {});
}

/// The opaque material of floors and walls.
#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
pub struct Ground {}

impl MaterialTilemap for Ground {
    fn fragment_shader() -> ShaderRef {
        GROUND.into()
    }

    fn specialize(pipeline: &mut RenderPipelineDescriptor, _: MaterialTilemapKey<Ground>) {
        pipeline.fragment.iter_mut().flat_map(|it| &mut it.targets).flatten().for_each(|it| it.blend = None);
        pipeline.depth_stencil.iter_mut().for_each(|it| it.depth_compare = Some(CompareFunction::Always));
    }
}

/// The material of the wooden tabletop, which uses only its mesh's vertex colours.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Grain {}

impl Material2d for Grain {
    fn fragment_shader() -> ShaderRef {
        GRAIN.into()
    }
}
