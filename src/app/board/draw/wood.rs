//! The wooden tabletop under the map. Without a GPU every pixel drawn costs time, so the mesh is only seams
//! and streaks of grain over the window's clear colour.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::materials::Grain;
use crate::app::ui::theme;
use crate::grid::Map;

/// The side of a pane, in squares, after which the grain repeats.
const PANE: i32 = 24;

/// The width of tabletop round the map, in squares.
const MARGIN: i32 = 5 * PANE;

/// The width of a plank, in squares.
const PLANK: i32 = 3;

/// The number of lines of grain along a plank.
const LINES: i32 = 6;

/// The mesh and material of one repeating pane of the tabletop.
#[derive(Bundle, Clone)]
pub struct Wood(Mesh2d, MeshMaterial2d<Grain>);

/// Returns the bare wood's colour, multiplied by a brightness.
fn tone(brightness: f32) -> [f32; 4] {
    let [red, green, blue, _] = theme::INK.to_array().map(|it| f32::from(it) / 255.0 * brightness);
    Color::srgb(red, green, blue).to_linear().to_f32_array()
}

fn grain() -> Mesh {
    let (mut dice, mut corners) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    let length = PANE as f32;
    for top in (0..PANE).step_by(PLANK as usize).map(|it| it as f32) {
        let mut band = |from: f32, to: f32, brightness: f32| {
            corners.extend([(0.0, from), (0.0, to), (length, to), (length, from)].map(|it| (it, brightness)));
        };
        band(top, top + 0.05, 0.35);
        band(top + 0.05, top + 0.08, 1.9);
        for line in 0..LINES {
            let y = top + PLANK as f32 * (line as f32 + dice.random_range(0.4..0.8)) / LINES as f32;
            let (x, half) = (dice.random_range(0.0..length), dice.random_range(6.0..11.0));
            let (lean, depth) = (dice.random_range(-0.08..0.08), dice.random_range(0.1..0.24));
            let ridge = ((x + dice.random_range(-3.0..3.0), y), dice.random_range(1.4..1.9));
            corners.extend([
                ridge,
                ((x - half, y - lean), 1.0),
                ((x, y + depth), 1.0),
                ((x + half, y + lean), 1.0),
            ]);
        }
    }
    let triangles =
        (0..corners.len() as u16).step_by(4).flat_map(|it| [0, 1, 2, 0, 2, 3].map(|corner| it + corner));
    let (points, colours): (Vec<_>, Vec<_>) =
        corners.iter().map(|&((x, y), brightness)| (vec3(x, -y, 0.0), tone(brightness))).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_indices(Indices::U16(triangles.collect()))
}

impl Wood {
    pub fn new(meshes: &mut Assets<Mesh>) -> Wood {
        Wood(Mesh2d(meshes.add(grain())), default())
    }

    /// Returns the panes that lie under a map and round it.
    pub fn panes(&self, map: &Map) -> impl Iterator<Item = (Wood, Transform)> {
        let along = |squares: i32| (-MARGIN..squares + MARGIN).step_by(PANE as usize).map(|it| it as f32);
        let corners =
            along(map.height()).flat_map(move |y| along(map.width()).map(move |x| vec3(x, -y, 0.0)));
        corners.map(|it| (self.clone(), Transform::from_translation(it)))
    }
}
