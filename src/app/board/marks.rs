//! Lines and tints on the board: edges and heights, where a creature can go, and what a click would do.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::Sketch;
use super::animator::Animator;
use super::camera::BoardCamera;
use crate::app::ui::{theme, widgets};
use crate::client::LEDGE;
use crate::client::relief::{self, is_floor};
use crate::engine::plans::BoardMark;
use crate::engine::state::{DoorState, Id};
use crate::engine::view::{Fixture, View};
use crate::grid::{Place, Space, Square, Thin};

/// Returns the screen endpoints of the edge between two squares that share a side.
pub fn edge(camera: &BoardCamera, a: Square, b: Square) -> [Pos2; 2] {
    let shared = camera.square(a).expand(0.01).intersect(camera.square(b));
    [shared.min, shared.max]
}

fn sides(square: Square) -> impl Iterator<Item = Square> {
    square.sides().into_iter()
}

/// Draws the edges of walls, ledges and pits, and the thin walls and thin doors. A level's own picture
/// already shows its walls, so they are faint over it unless `bold` is set for editing.
pub(super) fn edges(sketch: &mut Sketch, view: &View, bold: bool) {
    let (camera, mut mesh) = (&sketch.camera, Mesh::default());
    let mut line =
        |a, b, width: f32, colour| rule(&mut mesh, edge(camera, a, b), width * camera.scale, colour);
    let (is_plain, mut thin) = (view.picture.is_none(), Vec::new());
    for square in camera.squares_of(&view.map).filter(|&it| view.map.is_open(it) || is_floor(view, it)) {
        for side in sides(square).filter(|_| is_floor(view, square)) {
            if relief::ledge(view, square, side).is_some() {
                line(square, side, 0.06, Color32::from_rgb(196, 176, 140));
            } else if view.square_view(side).is_some() && !is_floor(view, side) {
                line(square, side, 0.045, if bold && !is_plain { theme::CREAM } else { theme::INK });
            }
        }
        let others = square.neighbours().into_iter().filter(|&it| !is_floor(view, it) || it > square);
        // A thin wall between floor and known rock is redundant.
        let is_needed = |&it: &Square| is_floor(view, it) || view.square_view(it).is_none() || !bold;
        thin.extend(others.filter(is_needed).filter_map(|it| Some((square, it, view.map.thin(square, it)?))));
    }
    let weight = if is_plain {
        1.0
    } else if bold {
        0.55
    } else {
        0.25
    };
    for (width, is_rim) in [(0.22, true), (0.14, false)] {
        for &(a, b, kind) in &thin {
            let colour = match kind {
                _ if is_rim => theme::INK,
                Thin::Wall => theme::FADED,
                Thin::Window => theme::SKY,
            };
            line(a, b, width * weight, colour);
        }
    }
    for (_, place, fixture) in &view.fixtures {
        if let (&Place::Between(a, b), &Fixture::Door(_, state)) = (place, fixture) {
            line(a, b, if state == DoorState::Shut { 0.2 } else { 0.0 }, theme::INK);
            line(a, b, if state == DoorState::Shut { 0.14 } else { 0.04 }, Color32::from_rgb(190, 124, 52));
        }
    }
    sketch.add(mesh);
}

/// Labels the depth of each drop, once at the top left of each stretch of it.
pub fn heights(painter: &Painter, camera: &BoardCamera, view: &View) {
    let squares = camera.squares_of(&view.map).filter(|_| camera.scale >= 30.0);
    for (square, label) in squares.filter_map(|it| Some((it, relief::label(view, it)?))) {
        widgets::outlined(painter, camera.square(square).center(), &label, theme::text(12.0), theme::FADED);
    }
}

/// Whether a point of the screen is on a door or a trap.
pub fn covers(camera: &BoardCamera, place: Place, point: Pos2) -> bool {
    crate::client::pointing::covers(place, camera.to_board(point).into())
}

/// Draws the icon that marks something hidden from the players.
pub fn unseen(painter: &Painter, at: Pos2, radius: f32) {
    let radius = radius.clamp(3.0, 9.0).round();
    painter.circle(at, radius, theme::INK, Stroke::new(1.0, theme::SECRET));
    painter.text(at, Align2::CENTER_CENTER, icon::EYE_SLASH, theme::text(radius * 1.5), theme::SECRET);
}

/// Hatches the squares that are not on the players' table, and marks secret doors and hidden traps.
pub(super) fn secrets(sketch: &mut Sketch, painter: &Painter, view: &View) {
    let camera = &sketch.camera.clone();
    let is_secret = |&square: &Square| view.square_view(square).is_some_and(|square_view| square_view.secret);
    let squares: BTreeSet<Square> = camera.squares_of(&view.map).filter(is_secret).collect();
    let mut veil = bevy_egui::egui::Mesh::default();
    squares.iter().for_each(|&it| {
        veil.add_colored_rect(camera.square(it), Color32::from_rgba_unmultiplied(34, 18, 78, 105))
    });
    sketch.add(veil);
    for rect in squares.iter().map(|&square| camera.square(square)) {
        sketch.add(Shape::line_segment(
            [rect.left_bottom(), rect.right_top()],
            Stroke::new(1.0, theme::SECRET.gamma_multiply(0.3)),
        ));
    }
    for (_, place, _) in view.fixtures.iter().filter(|it| it.2.is_secret()) {
        unseen(painter, camera.square(place.squares()[0]).lerp_inside([0.15, 0.15]), camera.scale * 0.22);
    }
}

/// Adds a line along the grid, a whole number of points wide. It needs no feathering, which takes most of the triangles in a line.
fn rule(mesh: &mut Mesh, ends: [Pos2; 2], width: f32, colour: Color32) {
    mesh.add_colored_rect(Rect::from_points(&ends).expand(width.round().max(1.0) / 2.0), colour);
}

/// Returns a tint over some squares, with an outline.
pub fn region(camera: &BoardCamera, squares: &BTreeSet<Square>, colour: Color32, tint: f32) -> Mesh {
    let mut mesh = Mesh::default();
    squares
        .iter()
        .filter(|_| tint > 0.0)
        .for_each(|&square| mesh.add_colored_rect(camera.square(square), colour.gamma_multiply(tint)));
    for (width, colour) in [(4.0, Color32::from_black_alpha(170)), (2.0, colour)] {
        for &square in squares {
            sides(square)
                .filter(|side| !squares.contains(side))
                .for_each(|side| rule(&mut mesh, edge(camera, square, side), width, colour));
        }
    }
    mesh
}

/// Draws brackets at the four corners of a rectangle.
pub fn brackets(painter: &Painter, rect: Rect, colour: Color32) {
    let arm = rect.width().min(60.0) * 0.26;
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let inward = vec2((rect.center().x - corner.x).signum(), (rect.center().y - corner.y).signum()) * arm;
        painter.line(
            vec![corner + vec2(inward.x, 0.0), corner, corner + vec2(0.0, inward.y)],
            Stroke::new(2.5, colour),
        );
    }
}

/// Returns the screen rectangle of a creature's piece.
pub fn around(animator: &Animator, camera: &BoardCamera, who: Id) -> Option<Rect> {
    Some(camera.rect(animator.pieces.get(&who)?.area()))
}

fn dashes(points: &[Pos2], colour: Color32) -> Shape {
    Shape::Vec(Shape::dashed_line(points, Stroke::new(3.0, colour), 7.0, 5.0))
}

/// Returns the outline of a token that would be in a space.
fn ghost(camera: &BoardCamera, space: Space, colour: Color32) -> Shape {
    let (center, radius) = (camera.spot(space), camera.scale * (space.span as f32 / 2.0 - 0.12));
    Shape::Circle(bevy_egui::egui::epaint::CircleShape {
        center,
        radius,
        fill: colour.gamma_multiply(0.22),
        stroke: Stroke::new(2.0, colour),
    })
}

/// Returns the part of a preview's mark that lies on the floor, under the tokens.
pub fn on_the_floor(view: &View, camera: &BoardCamera, mark: &BoardMark) -> Shape {
    match *mark {
        BoardMark::Path(ref spaces, affordable) => {
            let mut points: Vec<Pos2> = spaces.iter().map(|&space| camera.spot(space)).collect();
            if let [start, next, ..] = points[..] {
                points[0] = start.lerp(next, 0.45);
            }
            let mut shapes = vec![
                Shape::line(points[..=affordable].to_vec(), Stroke::new(6.0, Color32::from_black_alpha(120))),
                Shape::line(points[..=affordable].to_vec(), Stroke::new(3.0, theme::CREAM)),
                dashes(&points[affordable..], theme::FADED),
            ];
            shapes.extend(
                points[1..=affordable].iter().map(|&point| Shape::circle_filled(point, 4.0, theme::CREAM)),
            );
            shapes.extend(spaces.last().map(|&end| {
                ghost(camera, end, if affordable + 1 == spaces.len() { theme::CREAM } else { theme::FADED })
            }));
            Shape::Vec(shapes)
        }
        BoardMark::Area(ref squares) => region(
            camera,
            &squares.iter().copied().filter(|&it| view.square_view(it).is_some()).collect(),
            theme::FLAME,
            0.36,
        )
        .into(),
        _ => Shape::Noop,
    }
}

/// Draws the part of a preview's mark that lies over the tokens.
pub fn paint(painter: &Painter, animator: &Animator, camera: &BoardCamera, mark: &BoardMark) {
    match *mark {
        BoardMark::Path(..) | BoardMark::Area(_) => {}
        BoardMark::Arc(from, to) => {
            let rise = vec2(0.15, 0.6) * camera.scale;
            let point = |step: u8| {
                camera.spot(from).lerp(camera.spot(to), f32::from(step) / 16.0)
                    - rise * (PI * f32::from(step) / 16.0).sin()
            };
            painter.extend([
                dashes(&(0..=16).map(point).collect::<Vec<_>>(), theme::BRASS),
                ghost(camera, to, theme::BRASS),
            ]);
        }
        BoardMark::Line(a, b) => {
            painter.add(dashes(&[camera.spot(a), camera.spot(b)], theme::GOOD));
            [a, b].into_iter().for_each(|end| _ = painter.circle_filled(camera.spot(end), 5.0, theme::GOOD));
        }
        BoardMark::Landing { who, to, fall } => {
            painter.extend(
                around(animator, camera, who)
                    .map(|from| dashes(&[from.center(), camera.spot(to)], theme::BAD)),
            );
            painter.add(ghost(camera, to, theme::BAD));
            let sign = if fall >= LEDGE { icon::ARROW_FAT_DOWN } else { icon::MAP_PIN };
            widgets::outlined(painter, camera.spot(to), sign, theme::text(20.0), theme::BAD);
        }

        BoardMark::Provokes(who) => {
            if let Some(rect) = around(animator, camera, who) {
                let badge = Rect::from_center_size(rect.left_top() + Vec2::splat(4.0), Vec2::splat(22.0));
                painter.rect(badge, 5, theme::INK, Stroke::new(1.5, theme::BAD), StrokeKind::Inside);
                widgets::outlined(painter, badge.center(), icon::SWORD, theme::text(16.0), theme::BAD);
            }
        }
        BoardMark::Caught(who) => around(animator, camera, who)
            .into_iter()
            .for_each(|rect| brackets(painter, rect.expand(2.0), theme::BAD)),
    }
}
