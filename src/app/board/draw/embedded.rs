//! A board inside a panel. It has a camera of its own, which draws on a texture that the panel shows.

use std::collections::HashMap;

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_egui::egui::{self, Id, Painter, TextureId};
use bevy_egui::{EguiContext, EguiTextureHandle, EguiUserTextures, PrimaryEguiContext};

use crate::app::board::Scene;
use crate::app::ui::theme;

/// The first render layer that no window's own board has.
const FIRST_LAYER: usize = 2;

/// What panels and this module pass each other, through egui's memory.
#[derive(Clone, Default)]
struct Exchange {
    /// The scenes of this frame.
    scenes: HashMap<Id, Scene>,
    textures: HashMap<Id, TextureId>,
}

/// Shows a board in a rectangle of a panel. `scene` may paint over it.
pub fn embed(painter: &Painter, id: Id, rect: egui::Rect, scene: impl FnOnce() -> Scene) {
    let texture = painter
        .ctx()
        .data_mut(|data| data.get_temp_mut_or_default::<Exchange>(Id::NULL).textures.get(&id).copied());
    match texture {
        Some(texture) => painter.image(
            texture,
            rect,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            egui::Color32::WHITE,
        ),
        None => painter.rect_filled(rect, 0, theme::INK),
    };
    let scene = scene();
    painter.rect_stroke(rect, 0, egui::Stroke::new(1.0, theme::EDGE), egui::StrokeKind::Inside);
    painter
        .ctx()
        .data_mut(|data| data.get_temp_mut_or_default::<Exchange>(Id::NULL).scenes.insert(id, scene));
}

/// The camera of a board in a panel.
#[derive(Component)]
pub struct PanelCamera {
    id: Id,
    board: Entity,
    layer: usize,
    image: Handle<Image>,
    pixels: UVec2,
}

/// Keeps a board and a camera for each scene that a panel has shown in this frame, and for no other.
pub fn keep_up(
    mut commands: Commands,
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut cameras: Query<(Entity, &PanelCamera, &mut Transform, &mut Projection)>,
    (mut images, mut user_textures): (ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
) {
    let ctx = context.get_mut();
    let Exchange { mut scenes, mut textures } =
        ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let pixels = |scene: &Scene| {
        let size = (scene.camera.window.size() * ctx.pixels_per_point()).round();
        uvec2(size.x as u32, size.y as u32).max(UVec2::ONE)
    };
    let mut layers: Vec<usize> = cameras.iter().map(|it| it.1.layer).collect();
    for (entity, camera, mut place, mut projection) in &mut cameras {
        if scenes.get(&camera.id).is_some_and(|it| pixels(it) == camera.pixels)
            && let Some(scene) = scenes.remove(&camera.id)
        {
            scene.camera.aim(&mut place, &mut projection);
            commands.entity(camera.board).insert(scene);
        } else {
            textures.remove(&camera.id);
            user_textures.remove_image(&camera.image);
            [entity, camera.board].into_iter().for_each(|it| commands.entity(it).despawn());
        }
    }
    for (id, scene) in scenes {
        let (pixels, layer) =
            (pixels(&scene), (FIRST_LAYER..).find(|it| !layers.contains(it)).unwrap_or(FIRST_LAYER));
        let image =
            images.add(Image::new_target_texture(pixels.x, pixels.y, TextureFormat::Rgba8UnormSrgb, None));
        layers.push(layer);
        textures.insert(id, user_textures.add_image(EguiTextureHandle::Weak(image.id())));
        let (mut place, mut projection) =
            (Transform::default(), Projection::Orthographic(OrthographicProjection::default_2d()));
        scene.camera.aim(&mut place, &mut projection);
        let board = commands
            .spawn((scene, RenderLayers::layer(layer), Transform::default(), Visibility::default()))
            .id();
        let [red, green, blue, _] = theme::INK.to_array();
        let camera = Camera {
            order: -(layer as isize),
            clear_color: Color::srgb_u8(red, green, blue).into(),
            ..default()
        };
        let target = RenderTarget::Image(image.clone().into());
        commands.spawn((
            Camera2d,
            camera,
            Msaa::Off,
            target,
            place,
            projection,
            RenderLayers::layer(layer),
            PanelCamera { id, board, layer, image, pixels },
        ));
        ctx.request_repaint();
    }
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Exchange { scenes: HashMap::new(), textures }));
}
