//! The pictures: our SVG files, rasterised when they are first needed, and the icons.

use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureId, TextureOptions, vec2};
use egui_phosphor::fill as icon;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::content::embedded::ASSETS;
use crate::content::{Content, DamageKind, Outcome, PowerDef, Stuff, Tag};

/// The emblems that a hero of one's own can bear.
pub const HERO_EMBLEMS: [&str; 12] = [
    "fighter", "rogue", "cleric", "wizard", "halfling", "hero", "archer", "knight", "veteran", "priest",
    "mage", "assassin",
];

/// Draws a picture under `assets/art`, by its name without the ending, over a share of a pixmap's width and height.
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

/// A picture as RGBA with straight alpha.
pub fn rasterise(name: &str, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let mut pixmap = Pixmap::new(width, height)?;
    draw(name, &mut pixmap, 1.0).map(|()| pixmap.take_demultiplied())
}

/// A texture of one egui context, which keeps it under a key.
pub fn kept(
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

/// A picture as a texture.
pub fn texture(ctx: &egui::Context, name: &str, size: [u32; 2]) -> Option<TextureId> {
    kept(ctx, egui::Id::new((name, size)), || {
        Some(ColorImage::from_rgba_unmultiplied(size.map(|it| it as usize), &rasterise(name, size)?))
    })
}

/// The icon that content names with a tag.
pub fn badge(tag: &Tag) -> &'static str {
    match tag.as_ref() {
        "arrow-down" => icon::ARROW_FAT_DOWN,
        "arrows-in" => icon::ARROWS_IN,
        "bird" => icon::BIRD,
        "cube" => icon::CUBE,
        "drop" => icon::DROP,
        "ear-slash" => icon::EAR_SLASH,
        "eye-slash" => icon::EYE_SLASH,
        "fire" => icon::FIRE,
        "first-aid" => icon::FIRST_AID,
        "footprints" => icon::FOOTPRINTS,
        "ghost" => icon::GHOST,
        "hand" => icon::HAND,
        "heart" => icon::HEART,
        "lightning" => icon::LIGHTNING,
        "link" => icon::LINK,
        "moon" => icon::MOON,
        "prohibit" => icon::PROHIBIT,
        "shield" => icon::SHIELD,
        "skull" => icon::SKULL,
        "snowflake" => icon::SNOWFLAKE,
        "spiral" => icon::SPIRAL,
        "sun" => icon::SUN,
        "target" => icon::TARGET,
        "warning" => icon::WARNING,
        "wind" => icon::WIND,
        _ => icon::SPARKLE,
    }
}

/// An icon for an item's card.
pub fn item_icon(item: &crate::content::ItemDef) -> &'static str {
    match item.icon.as_ref().map(AsRef::as_ref) {
        Some("flask") => icon::FLASK,
        Some("scroll") => icon::SCROLL,
        Some("ring") => icon::CIRCLE_NOTCH,
        Some("wand") => icon::MAGIC_WAND,
        Some("cloak") => icon::HOODIE,
        Some("boots") => icon::BOOT,
        Some("gem") => icon::SKETCH_LOGO,
        Some("coins") => icon::COINS,
        Some("key") => icon::KEY,
        Some("book") => icon::BOOK,
        Some("tools") => icon::WRENCH,
        Some("first-aid") => icon::FIRST_AID_KIT,
        Some("fire") => icon::FIRE,
        Some("amulet") => icon::MEDAL,
        _ if item.shield.is_some() => icon::SHIELD,
        _ if item.armour.is_some() || item.piece.is_some() => icon::T_SHIRT,
        _ => match &item.weapon {
            Some(it) if it.range.is_some() => icon::CROSSHAIR,
            Some(it) if it.kind == DamageKind::Bludgeoning => icon::HAMMER,
            Some(_) => icon::SWORD,
            None => icon::BACKPACK,
        },
    }
}

/// An icon for a power, from the first thing that it does.
pub fn power_icon(content: &Content, power: &PowerDef) -> &'static str {
    match power.outcomes.first() {
        Some(Outcome::Damage(_, DamageKind::Fire)) => icon::FIRE,
        Some(Outcome::Damage(_, DamageKind::Cold)) => icon::SNOWFLAKE,
        Some(Outcome::Damage(_, DamageKind::Radiant)) => icon::SUN,
        Some(Outcome::Damage(_, DamageKind::Thunder | DamageKind::Lightning)) => icon::CLOUD_LIGHTNING,
        Some(Outcome::Damage(_, DamageKind::Acid | DamageKind::Poison)) => icon::DROP,
        Some(Outcome::Damage(_, DamageKind::Necrotic)) => icon::SKULL,
        Some(Outcome::Damage(..)) => icon::SHOOTING_STAR,
        Some(Outcome::Strike(_)) => icon::SWORD,
        Some(Outcome::Summon(_)) => icon::PAW_PRINT,
        Some(Outcome::Bolster(_)) => icon::SHIELD,
        Some(Outcome::Dispel) => icon::PROHIBIT,
        Some(Outcome::Heal(_) | Outcome::HealWithAbility(_) | Outcome::ShareHealing(_)) => icon::HEART,
        Some(Outcome::Cure(_) | Outcome::Stabilise | Outcome::Revive(_) | Outcome::Restore) => {
            icon::FIRST_AID
        }
        Some(Outcome::ExtraAction) => icon::LIGHTNING,
        Some(Outcome::Teleport | Outcome::Push(_)) => icon::WIND,
        Some(Outcome::Apply(id, _) | Outcome::Hold(id, _)) => {
            content.conditions.get(id).and_then(|it| it.icon.as_ref()).map_or(icon::SPARKLE, badge)
        }
        None => match power.zone.as_ref().map(|zone| zone.of) {
            Some(Stuff::Stone) => icon::WALL,
            Some(Stuff::Light) => icon::SUN,
            Some(Stuff::Darkness) => icon::MOON,
            Some(Stuff::Fog) => icon::CLOUD,
            _ => icon::SPARKLE,
        },
        Some(_) => icon::SPARKLE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::embedded;

    #[test]
    fn every_creature_of_ours_has_an_emblem_that_draws_something() {
        for creature in embedded::content().unwrap().creatures.values() {
            let name = format!("emblems/{}", creature.emblem.as_ref().unwrap());
            let pixels = rasterise(&name, [32, 32]).unwrap_or_else(|| panic!("{name} does not draw"));
            assert!(pixels.chunks(4).filter(|pixel| pixel[3] > 128).count() > 100, "{name} is nearly blank");
        }
    }
}
