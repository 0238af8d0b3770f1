//! The pictures that pages may fetch just now: portraits, handouts, and the revealed pieces of a level's own picture.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbImage};

use crate::client::tile_art::{QUARTERS, TileArt};
use crate::content::{Backdrop, Face, Portrait, Tag, embedded, picture_copy};
use crate::engine::state::Stance;

/// The side of a piece of a level's picture, in squares.
const PIECE: i32 = 8;

/// The pixels along a quarter of a square in such a piece.
const QUARTER_PIXELS: i32 = 18;

/// The most pixels along a side of a handout.
const LONGEST_SIDE: u32 = 1600;

/// A level's own picture, which is read when a page first asks for a piece of it.
struct MapPicture {
    backdrop: Backdrop,
    /// How many others have come before it.
    number: u32,
    /// The picture, and the size that its grid was measured on.
    read: OnceLock<Option<(DynamicImage, (u32, u32))>>,
}

#[derive(Clone)]
enum Source {
    Portrait(Portrait),
    Handout(Arc<DynamicImage>),
    /// The piece of a map's picture at a corner, with the parts of it that are revealed, all in quarters.
    Piece(Arc<MapPicture>, [i32; 2], Vec<[i32; 4]>),
}

/// A picture, with the key that it is fetched by.
#[derive(Clone)]
pub struct Picture {
    key: String,
    source: Source,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        self.key == other.key
    }
}

fn key_of(what: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(what))
}

impl MapPicture {
    /// Draws the revealed parts of a piece on black. Each is cut out before it is scaled, so that no hidden pixel blends into it.
    fn piece(&self, corner: [i32; 2], parts: &[[i32; 4]]) -> Option<RgbImage> {
        let (whole, size) =
            self.read.get_or_init(|| picture_copy::read(self.backdrop.found.as_ref()?).ok()).as_ref()?;
        let (origin, quarter) = (
            [self.backdrop.origin.0, self.backdrop.origin.1].map(f64::from),
            f64::from(self.backdrop.square) / f64::from(QUARTERS),
        );
        let (most, zoom) =
            ([whole.width(), whole.height()].map(f64::from), f64::from(whole.width()) / f64::from(size.0));
        let side = (PIECE * QUARTERS * QUARTER_PIXELS) as u32;
        let mut piece = RgbImage::new(side, side);
        for part in parts {
            // For each axis: the first pixel and the count in the picture, and then in the piece.
            let [x, y] = [0, 1].map(|axis| {
                let [from, to] =
                    [part[axis], part[axis + 2]].map(|it| (origin[axis] + f64::from(it) * quarter) * zoom);
                let [inside_from, inside_to] = [from, to].map(|it| it.clamp(0.0, most[axis]));
                let scale = f64::from(QUARTER_PIXELS) / (quarter * zoom);
                let start =
                    f64::from((part[axis] - corner[axis]) * QUARTER_PIXELS) + (inside_from - from) * scale;
                [
                    inside_from.ceil(),
                    inside_to.floor() - inside_from.ceil(),
                    start.round(),
                    ((inside_to - inside_from) * scale).round(),
                ]
                .map(|it| it as u32)
            });
            if [x[1], y[1], x[3], y[3]].iter().all(|&it| it > 0) {
                let cut =
                    whole.crop_imm(x[0], y[0], x[1], y[1]).resize_exact(x[3], y[3], FilterType::Triangle);
                imageops::replace(&mut piece, &cut.into_rgb8(), x[2].into(), y[2].into());
            }
        }
        Some(piece)
    }
}

impl Picture {
    /// Returns a picture for one player or for the table, under a key that nobody else can guess.
    pub fn handout(whole: DynamicImage) -> std::io::Result<Picture> {
        let fitted = if whole.width().max(whole.height()) > LONGEST_SIDE {
            whole.thumbnail(LONGEST_SIDE, LONGEST_SIDE)
        } else {
            whole
        };
        Ok(Picture { key: super::invitation::token()?, source: Source::Handout(fitted.into()) })
    }

    pub(super) fn jpeg(&self) -> Option<Vec<u8>> {
        let pixels = match &self.source {
            Source::Portrait(portrait) => DynamicImage::from(portrait.pixels()?).into_rgb8(),
            Source::Handout(picture) => picture.to_rgb8(),
            Source::Piece(map, corner, parts) => map.piece(*corner, parts)?,
        };
        let mut bytes = Vec::new();
        pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 85)).ok().map(|()| bytes)
    }
}

/// The pictures that the latest frames name, as the network's thread sees them.
#[derive(Clone, Default)]
pub struct PictureStore(Arc<Mutex<HashMap<String, Picture>>>);

impl PictureStore {
    pub fn get(&self, key: &str) -> Option<Picture> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }
}

/// Collects the pictures that frames name while they are being made.
#[derive(Default)]
pub struct Pictures {
    store: PictureStore,
    named: PictureStore,
    map: Mutex<Option<Arc<MapPicture>>>,
}

/// Returns the address of the first of some names that a folder of the game's art has a picture for.
pub fn art<'n>(folder: &str, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
    names
        .into_iter()
        .find_map(|it| embedded::pictures(folder, it).first())
        .map(|name| format!("/art/{folder}/{name}.svg"))
}

impl Pictures {
    pub fn store(&self) -> PictureStore {
        self.store.clone()
    }

    /// Makes the pictures that have been named since the last call the only ones that can be fetched.
    pub fn publish(&self) {
        let named = std::mem::take(&mut *self.named.0.lock().unwrap_or_else(PoisonError::into_inner));
        *self.store.0.lock().unwrap_or_else(PoisonError::into_inner) = named;
    }

    /// Returns a picture's address, relative to a page's own.
    pub fn address(&self, picture: Picture) -> String {
        let address = format!("picture/{}", picture.key);
        self.named.0.lock().unwrap_or_else(PoisonError::into_inner).insert(picture.key.clone(), picture);
        address
    }

    pub fn face(&self, face: &Face, stance: Stance) -> String {
        let usual = if stance == Stance::Foe { "foe" } else { "hero" };
        match &face.portrait {
            Some(it) => {
                self.address(Picture { key: key_of(it.fingerprint()), source: Source::Portrait(it.clone()) })
            }
            None => art("emblems", face.emblem.iter().map(Tag::as_ref).chain([usual])).unwrap_or_default(),
        }
    }

    /// Returns the pieces of a level's picture that have anything revealed, each with its address, its corner and its side.
    pub fn pieces(&self, backdrop: &Backdrop, tile_art: TileArt) -> Vec<(String, [i32; 2], i32)> {
        let mut kept = self.map.lock().unwrap_or_else(PoisonError::into_inner);
        let number = kept.as_ref().map_or(0, |it| it.number + 1);
        kept.take_if(|it| it.backdrop != *backdrop);
        let map = kept
            .get_or_insert_with(|| {
                MapPicture { backdrop: backdrop.clone(), number, read: OnceLock::new() }.into()
            })
            .clone();
        let (side, mut pieces) = (PIECE * QUARTERS, BTreeMap::<_, Vec<_>>::new());
        for [left, top, right, bottom] in tile_art.revealed() {
            for x in (left / side..=(right - 1) / side).map(|it| it * side) {
                pieces.entry([x, top / side * side]).or_default().push([
                    left.max(x),
                    top,
                    right.min(x + side),
                    bottom,
                ]);
            }
        }
        let piece = |(corner, parts): ([i32; 2], Vec<_>)| {
            let picture = Picture {
                key: key_of((map.number, corner, &parts)),
                source: Source::Piece(map.clone(), corner, parts),
            };
            (self.address(picture), corner.map(|it| it / QUARTERS), PIECE)
        };
        pieces.into_iter().map(piece).collect()
    }
}
