//! What lasts on the floor of a board: spells' zones, creatures' auras, and the signs of monsters that are about to appear.

use std::collections::BTreeSet;

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::effects::particles::{Burst, noise};
use super::sketch::shining;
use super::{Sketch, area, colours, marks};
use crate::app::ui::{theme, widgets};
use crate::client::tile_art;
use crate::content::{DamageKind, ZoneMaterial};
use crate::engine::view::{Token, View, ZoneView};
use crate::grid::Square;

/// The most squares of one zone that have something moving in them.
const MOST_BUSY_SQUARES: usize = 40;

/// Returns a zone's colour, the opacity of its tint, and the icon that is on each of its squares.
fn look(zone: &ZoneView) -> (Color32, f32, &'static str) {
    let colour = zone.kind.map_or(theme::CREAM, colours::damage_colour);
    match (zone.of, zone.kind) {
        _ if zone.is_weapon => (colour, 0.08, icon::HAMMER),
        (ZoneMaterial::Darkness, _) => (Color32::from_rgb(34, 14, 60), 0.9, ""),
        (ZoneMaterial::Fog, _) => (colour, 0.3, ""),
        (ZoneMaterial::Light, _) => (colours::damage_colour(DamageKind::Radiant), 0.04, ""),
        (ZoneMaterial::Passage, _) => (theme::SKY, 0.45, icon::DOOR_OPEN),
        (ZoneMaterial::Stone, _) => (theme::FADED, 0.2, icon::WALL),
        (ZoneMaterial::Air, Some(DamageKind::Fire)) => (colour, 0.5, ""),
        (ZoneMaterial::Air, Some(_)) => (colour, 0.16, ""),
        (ZoneMaterial::Air, None) => (colour, 0.16, icon::ASTERISK),
    }
}

pub fn sketch(sketch: &mut Sketch, painter: &Painter, view: &View, time: f32) {
    let camera = &sketch.camera.clone();
    for zone in &view.zones_seen {
        let (colour, tint, sign) = look(zone);
        let squares: BTreeSet<Square> = zone.squares.iter().copied().collect();
        sketch.add(marks::region(camera, &zone.fringe.iter().copied().collect(), colour, tint / 2.5));
        sketch.add(marks::region(camera, &squares, colour, tint));
        for &square in squares.iter().step_by(squares.len().div_ceil(MOST_BUSY_SQUARES).max(1)) {
            let (seed, at) = (tile_art::scramble(square), area(square).center());
            match (zone.of, zone.kind) {
                (ZoneMaterial::Fog, _) => sketch.glow(
                    at + 0.25 * Vec2::angled(0.4 * time + 6.0 * noise(seed, 0)),
                    0.9,
                    colour.gamma_multiply(0.55),
                ),
                (ZoneMaterial::Air, Some(kind)) => Burst {
                    at,
                    size: 0.7,
                    share: 0.15 + 0.6 * (0.7 * time + noise(seed, 0)).fract(),
                    seed,
                    count: 3,
                }
                .of(sketch, kind),
                _ => {}
            }
        }
        // The font size is rounded, since each size needs its own set of cached glyphs.
        let font = theme::text((camera.scale / 8.0).round().max(1.0) * 4.0);
        let is_free = |it: &&Square| {
            !sign.is_empty() && !view.tokens.iter().any(|token| token.space.footprint().contains(**it))
        };
        for &square in squares.iter().filter(is_free) {
            painter.text(
                camera.square(square).center(),
                Align2::CENTER_CENTER,
                sign,
                font.clone(),
                colour.gamma_multiply(0.6),
            );
        }
        let top = squares.iter().map(|it| it.y).min();
        let row: Vec<_> = squares.iter().filter(|it| Some(it.y) == top).collect();
        if let Some(&&square) = row.get(row.len() / 2) {
            widgets::outlined(
                painter,
                camera.square(square).center_top(),
                &zone.name,
                theme::bold(12.0),
                theme::CREAM,
            );
        }
    }
}

/// Draws the edge of each of a token's auras. A harmful one is dashed, so that colour is not the only sign of it.
pub fn auras(sketch: &mut Sketch, token: &Token, centre: Pos2) {
    for aura in &token.auras {
        let side = token.space.span as f32 + 2.0 * aura.radius.squares() as f32;
        let rect =
            sketch.camera.rect(bevy_egui::egui::Rect::from_center_size(centre, Vec2::splat(side - 0.1)));
        let corners =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        sketch.add(match aura.is_helpful {
            true => Shape::rect_stroke(
                rect,
                sketch.camera.scale / 2.0,
                Stroke::new(2.5, theme::BRASS.gamma_multiply(0.8)),
                StrokeKind::Inside,
            ),
            false => Shape::Vec(Shape::dashed_line(
                &corners,
                Stroke::new(2.5, theme::BAD.gamma_multiply(0.8)),
                12.0,
                9.0,
            )),
        });
    }
}

/// Draws a shadow with eyes wherever something is stirring.
pub fn stirrings(sketch: &mut Sketch, view: &View, time: f32) {
    for footprint in &view.stirrings {
        let span = footprint.span as f32;
        let at = area(footprint.at).min + Vec2::splat(span / 2.0);
        (0..2).for_each(|_| sketch.glow(at, 0.8 * span, Color32::from_black_alpha(235)));
        let glance = 0.05 * (1.3 * time + at.x + 2.0 * at.y).sin();
        for eye in [-1.0, 1.0] {
            let inner = at + span * vec2(glance + 0.05 * eye, 0.0);
            sketch.glow(inner + span * vec2(0.08 * eye, -0.03), 0.2 * span, shining(theme::FLAME, 0.8));
            sketch.shard(
                inner,
                inner + span * vec2(0.2 * eye, -0.08),
                0.1 * span,
                Color32::from_rgb(255, 220, 120),
            );
        }
    }
}
