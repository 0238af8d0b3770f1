//! The shadows that walls and ledges cast on lower floors.

use bevy_egui::egui::{Color32, Mesh, Painter, pos2};

use super::{BoardCamera, TileArt};
use crate::grid::{Feet, Fill, Square};

/// The scale, in points per square, below which shadows are too small to be worth drawing.
const FINE: f32 = 12.0;

const DARKEST: Color32 = Color32::from_black_alpha(205);

/// Returns where a shadow begins and ends along one axis of a square, and whether it is dark at each end. The
/// light comes from the north-west, so shadows cast from there are longer.
fn reach(own: i32, caster: i32) -> [(f32, bool); 2] {
    let (from, to) = match caster - own {
        ..0 => (0.0, 0.36),
        0 => (0.0, 1.0),
        1.. => (1.0, 0.81),
    };
    [(own as f32 + from, true), (own as f32 + to, caster == own)]
}

/// Draws the shadows, unless the level has its own picture, which includes them.
pub fn paint(painter: &Painter, camera: &BoardCamera, tile_art: TileArt) {
    if tile_art.view.picture.is_some() || camera.scale < FINE {
        return;
    }
    let (map, mut mesh) = (&tile_art.view.map, Mesh::default());
    let height = |it: Square| {
        let cell = map.cell(it);
        tile_art.is_laid(it).then_some(if cell.fill == Fill::Wall { Feet(i32::MAX) } else { cell.floor })
    };
    for (square, own) in camera.squares_of(map).filter_map(|it| Some((it, height(it)?))) {
        let is_higher = |it: Square| height(it) > Some(own);
        // A diagonal neighbour's shadow would be hidden by those of the squares beside it.
        let casts = |&it: &Square| {
            let sides = [Square::new(it.x, square.y), Square::new(square.x, it.y)];
            is_higher(it) && (sides.contains(&it) || !sides.into_iter().any(is_higher))
        };
        for caster in square.neighbours().into_iter().filter(casts) {
            let first = mesh.vertices.len() as u32;
            for (y, is_dark_down) in reach(square.y, caster.y) {
                for (x, is_dark_across) in reach(square.x, caster.x) {
                    let colour = if is_dark_down && is_dark_across { DARKEST } else { Color32::TRANSPARENT };
                    mesh.colored_vertex(camera.to_screen(pos2(x, y)), colour);
                }
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 3, first + 2);
        }
    }
    painter.add(mesh);
}
