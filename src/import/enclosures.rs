//! Decides which of the areas enclosed by a map's walls are rooms, since a file does not say which side of a
//! wall is rock. Rock mistaken for floor is merely unreachable, but a room mistaken for rock is lost. So an
//! enclosure is floor unless it is plainly the outside or a pillar.

use super::rooms::Part;
use crate::grid::{Block, Square};

/// How many squares make an enclosure room-sized. Ground that surrounds such an enclosure is the outside.
const ROOM: usize = 16;

/// The squares with doors, windows and lamps, which show that an enclosure is in use.
pub struct UsageSigns {
    pub doors: Part,
    pub windows: Part,
    pub lamps: Part,
}

/// The floor of a map.
pub struct Floor {
    pub squares: Part,
    /// The squares that are most surely floor, where play should start.
    pub heart: Part,
    /// How many rooms have no door, not counting the one where play starts.
    pub sealed: usize,
}

/// Whether an enclosure contains a solid block of `side` by `side` squares.
fn has_block(part: &Part, side: i32) -> bool {
    part.iter()
        .any(|&at| Square::rectangle(at, at + Square::new(side - 1, side - 1)).all(|it| part.contains(&it)))
}

/// Sorts a map's enclosures into floor and rock.
pub fn sort(parts: Vec<Part>, map: Block, signs: &UsageSigns) -> Floor {
    let bounds = |part: &Part| Block::around(part.iter().copied()).unwrap_or(map);
    let is_inner = |part: &Part| part.iter().all(|&it| map.grown(-1).contains(it));
    let has_door = |part: &Part| !part.is_disjoint(&signs.doors);
    // A torch on a wall is often placed just behind it, and a window has two sides.
    let is_lit = |part: &Part| {
        let is_within = |lamp: &Square| lamp.around(1).all(|it| part.contains(&it) || !map.contains(it));
        signs.lamps.iter().any(|lamp| part.contains(lamp) && (is_inner(part) || is_within(lamp)))
    };
    let is_used =
        |part: &Part| has_door(part) || is_lit(part) || (is_inner(part) && !part.is_disjoint(&signs.windows));
    let rooms: Vec<Block> = parts.iter().filter(|it| it.len() >= ROOM || has_door(it)).map(bounds).collect();
    let surrounds = |part: &Part| {
        let own = bounds(part);
        rooms.iter().any(|room| *room != own && own.contains(room.min) && own.contains(room.max))
    };
    // Where a dungeon runs to the map's edge, the rock between its arms is ragged, and a room is not.
    let is_ragged = |part: &Part| !signs.doors.is_empty() && part.len() < bounds(part).squares().count();
    let is_room = |part: &Part| match is_inner(part) {
        true => has_block(part, 3) || part.len() >= ROOM || (has_block(part, 2) && part.len() > 4),
        false => !surrounds(part) && !is_ragged(part) && (has_block(part, 2) || part.len() >= ROOM),
    };
    let (used, rest): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|it| is_used(it));
    let doorless: Vec<&Part> = rest.iter().copied().filter(|it| is_room(it)).collect();
    let likeliest = doorless.iter().max_by_key(|it| (is_inner(it) && it.len() >= ROOM, it.len()));
    let likeliest = likeliest.or(rest.iter().max_by_key(|it| it.len())).copied().into_iter().flatten();
    let mut heart: Part = used.iter().copied().flatten().copied().collect();
    let is_too_small = heart.len() < ROOM && signs.doors.is_empty();
    heart.extend(likeliest.filter(|_| is_too_small));
    let squares = doorless.iter().copied().flatten().chain(&heart).copied().collect();
    let sealed = used.iter().chain(&doorless).filter(|it| !has_door(it)).count();
    Floor { squares, heart, sealed: sealed.saturating_sub(signs.doors.is_empty().into()) }
}
