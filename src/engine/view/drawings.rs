//! The DM's drawings, as a viewer may know them. Walls, ground and lights reach a view as part of its map.

use bevy::prelude::World;
use serde::Serialize;

use crate::content::{Colour, DamageKind};
use crate::engine::events::Viewer;
use crate::engine::query::explored;
use crate::engine::state::{Drawings, Figure, Id, OutcomeSet, PEN_STEPS, PenPoint, WorldExt};
use crate::grid::{Map, Square};

/// What there is to draw, or for the DM to point at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum DrawingArt {
    /// The stretches of a pen's line that are in view.
    Pen(Vec<Vec<PenPoint>>, Colour),
    Label(Square),
    /// A template's squares, the type of damage that it deals, and for the DM the square by which it is moved.
    Template {
        squares: Vec<Square>,
        kind: Option<DamageKind>,
        handle: Option<Square>,
    },
    Squares(Vec<Square>),
    Edges(Vec<[Square; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DrawingView {
    pub id: Id,
    pub name: String,
    pub is_secret: bool,
    pub art: DrawingArt,
}

/// Returns the drawings that a viewer sees. `map` is the map as that viewer knows it.
pub(super) fn of(world: &World, viewer: Viewer, map: &Map) -> Vec<DrawingView> {
    let is_dm = viewer == Viewer::Dm;
    let is_known = |square: Square| is_dm || explored::is_explored(world, square);
    let art = |figure: &Figure| match figure {
        Figure::Pen(points, colour) => {
            let is_hidden =
                |&(x, y): &PenPoint| !is_known(Square::new((x / PEN_STEPS).into(), (y / PEN_STEPS).into()));
            let stretches: Vec<_> =
                points.split(is_hidden).filter(|it| !it.is_empty()).map(Vec::from).collect();
            (!stretches.is_empty()).then_some(DrawingArt::Pen(stretches, *colour))
        }
        Figure::Label(at, _) => is_known(*at).then_some(DrawingArt::Label(*at)),
        Figure::Template(kept) => {
            let mut squares = kept.template.squares(world.map(), world.metric());
            squares.retain(|&it| is_known(it) && map.is_open(it));
            let kind = kept.effect.as_ref().and_then(|it| OutcomeSet::of(it, "", None).kind());
            (is_dm || !squares.is_empty()).then(|| DrawingArt::Template {
                squares,
                kind,
                handle: is_dm.then_some(kept.template.from.at),
            })
        }
        _ if !is_dm => None,
        Figure::Fog(..) => None,
        Figure::Edges(edges, _) => Some(DrawingArt::Edges(edges.clone())),
        Figure::Door(def) => {
            Some(def.to.map_or(DrawingArt::Squares(vec![def.at]), |to| DrawingArt::Edges(vec![[def.at, to]])))
        }
        Figure::Light(at, _) => Some(DrawingArt::Squares(vec![*at])),
        Figure::Ground(..) | Figure::Pit(..) | Figure::Height(..) => {
            Some(DrawingArt::Squares(figure.squares().into()))
        }
    };
    let seen = world.resource::<Drawings>().0.iter().filter(|it| is_dm || !it.1.is_secret);
    seen.filter_map(|(id, it)| {
        Some(DrawingView { id: *id, name: it.figure.name(), is_secret: it.is_secret, art: art(&it.figure)? })
    })
    .collect()
}
