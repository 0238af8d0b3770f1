//! The trails that moves leave in a fight, each with what it cost.

use bevy_egui::egui::{Painter, Pos2, vec2};

use super::{Sketch, colours};
use crate::app::ui::{theme, widgets};
use crate::content::Side;
use crate::engine::state::Id;
use crate::engine::view::Token;
use crate::grid::Feet;

/// The most trails on a board. The oldest is the faintest.
const MOST: usize = 3;

/// One creature's steps in a row.
pub struct Trail {
    pub who: Id,
    side: Side,
    points: Vec<Pos2>,
    cost: Feet,
}

/// Adds a step to its creature's trail, or starts a new trail with it.
pub fn add_step(trails: &mut Vec<Trail>, token: &Token, [from, to]: [Pos2; 2], cost: Feet) {
    match trails.last_mut().filter(|it| it.who == token.id && it.points.last() == Some(&from)) {
        Some(trail) => {
            trail.points.push(to);
            trail.cost += cost;
        }
        None => {
            trails.retain(|it| it.who != token.id);
            trails.drain(..trails.len().saturating_sub(MOST - 1));
            trails.push(Trail { who: token.id, side: token.side, points: vec![from, to], cost });
        }
    }
}

pub fn sketch(sketch: &mut Sketch, painter: &Painter, trails: &[Trail]) {
    for (age, trail) in trails.iter().rev().enumerate() {
        let colour = colours::side_colours(trail.side).0.gamma_multiply(0.85 - 0.22 * age as f32);
        sketch.line(trail.points.iter().copied(), 0.05, colour);
        trail.points.iter().for_each(|&it| sketch.disc(it, 0.07, colour));
        if let Some(&start) = trail.points.first().filter(|_| sketch.camera.scale >= 24.0) {
            widgets::outlined(
                painter,
                sketch.camera.to_screen(start + vec2(0.0, 0.27)),
                &trail.cost.to_string(),
                theme::bold(12.0),
                colour,
            );
        }
    }
}
