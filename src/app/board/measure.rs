//! The ruler and the area templates. Each board computes the result from its own view, so the players' copy
//! shows only what they could see for themselves.

use bevy_egui::egui::{Color32, Painter, Stroke, vec2};

use super::animator::Animator;
use super::camera::BoardCamera;
use super::marks;
use crate::app::ui::{theme, widgets};
use crate::engine::view::{Token, View};
use crate::grid::{Feet, Metric, Shape, Space, Square, Template};

/// What a drag on the board measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeasureKind {
    Ruler,
    Cone,
    Sphere,
    Line,
    Cube,
}

/// A ruler or an area template, dragged from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub kind: MeasureKind,
    pub from: Square,
    pub to: Square,
    pub metric: Metric,
}

/// The result of a measurement: its length, the squares covered and the tokens caught.
pub struct Reading<'v> {
    pub length: Feet,
    pub squares: Vec<Square>,
    pub caught: Vec<&'v Token>,
}

impl Measure {
    /// Returns the space of the token on a square, or else the cube on the ground there.
    fn space_at(view: &View, square: Square) -> Space {
        let token = view.tokens.iter().find(|token| !token.dead && token.space.footprint().contains(square));
        token.map_or(Space::cube(square, view.map.cell(square).ground), |token| token.space)
    }

    /// Returns the template that has been dragged out in a view, or `None` for a ruler.
    pub fn template(self, view: &View) -> Option<Template> {
        let shape = match self.kind {
            MeasureKind::Ruler => return None,
            MeasureKind::Cone => Shape::Cone,
            MeasureKind::Sphere => Shape::Sphere,
            MeasureKind::Line => Shape::Line,
            MeasureKind::Cube => Shape::Cube,
        };
        // A sphere spreads from a square, and the other shapes from the edge of the creature that stands there.
        let is_sphere = self.kind == MeasureKind::Sphere;
        let (from, aim) = if is_sphere {
            (Space::cube(self.from, Feet::ZERO), self.from)
        } else {
            (Measure::space_at(view, self.from), self.to)
        };
        let metric = if self.kind == MeasureKind::Cube { Metric::Equal } else { self.metric };
        let shape = shape(metric.distance(from, Space::cube(self.to, from.z)).min(Template::LONGEST));
        let height = view
            .tokens
            .iter()
            .filter(|it| !it.dead && it.space.footprint().contains(aim))
            .map(|it| it.space.z)
            .min();
        Some(Template { shape, from, aim: Space::cube(aim, height.unwrap_or(view.map.cell(aim).floor)) })
    }

    /// Computes the length, the squares covered and the tokens caught in a view.
    pub fn read(self, view: &View) -> Reading<'_> {
        let Some(template) = self.template(view) else {
            let length =
                self.metric.distance(Measure::space_at(view, self.from), Measure::space_at(view, self.to));
            return Reading { length, squares: Vec::new(), caught: Vec::new() };
        };
        let (area, squares) = (template.area(&view.map), template.squares(&view.map, self.metric));
        let caught =
            view.tokens.iter().filter(|token| !token.dead && area.catches(&squares, token.space)).collect();
        Reading { length: template.shape.extent(), squares, caught }
    }
}

/// Draws a ruler or a template, with its length and the creatures that it catches.
pub fn paint(painter: &Painter, animator: &Animator, camera: &BoardCamera, measure: Measure) {
    let Reading { length, squares, caught } = measure.read(&animator.view);
    let ends = [measure.from, measure.to].map(|square| camera.square(square).center());
    painter.add(marks::region(camera, &squares.into_iter().collect(), theme::FLAME, 0.36));
    painter.line_segment(ends, Stroke::new(5.0, Color32::from_black_alpha(140)));
    painter.line_segment(ends, Stroke::new(2.0, theme::BRASS));
    ends.into_iter().for_each(|end| _ = painter.circle_filled(end, 4.5, theme::BRASS));
    let rects = caught.iter().filter_map(|token| marks::around(animator, camera, token.id));
    rects.for_each(|rect| marks::brackets(painter, rect.expand(2.0), theme::BAD));

    let names: Vec<&str> = caught.iter().map(|token| &*token.name).collect();
    let (title, under) = match measure.kind {
        MeasureKind::Ruler => (length.to_string(), String::new()),
        kind if names.is_empty() => (format!("{kind:?}, {length}"), "Catches nobody".into()),
        kind if names.len() > 6 => (format!("{kind:?}, {length}"), format!("Catches {}", names.len())),
        kind => (format!("{kind:?}, {length}"), format!("Catches {}", names.join(", "))),
    };
    let at = ends[1] - vec2(0.0, 0.5 * camera.scale + 8.0);
    widgets::outlined(
        painter,
        at - vec2(0.0, if under.is_empty() { 0.0 } else { 20.0 }),
        &title,
        theme::bold(19.0),
        theme::CREAM,
    );
    widgets::outlined(painter, at, &under, theme::bold(14.0), theme::CREAM);
}
