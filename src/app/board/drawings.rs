//! What the DM has drawn on a board: lines, labels and templates, and the outlines of what is still secret.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use egui_phosphor::fill as icon;

use super::{BoardCamera, Sketch, colours, marks};
use crate::app::ui::{landmarks, theme, widgets};
use crate::content::Colour;
use crate::engine::state::{PEN_STEPS, PenPoint};
use crate::engine::view::{DrawingArt, DrawingView, View};
use crate::grid::Place;

/// The width of the pen, in squares.
const PEN_WIDTH: f32 = 0.09;

fn on_screen(camera: &BoardCamera, &(x, y): &PenPoint) -> Pos2 {
    camera.to_screen(pos2(x.into(), y.into()) / f32::from(PEN_STEPS))
}

/// Returns a pen's line, with a dark edge that shows on any floor.
pub fn pen_line(
    camera: &BoardCamera,
    points: &[PenPoint],
    Colour([red, green, blue]): Colour,
    opacity: f32,
) -> Shape {
    let points: Vec<Pos2> = points.iter().map(|it| on_screen(camera, it)).collect();
    let layers = [(1.5, theme::INK), (1.0, Color32::from_rgb(red, green, blue))].map(|(share, colour)| {
        let stroke = Stroke::new(share * PEN_WIDTH * camera.scale, colour.gamma_multiply(opacity));
        let ends = [points.first(), points.last()]
            .into_iter()
            .flatten()
            .map(|&it| Shape::circle_filled(it, stroke.width / 2.0, stroke.color));
        Shape::Vec(ends.chain([Shape::line(points.clone(), stroke)]).collect())
    });
    Shape::Vec(layers.into())
}

/// Whether a point of the screen is on a drawing.
pub fn is_at(camera: &BoardCamera, drawing: &DrawingView, point: Pos2) -> bool {
    let square = camera.square_at(point);
    match &drawing.art {
        DrawingArt::Pen(stretches, _) => {
            let is_near = |pair: &[PenPoint]| {
                let (from, to) = (on_screen(camera, &pair[0]), on_screen(camera, &pair[pair.len() - 1]));
                let share = ((point - from).dot(to - from) / from.distance_sq(to).max(1.0)).clamp(0.0, 1.0);
                from.lerp(to, share).distance(point) < 0.25 * camera.scale
            };
            stretches.iter().any(|it| it.windows(it.len().clamp(1, 2)).any(is_near))
        }
        DrawingArt::Label(at) => *at == square,
        DrawingArt::Template { squares, handle, .. } => squares.contains(&square) || *handle == Some(square),
        DrawingArt::Squares(squares) => squares.contains(&square),
        DrawingArt::Edges(edges) => {
            edges.iter().any(|&[a, b]| marks::covers(camera, Place::Between(a, b), point))
        }
    }
}

pub(super) fn sketch(sketch: &mut Sketch, painter: &Painter, view: &View) {
    let camera = &sketch.camera.clone();
    let font = theme::bold((camera.scale / 6.0).round().clamp(6.0, 16.0) * 2.0);
    for DrawingView { name, is_secret, art, .. } in &view.drawings {
        let (ink, opacity) = if *is_secret { (theme::SECRET, 0.55) } else { (theme::CREAM, 1.0) };
        let corner = match art {
            DrawingArt::Pen(stretches, colour) => {
                stretches.iter().for_each(|it| sketch.add(pen_line(camera, it, *colour, opacity)));
                stretches.iter().flatten().next().map(|it| on_screen(camera, it))
            }
            DrawingArt::Label(at) => {
                widgets::outlined(painter, camera.square(*at).center(), name, font.clone(), ink);
                Some(camera.square(*at).center_top())
            }
            DrawingArt::Template { squares, kind, handle } => {
                let colour = if *is_secret { ink } else { kind.map_or(theme::FLAME, colours::damage_colour) };
                sketch.add(marks::region(camera, &squares.iter().copied().collect(), colour, 0.3 * opacity));
                let whole = squares.iter().map(|&it| camera.square(it)).reduce(Rect::union);
                whole.into_iter().for_each(|it| {
                    widgets::outlined(
                        painter,
                        it.center_top() - vec2(0.0, 10.0),
                        name,
                        theme::bold(15.0),
                        ink,
                    )
                });
                if let Some(at) = handle.map(|it| camera.square(it).lerp_inside([0.2, 0.2])) {
                    painter.circle(at, 10.0, theme::INK, Stroke::new(1.5, colour));
                    painter.text(
                        at,
                        Align2::CENTER_CENTER,
                        icon::ARROWS_OUT_CARDINAL,
                        theme::text(14.0),
                        colour,
                    );
                    landmarks::note(painter.ctx(), format_args!("Move {name}"), at);
                }
                squares.last().map(|&it| camera.square(it).center())
            }
            DrawingArt::Squares(_) | DrawingArt::Edges(_) if !is_secret => None,
            DrawingArt::Squares(squares) => {
                sketch.add(marks::region(camera, &squares.iter().copied().collect(), ink, 0.3));
                let first = squares.first().map(|&it| camera.square(it));
                first
                    .into_iter()
                    .for_each(|it| widgets::outlined(painter, it.center(), name, theme::text(12.0), ink));
                first.map(|it| it.left_top())
            }
            DrawingArt::Edges(edges) => {
                for &[a, b] in edges {
                    sketch.add(Shape::Vec(Shape::dashed_line(
                        &marks::edge(camera, a, b),
                        Stroke::new(4.0, ink),
                        8.0,
                        5.0,
                    )));
                }
                edges.first().map(|&[a, b]| marks::edge(camera, a, b)[0])
            }
        };
        corner.filter(|_| *is_secret).into_iter().for_each(|it| marks::unseen(painter, it, 8.0));
    }
}
