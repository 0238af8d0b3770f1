//! Turns a [`RoomGraph`] into a level's map, tiles, doors and scenery.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::Mark;
use super::room_graph::{Link, Room, RoomGraph};
use super::{DungeonRng, Recipe, Role, Theme};
use crate::content::{DoorDef, DoorKind, Ground, Height, Inscription, Lamp, Level, Rows, TileDef};
use crate::grid::{Block, Feet, Square};

/// Hands out tile names, and numbers a name that is used again.
#[derive(Default)]
struct Names(BTreeMap<String, u32>);

impl Names {
    fn take(&mut self, names: &[String], lot: &mut DungeonRng) -> String {
        let name =
            lot.shuffled(names).into_iter().min_by_key(|&it| self.0.get(it)).cloned().unwrap_or_default();
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name} {uses}") }
    }
}

/// Builds a level's map, tiles, doors and scenery, with no monsters, traps or treasure yet.
pub fn level(room_graph: &RoomGraph, theme: &Theme, recipe: &Recipe, lot: &mut DungeonRng) -> Level {
    let mut rows = Rows::new(room_graph.block().map_or((1, 1), Block::size), |_| Ground::Wall);
    let mut level = Level {
        name: format!("{} {}", lot.any(&theme.titles.0), lot.any(&theme.titles.1)),
        ending: lot.any(&theme.endings),
        party: recipe.party(),
        party_level: recipe.level(),
        ..Level::default()
    };
    let mut names = Names::default();
    for room in &room_graph.rooms {
        room.signs()
            .filter(|it| it.1.ground.is_open())
            .for_each(|(square, sign)| rows.set(square, sign.ground));
        furnish(&mut level, room, names.take(&room.chamber.names, lot), theme, lot);
    }
    let corridors: Vec<_> = room_graph
        .links
        .iter()
        .map(|link| dig_link(&mut level, &mut rows, room_graph, link, theme, lot))
        .collect();
    let mut passages = lot.shuffled(&theme.passages).into_iter().cycle();
    for (squares, link) in corridors.iter().zip(&room_graph.links).filter(|it| !it.0.is_empty()) {
        let Some((name, text)) = passages.next() else { break };
        let tile = TileDef {
            text: text.clone(),
            look: theme.look,
            ..TileDef::named(names.take(std::slice::from_ref(name), lot))
        };
        level.tiles.extend(tile.over(Block::cover(squares, |it| !rows.at(it).is_open())));
        let lit = link.path.iter().skip(link.path.len() / 2 % 9).step_by(9).filter(|_| link.path.len() > 3);
        for &at in lit {
            let aside = link.side_squares.iter().copied().find(|it| it.steps_to(at) == 1);
            level.lights.push(Lamp { prop: Some(theme.lamp.clone()), ..Lamp::at(aside.unwrap_or(at)) });
        }
    }
    let mut writings = lot.shuffled(&theme.inscriptions).into_iter();
    for link in room_graph.links.iter().filter(|it| it.path.len() > 3 && lot.percent(30)) {
        level.inscriptions.extend(writings.next().map(|text| Inscription {
            at: link.path[0],
            language: None,
            text: text.clone(),
        }));
    }
    level.start = start(room_graph, level.party.len());
    Level { map: rows.written(), ..level }
}

fn furnish(level: &mut Level, room: &Room, name: String, theme: &Theme, lot: &mut DungeonRng) {
    let (chamber, plain) = (room.chamber, TileDef::named(name));
    let tile = TileDef {
        text: chamber.text.clone(),
        notes: chamber.notes.clone(),
        look: theme.look,
        light: chamber.light,
        ceiling: chamber.ceiling.unwrap_or(plain.ceiling),
        pits: chamber.pits.unwrap_or(plain.pits),
        secure: chamber.role == Role::Refuge,
        ..plain
    };
    level.tiles.extend(tile.over([room.block.grown(-1)]));
    for floor in [Feet(5), Feet(10)] {
        let raised = room.signs().filter(|it| it.1.floor == floor).map(|it| it.0).collect();
        let height = |it: Block| Height { from: it.min, to: it.max, floor: Some(floor), ceiling: None };
        level.heights.extend(Block::cover(&raised, |_| false).into_iter().map(height));
    }
    level.props.extend(room.signs().filter_map(|(at, sign)| Some((sign.mark?.prop()?, at))));
    let bright = Feet::SQUARE * lot.within(3..=4);
    let lamp = |at| Lamp { bright, prop: Some(theme.lamp.clone()), ..Lamp::at(at) };
    level.lights.extend(room.marked(Mark::Lamp).into_iter().map(lamp));
}

/// Digs a link's corridor and adds its doors. Returns the squares that need a tile.
fn dig_link(
    level: &mut Level,
    rows: &mut Rows,
    room_graph: &RoomGraph,
    link: &Link,
    theme: &Theme,
    lot: &mut DungeonRng,
) -> BTreeSet<Square> {
    let mut squares: BTreeSet<Square> = link.path.iter().chain(&link.side_squares).copied().collect();
    squares.iter().for_each(|&it| rows.set(it, Ground::Floor));
    let rough = link.side_squares.iter().filter(|_| theme.winding && lot.percent(15));
    rough.for_each(|&it| rows.set(it, Ground::Rubble));

    let [near, far] = link.ends.map(|it| &room_graph.rooms[it.0]);
    // A loop that would skip most of the dungeon is hidden behind a secret door.
    let is_short_cut =
        link.is_loop && far.role() == Role::Lair && (near.depth + 2 < far.depth || near.depth == 0);
    let is_secret = far.role() == Role::Vault || is_short_cut || (link.is_loop && lot.percent(20));
    for (place, (room, at)) in
        link.ends.into_iter().enumerate().take(if link.path.is_empty() { 1 } else { 2 })
    {
        let kind = if is_secret && place == 0 {
            Some(DoorKind::Secret)
        } else if link.path.is_empty() || matches!(room_graph.rooms[room].role(), Role::Lair | Role::Refuge) {
            Some(DoorKind::Plain)
        } else if lot.percent(if theme.winding { 0 } else { 85 }) {
            Some(if lot.percent(8) { DoorKind::Stuck } else { DoorKind::Plain })
        } else {
            None
        };
        rows.set(at, if kind.is_some() { Ground::Door } else { Ground::Floor });
        squares.extend(kind.is_none().then_some(at));
        let dc = lot.within(11..=14) as u8;
        level.doors.extend(kind.filter(|&it| it != DoorKind::Plain).map(|kind| DoorDef {
            kind,
            dc,
            ..DoorDef::plain(at)
        }));
        if kind == Some(DoorKind::Secret) {
            let tile = &mut level.tiles[room];
            tile.text += " A draught comes from somewhere.";
            tile.notes += &format!(" The draught is from a secret door at {at}.");
        }
    }
    squares
}

/// Returns the party's starting squares at the foot of the stairs, with the leader nearest to the first
/// doorway.
fn start(room_graph: &RoomGraph, heroes: usize) -> Vec<Square> {
    let Some(room) = room_graph.rooms.first() else { return Vec::new() };
    let stairs = room.marked(Mark::Start).first().copied().unwrap_or(room.block.middle());
    let apart = |a: Square, b: Square| (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
    let mut floor: Vec<_> = room.signs().filter(|it| it.1.is_floor()).collect();
    floor.sort_by_key(|(at, sign)| (sign.mark.is_some(), apart(*at, stairs)));
    let mut squares: Vec<Square> = floor.into_iter().take(heroes).map(|it| it.0).collect();
    squares.sort_by_key(|&it| room_graph.doorways(0).next().map(|door| apart(it, door)));
    squares
}
