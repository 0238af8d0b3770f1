//! Pictures of a user's own: PNG, JPEG and WebP files.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};
use serde::{Deserialize, Serialize};

use super::FileError;

/// The file extensions that are offered when picking a picture.
pub const ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
/// The most bytes in a picture file.
pub(super) const BIGGEST_FILE: u64 = 400 << 20;
/// The most pixels along a side of a picture.
const LONGEST_SIDE: u32 = 20_000;
/// The most memory that a decoded picture may take, at four bytes a pixel.
const MOST_BYTES: u64 = 1_200_000_000;
/// The pixels along a side of a portrait: a one-inch token on the sharpest of televisions.
const PORTRAIT_SIDE: u32 = 192;

/// Reads a picture file, the right way up.
pub fn read(path: &Path) -> Result<DynamicImage, FileError> {
    decode(&super::read_up_to(path, BIGGEST_FILE)?)
        .map(|it| it.0)
        .map_err(|cause| FileError::new(path, cause))
}

/// Whether a JPEG file has its end-of-image marker. The decoder fills a truncated picture with grey and
/// reports nothing. The segments before the picture are skipped, since one may hold a whole thumbnail.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xff, 0xff, ..] => &rest[1..],
            [0xff, marker, high, low, ..] if marker != 0xda => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => return rest.windows(2).any(|it| it == [0xff, 0xd9]),
        }
    }
}

/// Decodes a picture the right way up, and returns it with its format. An error is a message for the user.
pub fn decode(bytes: &[u8]) -> Result<(DynamicImage, Option<ImageFormat>), String> {
    if image::guess_format(bytes).ok() == Some(ImageFormat::Jpeg) && !jpeg_is_whole(bytes) {
        return Err("this JPEG file is cut off before the end of its picture".into());
    }
    let decode = || -> ImageResult<_> {
        let (mut reader, mut limits) =
            (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::no_limits());
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        limits.max_alloc = Some(MOST_BYTES);
        reader.limits(limits.clone());
        let (format, mut decoder) = (reader.format(), reader.into_decoder()?);
        limits.reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok((picture, format))
    };
    let advice = format!(
        "a picture is a whole PNG, JPEG or WebP file of at most {LONGEST_SIDE} pixels a side and {} million in all",
        MOST_BYTES / 4_000_000
    );
    decode().map_err(|error| format!("{}; {advice}", error.to_string().trim_end_matches('.')))
}

/// A token's picture, as a small square PNG in base64, so that a save holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Portrait(Arc<str>);

impl Portrait {
    /// Reads a picture file and crops its middle to a portrait.
    pub fn read(path: &Path) -> Result<Portrait, FileError> {
        let square = read(path)?.resize_to_fill(PORTRAIT_SIDE, PORTRAIT_SIDE, FilterType::Triangle);
        let mut png = Cursor::new(Vec::new());
        square.into_rgba8().write_to(&mut png, ImageFormat::Png).map_err(|it| FileError::new(path, it))?;
        Ok(Portrait(BASE64_STANDARD.encode(png.into_inner()).into()))
    }

    /// Returns enough bytes to tell the portrait from another: a PNG ends in checksums of its pixels.
    pub fn fingerprint(&self) -> &[u8] {
        &self.0.as_bytes()[self.0.len().saturating_sub(64)..]
    }

    /// Returns the portrait's PNG bytes, or `None` if they are corrupt in a save.
    pub fn png(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&*self.0).ok()
    }

    /// Returns the portrait's pixels, or `None` if they are corrupt in a save.
    pub fn pixels(&self) -> Option<RgbaImage> {
        let picture = image::load_from_memory_with_format(&self.png()?, ImageFormat::Png).ok()?;
        Some(picture.resize_exact(PORTRAIT_SIDE, PORTRAIT_SIDE, FilterType::Triangle).into_rgba8())
    }
}
