//! The colours of light that go with each look of dungeon.

use bevy::math::Vec3;

use crate::content::{Colour, Lamp, Look};

/// What a flame multiplies the board by, in linear red, green and blue. The other colours of light are in the same terms.
pub const FLAME: Vec3 = Vec3::new(1.36, 0.98, 0.6);

pub struct Palette {
    /// The colour of the light that comes from no lamp.
    pub daylight: Vec3,
    /// The colour of darkness.
    pub shade: Vec3,
}

impl Palette {
    pub fn of(look: Look) -> Palette {
        let (daylight, shade) = match look {
            Look::Stone => ([1.1, 0.95, 0.78], [0.75, 0.8, 1.25]),
            Look::Cave => ([0.9, 1.02, 0.92], [0.55, 0.95, 1.15]),
            Look::Crypt => ([0.85, 1.02, 0.95], [0.8, 0.75, 1.35]),
            Look::Grass => ([1.25, 1.2, 1.0], [0.6, 0.85, 1.3]),
            Look::Snow => ([1.05, 1.1, 1.2], [0.55, 0.8, 1.4]),
            Look::Timber => ([1.12, 1.02, 0.85], [0.85, 0.78, 1.1]),
            Look::Ice => ([0.88, 1.02, 1.2], [0.35, 0.7, 1.5]),
            Look::Forge => ([1.3, 1.05, 0.9], [1.15, 0.8, 0.85]),
            Look::Marble => ([1.15, 1.13, 1.12], [0.7, 0.8, 1.4]),
            Look::Basalt => ([1.5, 1.05, 0.9], [1.5, 0.75, 0.7]),
        };
        Palette { daylight: daylight.into(), shade: shade.into() }
    }
}

/// Returns the colour of a lamp's light: the one that it is given, or else that of its prop.
pub fn of_lamp(lamp: &Lamp) -> Vec3 {
    match (lamp.colour, lamp.prop.as_ref().map_or("", AsRef::as_ref)) {
        (Some(Colour(rgb)), _) => Vec3::from(rgb.map(f32::from)) / 255.0 + 0.3,
        (None, "ice-lamp" | "ice-crystal") => Vec3::new(0.55, 1.0, 1.5),
        (None, "storm-lamp" | "crystals") => Vec3::new(1.1, 0.7, 1.6),
        (None, "mushrooms") => Vec3::new(0.45, 1.3, 1.2),
        (None, "lava-vent" | "crucible") => Vec3::new(1.9, 0.8, 0.4),
        (None, "candles") => Vec3::new(1.25, 1.02, 0.68),
        (None, _) => FLAME,
    }
}
