//! Pictures of a user's own: PNG and JPEG files.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};
use serde::{Deserialize, Serialize};

use super::FileError;

/// The endings of the files that are offered.
pub const ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];
/// The most pixels along a side of a picture.
const LONGEST_SIDE: u32 = 10_000;
/// The pixels along a side of a portrait: a one-inch token on the sharpest of televisions.
const PORTRAIT_SIDE: u32 = 192;

/// Reads a picture, the right way up.
pub fn read(path: &Path) -> Result<DynamicImage, FileError> {
    let decode = || -> ImageResult<DynamicImage> {
        let (mut reader, mut limits) = (ImageReader::open(path)?.with_guessed_format()?, Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(picture)
    };
    let advice = format!("a picture is a PNG or JPEG file of at most {LONGEST_SIDE} pixels a side");
    decode().map_err(|error| FileError::new(path, format!("{error}; {advice}")))
}

/// A token's picture, as a small square PNG in base64, so that a save holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Portrait(Arc<str>);

impl Portrait {
    /// The middle of a picture file.
    pub fn read(path: &Path) -> Result<Portrait, FileError> {
        let square = read(path)?.resize_to_fill(PORTRAIT_SIDE, PORTRAIT_SIDE, FilterType::Triangle);
        let mut png = Cursor::new(Vec::new());
        square.into_rgba8().write_to(&mut png, ImageFormat::Png).map_err(|it| FileError::new(path, it))?;
        Ok(Portrait(BASE64_STANDARD.encode(png.into_inner()).into()))
    }

    /// Enough of it to tell it from another: a PNG ends in checksums of its pixels.
    pub fn fingerprint(&self) -> &[u8] {
        &self.0.as_bytes()[self.0.len().saturating_sub(64)..]
    }

    /// The bytes of its PNG file, unless they were damaged in a save.
    pub fn png(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&*self.0).ok()
    }

    /// Its pixels, unless they were damaged in a save.
    pub fn pixels(&self) -> Option<RgbaImage> {
        let picture = image::load_from_memory_with_format(&self.png()?, ImageFormat::Png).ok()?;
        Some(picture.resize_exact(PORTRAIT_SIDE, PORTRAIT_SIDE, FilterType::Triangle).into_rgba8())
    }
}
