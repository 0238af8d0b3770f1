//! The sprites of a board's tokens.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::PrimaryWindow;
use bevy_egui::egui::Id;

use super::{BoardPart, depth};
use crate::app::board::{Scene, TokenSprite, disc};

/// Marks a sprite that shows whichever of its board's tokens is at this index.
#[derive(Component)]
pub struct TokenSlot(usize);

fn image(token: &TokenSprite, pixels: u32) -> Option<Image> {
    let (size, bytes) = (
        Extent3d { width: pixels, height: pixels, ..default() },
        disc::picture(token.stance, &token.face, pixels)?.take_demultiplied(),
    );
    Some(Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ))
}

pub fn show(
    mut commands: Commands,
    boards: Query<(Entity, &Scene, &RenderLayers)>,
    mut slots: Query<(Entity, &ChildOf, &TokenSlot, &mut Sprite, &mut Transform)>,
    (mut images, window): (ResMut<Assets<Image>>, Single<&Window, With<PrimaryWindow>>),
    mut pictures: Local<HashMap<Id, Handle<Image>>>,
) {
    for (board, scene, layers) in &boards {
        let mut shown = |index: usize, token: &TokenSprite| {
            // Pictures come in a few sizes, so that zooming does not draw a new one in every frame.
            let wanted = token.span * scene.camera.scale * disc::WHOLE / 2.0 * window.scale_factor();
            let pixels = (wanted as u32).next_multiple_of(32).clamp(32, 512);
            let image = pictures
                .entry(disc::key(token.stance, &token.face, pixels))
                .or_insert_with(|| image(token, pixels).map(|it| images.add(it)).unwrap_or_default());
            let [red, green, blue, alpha] = token.tint.to_srgba_unmultiplied();
            let sprite = Sprite {
                image: image.clone(),
                color: Color::srgba_u8(red, green, blue, alpha),
                custom_size: Some(Vec2::splat(token.radius * disc::WHOLE)),
                ..default()
            };
            let place =
                Transform::from_xyz(token.centre.x, -token.centre.y, depth::TOKENS + index as f32 / 8.0);
            (sprite, place.with_rotation(Quat::from_rotation_z(-token.spin)))
        };
        let mut count = 0;
        for (entity, _, &TokenSlot(index), mut sprite, mut place) in
            slots.iter_mut().filter(|it| it.1.parent() == board)
        {
            count += 1;
            match scene.tokens.get(index) {
                Some(token) => (*sprite, *place) = shown(index, token),
                None => commands.entity(entity).despawn(),
            }
        }
        for (index, token) in scene.tokens.iter().enumerate().skip(count) {
            commands.spawn((
                shown(index, token),
                TokenSlot(index),
                BoardPart,
                layers.clone(),
                ChildOf(board),
            ));
        }
    }
}
