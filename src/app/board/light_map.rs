//! The coloured light on a board, finer than its squares, with the shadows that walls cast.
//!
//! The game decides how bright each square is. The lamps that the viewer knows of only colour that light and shape it.

use std::sync::Arc;

use bevy::math::{Vec2, Vec3};

use super::palette::{self, Palette};
use crate::engine::view::{SquareView, View};
use crate::grid::{Feet, Map, Square};

/// The number of texels along the side of a square.
pub const FINE: i32 = 3;
/// The brightness of a square that is remembered but out of sight.
const REMEMBERED: f32 = 0.15;
/// The brightness of a square that is in sight but unlit.
const UNLIT: f32 = 0.28;
/// The share of the light beside it that the top of a wall gets.
const ON_WALLS: f32 = 0.85;

/// A light map as the RGBA pixels of a texture, row by row. `draw/light.wgsl` reads it.
#[derive(Clone)]
pub struct LightMap(pub Arc<[u8]>);

impl LightMap {
    pub fn new(texels: impl Iterator<Item = Vec3>) -> LightMap {
        // The blend doubles the light, so that a lamp can make the floor brighter than its picture.
        let byte = |light: f32| (255.0 * (light / 2.0).sqrt()) as u8;
        LightMap(texels.flat_map(|it| [byte(it.x), byte(it.y), byte(it.z), u8::MAX]).collect())
    }
}

/// A light that a viewer knows of.
#[derive(Clone, Copy)]
pub struct LightSource {
    pub square: Square,
    /// The distance in squares at which its dim light ends.
    reach: f32,
    colour: Vec3,
}

impl LightSource {
    pub fn new(square: Square, bright: Feet, colour: Vec3) -> LightSource {
        LightSource { square, reach: (bright.squares() * 2 + 2) as f32, colour }
    }

    /// Returns the level's lamps, and then the lights that creatures carry.
    pub fn all(view: &View) -> impl Iterator<Item = LightSource> {
        let lamps = view.lamps.iter().map(|it| LightSource::new(it.at, it.bright, palette::of_lamp(it)));
        let bearers = view.tokens.iter().filter(|it| it.light > Feet::ZERO);
        lamps.chain(bearers.map(|it| LightSource::new(it.space.at, it.light, palette::FLAME)))
    }

    pub fn centre(self) -> Vec2 {
        centre(self.square)
    }

    /// Returns the light's strength at a point, from 0 to 1, if nothing is in the way.
    pub fn strength(self, at: Vec2) -> f32 {
        (1.0 - at.distance(self.centre()) / self.reach).max(0.0).powi(2)
    }

    fn is_blocked(self, map: &Map, at: Vec2) -> bool {
        let steps = (at.distance(self.centre()) * FINE as f32) as i32;
        (1..steps).map(|step| at.lerp(self.centre(), step as f32 / steps as f32).floor()).any(|it| {
            let square = Square::new(it.x as i32, it.y as i32);
            square != self.square && !map.is_open(square)
        })
    }
}

fn centre(square: Square) -> Vec2 {
    Vec2::new(square.x as f32, square.y as f32) + 0.5
}

/// Returns the texels of a square. A texel's coordinates are kept in a `Square`.
fn texels_of(square: Square) -> impl Iterator<Item = Square> {
    let corner = Square::new(square.x * FINE, square.y * FINE);
    Square::rectangle(corner, Square::new(corner.x + FINE - 1, corner.y + FINE - 1))
}

/// Returns the indices of a square's texels in a map's light map.
pub fn indices(map: &Map, square: Square) -> impl Iterator<Item = usize> {
    texels_of(square).map(|it| index(map, it))
}

fn index(map: &Map, texel: Square) -> usize {
    (texel.y * map.width() * FINE + texel.x) as usize
}

/// Works out the light on an open square's texels.
fn light_floor(
    view: &View,
    square: Square,
    shown: SquareView,
    (sources, least): (&[LightSource], f32),
    texels: &mut [Vec3],
) {
    let (map, palette) = (&view.map, Palette::of(shown.look));
    let least = least.max(if shown.in_sight { UNLIT } else { REMEMBERED });
    let bright = (f32::from(shown.light) / 255.0).powi(2);
    let near = sources.iter().filter(|it| bright > 0.0 && it.strength(centre(square)) > 0.0);
    let near: Vec<_> = near.map(|&it| (it, map.is_bare(it.square, square))).collect();
    let of_lamps: f32 = near
        .iter()
        .filter(|it| it.1 || map.has_line(it.0.square, square))
        .map(|it| it.0.strength(centre(square)))
        .sum();
    let (share, daylight) =
        (bright / of_lamps.max(bright).max(0.001), palette.daylight * (bright - of_lamps).max(0.0));
    for texel in texels_of(square) {
        let at = centre(texel) / FINE as f32;
        let lit = near.iter().filter(|(source, is_clear)| *is_clear || !source.is_blocked(map, at));
        let lamplight: Vec3 = lit.map(|(source, _)| source.colour * source.strength(at) * share).sum();
        let light =
            palette.shade * least * (1.0 - 0.5 * bright) + (1.0 - least) * (daylight + 1.3 * lamplight);
        // A level's own picture has its colours already.
        texels[index(map, texel)] = if view.picture.is_some() {
            light.lerp(Vec3::splat(light.element_sum() / 3.0), 0.6)
        } else {
            light
        };
    }
}

/// Softens each revealed texel with those beside it.
fn blur(view: &View, texels: &mut [Vec3]) {
    let (map, sharp) = (&view.map, texels.to_vec());
    let is_shown = |it: &Square| {
        it.x >= 0 && it.y >= 0 && view.square_view(Square::new(it.x / FINE, it.y / FINE)).is_some()
    };
    for texel in map.squares().filter(|&it| view.square_view(it).is_some()).flat_map(texels_of) {
        let near = texel.neighbours().into_iter().chain([texel]).filter(is_shown);
        let (sum, count) =
            near.fold((Vec3::ZERO, 0.0), |(sum, count), it| (sum + sharp[index(map, it)], count + 1.0));
        texels[index(map, texel)] = sum / count;
    }
}

/// Returns the light on each texel of a view. No square is darker than `least`.
pub fn of(view: &View, least: f32) -> Vec<Vec3> {
    let (map, sources) = (&view.map, Vec::from_iter(LightSource::all(view)));
    let mut texels = vec![Vec3::splat(least.max(REMEMBERED)); map.area() * (FINE * FINE) as usize];
    let shown = || map.squares().filter_map(|it| Some((it, view.square_view(it)?)));
    shown()
        .filter(|it| map.is_open(it.0))
        .for_each(|(square, it)| light_floor(view, square, it, (&sources, least), &mut texels));
    for (wall, it) in shown().filter(|it| !map.is_open(it.0)) {
        let floors =
            wall.neighbours().into_iter().filter(|&it| map.is_open(it) && view.square_view(it).is_some());
        let beside = floors
            .flat_map(|it| indices(map, it).nth((FINE * FINE / 2) as usize))
            .map(|it| texels[it] * ON_WALLS);
        let light = beside
            .chain([Palette::of(it.look).shade * least.max(REMEMBERED)])
            .max_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
        indices(map, wall).for_each(|it| texels[it] = light.unwrap_or_default());
    }
    blur(view, &mut texels);
    texels
}
