//! The level that is being played, and what the party has explored of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::Resource;

use crate::content::{Content, Layout, Level, TileIndex};
use crate::grid::Square;

/// The DM's notes on tiles, which replace the level's own.
#[derive(Resource, Clone, Default)]
pub struct DmNotes(pub(in crate::engine) BTreeMap<TileIndex, String>);

impl Fog {
    /// Whether a square is on the explored map: as the DM has brushed it, or else on a laid tile or, if it is on no tile, next to a laid one.
    pub fn charts(&self, layout: &Layout, square: Square) -> bool {
        let laid = |square| layout.tile_at(square).map(|tile| self.is_laid(tile));
        if let Some(is_covered) = layout.brushed_fog.get(&square) {
            return !is_covered;
        }
        self.laid.is_empty()
            || laid(square)
                .unwrap_or_else(|| square.neighbours().into_iter().any(|it| laid(it) == Some(true)))
    }
}

/// The fog of war: what the party has explored, tile by tile.
#[derive(Resource, Clone, Debug, Default)]
pub struct Fog {
    pub laid: Vec<bool>,
    pub searches: Vec<u16>,
    /// The tiles that the DM has taken back, which sight alone does not reveal again.
    pub withheld: BTreeSet<TileIndex>,
    /// Whether the party could read each inscription that it has reached, by index in the level's list.
    pub inscriptions: BTreeMap<usize, bool>,
}

impl Fog {
    /// Creates the fog of an unexplored level.
    pub fn over(level: &Level) -> Fog {
        Fog {
            laid: vec![false; level.tiles.len()],
            searches: vec![0; level.tiles.len()],
            ..Default::default()
        }
    }

    /// Whether a tile has been revealed and laid on the table.
    pub fn is_laid(&self, tile: TileIndex) -> bool {
        self.laid.get(tile.0).is_some_and(|&laid| laid)
    }
}

/// The level, layout and content that a game is played in. They change as the party travels, and the layout as the DM draws.
#[derive(Clone)]
pub struct Dungeon {
    pub level: Arc<Level>,
    pub layout: Arc<Layout>,
    pub content: Arc<Content>,
    pub region: Option<Arc<crate::content::Region>>,
}
