//! A level's own picture, and where the grid lies on it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A length on a picture, stored in hundredths of a pixel so that levels compare exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Pixels(i32);

impl From<f64> for Pixels {
    fn from(pixels: f64) -> Pixels {
        Pixels((pixels * 100.0).round() as i32)
    }
}

impl From<Pixels> for f64 {
    fn from(pixels: Pixels) -> f64 {
        f64::from(pixels.0) / 100.0
    }
}

/// A background picture of a whole map, and the grid's position on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backdrop {
    /// The picture's path, relative to the level's folder.
    pub file: String,
    /// The length of a square's side in the picture.
    pub square: Pixels,
    /// The position of the map's top left corner in the picture.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub origin: (Pixels, Pixels),
    /// The path at which the picture was found when the level was read. Only a save stores this.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    pub found: Option<PathBuf>,
}

impl Backdrop {
    /// The fewest pixels along the side of a square.
    pub const LEAST_SQUARE: f64 = 4.0;

    /// Returns the columns and rows needed to cover a picture of this size, ignoring a sliver at the edge.
    pub fn squares_over(&self, (width, height): (u32, u32)) -> (i32, i32) {
        let count = |pixels: u32, origin: Pixels| {
            (((f64::from(pixels) - f64::from(origin)) / f64::from(self.square) - 0.25).ceil() as i32).max(1)
        };
        (count(width, self.origin.0), count(height, self.origin.1))
    }
}

/// A colour, written as `"ffad58"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;
    fn try_from(text: String) -> Result<Colour, String> {
        let digits = text.trim().trim_start_matches('#');
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        let [_, rgb @ ..] =
            number.ok_or(r#"a colour is six hexadecimal digits, as in "ffad58""#)?.to_be_bytes();
        Ok(Colour(rgb))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> String {
        format!("{red:02x}{green:02x}{blue:02x}")
    }
}
