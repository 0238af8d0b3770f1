//! Moving through walls and shut doors, as a ghost does.

use crate::content::{Barrier, DoorKind, Effect};
use crate::engine::state::{Creature, GameState};
use crate::grid::{Footprint, Place, Square};

/// Whether a step goes straight into, out of or across a doorway. A secret door has no crack to find.
fn is_at_a_door(game_state: &GameState, from: Square, to: Square) -> bool {
    let is_crossed = |place: Place| match place {
        Place::In(at) => at == to || (at == from && game_state.map().is_open(to)),
        Place::Between(a, b) => [a, b] == [from, to] || [b, a] == [from, to],
    };
    let mut doors = game_state.dungeon.layout.doors.iter();
    from.sides().contains(&to) && doors.any(|it| it.kind != DoorKind::Secret && is_crossed(it.place()))
}

/// Whether a creature can take a step that a wall or a shut door would otherwise stop.
pub fn allows(who: Creature, from: Square, to: Square) -> bool {
    let (game_state, span) = (who.game_state, who.sheet.size.span());
    if who.is(&Effect::PassesThrough(Barrier::Walls)) {
        return Footprint { at: to, span }.squares().all(|it| game_state.map().index(it).is_some());
    }
    span <= 2 && who.is(&Effect::PassesThrough(Barrier::Doors)) && is_at_a_door(game_state, from, to)
}
