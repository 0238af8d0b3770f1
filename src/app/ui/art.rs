//! The game's SVG art, rasterised when first needed and cached as egui textures.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{ColorImage, TextureHandle, TextureId, TextureOptions, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::content::embedded::ASSETS;

/// The emblems that a custom hero can have.
pub const HERO_EMBLEMS: [&str; 20] = [
    "barbarian",
    "bard",
    "druid-hero",
    "monk",
    "paladin",
    "ranger",
    "sorcerer",
    "warlock",
    "fighter",
    "rogue",
    "cleric",
    "wizard",
    "halfling",
    "hero",
    "archer",
    "knight",
    "veteran",
    "priest",
    "mage",
    "assassin",
];

/// Draws an SVG from `assets/art`, named without its extension, centred over the fraction `share` of a
/// pixmap's width and height.
pub fn draw(name: &str, pixmap: &mut Pixmap, share: f32) -> Option<()> {
    let file = ASSETS.get_file(format!("art/{name}.svg"))?;
    let tree = usvg::Tree::from_data(file.contents(), &Default::default(), &Default::default()).ok()?;
    let whole = vec2(pixmap.width() as f32, pixmap.height() as f32);
    let scale = share * whole / vec2(tree.size().width(), tree.size().height());
    let corner = (1.0 - share) / 2.0 * whole;
    let placed = Transform::from_scale(scale.x, scale.y).post_translate(corner.x, corner.y);
    resvg::render(&tree, placed, &mut pixmap.as_mut());
    Some(())
}

/// Rasterises an SVG to RGBA with straight alpha.
pub fn rasterise(name: &str, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new(width, height)?;
    draw(name, &mut pixmap, 1.0).map(|()| pixmap.take_demultiplied())
}

/// Returns the texture that an egui context caches under `key`, loading it from `image` the first time.
pub fn cached_texture(
    ctx: &egui::Context,
    key: egui::Id,
    image: impl FnOnce() -> Option<ColorImage>,
) -> Option<TextureId> {
    let kept = ctx.data(|data| data.get_temp::<Option<TextureHandle>>(key)).unwrap_or_else(|| {
        let handle = image().map(|image| ctx.load_texture("art", image, TextureOptions::LINEAR));
        ctx.data_mut(|data| data.insert_temp(key, handle.clone()));
        handle
    });
    kept.map(|handle| handle.id())
}

/// Returns an SVG as a cached texture.
pub fn texture(ctx: &egui::Context, name: &str, size: [u32; 2]) -> Option<TextureId> {
    cached_texture(ctx, egui::Id::new((name, size)), || {
        Some(ColorImage::from_rgba_unmultiplied(size.map(|it| it as usize), &rasterise(name, size)?))
    })
}

/// Fills the window with the title picture, and keeps its right edge in view.
pub fn backdrop(ctx: &egui::Context, tint: egui::Color32) {
    let (window, size) = (ctx.content_rect(), egui::vec2(1600.0, 900.0));
    let part = window.size() / (size * (window.size() / size).max_elem());
    let shown = egui::Rect::from_min_size(egui::pos2(1.0 - part.x, (1.0 - part.y) / 2.0), part);
    if let Some(picture) = texture(ctx, "title", [size.x as u32, size.y as u32]) {
        ctx.layer_painter(egui::LayerId::background()).image(picture, window, shown, tint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::embedded;

    #[test]
    fn every_creature_of_ours_has_an_emblem_that_draws_something() {
        for creature in embedded::content().creatures.values() {
            let name = format!("emblems/{}", creature.emblem.as_ref().unwrap());
            let pixels = rasterise(&name, [32, 32]).unwrap_or_else(|| panic!("{name} does not draw"));
            assert!(pixels.chunks(4).filter(|pixel| pixel[3] > 128).count() > 100, "{name} is nearly blank");
        }
    }
}
