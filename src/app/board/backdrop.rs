//! A level's own picture on the board. It may be far bigger than any texture, so it is kept at several mip
//! levels, and only the pieces in view are uploaded to the GPU.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy_egui::egui::{Context, Id};
use image::DynamicImage;

use crate::content::{FileError, picture_copy};

/// The side of one uploaded piece of the picture, in pixels.
pub(super) const PIECE: u32 = 1024;

/// The maximum pixels in a mip level. Bigger levels are discarded.
const MOST_PIXELS: u64 = 80_000_000;

/// A picture's mip levels, the biggest first.
pub struct Mipmaps {
    /// The size of the picture in its file, in pixels.
    pub size: (u32, u32),
    pub(super) levels: Vec<DynamicImage>,
}

impl Mipmaps {
    fn read(path: &Path) -> Result<Mipmaps, FileError> {
        let (whole, size) = picture_copy::read(path)?;
        let halved = |it: &DynamicImage| {
            (it.width().max(it.height()) > PIECE / 2)
                .then(|| it.thumbnail_exact(it.width().div_ceil(2), it.height().div_ceil(2)))
        };
        let is_kept = |it: &DynamicImage| u64::from(it.width()) * u64::from(it.height()) <= MOST_PIXELS;
        Ok(Mipmaps { size, levels: std::iter::successors(Some(whole), halved).filter(is_kept).collect() })
    }
}

/// A picture that another thread is reading, or has read.
pub type LoadingPicture = Arc<OnceLock<Result<Mipmaps, FileError>>>;

/// Starts or finds the background load of a picture file, and returns it with an id for the file's current
/// version. Both windows share the load.
pub fn reading(ctx: &Context, path: &Path) -> (Id, LoadingPicture) {
    /// The last two pictures loaded, because a frozen players' table may still show the previous map.
    static KEPT: Mutex<Vec<(Id, LoadingPicture)>> = Mutex::new(Vec::new());
    let version = Id::new((path, path.metadata().and_then(|it| it.modified()).ok()));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let reading = kept.iter().find(|it| it.0 == version).map(|it| it.1.clone()).unwrap_or_else(|| {
        let (reading, path) = (LoadingPicture::default(), PathBuf::from(path));
        kept.truncate(1);
        kept.insert(0, (version, reading.clone()));
        let own = reading.clone();
        std::thread::spawn(move || own.set(Mipmaps::read(&path)).is_ok());
        reading
    });
    if reading.get().is_none() {
        ctx.request_repaint();
    }
    (version, reading)
}
