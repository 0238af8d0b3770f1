//! Meshes that lay a texture over the revealed parts of a board. In Bevy's world a square is one unit, and up is positive.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::Rect;

use crate::app::board::area;
use crate::grid::Square;

/// Joins squares, which are in reading order, into a rectangle for each unbroken row.
pub fn runs(squares: impl Iterator<Item = Square>) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    for next in squares.map(area) {
        match runs.last_mut().filter(|it| it.right_top() == next.min) {
            Some(run) => run.max = next.max,
            None => runs.push(next),
        }
    }
    runs
}

/// Returns a mesh of some parts of a board, over which a texture that covers `whole` shows. It is `None` with no parts.
pub fn textured(parts: &[Rect], whole: Rect) -> Option<Mesh> {
    let corners =
        || parts.iter().flat_map(|it| [it.left_top(), it.left_bottom(), it.right_bottom(), it.right_top()]);
    let triangles = (0..parts.len() as u32).flat_map(|it| [0, 1, 2, 0, 2, 3].map(|corner| 4 * it + corner));
    let uvs: Vec<[f32; 2]> = corners().map(|it| ((it - whole.min) / whole.size()).into()).collect();
    (!parts.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                Vec::from_iter(corners().map(|it| [it.x, -it.y, 0.0])),
            )
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_indices(Indices::U32(triangles.collect()))
    })
}
