//! How a creature's token looks, on the board and in the panels.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::disc::dimmed;
use super::{icons, marks};
use crate::app::ui::{theme, widgets};
use crate::engine::view::{Token, TurnOrderEntry};

/// The maximum number of condition badges round a token.
const BADGES: usize = 4;

/// Returns an arc of a circle, clockwise from `from` to `to`, in turns from the top.
pub fn arc(centre: Pos2, radius: f32, from: f32, to: f32, stroke: Stroke) -> Shape {
    let steps = (radius * (to - from)).clamp(4.0, 32.0) as u8;
    let turn = |step: u8| from + (to - from) * f32::from(step) / f32::from(steps) - 0.25;
    Shape::line((0..=steps).map(|step| centre + radius * Vec2::angled(TAU * turn(step))).collect(), stroke)
}

/// Returns a token's health as a fraction, from 0 to 1.
pub fn health(token: &Token) -> f32 {
    token.health.0 as f32 / token.health.1.max(1) as f32
}

/// Returns a token's health in words.
pub fn health_in_words(token: &Token) -> String {
    match token.health {
        _ if token.dead => "Dead".into(),
        (hp, most) if token.exact => format!("{hp} of {most} hit points"),
        (quarters, _) => {
            ["Down", "Badly hurt", "Bloodied", "Hurt", "Hale"][quarters.clamp(0, 4) as usize].into()
        }
    }
}

/// Draws a whole token in a panel.
pub fn paint(painter: &Painter, centre: Pos2, radius: f32, token: &Token) {
    dimmed(painter, centre, radius, token.stance, &token.face, token.dead || token.health.0 == 0);
    painter.add(trim(centre, radius, token));
    paint_badges(painter, centre, radius, token);
}

/// Returns what lies on a token's disc: the arc of its health, or a cross if it is dead.
pub fn trim(centre: Pos2, radius: f32, token: &Token) -> Shape {
    if token.dead {
        let stroke = Stroke::new(radius * 0.16, theme::FADED);
        return Shape::Vec(
            [Vec2::new(0.55, 0.55), Vec2::new(0.55, -0.55)]
                .map(|way| Shape::line_segment([centre - way * radius, centre + way * radius], stroke))
                .into(),
        );
    }
    let (share, width) = (health(token), (radius * 0.13).clamp(2.0, 5.0));
    let along = radius * 0.89 - width / 2.0;
    Shape::Vec(vec![
        arc(centre, along, 0.3, 0.7, Stroke::new(width + 1.5, Color32::BLACK)),
        arc(centre, along, 0.7 - 0.4 * share, 0.7, Stroke::new(width, theme::health(share))),
    ])
}

/// Draws a living token's condition badges.
pub fn paint_badges(painter: &Painter, centre: Pos2, radius: f32, token: &Token) {
    let size = (radius * 0.36).clamp(5.0, 11.0);
    let badges = token
        .conditions
        .iter()
        .filter(|_| !token.dead)
        .filter_map(|it| Some((it.icon.as_ref()?, it.worth < 0)));
    for (place, (icon, is_bad)) in (0..BADGES).zip(badges) {
        let at = centre + radius * Vec2::angled(-1.05 + place as f32 * 2.05 * size / radius);
        let colour = if is_bad { theme::BAD } else { theme::BRASS };
        painter.circle(at, size, theme::INK, Stroke::new(1.0, colour));
        painter.text(
            at,
            Align2::CENTER_CENTER,
            icons::glyph(icon),
            theme::text((size * 1.45).round()),
            colour,
        );
    }
}

/// Draws a number on a disc of its own colour, big enough to be read from across a room.
fn paint_number(painter: &Painter, centre: Pos2, radius: f32, number: u16) {
    painter.circle(centre, radius, super::colours::number_colour(number), Stroke::new(1.5, theme::INK));
    let size = radius * if number < 10 { 1.7 } else { 1.2 };
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        number,
        theme::bold((size / 2.0).round() * 2.0),
        Color32::BLACK,
    );
}

/// Draws a living token's number, and the DM's markers on it, where they cannot be taken for a neighbour's.
pub fn paint_labels(painter: &Painter, centre: Pos2, radius: f32, token: &Token) {
    if token.dead {
        return;
    }
    if let Some(number) = token.number {
        paint_number(
            painter,
            centre + radius * Vec2::new(-0.72, 0.66),
            (radius * 0.48).clamp(6.0, 30.0),
            number,
        );
    }
    let mut top = centre - Vec2::Y * radius * 0.95;
    for marker in token.markers.iter().take(BADGES).filter(|_| radius >= 10.0) {
        let words = widgets::fitted(
            painter,
            &marker.name,
            theme::bold((radius / 4.0).round().clamp(5.5, 10.0) * 2.0),
            (3.0 * radius).max(80.0),
        );
        let plate = Align2::CENTER_TOP.anchor_size(top, words.size() + Vec2::new(8.0, 0.0));
        painter.rect(
            plate,
            4,
            theme::INK,
            Stroke::new(1.0, if marker.is_secret { theme::SECRET } else { theme::BRASS }),
            StrokeKind::Outside,
        );
        painter.galley(plate.min + Vec2::X * 4.0, words, theme::CREAM);
        top.y = plate.bottom() + 2.0;
    }
}

/// Draws how far a token is above the ground or below it, on a plate that stays inside the token's own square.
pub fn paint_height(painter: &Painter, centre: Pos2, radius: f32, token: &Token) {
    let (words, colour) = match (token.height.0, token.depth.0) {
        (_, depth @ 1..) => (format!("▼{depth}"), theme::BAD),
        (1.., _) => (format!("▲{}", token.altitude.0), theme::SKY),
        _ => return,
    };
    let words =
        painter.layout_no_wrap(words, theme::bold((radius / 4.0).round().clamp(5.0, 8.0) * 2.0), colour);
    let plate = Align2::RIGHT_BOTTOM
        .anchor_size(centre + radius * Vec2::new(1.1, 1.15), words.size() + Vec2::X * 4.0);
    painter.rect(plate, 3, theme::INK, Stroke::new(1.0, colour), StrokeKind::Middle);
    painter.galley(plate.min + Vec2::X * 2.0, words, colour);
}

/// Draws one entry of the turn order.
pub fn slot(
    painter: &Painter,
    rect: Rect,
    slot: &TurnOrderEntry,
    view: &crate::engine::view::View,
    is_up: bool,
) {
    if is_up {
        painter.rect(rect, 5, theme::RAISED, Stroke::new(1.5, theme::BRASS), StrokeKind::Inside);
    }
    let (centre, radius) = (rect.lerp_inside([0.5, 0.385]), (rect.width() * 0.42).min(rect.height() * 0.3));
    dimmed(painter, centre, radius, slot.stance, &slot.face, slot.acted && !is_up);
    let in_name = || slot.name.rsplit_once(' ')?.1.parse().ok();
    if let Some(number) = view.token(slot.id).and_then(|it| it.number).or_else(in_name) {
        paint_number(painter, centre + radius * Vec2::new(0.9, 0.45), (radius * 0.55).max(6.0), number);
    }
    if slot.secret {
        marks::unseen(painter, centre - Vec2::splat(radius * 0.7), radius * 0.5);
    }
    let font = theme::text(((rect.height() * 0.44).round() / 2.0).max(11.0));
    let name = widgets::fitted(painter, &slot.name, font, rect.width() - 2.0);
    painter.galley(rect.lerp_inside([0.5, 0.84]) - name.size() / 2.0, name, theme::CREAM);
}
