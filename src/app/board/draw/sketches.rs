//! The meshes that show a scene's sketches.

use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_egui::egui;

use super::depth;
use super::materials::Ink;
use crate::app::board::{Scene, Sketch};

/// One of a board's sketches: how to find it in a scene, and the mesh that shows it.
#[derive(Component)]
#[require(NoFrustumCulling)]
pub struct SketchLayer {
    sketch: fn(&Scene) -> &Sketch,
    mesh: Option<Handle<Mesh>>,
}

/// Returns the entities for a board's sketches.
pub fn layers() -> impl Iterator<Item = impl Bundle> {
    let layer = |sketch, depth| {
        (
            SketchLayer { sketch, mesh: None },
            Transform::from_xyz(0.0, 0.0, depth),
            MeshMaterial2d::<Ink>::default(),
            Visibility::Hidden,
        )
    };
    [
        layer((|it| &it.relief) as fn(&Scene) -> &Sketch, depth::RELIEF),
        layer(|it| &it.floor, depth::FLOOR),
        layer(|it| &it.air, depth::AIR),
    ]
    .into_iter()
}

fn mesh(Sketch { camera, mesh, .. }: &Sketch) -> Mesh {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|it| egui::ecolor::linear_f32_from_gamma_u8(it as u8)));
    let vertex = |it: &egui::epaint::Vertex| {
        let (at, [red, green, blue, alpha]) = (camera.to_board(it.pos), it.color.to_array());
        let [red, green, blue] = [red, green, blue].map(|it| LINEAR[usize::from(it)]);
        ([at.x, -at.y, 0.0], [red, green, blue, f32::from(alpha) / 255.0])
    };
    let (points, colours): (Vec<_>, Vec<_>) = mesh.vertices.iter().map(vertex).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U32(mesh.indices.clone()))
}

pub fn show(
    mut commands: Commands,
    scenes: Query<&Scene>,
    mut layers: Query<(Entity, &ChildOf, &mut SketchLayer, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (entity, board, mut layer, mut visibility) in &mut layers {
        let sketch =
            scenes.get(board.parent()).ok().map(layer.sketch).filter(|it| !it.mesh.indices.is_empty());
        visibility.set_if_neq(if sketch.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(sketch) = sketch {
            let handle = layer.mesh.get_or_insert_with(|| meshes.reserve_handle());
            _ = meshes.insert(&*handle, mesh(sketch));
            commands.entity(entity).insert_if_new(Mesh2d(handle.clone()));
        }
    }
}
