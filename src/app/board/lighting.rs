//! Lamplight and gloom over the tiles, and the ripple in which a new tile is laid.

use bevy::prelude::{Component, Vec3};
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, pos2};

use super::animator::Animator;
use super::camera::{BoardCamera, area};
use crate::app::ui::theme;
use crate::content::Colour;
use crate::engine::events::Viewer;
use crate::engine::view::View;
use crate::grid::Square;

/// How bright a square is when it is only remembered, and when it is seen with no light on it.
const REMEMBERED: f32 = 0.17;

const UNLIT: f32 = 0.3;

/// How bright every square is at least, for the DM.
const FOR_THE_DM: f32 = 0.42;

/// The seconds between one ring of a new tile's squares and the next.
const RIPPLE: f32 = 0.045;

/// For how many seconds a square that has been laid gleams.
const GLEAM: f32 = 0.4;

#[derive(Clone, Copy, Default)]
struct SquareLight {
    /// From 0 to 1.
    bright: f32,
    goal: f32,
    /// What strong light adds to its red, green and blue.
    glow: Vec3,
    /// The seconds since it was laid; below 0 it is still on its way.
    age: Option<f32>,
}

#[derive(Component)]
pub struct Lighting {
    spots: Vec<SquareLight>,
    /// Which of the stage's views it has taken in.
    edition: Option<u64>,
    /// What is on the table may have changed in this frame.
    pub is_fresh: bool,
    /// No light is changing, and no tile is on its way.
    pub is_settled: bool,
}

fn brightness(view: &View, square: Square) -> f32 {
    let of_floor = |it: Square| {
        let square_view = view.square_view(it).filter(|_| view.map.is_open(it))?;
        let least = if square_view.in_sight { UNLIT } else { REMEMBERED };
        Some(least + (1.0 - least) * (f32::from(square_view.light) / 255.0).powi(2))
    };
    of_floor(square)
        .unwrap_or_else(|| square.neighbours().into_iter().filter_map(of_floor).fold(REMEMBERED, f32::max))
}

/// Amber, unless a coloured lamp is near. A picture has its own colours, and gets less.
fn glow(view: &View, square: Square) -> Vec3 {
    let amber = Vec3::new(64.0, 34.0, 4.0);
    let tinted = |(Colour(rgb), share): (Colour, u8)| {
        amber.lerp(Vec3::from(rgb.map(f32::from)) / 4.0, (f32::from(share) / 128.0).min(1.0))
    };
    view.square_view(square).and_then(|it| it.colour).map_or(amber, tinted)
        * if view.picture.is_some() { 0.4 } else { 1.0 }
}

impl Lighting {
    pub fn new(view: &View) -> Lighting {
        Lighting {
            spots: vec![SquareLight::default(); view.map.area()],
            edition: None,
            is_fresh: true,
            is_settled: false,
        }
    }

    fn spot(&self, view: &View, square: Square) -> Option<SquareLight> {
        self.spots.get(view.map.index(square)?).copied().filter(|spot| spot.age >= Some(0.0))
    }

    /// Whether a square has reached the table.
    pub fn is_laid(&self, view: &View, square: Square) -> bool {
        self.spot(view, square).is_some()
    }

    pub fn update(&mut self, animator: &Animator, seconds: f32) {
        self.is_fresh = self.edition.replace(animator.edition) != Some(animator.edition);
        if self.is_fresh {
            self.take_in(
                &animator.view,
                animator.focus(),
                if animator.viewer == Viewer::Dm { FOR_THE_DM } else { 0.0 },
            );
        }
        let share = 1.0 - (-7.0 * seconds).exp();
        self.is_settled = true;
        for spot in &mut self.spots {
            self.is_settled &=
                (spot.goal - spot.bright).abs() < 0.004 && spot.age.is_none_or(|age| age >= GLEAM);
            spot.bright += (spot.goal - spot.bright) * share;
            self.is_fresh |= spot.age.is_some_and(|age| age < 0.0);
            spot.age = spot.age.map(|age| (age + seconds).min(GLEAM));
        }
    }

    fn take_in(&mut self, view: &View, focus: Pos2, least: f32) {
        let delay = |square: Square| area(square).center().distance(focus) * RIPPLE;
        let is_new = |(square, spot): &(Square, &SquareLight)| {
            spot.age.is_none() && view.square_view(*square).is_some()
        };
        let first =
            view.map.squares().zip(&self.spots).filter(is_new).map(|it| delay(it.0)).fold(f32::MAX, f32::min);
        for (square, spot) in view.map.squares().zip(&mut self.spots) {
            spot.age =
                view.square_view(square).map(|_| spot.age.unwrap_or((first - delay(square)).max(-0.9)));
            spot.glow = glow(view, square);
            spot.goal = spot.age.map_or(0.0, |_| brightness(view, square).max(least));
        }
    }

    /// Each corner takes the mean of the squares that meet there, so light falls off smoothly.
    pub fn paint(&self, painter: &Painter, camera: &BoardCamera, view: &View) {
        let time = theme::heartbeat(painter.ctx());
        let mut mesh = Mesh::default();
        for (square, spot) in camera.squares_of(&view.map).filter_map(|it| Some((it, self.spot(view, it)?))) {
            let (first, gleam) = (mesh.vertices.len() as u32, 1.0 - spot.age.unwrap_or(GLEAM) / GLEAM);
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| (square.x + dx, square.y + dy)) {
                let meeting = Square::rectangle(Square::new(x - 1, y - 1), Square::new(x, y));
                let (sum, glow, count) = meeting
                    .filter_map(|it| self.spot(view, it))
                    .fold((0.0, Vec3::ZERO, 0.0), |(sum, glow, count), it| {
                        (sum + it.bright, glow + it.glow, count + 1.0)
                    });
                let flicker =
                    1.0 + 0.018 * ((time * 5.3 + x as f32 * 0.4).sin() + (time * 8.1 + y as f32 * 0.5).sin());
                let bright: f32 = sum / count;
                let colour = gloom(bright * if bright > UNLIT { flicker } else { 1.0 }, gleam, glow / count);
                mesh.colored_vertex(camera.to_screen(pos2(x as f32, y as f32)), colour);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 3, first + 2);
        }
        painter.add(mesh);
    }
}

/// A veil that darkens towards blue, and adds a little `glow` where the light is strong.
fn gloom(bright: f32, gleam: f32, glow: Vec3) -> Color32 {
    let (dark, warm) = ((1.0 - bright).clamp(0.0, 1.0), bright.powi(3) + 3.0 * gleam * gleam);
    let [red, green, blue, alpha] =
        [4.0 * dark + glow.x * warm, 6.0 * dark + glow.y * warm, 16.0 * dark + glow.z * warm, 250.0 * dark];
    Color32::from_rgba_premultiplied(red as u8, green as u8, blue as u8, alpha as u8)
}
