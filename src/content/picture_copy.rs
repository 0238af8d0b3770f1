//! The copy of a level's picture that a save carries, so that the board survives the file's being moved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;
use serde::{Deserialize, Serialize};

use super::{FileError, picture, read_up_to};

/// The most bytes copied as they are. A bigger file becomes a smaller JPEG, since a game is saved after every
/// command.
const MOST_BYTES: usize = 3 << 20;
/// The most pixels along a side of a shrunken JPEG copy.
const LONGEST_SIDE: u32 = 4096;
const JPEG_QUALITY: u8 = 85;

/// A picture as a save holds it.
#[derive(Debug, Serialize, Deserialize)]
pub struct PictureCopy {
    /// The size of the original, which the level's grid is measured on.
    size: (u32, u32),
    base64: String,
}

/// The cache of copies by the original's path, each with the original's modification time if it existed.
type Copies = BTreeMap<PathBuf, (Option<SystemTime>, Option<Arc<PictureCopy>>)>;

fn copies() -> MutexGuard<'static, Copies> {
    static COPIES: Mutex<Copies> = Mutex::new(BTreeMap::new());
    COPIES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

fn make(path: &Path) -> Option<PictureCopy> {
    let mut bytes = read_up_to(path, picture::BIGGEST_FILE).ok()?;
    let (whole, _) = picture::decode(&bytes).ok()?;
    let size = (whole.width(), whole.height());
    if bytes.len() > MOST_BYTES {
        let side = LONGEST_SIDE.min(size.0.max(size.1));
        bytes.clear();
        let small = whole.thumbnail(side, side).into_rgb8();
        small.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).ok()?;
    }
    Some(PictureCopy { size, base64: BASE64_STANDARD.encode(bytes) })
}

/// Returns a copy of a picture file as it stands or, if the file has gone, the last cached copy.
pub fn of(path: &Path) -> Option<Arc<PictureCopy>> {
    let (now, known) = (modified(path), copies().get(path).cloned());
    if let Some((_, copy)) = known.as_ref().filter(|it| now.is_none() || it.0 == now) {
        return copy.clone();
    }
    let copy = make(path).map(Arc::new).or(known.and_then(|it| it.1));
    copies().insert(path.into(), (now, copy.clone()));
    copy
}

/// Caches the copy that a save held.
pub fn keep(path: PathBuf, copy: Arc<PictureCopy>) {
    let now = modified(&path);
    copies().insert(path, (now, Some(copy)));
}

/// Reads a picture from its file or else from its cached copy, and returns it with the original's size.
pub fn read(path: &Path) -> Result<(DynamicImage, (u32, u32)), FileError> {
    let from_copy = || {
        let copy = copies().get(path)?.1.clone()?;
        Some((picture::decode(&BASE64_STANDARD.decode(&copy.base64).ok()?).ok()?.0, copy.size))
    };
    let sized = |whole: DynamicImage| {
        let size = (whole.width(), whole.height());
        (whole, size)
    };
    picture::read(path).map(sized).or_else(|error| from_copy().ok_or(error))
}
