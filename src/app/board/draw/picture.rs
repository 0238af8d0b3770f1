//! A level's own picture on a board. Only the pieces that are in view are on the GPU, at the size that the zoom needs.

use std::collections::BTreeSet;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::AlphaMode2d;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{self, Rect};
use image::DynamicImage;

use super::{BoardPart, ShownGround, depth, meshes};
use crate::app::board::Scene;
use crate::app::board::backdrop::PIECE;
use crate::client::tile_art::{QUARTERS, TileArt};
use crate::grid::{Block, Square};

/// One piece of a picture: the version of its file, its mip level, and its column and row.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PicturePiece(u64, usize, Square);

/// Returns the revealed parts of a board: a rectangle for each unbroken row, and the edges of the rock round them.
fn revealed(tile_art: TileArt) -> Vec<Rect> {
    let point = |x: i32, y: i32| egui::pos2(x as f32, y as f32) / QUARTERS as f32;
    tile_art
        .revealed()
        .into_iter()
        .map(|[left, top, right, bottom]| Rect::from_min_max(point(left, top), point(right, bottom)))
        .collect()
}

/// Returns the pieces that are in view, each with its mip level's image and the part of the board that it covers.
fn in_view(scene: &Scene, pixels_per_point: f32) -> Vec<(PicturePiece, &DynamicImage, Rect)> {
    let Some((backdrop, (version, reading))) =
        scene.ground.view.picture.as_ref().zip(scene.ground.picture.as_ref())
    else {
        return Vec::new();
    };
    let Some(Ok(mipmaps)) = reading.get() else { return Vec::new() };
    let [square, left, top] =
        [backdrop.square, backdrop.origin.0, backdrop.origin.1].map(|it| f64::from(it) as f32);
    let whole = Rect::from_min_size(
        egui::pos2(-left, -top) / square,
        egui::vec2(mipmaps.size.0 as f32, mipmaps.size.1 as f32) / square,
    );
    let is_sharp =
        |it: &DynamicImage| it.width() as f32 >= whole.width() * scene.camera.scale * pixels_per_point * 0.9;
    let level = mipmaps.levels.iter().rposition(is_sharp).unwrap_or(0);
    let Some(image) = mipmaps.levels.get(level) else { return Vec::new() };
    let stride = whole.size() * PIECE as f32 / egui::vec2(image.width() as f32, image.height() as f32);
    let last = Square::new(
        (image.width().saturating_sub(1) / PIECE) as i32,
        (image.height().saturating_sub(1) / PIECE) as i32,
    );
    let covered = |at: Square| {
        Rect::from_min_size(whole.min + stride * egui::vec2(at.x as f32, at.y as f32), stride)
            .intersect(whole)
    };
    let pieces = Block::new(Square::default(), last)
        .squares()
        .map(|at| (PicturePiece(version.value(), level, at), image, covered(at)));
    pieces.filter(|it| scene.camera.rect(it.2).intersects(scene.camera.window)).collect()
}

fn texture(image: &DynamicImage, at: Square) -> Image {
    let pixels = image.crop_imm(at.x as u32 * PIECE, at.y as u32 * PIECE, PIECE, PIECE).into_rgba8();
    let size = Extent3d { width: pixels.width(), height: pixels.height(), ..default() };
    Image::new(
        size,
        TextureDimension::D2,
        pixels.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}

pub fn show(
    mut commands: Commands,
    boards: Query<(Entity, &Scene, Ref<ShownGround>, &RenderLayers)>,
    pieces: Query<(Entity, &ChildOf, &PicturePiece)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (board, scene, ground, layers) in &boards {
        let (wanted, own) = (in_view(scene, window.scale_factor().max(1.5)), || {
            pieces.iter().filter(|it| it.1.parent() == board)
        });
        let keys: BTreeSet<PicturePiece> = wanted.iter().map(|it| it.0).collect();
        own().filter(|it| !keys.contains(it.2)).for_each(|it| commands.entity(it.0).despawn());
        let parts = std::cell::LazyCell::new(|| revealed(ground.0.tile_art()));
        for (piece, image, covered) in wanted {
            let entity = match own().find(|it| *it.2 == piece) {
                Some(_) if !ground.is_changed() => continue,
                Some((entity, ..)) => entity,
                None => {
                    let material = ColorMaterial {
                        alpha_mode: AlphaMode2d::Blend,
                        ..images.add(texture(image, piece.2)).into()
                    };
                    let place = Transform::from_xyz(0.0, 0.0, depth::PICTURE);
                    commands
                        .spawn((
                            piece,
                            MeshMaterial2d(materials.add(material)),
                            place,
                            BoardPart,
                            layers.clone(),
                            ChildOf(board),
                        ))
                        .id()
                }
            };
            let parts: Vec<Rect> =
                parts.iter().map(|it| it.intersect(covered)).filter(Rect::is_positive).collect();
            match meshes::textured(&parts, covered) {
                Some(mesh) => {
                    commands.entity(entity).insert((Mesh2d(meshes.add(mesh)), Visibility::Inherited))
                }
                None => commands.entity(entity).insert(Visibility::Hidden),
            };
        }
    }
}
