//! The level that is being played, and what the party has explored of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::Resource;

use crate::content::{Content, Layout, Level, TileIndex};
use crate::grid::Square;

/// The notes that the DM has written, in place of the level's own.
#[derive(Resource, Clone, Default)]
pub struct DmNotes(pub(in crate::engine) BTreeMap<TileIndex, String>);

impl Fog {
    /// The same, for one who asks of many squares.
    pub fn charts(&self, layout: &Layout, square: Square) -> bool {
        let laid = |square| layout.tile_at(square).map(|tile| self.is_laid(tile));
        self.laid.is_empty()
            || laid(square)
                .unwrap_or_else(|| square.neighbours().into_iter().any(|it| laid(it) == Some(true)))
    }
}

/// What the party has explored, tile by tile.
#[derive(Resource, Clone, Debug, Default)]
pub struct Fog {
    pub laid: Vec<bool>,
    pub searches: Vec<u16>,
    /// The tiles that the DM has taken back, which sight alone does not lay again.
    pub withheld: BTreeSet<TileIndex>,
    /// The inscriptions that the party has come to, by their places in the level's list, and whether it could read each.
    pub inscriptions: BTreeMap<usize, bool>,
}

impl Fog {
    /// That of a level which nobody has entered.
    pub fn over(level: &Level) -> Fog {
        Fog {
            laid: vec![false; level.tiles.len()],
            searches: vec![0; level.tiles.len()],
            ..Default::default()
        }
    }

    /// Whether a tile is on the table.
    pub fn is_laid(&self, tile: TileIndex) -> bool {
        self.laid.get(tile.0).is_some_and(|&laid| laid)
    }
}

/// Where a game is played. It changes only in a campaign.
#[derive(Clone)]
pub struct Dungeon {
    pub level: Arc<Level>,
    pub layout: Arc<Layout>,
    pub content: Arc<Content>,
    pub region: Option<Arc<crate::content::Region>>,
}
