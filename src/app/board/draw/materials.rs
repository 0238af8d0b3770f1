//! The materials of the ground, the tabletop, the light and the sketches. Each does minimal work per pixel,
//! because without a GPU that work is what a frame costs.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction,
    RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_ecs_tilemap::prelude::{MaterialTilemap, MaterialTilemapKey, MaterialTilemapPlugin};

const GROUND: Handle<Shader> = uuid_handle!("6f1d2c0e-8a57-4b39-9e44-2d7b51c3a8f0");

const VERTEX_COLOURS: Handle<Shader> = uuid_handle!("c4a90b72-35de-4f16-8b0a-97e6d2f41c5b");

const LIGHT: Handle<Shader> = uuid_handle!("2b7e4d91-c06a-4f83-a5d2-6e1f98b3c47d");

pub fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialTilemapPlugin::<Ground>::default(),
        Material2dPlugin::<Grain>::default(),
        Material2dPlugin::<Ink>::default(),
        Material2dPlugin::<Light>::default(),
    ));
    load_internal_asset!(app, GROUND, "ground.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, VERTEX_COLOURS, "vertex_colours.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, LIGHT, "light.wgsl", Shader::from_wgsl);
    // A material with no fields has one instance, under the default handle.
    _ = app.world_mut().resource_mut::<Assets<Ink>>().insert(AssetId::default(), Ink {});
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
        VERTEX_COLOURS.into()
    }
}

fn set_blend(pipeline: &mut RenderPipelineDescriptor, blend: BlendState) {
    pipeline
        .fragment
        .iter_mut()
        .flat_map(|it| &mut it.targets)
        .flatten()
        .for_each(|it| it.blend = Some(blend));
}

/// The material of sketches. Their colours are premultiplied, so one mesh can hold both paint and added light.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Ink {}

impl Material2d for Ink {
    fn fragment_shader() -> ShaderRef {
        VERTEX_COLOURS.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Ink>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        set_blend(pipeline, BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Ok(())
    }
}

/// The material that multiplies what is under it by twice a light map.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Light {
    #[texture(0)]
    #[sampler(1)]
    pub map: Handle<Image>,
}

impl Material2d for Light {
    fn fragment_shader() -> ShaderRef {
        LIGHT.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Light>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let color = BlendComponent {
            src_factor: BlendFactor::Dst,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        set_blend(pipeline, BlendState { color, alpha: BlendComponent::REPLACE });
        Ok(())
    }
}
