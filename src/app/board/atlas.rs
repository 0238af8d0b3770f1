//! All the board's pictures in one texture: the drawn ones, and shadows for every shape of wall.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::{Assets, Handle, Image};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_ecs_tilemap::prelude::TileTextureIndex;

use crate::app::art;
use crate::content::embedded::{ASSETS, picture_kind};
use crate::grid::Square;

/// The side of one picture, in pixels.
pub const SIDE: u32 = 96;
const COLUMNS: u32 = 12;
const TABLE: u32 = 512;

/// Which of a square's neighbours cast a shadow on it: a bit for each of [`Square::neighbours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(u8);

impl Shade {
    /// The shadows of the neighbours that are `higher`. A corner's is lost in those of its sides.
    pub fn of(square: Square, higher: impl Fn(Square) -> bool) -> Shade {
        let casts = |it: Square| {
            let sides = [Square::new(it.x, square.y), Square::new(square.x, it.y)];
            higher(it) && (sides.contains(&it) || !sides.into_iter().any(&higher))
        };
        Shade((0..).zip(square.neighbours()).map(|(bit, it)| u8::from(casts(it)) << bit).sum())
    }

    fn casters(self) -> impl Iterator<Item = Square> {
        (0..)
            .zip(Square::default().neighbours())
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|it| it.1)
    }

    fn pixels(self) -> Vec<u8> {
        let casters: Vec<Square> = self.casters().collect();
        let darkness = |x: f32, y: f32| {
            // The lamp hangs to the north-west, so shadows from there are longer.
            let gap = |side: i32, at: f32| [at / 0.5, 0.0, (1.0 - at) / 0.26][(side + 1) as usize];
            let lit = |it: &Square| 1.0 - (1.0 - gap(it.x, x).hypot(gap(it.y, y))).max(0.0).powi(2);
            1.0 - casters.iter().map(lit).product::<f32>()
        };
        let at = |pixel: u32| (pixel as f32 + 0.5) / SIDE as f32;
        (0..SIDE * SIDE)
            .flat_map(|it| [0, 0, 0, (darkness(at(it % SIDE), at(it / SIDE)) * 255.0) as u8])
            .collect()
    }
}

#[derive(Clone)]
pub struct Atlas {
    pub image: Handle<Image>,
    /// The wood of the table.
    pub table: Handle<Image>,
    /// The variants of each picture: `stone` holds `stone-0`, `stone-1` and so on.
    pictures: Arc<BTreeMap<String, Vec<TileTextureIndex>>>,
    shades: Arc<BTreeMap<Shade, TileTextureIndex>>,
}

fn image(width: u32, pixels: Vec<u8>) -> Image {
    let size = Extent3d { width, height: pixels.len() as u32 / 4 / width, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

impl Atlas {
    pub fn new(images: &mut Assets<Image>) -> Atlas {
        let (mut cells, mut pictures, mut shades) =
            (Vec::new(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        let mut add = |pixels: Vec<u8>| {
            cells.push(pixels);
            TileTextureIndex(cells.len() as u32 - 1)
        };
        let files = ASSETS.get_dir("art/board").into_iter().flat_map(|folder| folder.files());
        for name in files.filter_map(|file| file.path().file_stem()?.to_str()) {
            let index = art::rasterise(&format!("board/{name}"), [SIDE; 2]).map(&mut add);
            pictures.entry(picture_kind(name).to_string()).or_default().extend(index);
        }
        for bits in 1..=u8::MAX {
            let shade = Shade::of(Square::default(), |square| Shade(bits).casters().any(|it| it == square));
            shades.entry(shade).or_insert_with(|| add(shade.pixels()));
        }

        let line = 4 * SIDE as usize;
        cells.resize(cells.len().next_multiple_of(COLUMNS as usize), vec![0; line * SIDE as usize]);
        let mut pixels = Vec::new();
        for row in cells.chunks(COLUMNS as usize) {
            for y in 0..SIDE as usize {
                row.iter().for_each(|cell| pixels.extend_from_slice(&cell[y * line..][..line]));
            }
        }
        let table =
            art::rasterise("table", [TABLE; 2]).map(|it| images.add(image(TABLE, it))).unwrap_or_default();
        Atlas {
            image: images.add(image(SIDE * COLUMNS, pixels)),
            table,
            pictures: pictures.into(),
            shades: shades.into(),
        }
    }

    /// The variant of a picture that a square always shows.
    pub fn picture(&self, name: &str, square: Square) -> Option<TileTextureIndex> {
        let variants = self.pictures.get(name)?;
        let mixed = ((square.x as u32).wrapping_mul(0x9e37_79b1)
            ^ (square.y as u32).wrapping_mul(0x85eb_ca6b))
        .wrapping_mul(0xc2b2_ae35);
        variants.get((mixed >> 20) as usize % variants.len().max(1)).copied()
    }

    pub fn shade(&self, shade: Shade) -> Option<TileTextureIndex> {
        self.shades.get(&shade).copied()
    }
}
