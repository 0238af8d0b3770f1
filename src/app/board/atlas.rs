//! The texture atlas of the board's tile pictures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::{ColorToPacked, Image, LinearRgba, Srgba};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_ecs_tilemap::prelude::TileTextureIndex;

use crate::app::ui::art;
use crate::content::embedded::ASSETS;

/// The side of one picture, in pixels.
pub const SIDE: u32 = 96;

const COLUMNS: u32 = 12;

/// The atlas's pixels, and the index of each picture in it.
struct Sheet {
    pixels: Vec<u8>,
    pictures: BTreeMap<&'static str, TileTextureIndex>,
}

static SHEET: LazyLock<Sheet> = LazyLock::new(Sheet::draw);

impl Sheet {
    fn draw() -> Sheet {
        let (mut cells, mut pictures) = (Vec::new(), BTreeMap::new());
        let mut add = |pixels: Vec<u8>| {
            cells.push(pixels);
            TileTextureIndex(cells.len() as u32 - 1)
        };
        let files = ASSETS.get_dir("art/board").into_iter().flat_map(|folder| folder.files());
        for name in files.filter_map(|file| file.path().file_stem()?.to_str()) {
            let index = art::rasterise(&format!("board/{name}"), [SIDE; 2]).map(&mut add);
            pictures.extend(index.map(|it| (name, it)));
        }

        let line = 4 * SIDE as usize;
        cells.resize(cells.len().next_multiple_of(COLUMNS as usize), vec![0; line * SIDE as usize]);
        let mut pixels = Vec::new();
        for row in cells.chunks(COLUMNS as usize) {
            for y in 0..SIDE as usize {
                row.iter().for_each(|cell| pixels.extend_from_slice(&cell[y * line..][..line]));
            }
        }
        Sheet { pixels, pictures }
    }

    fn size(&self) -> [usize; 2] {
        let width = (SIDE * COLUMNS) as usize;
        [width, self.pixels.len() / 4 / width]
    }
}

/// Returns the atlas as an image for the tilemaps. Its colours are already linear, which is faster to sample
/// without a GPU.
pub fn image() -> Image {
    let [width, height] = SHEET.size().map(|it| it as u32);
    let linear = |&rgba: &[u8; 4]| LinearRgba::from(Srgba::from_u8_array(rgba)).to_u8_array();
    let pixels = SHEET.pixels.as_chunks().0.iter().flat_map(linear).collect();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, pixels, TextureFormat::Rgba8Unorm, RenderAssetUsages::default())
}

/// Returns the place of a picture in the atlas.
pub fn index(name: &str) -> TileTextureIndex {
    SHEET.pictures.get(name).copied().unwrap_or_default()
}
