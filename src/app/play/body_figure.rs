//! The body diagram, which shows where a creature's wounds are and where a strike is aimed.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};

use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{landmarks, theme, widgets};
use crate::client::WoundsView;
use crate::content::Half::{Left, Right};
use crate::content::Part;

pub const SIZE: Vec2 = vec2(230.0, 340.0);

/// The colour of an unhurt body part.
const UNHURT: Color32 = Color32::from_rgb(112, 92, 66);

/// Each body part as a rounded bar: its two ends and its radius. The figure faces the viewer, so its right
/// side is drawn at the left.
const PARTS: [(Part, [f32; 4], f32); 10] = [
    (Part::Leg(Right), [96.0, 196.0, 86.0, 316.0], 16.0),
    (Part::Leg(Left), [134.0, 196.0, 144.0, 316.0], 16.0),
    (Part::Arm(Right), [68.0, 92.0, 38.0, 176.0], 13.0),
    (Part::Arm(Left), [162.0, 92.0, 192.0, 176.0], 13.0),
    (Part::Hand(Right), [31.0, 197.0, 29.0, 203.0], 13.0),
    (Part::Hand(Left), [199.0, 197.0, 201.0, 203.0], 13.0),
    (Part::Torso, [115.0, 108.0, 115.0, 160.0], 39.0),
    (Part::Head, [115.0, 34.0, 115.0, 42.0], 27.0),
    (Part::Eye(Right), [104.0, 36.0, 104.0, 36.0], 5.5),
    (Part::Eye(Left), [126.0, 36.0, 126.0, 36.0], 5.5),
];

/// A body diagram that has been allocated its place in the UI.
pub struct Figure {
    pub rect: Rect,
    pub response: Response,
}

fn bar(painter: &Painter, [from, to]: [Pos2; 2], radius: f32, colour: Color32) {
    painter.line_segment([from, to], Stroke::new(2.0 * radius, colour));
    [from, to].into_iter().for_each(|end| _ = painter.circle_filled(end, radius, colour));
}

impl Figure {
    pub fn new(ui: &mut Ui) -> Figure {
        let (rect, response) = ui.allocate_exact_size(SIZE, Sense::CLICK);
        Figure { rect, response }
    }

    fn parts(&self) -> impl DoubleEndedIterator<Item = (Part, [Pos2; 2], f32)> {
        PARTS.into_iter().map(|(part, [a, b, c, d], radius)| {
            (part, [self.rect.min + vec2(a, b), self.rect.min + vec2(c, d)], radius)
        })
    }

    /// Returns the screen position of a body part's centre.
    pub fn centre(&self, part: Part) -> Pos2 {
        self.parts()
            .find(|it| it.0 == part)
            .map_or(self.rect.center_top() + vec2(0.0, 12.0), |(_, [a, b], _)| a.lerp(b, 0.5))
    }

    /// Returns the body part under the pointer.
    pub fn hovered(&self) -> Option<Part> {
        let point = self.response.hover_pos()?;
        let covers = |&(_, [a, b], radius): &(Part, [Pos2; 2], f32)| {
            let along = ((point - a).dot(b - a) / (b - a).length_sq().max(1.0)).clamp(0.0, 1.0);
            point.distance(a.lerp(b, along)) <= radius + 3.0
        };
        self.parts().rfind(covers).map(|it| it.0)
    }

    /// Draws the body diagram. A part that the creature lacks is drawn as an outline.
    pub fn paint(&self, painter: &Painter, missing: &[Part], tint: impl Fn(Part) -> Option<Color32>) {
        for (part, ends, radius) in self.parts() {
            let usual = if matches!(part, Part::Eye(_)) { theme::CREAM } else { UNHURT };
            let (edge, fill) = match tint(part) {
                tint if missing.contains(&part) => (tint.unwrap_or(theme::LEATHER), theme::INK),
                tint => (theme::INK, tint.unwrap_or(usual)),
            };
            bar(painter, ends, radius + 2.0, edge);
            bar(painter, ends, radius, fill);
        }
        for (side, x) in [("right", 30.0), ("left", SIZE.x - 30.0)] {
            painter.text(
                self.rect.left_bottom() + vec2(x, 0.0),
                Align2::CENTER_BOTTOM,
                side,
                theme::text(12.0),
                theme::DULL,
            );
        }
    }
}

/// Shows a creature's wounds, numbered on a body diagram, with each one's penalty and cure.
pub fn wounds(ui: &mut Ui, wounds: &WoundsView) {
    let all = &wounds.injuries;
    let place =
        |at: Option<Part>| at.map_or(Part::Torso, |it| if it == Part::Hair { Part::Head } else { it });
    ui.horizontal_top(|ui| {
        let figure = Figure::new(ui);
        let is_hurt = |part| all.iter().any(|it| it.at.is_some() && place(it.at) == part);
        figure.paint(ui.painter(), &wounds.missing, |part| {
            is_hurt(part).then_some(Color32::from_rgb(176, 62, 46))
        });
        for (number, injury) in all.iter().enumerate() {
            let part = place(injury.at);
            let earlier = all[..number].iter().filter(|it| place(it.at) == part).count() as f32;
            let aside =
                if let Part::Eye(half) = part { if half == Left { 28.0 } else { -28.0 } } else { 0.0 };
            let at = figure.centre(part)
                + vec2(aside, 21.0 * earlier + if part == Part::Head { 16.0 } else { -8.0 });
            ui.painter().circle(at, 10.0, theme::INK, Stroke::new(1.5, theme::BRASS));
            ui.painter().text(at, Align2::CENTER_CENTER, number + 1, theme::bold(12.0), theme::CREAM);
        }
        ui.add_space(14.0);
        ui.vertical(|ui| {
            if all.is_empty() {
                ui.label(styled("No wounds.", theme::story(17.0), theme::CREAM));
            }
            for (number, injury) in (1..).zip(all) {
                let (name, is_pointed_at) = (&injury.name, figure.hovered() == Some(place(injury.at)));
                let title = styled(
                    format!("{number}  {name}"),
                    theme::bold(15.0),
                    if is_pointed_at { theme::BRASS } else { theme::BAD },
                );
                let at = ui.label(title).rect.center();
                landmarks::note(ui.ctx(), name, at);
                widgets::entry(ui, "Costs", &injury.cost);
                widgets::entry(ui, "Cure", &injury.cure);
                ui.add_space(6.0);
            }
            if let Some(exhaustion) = &wounds.exhaustion {
                widgets::heading(ui, "Exhaustion");
                ui.label(aside(exhaustion));
            }
        });
    });
}
