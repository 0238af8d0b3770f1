//! All the board's pictures in one texture: the drawn ones, and shadows for every shape of wall.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::{Assets, Color, ColorMaterial, Handle, Image};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::AlphaMode2d;
use bevy_ecs_tilemap::prelude::TileTextureIndex;
use bevy_egui::egui::{self, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, vec2};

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
    pub wood: Handle<ColorMaterial>,
}

/// The atlas's pixels, and what is where among them.
struct Sheet {
    pixels: Vec<u8>,
    /// The variants of each picture: `stone` holds `stone-0`, `stone-1` and so on.
    pictures: BTreeMap<String, Vec<TileTextureIndex>>,
    shades: BTreeMap<Shade, TileTextureIndex>,
}

static SHEET: LazyLock<Sheet> = LazyLock::new(Sheet::draw);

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

impl Sheet {
    fn draw() -> Sheet {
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
        Sheet { pixels, pictures, shades }
    }

    fn size(&self) -> [usize; 2] {
        let width = (SIDE * COLUMNS) as usize;
        [width, self.pixels.len() / 4 / width]
    }
}

impl Atlas {
    pub fn new(images: &mut Assets<Image>, materials: &mut Assets<ColorMaterial>) -> Atlas {
        let mut repeating = ImageSamplerDescriptor::linear();
        repeating.set_address_mode(ImageAddressMode::Repeat);
        let sampler = ImageSampler::Descriptor(repeating);
        let grain = art::rasterise("table", [TABLE; 2]).map(|it| Image { sampler, ..image(TABLE, it) });
        let wood = materials.add(ColorMaterial {
            color: Color::linear_rgb(2.4, 2.2, 2.1),
            alpha_mode: AlphaMode2d::Opaque,
            texture: grain.map(|it| images.add(it)),
            ..Default::default()
        });
        Atlas { image: images.add(image(SIDE * COLUMNS, SHEET.pixels.clone())), wood }
    }
}

/// A texture of one egui context, which keeps it.
fn kept(ctx: &egui::Context, name: &str, options: TextureOptions, image: fn() -> ColorImage) -> TextureId {
    let key = egui::Id::new(name);
    let kept = ctx.data(|data| data.get_temp::<TextureHandle>(key)).unwrap_or_else(|| {
        let handle = ctx.load_texture(name, image(), options);
        ctx.data_mut(|data| data.insert_temp(key, handle.clone()));
        handle
    });
    kept.id()
}

/// The atlas, for egui.
pub fn texture(ctx: &egui::Context) -> TextureId {
    kept(ctx, "atlas", TextureOptions::LINEAR, || {
        ColorImage::from_rgba_unmultiplied(SHEET.size(), &SHEET.pixels)
    })
}

/// One white pixel, which is quicker to read without a GPU than the filtered one that egui keeps among its glyphs.
pub fn white(ctx: &egui::Context) -> TextureId {
    kept(ctx, "white pixel", TextureOptions::NEAREST, || ColorImage::filled([1, 1], egui::Color32::WHITE))
}

/// A picture's part of that texture, less the edge that would blend with its neighbours.
pub fn part(TileTextureIndex(index): TileTextureIndex) -> Rect {
    let (corner, [width, height]) =
        (vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * SIDE as f32, SHEET.size());
    let share = |pixels: egui::Vec2| (pixels / vec2(width as f32, height as f32)).to_pos2();
    Rect::from_min_max(share(corner + vec2(0.5, 0.5)), share(corner + egui::Vec2::splat(SIDE as f32 - 0.5)))
}

/// The variant of a picture that a square always shows.
pub fn picture(name: &str, square: Square) -> Option<TileTextureIndex> {
    let variants = SHEET.pictures.get(name)?;
    let mixed = ((square.x as u32).wrapping_mul(0x9e37_79b1) ^ (square.y as u32).wrapping_mul(0x85eb_ca6b))
        .wrapping_mul(0xc2b2_ae35);
    variants.get((mixed >> 20) as usize % variants.len().max(1)).copied()
}

pub fn shade(shade: Shade) -> Option<TileTextureIndex> {
    SHEET.shades.get(&shade).copied()
}
