//! The zones that spells leave on the board: clouds, flames, webs and walls.

use std::collections::BTreeSet;

use bevy_egui::egui::{Align2, Color32, Painter, Vec2, vec2};
use egui_phosphor::fill as icon;

use super::camera::BoardCamera;
use super::{colours, marks};
use crate::app::ui::{theme, widgets};
use crate::content::{DamageKind, ZoneMaterial};
use crate::engine::view::{View, ZoneView};
use crate::grid::Square;

/// Returns a zone's colour, the opacity of its tint, and the icon that is scattered over it.
fn look(zone: &ZoneView) -> (Color32, f32, &'static str) {
    let colour = zone.kind.map_or(theme::CREAM, colours::damage_colour);
    match (zone.of, zone.kind) {
        (ZoneMaterial::Darkness, _) => (Color32::from_rgb(34, 14, 60), 0.9, ""),
        (ZoneMaterial::Fog, _) => (colour, 0.34, icon::CLOUD),
        (ZoneMaterial::Light, _) => (colours::damage_colour(DamageKind::Radiant), 0.04, ""),
        (ZoneMaterial::Passage, _) => (theme::SKY, 0.45, icon::DOOR_OPEN),
        (ZoneMaterial::Stone, _) => (theme::FADED, 0.2, icon::WALL),
        (ZoneMaterial::Air, Some(DamageKind::Fire)) => (colour, 0.6, icon::FIRE),
        (ZoneMaterial::Air, Some(DamageKind::Radiant)) => (colour, 0.1, icon::SPARKLE),
        (ZoneMaterial::Air, Some(DamageKind::Slashing)) => (colour, 0.16, icon::SWORD),
        (ZoneMaterial::Air, Some(DamageKind::Piercing)) => (colour, 0.14, icon::BUG),
        (ZoneMaterial::Air, Some(_)) => (colour, 0.14, icon::SPIRAL),
        (ZoneMaterial::Air, None) => (colour, 0.14, icon::ASTERISK),
    }
}

/// Returns a fixed offset for a square, of up to a fifth of its side, so that the icons do not line up in
/// rows.
fn scatter(square: Square) -> Vec2 {
    let part = |seed: i32| (seed.rem_euclid(9) - 4) as f32 / 20.0;
    vec2(part(square.x * 7 + square.y * 13), part(square.x * 11 + square.y * square.y * 5))
}

pub fn paint(painter: &Painter, camera: &BoardCamera, view: &View) {
    for zone in &view.zones_seen {
        let (colour, tint, sign) = look(zone);
        marks::region(painter, camera, &zone.fringe.iter().copied().collect(), colour, tint / 2.5);
        let squares: BTreeSet<Square> = zone.squares.iter().copied().collect();
        marks::region(painter, camera, &squares, colour, tint);
        let ink = colour.lerp_to_gamma(Color32::WHITE, 0.45).gamma_multiply((0.4 + tint).min(1.0));
        // The font size is rounded, since each size needs its own set of cached glyphs.
        let font = theme::text((camera.scale / 8.0).round().max(1.0) * 4.0);
        for &square in squares.iter().filter(|_| !sign.is_empty()) {
            let at = camera.square(square).center() + scatter(square) * camera.scale;
            painter.text(at, Align2::CENTER_CENTER, sign, font.clone(), ink);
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
