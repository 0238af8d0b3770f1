//! The colours of the sides, the damage types and the schools of magic.

use bevy_egui::egui::Color32;

use crate::app::ui::theme::{CREAM, SKY};
use crate::content::{DamageKind, School};
use crate::engine::state::Stance;

/// Returns the ring and background colours of a side's tokens.
pub fn side_colours(side: impl Into<Stance>) -> (Color32, Color32) {
    match side.into() {
        Stance::Neutral => (Color32::from_rgb(214, 206, 176), Color32::from_rgb(62, 58, 44)),
        Stance::Ally => (SKY, Color32::from_rgb(28, 48, 76)),
        Stance::Foe => (Color32::from_rgb(226, 84, 58), Color32::from_rgb(72, 26, 20)),
    }
}

/// Returns the colour behind a token's number. Neighbouring numbers differ in lightness as well as in hue.
pub fn number_colour(number: u16) -> Color32 {
    let [red, green, blue] = [
        [255, 255, 255],
        [255, 214, 0],
        [70, 210, 110],
        [255, 140, 210],
        [110, 225, 255],
        [255, 150, 40],
        [195, 160, 255],
        [200, 240, 120],
    ][usize::from(number.wrapping_sub(1)) % 8];
    Color32::from_rgb(red, green, blue)
}

/// Returns the colour of a damage type.
pub fn damage_colour(kind: DamageKind) -> Color32 {
    match kind {
        DamageKind::Fire => Color32::from_rgb(255, 140, 48),
        DamageKind::Cold => Color32::from_rgb(156, 218, 255),
        DamageKind::Lightning => Color32::from_rgb(150, 180, 255),
        DamageKind::Thunder => Color32::from_rgb(200, 205, 235),
        DamageKind::Acid => Color32::from_rgb(190, 232, 50),
        DamageKind::Poison => Color32::from_rgb(95, 196, 106),
        DamageKind::Force => Color32::from_rgb(224, 140, 255),
        DamageKind::Necrotic => Color32::from_rgb(154, 123, 200),
        DamageKind::Psychic => Color32::from_rgb(255, 140, 200),
        DamageKind::Radiant => Color32::from_rgb(255, 238, 140),
        DamageKind::Bludgeoning | DamageKind::Piercing | DamageKind::Slashing => CREAM,
    }
}

pub fn school_colour(school: School) -> Color32 {
    match school {
        School::Abjuration => SKY,
        School::Conjuration => Color32::from_rgb(255, 205, 90),
        School::Divination => Color32::from_rgb(225, 235, 255),
        School::Enchantment => Color32::from_rgb(255, 140, 200),
        School::Evocation => Color32::from_rgb(255, 120, 70),
        School::Illusion => Color32::from_rgb(190, 140, 255),
        School::Necromancy => Color32::from_rgb(130, 220, 130),
        School::Transmutation => Color32::from_rgb(90, 225, 205),
    }
}
