//! Light and darkness over the tiles, and the ripple that reveals a new tile.

use bevy::prelude::{Component, Vec3};
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, pos2};

use super::animator::Animator;
use super::camera::{BoardCamera, area};
use crate::app::ui::theme;
use crate::content::Colour;
use crate::engine::events::Viewer;
use crate::engine::view::View;
use crate::grid::Square;

/// The brightness of a square that is remembered but out of sight.
const REMEMBERED: f32 = 0.17;

/// The brightness of a square that is in sight but unlit.
const UNLIT: f32 = 0.3;

/// The minimum brightness of a square in the DM's view.
const FOR_THE_DM: f32 = 0.42;

/// The delay in seconds between one ring of a new tile's squares and the next.
const RIPPLE: f32 = 0.045;

/// The seconds for which a newly revealed square gleams.
const GLEAM: f32 = 0.4;

#[derive(Clone, Copy, Default)]
struct SquareLight {
    /// The current brightness, from 0 to 1.
    bright: f32,
    goal: f32,
    /// The red, green and blue that bright light adds to the square.
    glow: Vec3,
    /// The seconds since the square was revealed. Negative while the ripple has yet to reach it.
    age: Option<f32>,
}

/// The animated light level of each square of a board.
#[derive(Component)]
pub struct Lighting {
    spots: Vec<SquareLight>,
    /// The [`Animator::version`] of the view that was last read.
    version: Option<u64>,
    /// Whether the revealed squares or their contents may have changed in this frame.
    pub is_fresh: bool,
    /// Whether no light is changing and no tile is being revealed.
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

/// Returns a square's glow: amber, unless a coloured light is near. A level's picture has its own colours,
/// and gets less glow.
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
            version: None,
            is_fresh: true,
            is_settled: false,
        }
    }

    fn spot(&self, view: &View, square: Square) -> Option<SquareLight> {
        self.spots.get(view.map.index(square)?).copied().filter(|spot| spot.age >= Some(0.0))
    }

    /// Whether a square has been revealed on the board.
    pub fn is_laid(&self, view: &View, square: Square) -> bool {
        self.spot(view, square).is_some()
    }

    pub fn update(&mut self, animator: &Animator, seconds: f32) {
        self.is_fresh = self.version.replace(animator.version) != Some(animator.version);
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

    /// Draws the lighting. Each vertex takes the mean of the squares that meet there, so that light falls off
    /// smoothly.
    pub fn paint(&self, painter: &Painter, camera: &BoardCamera, view: &View) {
        let time = theme::pulse_time(painter.ctx());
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

/// Returns the overlay colour, which darkens towards blue and adds a little `glow` where the light is bright.
fn gloom(bright: f32, gleam: f32, glow: Vec3) -> Color32 {
    let (dark, warm) = ((1.0 - bright).clamp(0.0, 1.0), bright.powi(3) + 3.0 * gleam * gleam);
    let [red, green, blue, alpha] =
        [4.0 * dark + glow.x * warm, 6.0 * dark + glow.y * warm, 16.0 * dark + glow.z * warm, 250.0 * dark];
    Color32::from_rgba_premultiplied(red as u8, green as u8, blue as u8, alpha as u8)
}
