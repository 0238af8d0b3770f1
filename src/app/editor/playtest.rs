//! Playtesting the level that is open in the editor, with its unsaved changes.

use super::document::Document;
use super::tools;
use crate::client::GameSetup;
use crate::content::Goal;
use crate::engine::game::Game;
use crate::engine::state::Seat;
use crate::grid::Square;
use crate::lab::{self, Opened};

/// Opens the level for play, or returns the reason that it cannot be played.
pub fn opened(document: &Document) -> Result<Opened, String> {
    lab::open_level(document.level().clone(), &document.anchor(), document.base())
        .map_err(|error| error.cause)
}

/// Starts a playtest with the party round the square `at`, or else at the level's start. If the goal cannot
/// be met from there, reaching the furthest square becomes the goal.
pub fn game(document: &Document, at: Option<Square>, seed: u64) -> Result<Game, String> {
    let (mut level, analysis) = (document.level().clone(), &document.analysis);
    let map = &analysis.layout.map;
    at.filter(|&it| map.is_open(it)).into_iter().for_each(|it| tools::gather_party(&mut level, analysis, it));
    if level.check(&analysis.content).is_err() {
        let ways = level.ways(map);
        level.goal = map
            .squares()
            .filter(|&it| map.is_open(it))
            .max_by_key(|&it| ways.at(it))
            .map_or(Goal::Clear, Goal::Reach);
    }
    let opened = lab::open_level(level, &document.anchor(), document.base()).map_err(|error| error.cause)?;
    let marching = (0..opened.level.party.len()).map(|hero| (hero, Seat::Person)).collect();
    opened
        .start(GameSetup { seed, marching, rules: opened.rules.clone(), ..GameSetup::default() })
        .map_err(|error| error.cause)
}
