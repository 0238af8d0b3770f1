//! Finds the rooms of a map that has only walls and doors, so that it can be laid a tile at a time.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;

use crate::content::{Fault, Goal, Ground, Level, Rows, TileDef};
use crate::grid::{Block, Field, Map, Square};

/// The fewest squares in a room. A smaller part is merged into its neighbour.
const NOOK: usize = 7;
/// The widest opening between two rooms, in squares. Parts that meet along more are one room.
const ARCH: usize = 4;
/// The longest side of a room, in squares. A longer part is cut into pieces about half this long.
const LONGEST: i32 = 28;

/// A set of squares, such as a room or an enclosure.
pub type Part = BTreeSet<Square>;

/// Splits squares into connected regions. `next` returns the squares that are one step from a square.
pub fn connected_regions<N: IntoIterator<Item = Square>>(
    mut squares: Part,
    next: impl Fn(Square) -> N,
) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some(&first) = squares.first() {
        let part: Part =
            bfs_reach(first, |&it| next(it).into_iter().filter(|it| squares.contains(it))).collect();
        part.iter().for_each(|it| _ = squares.remove(it));
        parts.push(part);
    }
    parts
}

/// Splits a map's floor into parts: wide areas first, each out to its walls, then narrower ones, then
/// passages.
fn floors(map: &Map) -> Vec<Part> {
    let around = |at: Square| at.neighbours().into_iter().filter(move |&it| map.can_shift(at.into(), it));
    let inner = |part: &Part| -> Part {
        part.iter().copied().filter(|&it| around(it).filter(|it| part.contains(it)).count() == 8).collect()
    };
    let (mut left, mut parts): (Part, _) =
        (map.squares().filter(|&it| map.is_open(it)).collect(), Vec::new());
    for margin in [2, 1, 0] {
        let cores = (0..margin).fold(left.clone(), |part, _| inner(&part));
        cores.iter().for_each(|it| _ = left.remove(it));
        for mut part in connected_regions(cores, |it| map.sides(it)) {
            for _ in 0..margin {
                let rim: Vec<Square> =
                    part.iter().flat_map(|&it| around(it)).filter(|it| left.remove(it)).collect();
                part.extend(rim);
            }
            parts.push(part);
        }
    }
    parts
}

/// Merges each small part into its neighbour, and rejoins the parts of a room that only pillars divide.
fn joined(map: &Map, mut parts: Vec<Part>, widest_arch: usize) -> Vec<Part> {
    parts.sort_by_key(Part::len);
    let mut owners: BTreeMap<Square, usize> =
        parts.iter().enumerate().flat_map(|(owner, part)| part.iter().map(move |&it| (it, owner))).collect();
    for own in 0..parts.len() {
        let mut borders = BTreeMap::<usize, usize>::new();
        let beyond = parts[own].iter().flat_map(|&it| map.sides(it)).filter_map(|it| owners.get(&it));
        beyond.filter(|&&it| it != own).for_each(|&it| *borders.entry(it).or_default() += 1);
        let longest = borders.into_iter().max_by_key(|it| it.1);
        if let Some((other, _)) = longest.filter(|it| parts[own].len() < NOOK || it.1 > widest_arch) {
            let [small, big] =
                if parts[own].len() > parts[other].len() { [other, own] } else { [own, other] };
            let moved = std::mem::take(&mut parts[small]);
            owners.extend(moved.iter().map(|&it| (it, big)));
            parts[big].extend(moved);
        }
    }
    parts.into_iter().filter(|it| !it.is_empty()).collect()
}

fn cut_up(map: &Map, part: Part) -> Vec<Part> {
    let Some(block) = Block::around(part.iter().copied()) else { return Vec::new() };
    let ((width, height), count) =
        (block.size(), |side: i32| if side > LONGEST { side * 2 / LONGEST } else { 1 });
    let piece = move |it: Square| {
        ((it.x - block.min.x) * count(width) / width, (it.y - block.min.y) * count(height) / height)
    };
    connected_regions(part, |at| map.sides(at).filter(move |&it| piece(it) == piece(at)))
}

/// Replaces a level's tiles with one for each room found, each like `model` except for its name and squares.
pub fn find(level: &mut Level, model: &TileDef) -> Result<(), Fault> {
    let (map, rows) = (Level { tiles: Vec::new(), ..level.clone() }.lay_out()?.map, Rows::read(&level.map)?);
    let pieces = joined(&map, floors(&map), ARCH).into_iter().flat_map(|it| cut_up(&map, it)).collect();
    let mut parts = joined(&map, pieces, usize::MAX);
    parts.sort_by_key(|part| part.iter().map(|it| (it.y, it.x)).min());
    let mut obstacles: Part = map.squares().filter(|&it| rows.at(it) == Ground::Obstacle).collect();
    level.tiles.clear();
    for (number, mut part) in (1..).zip(parts) {
        let is_wide = part.iter().any(|it| it.around(1).all(|it| part.contains(&it)));
        let is_passage = !is_wide
            && Block::around(part.iter().copied()).is_some_and(|it| it.size().0.max(it.size().1) > 4);
        let mut rim: Vec<Square> = part.iter().copied().collect();
        while !rim.is_empty() {
            rim = rim.iter().flat_map(|it| it.sides()).filter(|it| obstacles.remove(it)).collect();
            part.extend(&rim);
        }
        let tile = TileDef {
            name: format!("{} {number}", if is_passage { "Passage" } else { "Room" }),
            ..model.clone()
        };
        level.tiles.extend(tile.over(Block::cover(&part, |it| rows.at(it) == Ground::Wall)));
    }
    Ok(())
}

/// Puts the start and the goal at opposite ends of the region that holds most of `heart`, or else of the
/// biggest region. The start is the end nearer to the map's edge.
pub fn span(level: &mut Level, heart: &Part) -> Result<(), Fault> {
    let layout = level.lay_out()?;
    let mut map = layout.map.clone();
    layout.doors.iter().for_each(|door| map.set_shut(door.place(), false));
    let biggest =
        connected_regions(map.squares().filter(|&it| map.is_open(it)).collect(), |it| map.sides(it))
            .into_iter()
            .max_by_key(|it| (it.len() > level.party.len(), it.intersection(heart).count(), it.len()));
    let cramped = || Fault::new("its walls leave no room for a party to stand");
    let whole = biggest.filter(|it| it.len() > level.party.len()).ok_or_else(cramped)?;
    let furthest = |from: Square| {
        let field =
            Field::spread(&map, &[from], |at| map.sides(at).map(|it| (it, 1)).collect(), |_, _| false);
        whole.iter().copied().max_by_key(|&it| field.at(it)).unwrap_or(from)
    };
    let first = furthest(whole.first().copied().unwrap_or_default());
    let mut ends = [first, furthest(first)];
    ends.sort_by_key(|it| it.x.min(it.y).min(map.width() - 1 - it.x).min(map.height() - 1 - it.y));
    // Move the start and the goal out of the very corners.
    let [start, goal] = ends.map(|end| {
        layout.free_squares_near(end, whole.len().min(40) / 5, |_| true).last().copied().unwrap_or(end)
    });
    level.start = layout.free_squares_near(start, level.party.len(), |it| it != goal);
    (level.goal, level.quest) = (Goal::Reach(goal), "Find the far end of this place.".into());
    Ok(())
}
