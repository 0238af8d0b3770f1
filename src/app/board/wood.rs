//! The table's wood. It is left out under the floor, since a frame drawn without a GPU costs by the pixel.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::{Lighting, Stage};
use crate::engine::view::View;
use crate::grid::Square;

/// How many squares of bare table lie round the map.
const MARGIN: i32 = 120;
/// After how many squares the grain repeats.
const GRAIN: f32 = 12.8;

#[derive(Component)]
pub struct Wood;

pub fn bundle(material: Handle<ColorMaterial>, layers: RenderLayers) -> impl Bundle {
    (Wood, Mesh2d::default(), MeshMaterial2d(material), NoFrustumCulling, layers)
}

/// Rectangles that cover all of the table but what is laid on a map of some size.
fn bare_parts(size: IVec2, is_laid: impl Fn(Square) -> bool) -> Vec<IRect> {
    let (left, right) = (-MARGIN, size.x + MARGIN);
    let mut parts =
        vec![IRect::new(left, -MARGIN, right, 0), IRect::new(left, size.y, right, size.y + MARGIN)];
    for y in 0..size.y {
        let mut from = left;
        for to in (0..size.x).filter(|&x| is_laid(Square::new(x, y))).chain([right]) {
            parts.extend((from < to).then(|| IRect::new(from, y, to, y + 1)));
            from = to + 1;
        }
    }
    parts
}

fn mesh(view: &View, lighting: &Lighting) -> Mesh {
    // A level's own picture may have clear parts.
    let is_covered = |it| view.picture.is_none() && lighting.is_laid(view, it);
    let corners = bare_parts(IVec2::new(view.map.width(), view.map.height()), is_covered)
        .into_iter()
        .flat_map(|IRect { min, max }| {
            [min, min.with_y(max.y), max, min, max, min.with_x(max.x)].map(|it| it.as_vec2())
        });
    let (points, grain): (Vec<_>, Vec<_>) = corners.map(|it| (vec3(it.x, -it.y, 0.0), it / GRAIN)).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, grain)
}

pub fn cut(
    boards: Query<(&Stage, &Lighting)>,
    mut woods: Query<(&mut Mesh2d, &ChildOf), With<Wood>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (mut shape, board) in &mut woods {
        if let Some((stage, lighting)) = boards.get(board.parent()).ok().filter(|it| it.1.is_fresh) {
            if meshes.contains(&shape.0) {
                _ = meshes.insert(&shape.0, mesh(&stage.view, lighting));
            } else {
                shape.0 = meshes.add(mesh(&stage.view, lighting));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_square_has_either_a_floor_or_one_piece_of_wood() {
        let laid = [(0, 0), (1, 0), (3, 0), (2, 1)].map(|(x, y)| Square::new(x, y));
        let parts = bare_parts(IVec2::new(4, 3), |it| laid.contains(&it));
        for square in Square::rectangle(Square::new(-2, -2), Square::new(5, 4)) {
            let middle = vec2(square.x as f32 + 0.5, square.y as f32 + 0.5);
            let pieces = parts.iter().filter(|it| it.as_rect().contains(middle)).count();
            assert_eq!(pieces, usize::from(!laid.contains(&square)), "{square}");
        }
    }
}
