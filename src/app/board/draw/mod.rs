//! The systems that show each board's [`Scene`], as children of the entity that has it.

mod embedded;
mod light;
mod materials;
mod meshes;
mod picture;
mod sketches;
mod tiles;
mod tokens;
mod wood;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
pub use embedded::embed;

use super::scene::Ground;
use super::{Scene, atlas};

/// The systems that draw boards. They run once the screens have made this frame's scenes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawBoards;

/// The depth of each part of a board, from the bottom up.
mod depth {
    pub const PICTURE: f32 = 0.5;
    pub const TILES: f32 = 1.0;
    pub const RELIEF: f32 = 6.0;
    pub const LIGHT: f32 = 7.0;
    pub const FLOOR: f32 = 8.0;
    pub const TOKENS: f32 = 10.0;
    pub const AIR: f32 = 900.0;
}

/// The ground that a board's children were last brought up to. It counts as changed only when they need to be again.
#[derive(Component)]
struct ShownGround(Ground);

/// A part of a board that is made for the size of its map.
#[derive(Component)]
struct BoardPart;

pub fn plugin(app: &mut App) {
    let show = (tiles::lay, picture::show, light::show, sketches::show, tokens::show);
    app.add_plugins(materials::plugin)
        .configure_sets(
            PostUpdate,
            DrawBoards
                .after(EguiPostUpdateSet::EndPass)
                .before(AssetEventSystems)
                .before(CameraUpdateSystems)
                .before(TransformSystems::Propagate)
                .before(VisibilitySystems::VisibilityPropagate),
        )
        .add_systems(PostUpdate, (embedded::keep_up, set_up, show).chain().in_set(DrawBoards));
}

/// Gives a new board its parts, and new ones to a board whose map has changed size.
fn set_up(
    mut commands: Commands,
    mut boards: Query<(Entity, &Scene, &RenderLayers, Option<&mut ShownGround>)>,
    parts: Query<(Entity, &ChildOf), With<BoardPart>>,
    (mut images, mut meshes): (ResMut<Assets<Image>>, ResMut<Assets<Mesh>>),
    mut art: Local<Option<(Handle<Image>, wood::Wood)>>,
) {
    let size = |ground: &Ground| (ground.view.map.width(), ground.view.map.height());
    for (board, scene, layers, shown) in &mut boards {
        if let Some(mut shown) = shown.filter(|it| size(&it.0) == size(&scene.ground)) {
            if !shown.0.is_same(&scene.ground) {
                shown.0 = scene.ground.clone();
            }
            continue;
        }
        parts.iter().filter(|it| it.1.parent() == board).for_each(|it| commands.entity(it.0).despawn());
        let (atlas, wood) =
            art.get_or_insert_with(|| (images.add(atlas::image()), wood::Wood::new(&mut meshes)));
        let (map, part) = (&scene.ground.view.map, || (BoardPart, layers.clone(), ChildOf(board)));
        tiles::spawn(&mut commands, map, atlas, part);
        wood.panes(map).for_each(|pane| _ = commands.spawn((pane, part())));
        sketches::layers().for_each(|layer| _ = commands.spawn((layer, part())));
        commands.spawn((light::LightLayer::default(), Transform::from_xyz(0.0, 0.0, depth::LIGHT), part()));
        commands.entity(board).insert(ShownGround(scene.ground.clone()));
    }
}
