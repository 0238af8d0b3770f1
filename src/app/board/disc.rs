//! The disc of a token. It is drawn as one texture, because its shadow and rings would take a thousand
//! triangles in each frame.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, ColorImage, Id, Painter, Pos2, Rect, Vec2, pos2};
use resvg::tiny_skia::{
    ColorU8, FillRule, FilterQuality, Paint, Path, PathBuilder, Pattern, Pixmap, SpreadMode, Stroke,
    Transform,
};

use super::colours;
use crate::app::ui::{art, theme};
use crate::content::{Face, Portrait, Tag};
use crate::engine::state::Stance;

/// The width of the whole texture, in radii of the disc.
pub const WHOLE: f32 = 2.4;

/// The width of an emblem, in radii of the disc.
const EMBLEM: f32 = 1.5;

/// The width of a portrait, in radii of the disc.
const PORTRAIT: f32 = 1.78;

const SPIKES: u8 = 10;

/// The colour of a token's shadow, and its offset in radii of the disc.
const SHADOW: (Color32, Vec2) = (Color32::from_black_alpha(140), Vec2::new(0.11, 0.15));

fn spikes() -> Option<Path> {
    let mut path = PathBuilder::new();
    for spike in 0..SPIKES {
        let [left, tip, right] = [(-0.26, 0.93), (0.0, 1.17), (0.26, 0.93)]
            .map(|(turn, out)| out * Vec2::angled(TAU * (f32::from(spike) + turn) / f32::from(SPIKES)));
        path.move_to(left.x, left.y);
        path.line_to(tip.x, tip.y);
        path.line_to(right.x, right.y);
    }
    path.finish()
}

/// Returns what a disc's picture is cached under.
pub fn key(stance: Stance, face: &Face, pixels: u32) -> Id {
    Id::new((
        stance,
        face.emblem.as_ref().map(Tag::as_ref),
        face.portrait.as_ref().map(Portrait::fingerprint),
        pixels,
    ))
}

/// Renders a disc with its portrait or emblem. A foe's ring has spikes, so that colour is not the
/// only sign of its side.
pub fn picture(stance: Stance, face: &Face, pixels: u32) -> Option<Pixmap> {
    let (mut pixmap, (ring, ground)) = (Pixmap::new(pixels, pixels)?, colours::side_colours(stance));
    let (radius, middle) = (pixels as f32 / WHOLE, pixels as f32 / 2.0);
    let placed = Transform::from_scale(radius, radius).post_translate(middle, middle);
    let ink = |colour: Color32| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(colour.r(), colour.g(), colour.b(), colour.a());
        paint
    };
    let (shade, fall) = SHADOW;
    let shadow = PathBuilder::from_circle(fall.x, fall.y, 1.02)?;
    pixmap.fill_path(&shadow, &ink(shade), FillRule::Winding, placed, None);
    if let Some(spikes) = spikes().filter(|_| stance == Stance::Foe) {
        pixmap.stroke_path(
            &spikes,
            &ink(theme::INK),
            &Stroke { width: 0.04, ..Stroke::default() },
            placed,
            None,
        );
        pixmap.fill_path(&spikes, &ink(ring), FillRule::Winding, placed, None);
    }
    for (out, colour) in [(1.035, theme::INK), (1.0, ring), (0.89, ground)] {
        pixmap.fill_path(
            &PathBuilder::from_circle(0.0, 0.0, out)?,
            &ink(colour),
            FillRule::Winding,
            placed,
            None,
        );
    }
    if let Some(portrait) = face.portrait.as_ref().and_then(pixmap_of) {
        let fitted =
            Transform::from_scale(PORTRAIT / portrait.width() as f32, PORTRAIT / portrait.height() as f32)
                .post_translate(-PORTRAIT / 2.0, -PORTRAIT / 2.0);
        let paint = Paint {
            shader: Pattern::new(portrait.as_ref(), SpreadMode::Pad, FilterQuality::Bicubic, 1.0, fitted),
            ..Paint::default()
        };
        pixmap.fill_path(
            &PathBuilder::from_circle(0.0, 0.0, PORTRAIT / 2.0)?,
            &paint,
            FillRule::Winding,
            placed,
            None,
        );
    } else {
        let usual = if stance == Stance::Foe { "foe" } else { "hero" };
        let emblems = [face.emblem.as_ref().map_or(usual, AsRef::as_ref), usual];
        emblems.iter().find_map(|name| art::draw(&format!("emblems/{name}"), &mut pixmap, EMBLEM / WHOLE));
    }
    Some(pixmap)
}

fn pixmap_of(portrait: &Portrait) -> Option<Pixmap> {
    let pixels = portrait.pixels()?;
    let mut pixmap = Pixmap::new(pixels.width(), pixels.height())?;
    for (to, from) in pixmap.pixels_mut().iter_mut().zip(pixels.pixels()) {
        *to = ColorU8::from_rgba(from[0], from[1], from[2], from[3]).premultiply();
    }
    Some(pixmap)
}

/// Draws a token's disc in a panel, with its side's ring and its portrait or emblem.
pub fn disc(painter: &Painter, centre: Pos2, radius: f32, side: impl Into<Stance>, face: &Face) {
    dimmed(painter, centre, radius, side.into(), face, false);
}

/// Draws a token's disc, darkened if `is_dim`.
pub fn dimmed(painter: &Painter, centre: Pos2, radius: f32, stance: Stance, face: &Face, is_dim: bool) {
    let tint = Color32::from_gray(if is_dim { 175 } else { 255 });
    let ctx = painter.ctx();
    let pixels = ((radius * WHOLE * ctx.pixels_per_point()) as u32).next_multiple_of(16).clamp(32, 512);
    let image = || {
        Some(ColorImage::from_rgba_premultiplied([pixels as usize; 2], picture(stance, face, pixels)?.data()))
    };
    let (place, all) = (
        Rect::from_center_size(centre, Vec2::splat(radius * WHOLE)),
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
    );
    art::cached_texture(ctx, key(stance, face, pixels), image)
        .into_iter()
        .for_each(|it| _ = painter.image(it, place, all, tint));
}
