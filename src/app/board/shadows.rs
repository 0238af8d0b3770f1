//! The shadows that walls, ledges and tokens cast on the floor, and the halos round lamps.

use bevy_egui::egui::{Color32, Mesh, Vec2, pos2};

use super::light_map::LightSource;
use super::piece::{Piece, Pose};
use super::sketch::shining;
use super::{Animator, Sketch, area, palette};
use crate::client::tile_art::TileArt;
use crate::engine::view::View;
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
pub fn sketch(sketch: &mut Sketch, tile_art: TileArt) {
    let camera = &sketch.camera;
    if tile_art.is_pictured || camera.scale < FINE {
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
    sketch.add(mesh);
}

/// Draws a flickering halo round each lamp that the viewer has in sight.
pub fn lamp_halos(sketch: &mut Sketch, view: &View, time: f32) {
    for lamp in view
        .lamps
        .iter()
        .filter(|it| view.picture.is_none() && view.square_view(it.at).is_some_and(|it| it.light > 0))
    {
        let [red, green, blue] = (palette::of_lamp(lamp).normalize() * 255.0).to_array().map(|it| it as u8);
        let flicker = 0.04 * ((7.0 * time + lamp.at.x as f32).sin() + (11.0 * time + lamp.at.y as f32).sin());
        sketch.glow(
            area(lamp.at).center(),
            0.85 + flicker,
            shining(Color32::from_rgb(red, green, blue), 0.7 + flicker),
        );
    }
}

/// Draws a token's shadow under it if it is in the air, and otherwise away from the two strongest lights on it.
pub fn of_token(sketch: &mut Sketch, animator: &Animator, piece: &Piece, pose: &Pose) {
    let (view, at, square) =
        (&animator.view, bevy::math::vec2(pose.ground.x, pose.ground.y), piece.token.space.at);
    if pose.lift > 0.05 {
        return sketch.glow(
            pose.ground,
            pose.radius * (1.25 - 0.4 * pose.lift),
            Color32::from_black_alpha(235),
        );
    }
    let falls_on_it = |it: &LightSource| {
        !piece.token.dead
            && at.distance(it.centre()) > pose.radius + 0.5
            && it.strength(at) > 0.1
            && view.map.has_line(it.square, square)
    };
    let mut lights: Vec<_> = LightSource::all(view).filter(falls_on_it).collect();
    lights.sort_by(|a, b| b.strength(at).total_cmp(&a.strength(at)));
    for light in lights.into_iter().take(2) {
        let away = Vec2::from((at - light.centre()).normalize().to_array());
        let is_clear = |length: &f32| {
            view.map.is_open(
                sketch.camera.square_at(sketch.camera.to_screen(pose.ground + away * (*length - 0.3))),
            )
        };
        let length = [0.9, 1.4, 1.9]
            .map(|it| it + pose.radius - 0.45)
            .into_iter()
            .take_while(is_clear)
            .last()
            .unwrap_or(0.0);
        let (side, tip, dark) = (
            away.rot90() * pose.radius,
            pose.ground + away * length,
            Color32::from_black_alpha((230.0 * light.strength(at).sqrt()) as u8),
        );
        sketch.fan([
            (pose.ground - side, dark),
            (pose.ground + side, dark),
            (tip + 1.2 * side, Color32::TRANSPARENT),
            (tip - 1.2 * side, Color32::TRANSPARENT),
        ]);
    }
}
