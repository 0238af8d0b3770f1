//! Light that fades from one view to the next, and the ripple that reveals a new tile.

use std::sync::Arc;

use bevy::ecs::component::Component;
use bevy::math::Vec3;
use bevy_egui::egui::Pos2;

use super::light_map::{self, LightMap};
use super::{Animator, area};
use crate::engine::events::Viewer;
use crate::engine::view::View;
use crate::grid::Square;

/// The minimum brightness of a square in the DM's view.
const FOR_THE_DM: f32 = 0.42;
/// The delay in seconds between one ring of a new tile's squares and the next.
const RIPPLE: f32 = 0.045;
/// The seconds for which a newly revealed square gleams.
const GLEAM: f32 = 0.4;

/// The animated light of a board, and the squares that have been revealed on it so far.
#[derive(Component)]
pub struct Lighting {
    /// The seconds since each square was revealed. Negative while the ripple has yet to reach it.
    ages: Vec<Option<f32>>,
    laid: Arc<[bool]>,
    /// The light on each texel, and the light that it is fading to.
    now: Vec<Vec3>,
    goal: Vec<Vec3>,
    map: LightMap,
    /// The [`Animator::version`] of the view that was last read.
    version: Option<u64>,
    /// Whether no light is changing and no tile is being revealed.
    pub is_settled: bool,
}

impl Lighting {
    pub fn new(view: &View) -> Lighting {
        let (squares, now) = (view.map.area(), light_map::of(view, 0.0));
        Lighting {
            ages: vec![None; squares],
            laid: vec![false; squares].into(),
            map: LightMap::new(now.iter().copied()),
            goal: now.clone(),
            now,
            version: None,
            is_settled: false,
        }
    }

    pub(super) fn laid(&self) -> Arc<[bool]> {
        self.laid.clone()
    }

    pub(super) fn map(&self) -> LightMap {
        self.map.clone()
    }

    pub fn update(&mut self, animator: &Animator, seconds: f32) {
        let view = &animator.view;
        if self.version.replace(animator.version) != Some(animator.version) {
            self.reveal(view, animator.focus());
            self.goal = light_map::of(view, if animator.viewer == Viewer::Dm { FOR_THE_DM } else { 0.0 });
        } else if self.is_settled {
            return;
        }
        self.ages.iter_mut().flatten().for_each(|age| *age = (*age + seconds).min(GLEAM));
        let laid: Vec<bool> = self.ages.iter().map(|age| *age >= Some(0.0)).collect();
        if *laid != *self.laid {
            self.laid = laid.into();
        }
        let share = 1.0 - (-9.0 * seconds).exp();
        self.now.iter_mut().zip(&self.goal).for_each(|(now, goal)| *now = now.lerp(*goal, share));
        self.is_settled = self.ages.iter().flatten().all(|&age| age >= GLEAM)
            && self.now.iter().zip(&self.goal).all(|(now, goal)| now.abs_diff_eq(*goal, 0.02));
        if self.is_settled {
            self.now.clone_from(&self.goal);
        }
        let mut shown = self.now.clone();
        for (square, age) in
            view.map.squares().zip(&self.ages).filter_map(|it| Some((it.0, it.1.filter(|&age| age < GLEAM)?)))
        {
            light_map::indices(&view.map, square)
                .for_each(|it| shown[it] += (1.0 - age.max(0.0) / GLEAM).powi(2));
        }
        self.map = LightMap::new(shown.into_iter());
    }

    /// Starts a ripple from a point over the squares that are new in a view.
    fn reveal(&mut self, view: &View, focus: Pos2) {
        let delay = |square: Square| area(square).center().distance(focus) * RIPPLE;
        let is_new =
            |(square, age): &(Square, &Option<f32>)| age.is_none() && view.square_view(*square).is_some();
        let first =
            view.map.squares().zip(&self.ages).filter(is_new).map(|it| delay(it.0)).fold(f32::MAX, f32::min);
        for (square, age) in view.map.squares().zip(&mut self.ages) {
            *age = view.square_view(square).map(|_| age.unwrap_or((first - delay(square)).max(-0.9)));
        }
    }
}
