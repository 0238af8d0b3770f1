//! A level as its author sees it, before any game.

use super::board::{Fixture, SquareView, View};
use crate::content::{Goal, Layout, Level, Tag};
use crate::engine::state::{DoorState, Id, TrapState};
use crate::grid::{Place, Square};

/// Returns a level's decorative props. A level with its own picture gets no default prop for its lamps, as
/// the picture shows them.
pub(super) fn scenery(level: &Level) -> impl Iterator<Item = (Tag, Square)> {
    let usual = level.picture.is_none().then_some(Tag::of("brazier"));
    let lamps =
        level.lights.iter().filter_map(move |lamp| Some((lamp.prop.clone().or(usual.clone())?, lamp.at)));
    let goal = if let Goal::Reach(square) = level.goal { Some((Tag::of("goal"), square)) } else { None };
    let writing = level.inscriptions.iter().map(|it| (Tag::of("inscription"), it.at));
    level.props.iter().cloned().chain(lamps).chain(goal).chain(writing)
}

impl View {
    /// Returns a view of a level's whole map and fixtures, whether or not the level is playable.
    pub fn plan(level: &Level, layout: &Layout) -> View {
        let map = &layout.map;
        let square_view = |square: Square| {
            let mut near = [square].into_iter().chain(square.neighbours());
            let tile = near.clone().find_map(|it| layout.tile_at(it));
            let look = tile.map_or(level.look, |tile| level.tiles[tile.0].look);
            let is_shown = level.picture.is_some() || near.any(|it| map.is_open(it));
            is_shown.then_some(SquareView {
                look,
                in_sight: true,
                light: u8::MAX,

                secret: false,
                is_rim: false,
            })
        };
        let doors = layout.doors.iter().map(|it| (it.place(), Fixture::Door(it.kind, DoorState::Shut)));
        let traps =
            level.traps.iter().map(|it| (Place::In(it.at), Fixture::Trap(it.name.clone(), TrapState::Found)));
        let chests = level
            .chests
            .iter()
            .map(|it| (Place::In(it.at), Fixture::Chest { open: false, locked: it.locked.is_some() }));
        let (tokens, zones_seen, order, round, current) = Default::default();
        View {
            map: map.clone(),
            squares_seen: map.squares().map(square_view).collect(),
            picture: level.picture.clone(),
            lamps: level.lights.clone(),
            stirrings: Vec::new(),
            drawings: Vec::new(),
            fixtures: (0..)
                .zip(doors.chain(traps).chain(chests))
                .map(|(id, (place, it))| (Id(id), place, it))
                .collect(),
            props: scenery(level).collect(),
            tokens,
            zones_seen,
            order,
            round,
            current,
        }
    }
}
