//! Everything that a board shows in one frame, as plain data.

use std::sync::Arc;

use bevy::ecs::component::Component;
use bevy_egui::egui::{Color32, Context, Id, Painter, Pos2};

use super::backdrop::{self, LoadingPicture};
use super::light_map::LightMap;
use super::{Animator, BoardCamera, Lighting, Sketch, marks, shadows, trails, zones};
use crate::app::ui::theme;
use crate::client::tile_art::TileArt;
use crate::content::{Face, Side};
use crate::engine::state::Stance;
use crate::engine::view::View;

/// A token's picture, and where it is.
#[derive(Clone)]
pub struct TokenSprite {
    pub stance: Stance,
    pub face: Face,
    pub centre: Pos2,
    /// The radius in squares.
    pub radius: f32,
    /// The width of the token's space in squares, which decides how fine its picture is.
    pub span: f32,
    /// The clockwise turn, in radians.
    pub spin: f32,
    pub tint: Color32,
}

/// The part of a scene that changes only when the game does.
#[derive(Clone)]
pub struct Ground {
    pub view: Arc<View>,
    /// Whether each square has been revealed so far, by `Map::index`. With `None`, all that the view has are.
    pub laid: Option<Arc<[bool]>>,
    /// The level's own picture once it has been read, with an id for the version of its file.
    pub picture: Option<(Id, LoadingPicture)>,
}

impl Ground {
    fn new(ctx: &Context, view: &Arc<View>, laid: Option<Arc<[bool]>>) -> Ground {
        let picture =
            view.picture.as_ref().and_then(|it| it.found.as_ref()).map(|path| backdrop::reading(ctx, path));
        Ground { view: view.clone(), laid, picture: picture.filter(|it| matches!(it.1.get(), Some(Ok(_)))) }
    }

    pub fn tile_art(&self) -> TileArt<'_> {
        TileArt { view: &self.view, laid: self.laid.as_deref(), is_pictured: self.picture.is_some() }
    }

    /// Whether two grounds are known to be the same, without comparing their squares.
    pub fn is_same(&self, other: &Ground) -> bool {
        let key = |it: &Ground| {
            (
                Arc::as_ptr(&it.view),
                it.laid.as_ref().map(|it| it.as_ptr()),
                it.picture.as_ref().map(|it| it.0),
            )
        };
        key(self) == key(other)
    }
}

/// What a board shows, from the bottom up.
#[derive(Component, Clone)]
pub struct Scene {
    pub camera: BoardCamera,
    pub(super) ground: Ground,
    /// The shadows and edges of walls and ledges.
    pub(super) relief: Sketch,
    pub(super) light: Option<LightMap>,
    /// What lies over the light and under the tokens.
    pub(super) floor: Sketch,
    pub tokens: Vec<TokenSprite>,
    /// What lies over the tokens.
    pub(super) air: Sketch,
}

impl Scene {
    fn bare(painter: &Painter, camera: &BoardCamera, ground: Ground, has_bold_walls: bool) -> Scene {
        let [mut relief, mut floor, air] = [(); 3].map(|()| Sketch::new(camera));
        shadows::sketch(&mut relief, ground.tile_art());
        marks::edges(&mut relief, &ground.view, has_bold_walls);
        marks::secrets(&mut floor, painter, &ground.view);
        Scene { camera: camera.clone(), ground, relief, light: None, floor, tokens: Vec::new(), air }
    }

    /// Returns the scene of a level that is being edited, with no light and no tokens yet.
    pub fn of_plan(painter: &Painter, camera: &BoardCamera, view: &Arc<View>) -> Scene {
        Scene::bare(painter, camera, Ground::new(painter.ctx(), view, None), true)
    }

    /// Returns the scene of a game, and paints the text that goes over it. `mark` draws on the floor.
    pub fn of_game(
        painter: &Painter,
        animator: &Animator,
        camera: &BoardCamera,
        lighting: &Lighting,
        mark: impl FnOnce(&mut Sketch),
    ) -> Scene {
        let (view, ctx) = (&animator.view, painter.ctx());
        let mut scene = Scene::bare(painter, camera, Ground::new(ctx, view, Some(lighting.laid())), false);
        let (time, reduces_motion) = (theme::pulse_time(ctx), theme::reduces_motion(ctx));
        scene.light = Some(lighting.map());
        marks::heights(painter, camera, view);
        shadows::lamp_halos(&mut scene.floor, view, time);
        zones::sketch(&mut scene.floor, painter, view, time);
        zones::stirrings(&mut scene.floor, view, time);
        super::drawings::sketch(&mut scene.floor, painter, view);
        trails::sketch(&mut scene.floor, painter, &animator.trails);
        mark(&mut scene.floor);

        let mut pieces: Vec<_> = animator
            .pieces
            .values()
            .filter(|it| animator.shows_heroes || it.token.side != Side::Party)
            .collect();
        pieces.sort_by_key(|piece| {
            (
                !piece.token.dead,
                piece.token.rides,
                piece.token.height,
                -piece.token.space.span,
                piece.is_walking(),
            )
        });
        for piece in pieces {
            let pose = piece.pose(time, reduces_motion);
            zones::auras(&mut scene.floor, &piece.token, pose.ground);
            shadows::of_token(&mut scene.floor, animator, piece, &pose);
            piece.sketch(
                &pose,
                (&mut scene.floor, &mut scene.air),
                painter,
                animator.current == Some(piece.token.id),
            );
            scene.tokens.push(piece.sprite(&pose));
        }
        animator.effects.iter().for_each(|effect| effect.sketch(&mut scene.air, painter));
        // Miniatures stand on a table that shows no heroes, and they would not shake with it.
        if !reduces_motion && animator.shows_heroes {
            animator.effects.iter().for_each(|effect| scene.camera.shift(effect.shake()));
        }
        scene
    }
}
