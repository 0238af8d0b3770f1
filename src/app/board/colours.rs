//! The colours of the sides and of the damage types.

use bevy_egui::egui::Color32;

use crate::app::ui::theme::{CREAM, SKY};
use crate::content::{DamageKind, Side};

/// Returns the ring and background colours of a side's tokens.
pub fn side_colours(side: Side) -> (Color32, Color32) {
    match side {
        Side::Party => (SKY, Color32::from_rgb(28, 48, 76)),
        Side::Foes => (Color32::from_rgb(226, 84, 58), Color32::from_rgb(72, 26, 20)),
    }
}

/// Returns the colour of a damage type.
pub fn damage_colour(kind: DamageKind) -> Color32 {
    match kind {
        DamageKind::Fire => Color32::from_rgb(255, 140, 48),
        DamageKind::Cold | DamageKind::Lightning | DamageKind::Thunder => Color32::from_rgb(156, 218, 255),
        DamageKind::Acid | DamageKind::Poison => Color32::from_rgb(150, 222, 84),
        DamageKind::Force | DamageKind::Necrotic | DamageKind::Psychic => Color32::from_rgb(200, 148, 255),
        DamageKind::Radiant => Color32::from_rgb(255, 238, 140),
        DamageKind::Bludgeoning | DamageKind::Piercing | DamageKind::Slashing => CREAM,
    }
}
