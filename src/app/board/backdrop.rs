//! A level's own picture on the board. It may be far bigger than any texture, so it is kept at several mip
//! levels, and only the pieces in view are uploaded to the GPU.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy_egui::egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use image::DynamicImage;

use super::{BoardCamera, TileArt, area};
use crate::content::{FileError, picture_copy};
use crate::grid::{Block, Square};

/// The side of one uploaded piece of the picture, in pixels.
const PIECE: u32 = 1024;

/// The maximum pixels in a mip level. Bigger levels are discarded.
const MOST_PIXELS: u64 = 80_000_000;

/// The number of pieces on the GPU above which those out of view are freed.
const MOST_PIECES: usize = 48;

/// How far into the rock the players see the picture, in squares. It is enough for the drawing of a wall.
const RIM: f32 = 0.25;

/// A picture's mip levels, the biggest first.
pub struct Mipmaps {
    /// The size of the picture in its file, in pixels.
    pub size: (u32, u32),
    levels: Vec<DynamicImage>,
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

    fn piece(&self, ctx: &Context, level: usize, at: Square) -> TextureHandle {
        let pixels =
            self.levels[level].crop_imm(at.x as u32 * PIECE, at.y as u32 * PIECE, PIECE, PIECE).into_rgba8();
        let image =
            ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels);
        ctx.load_texture("backdrop", image, TextureOptions::LINEAR)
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

/// Returns the revealed parts of some squares: a rectangle for each unbroken row, and the edges of the rock
/// round them.
fn runs(tile_art: &TileArt, squares: impl Iterator<Item = Square>) -> Vec<Rect> {
    let is_whole = |it: &Square| tile_art.view.square_view(*it).is_some_and(|it| !it.is_rim);
    let (whole, rims): (Vec<_>, Vec<_>) = squares.filter(|&it| tile_art.is_laid(it)).partition(is_whole);
    let mut runs: Vec<Rect> = Vec::new();
    for next in whole.into_iter().map(area) {
        match runs.last_mut().filter(|it| it.right_top() == next.min) {
            Some(run) => run.max = next.max,
            None => runs.push(next),
        }
    }
    for rim in rims {
        runs.extend(
            rim.neighbours().into_iter().filter(is_whole).map(|it| area(it).expand(RIM).intersect(area(rim))),
        );
    }
    runs
}

/// Draws the revealed squares of the level's picture. Returns whether there is a loaded picture to draw.
pub fn paint(painter: &Painter, camera: &BoardCamera, tile_art: &TileArt) -> bool {
    let (ctx, view) = (painter.ctx(), tile_art.view);
    let Some((backdrop, path)) = view.picture.as_ref().and_then(|it| Some((it, it.found.as_ref()?))) else {
        return false;
    };
    let (version, reading) = reading(ctx, path);
    let Some(Ok(mipmaps)) = reading.get() else { return false };
    let [square, left, top] =
        [backdrop.square, backdrop.origin.0, backdrop.origin.1].map(|it| f64::from(it) as f32);
    let whole = Rect::from_min_size(
        pos2(-left, -top) / square,
        vec2(mipmaps.size.0 as f32, mipmaps.size.1 as f32) / square,
    );
    let is_sharp =
        |it: &DynamicImage| it.width() as f32 >= whole.width() * camera.scale * ctx.pixels_per_point() * 0.9;
    let level = mipmaps.levels.iter().rposition(is_sharp).unwrap_or(0);
    let Some(image) = mipmaps.levels.get(level) else { return false };
    let stride = whole.size() * PIECE as f32 / vec2(image.width() as f32, image.height() as f32);

    let (key, runs) = (Id::new("backdrop"), runs(tile_art, camera.squares_of(&view.map)));
    let mut pieces: HashMap<Id, (TextureHandle, u64)> =
        ctx.data_mut(|data| data.remove_temp(key)).unwrap_or_default();
    let last = Square::new(
        image.width().saturating_sub(1) as i32 / PIECE as i32,
        image.height().saturating_sub(1) as i32 / PIECE as i32,
    );
    let now = ctx.cumulative_pass_nr();
    for at in Block::new(Square::default(), last).squares() {
        let piece =
            Rect::from_min_size(whole.min + stride * vec2(at.x as f32, at.y as f32), stride).intersect(whole);
        let parts: Vec<Rect> = runs.iter().map(|it| it.intersect(piece)).filter(Rect::is_positive).collect();
        if parts.is_empty() {
            continue;
        }
        let (texture, used) = pieces
            .entry(version.with((level, at.x, at.y)))
            .or_insert_with(|| (mipmaps.piece(ctx, level, at), now));
        *used = now;
        let mut mesh = Mesh::with_texture(texture.id());
        for part in parts {
            let [min, max] = [part.min, part.max]
                .map(|it| ((it - piece.min) / piece.size()).clamp(Vec2::ZERO, Vec2::splat(1.0)).to_pos2());
            mesh.add_rect_with_uv(camera.rect(part), Rect::from_min_max(min, max), Color32::WHITE);
        }
        painter.add(mesh);
    }
    if pieces.len() > MOST_PIECES {
        pieces.retain(|_, it| it.1 + 1 >= now);
    }
    ctx.data_mut(|data| data.insert_temp(key, pieces));
    true
}
