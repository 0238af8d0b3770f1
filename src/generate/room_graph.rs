//! Where the rooms go, and the corridors between them.
//!
//! Each room is attached to a doorway of an earlier one, wherever that keeps the map most compact. The rooms
//! thus form a connected tree, and nearby rooms are then joined again to make loops.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::{Mark, Plan, PlanSquare};
use super::theme::RoomTemplate;
use super::{DungeonRng, Role, Theme};
use crate::content::Fault;
use crate::grid::{Block, Square};

/// How many positions are tried for each room.
const TRIES: usize = 40;
/// How many times a layout is attempted before giving up. The first attempt nearly always works.
const ATTEMPTS: usize = 50;
/// The pathfinding cost of a step of corridor, and the extra cost of a bend in a built corridor.
const STEP: i32 = 4;
const BEND: i32 = 9;

/// A room's index in [`RoomGraph::rooms`].
pub type RoomIndex = usize;

pub struct Room {
    pub chamber: &'static RoomTemplate,
    plan: Plan,
    /// The rectangle that the room covers, including its outer wall.
    pub block: Block,
    /// How many links lie between the room and the entrance.
    pub depth: u32,
}

impl Room {
    pub fn role(&self) -> Role {
        self.chamber.role
    }

    pub fn signs(&self) -> impl Iterator<Item = (Square, PlanSquare)> {
        self.plan.signs().map(|(square, sign)| (square + self.block.min, sign))
    }

    pub fn marked(&self, mark: Mark) -> Vec<Square> {
        self.signs().filter(|it| it.1.mark == Some(mark)).map(|it| it.0).collect()
    }

    /// Returns the direction that leads out through a square of the room's outer wall.
    fn outward(&self, doorway: Square) -> Square {
        doorway.sides().into_iter().find(|&it| !self.block.contains(it)).unwrap_or(doorway) - doorway
    }
}

/// A corridor or shared doorway between two rooms.
pub struct Link {
    /// The two rooms with their doorways, the room nearer the entrance first. Rooms that share a wall share
    /// the doorway.
    pub ends: [(RoomIndex, Square); 2],
    /// The corridor's squares from the first doorway to the second, excluding both.
    pub path: Vec<Square>,
    /// The squares beside `path` that widen the corridor.
    pub side_squares: Vec<Square>,
    /// Whether both rooms can also be reached without this link.
    pub is_loop: bool,
}

pub struct RoomGraph {
    /// The rooms, with the entrance first.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    winding: bool,
    /// The index in `links` for each square of corridor.
    dug: BTreeMap<Square, usize>,
}

/// Returns the roles of the main rooms, in the order that they are met. Some of the middle rooms are set
/// pieces.
fn roles(count: usize, lot: &mut DungeonRng) -> Vec<Role> {
    let (mut pieces, odd) =
        (lot.shuffled(Role::SET_PIECES).into_iter().cycle(), count > 3 && lot.percent(50));
    let between = (0..count - 2).map(|place| if (place % 3 == 0) == odd { None } else { pieces.next() });
    [Role::Entrance]
        .into_iter()
        .chain(between.map(|it| it.unwrap_or(Role::Hall)))
        .chain([Role::Lair])
        .collect()
}

impl RoomGraph {
    /// Lays out `count` main rooms, with side rooms and corridors.
    pub fn dig(theme: &'static Theme, count: usize, lot: &mut DungeonRng) -> Result<RoomGraph, Fault> {
        let found = (0..ATTEMPTS).find_map(|_| RoomGraph::attempt(theme, count, lot));
        found.ok_or_else(|| Fault::new("these rooms would not fit together; try another seed"))
    }

    fn attempt(theme: &'static Theme, count: usize, lot: &mut DungeonRng) -> Option<RoomGraph> {
        let mut room_graph =
            RoomGraph { rooms: Vec::new(), links: Vec::new(), winding: theme.winding, dug: BTreeMap::new() };
        for role in roles(count, lot) {
            room_graph.add(theme, role, lot)?;
        }
        (0..1 + count / 5).filter(|_| room_graph.add_loop(lot).is_some()).last()?;
        for role in [[Role::Vault].repeat(1 + count / 8), [Role::Refuge].repeat(count.div_ceil(6))].concat() {
            room_graph.add(theme, role, lot)?;
        }
        (0..room_graph.links.len()).for_each(|link| room_graph.widen(link, lot));
        Some(room_graph.settled())
    }

    /// Returns the rectangle that covers every room and corridor, walls included.
    pub fn block(&self) -> Option<Block> {
        let corridors = Block::around(self.dug.keys().copied()).map(|it| it.grown(1));
        self.rooms.iter().map(|it| it.block).chain(corridors).reduce(Block::with)
    }

    /// Moves the layout so that its top left corner is the map's.
    fn settled(mut self) -> RoomGraph {
        let by = Square::default() - self.block().map(|it| it.min).unwrap_or_default();
        self.rooms.iter_mut().for_each(|room| room.block = room.block.moved(by));
        for link in &mut self.links {
            let doorways = link.ends.iter_mut().map(|it| &mut it.1);
            doorways.chain(&mut link.path).chain(&mut link.side_squares).for_each(|it| *it = *it + by);
        }
        self.dug = self.dug.into_iter().map(|(square, link)| (square + by, link)).collect();
        self
    }

    /// Returns the doorways of a room that are in use.
    pub fn doorways(&self, room: RoomIndex) -> impl Iterator<Item = Square> {
        self.links.iter().flat_map(|link| link.ends).filter(move |it| it.0 == room).map(|it| it.1)
    }

    fn spare_doorways(&self, room: RoomIndex) -> Vec<Square> {
        let is_spare = |own: &Square| self.doorways(room).all(|used| used.steps_to(*own) > 2);
        self.rooms[room].marked(Mark::Doorway).into_iter().filter(is_spare).collect()
    }

    /// Whether a square can be dug without breaking into a room, or into any corridor but that of `link`.
    fn is_rock(&self, square: Square, link: usize) -> bool {
        self.rooms.iter().all(|room| !room.block.contains(square))
            && square.around(1).all(|it| self.dug.get(&it).is_none_or(|&own| own == link))
    }

    /// Picks the room that the next room is attached to. A higher `slack` allows more candidates.
    fn parent(&self, role: Role, slack: u32, lot: &mut DungeonRng) -> Option<RoomIndex> {
        let main = || (0..self.rooms.len()).filter(|&it| self.rooms[it].role().is_main());
        let deepest = main().map(|it| self.rooms[it].depth).max()?;
        let has_side_room = |room: RoomIndex| {
            self.links.iter().any(|it| it.ends[0].0 == room && !self.rooms[it.ends[1].0].role().is_main())
        };
        let suits = |&room: &RoomIndex| {
            let Room { depth, chamber, .. } = self.rooms[room];
            match role {
                Role::Lair => depth + slack >= deepest,
                Role::Refuge | Role::Vault => {
                    (slack > 0 || !has_side_room(room))
                        && chamber.role != Role::Lair
                        && (depth > 0 || slack > 0)
                }
                _ => room + 1 + slack as usize * 3 + self.rooms.len() / 4 >= self.rooms.len(),
            }
        };
        lot.pick(&main().filter(suits).collect::<Vec<_>>()).copied()
    }

    /// Tries to place a room off a doorway of `parent`. Returns the room and its link if it fits.
    fn fitting(
        &self,
        chamber: &'static RoomTemplate,
        parent: RoomIndex,
        lot: &mut DungeonRng,
    ) -> Option<(Room, Link)> {
        let plan = chamber.plan.varied(chamber.role.is_main(), lot);
        let mut room = Room { chamber, block: plan.block(), plan, depth: self.rooms[parent].depth + 1 };
        let from = *lot.pick(&self.spare_doorways(parent))?;
        let out = self.rooms[parent].outward(from);
        let is_close = !chamber.role.is_main() || (!self.winding && lot.percent(15));
        let doorways = room.marked(Mark::Doorway).into_iter().filter(|&it| room.outward(it) != out);
        let own = *lot.pick(&doorways.collect::<Vec<_>>())?;
        let (back, times) =
            (room.outward(own), |way: Square, count: i32| Square::new(way.x * count, way.y * count));
        let to = match back + out == Square::default() {
            true if is_close => from,
            true if self.winding => {
                from + times(out, lot.within(4..=6)) + times(Square::new(out.y, out.x), lot.within(-4..=4))
            }
            true => from + times(out, lot.within(4..=7)),
            false if is_close => return None,
            false => from + times(out, lot.within(3..=8)) - times(back, lot.within(2..=5)),
        };
        room.block = room.block.moved(to - own);
        let is_clear = self.rooms.iter().all(|it| it.block.within(room.block.grown(-1)).is_none())
            && !self.dug.keys().any(|&it| room.block.contains(it))
            && !self.links.iter().flat_map(|it| it.ends).any(|it| room.block.contains(it.1));
        let path = match is_clear {
            false => return None,
            true if to == from => Vec::new(),
            true => self.route([(from, out), (to, back)], Some(room.block), 16, lot)?,
        };
        Some((
            room,
            Link {
                ends: [(parent, from), (self.rooms.len(), to)],
                path,
                side_squares: Vec::new(),
                is_loop: false,
            },
        ))
    }

    fn add(&mut self, theme: &'static Theme, role: Role, lot: &mut DungeonRng) -> Option<()> {
        let uses =
            |chamber: &RoomTemplate| self.rooms.iter().filter(|it| std::ptr::eq(it.chamber, chamber)).count();
        let chamber = lot
            .shuffled(theme.rooms.iter().filter(|it| it.role == role))
            .into_iter()
            .min_by_key(|it| uses(it))?;
        let Some(so_far) = self.block() else {
            let plan = chamber.plan.varied(false, lot);
            self.rooms.push(Room { chamber, block: plan.block(), plan, depth: 0 });
            return Some(());
        };
        // Height costs more than width, because a screen is wider than it is high.
        let sprawl = |(room, link): &(Room, Link)| {
            let ((width, height), apart) =
                (so_far.with(room.block).size(), room.block.middle().steps_to(so_far.middle()));
            width * width + 2 * height * height + 20 * link.path.len() as i32 + 10 * apart
        };
        let (room, link) = (0..8).find_map(|slack| {
            let tries = (0..TRIES).filter_map(|_| self.fitting(chamber, self.parent(role, slack, lot)?, lot));
            tries.min_by_key(sprawl)
        })?;
        self.rooms.push(room);
        self.join(link);
        Some(())
    }

    fn join(&mut self, link: Link) {
        self.dug.extend(link.path.iter().map(|&it| (it, self.links.len())));
        self.links.push(link);
    }

    /// Finds the cheapest corridor of at most `longest` squares between two doorways, each given with its
    /// outward direction.
    fn route(
        &self,
        ends: [(Square, Square); 2],
        room: Option<Block>,
        longest: i32,
        lot: &mut DungeonRng,
    ) -> Option<Vec<Square>> {
        let [(from, out), (to, back)] = ends;
        let (first, last, grain) = (from + out, to + back, lot.within(0..=999));
        let apart = |a: Square, b: Square| (a.x - b.x).abs() + (a.y - b.y).abs();
        let is_free = |it: Square| {
            apart(first, it) + apart(it, last) <= longest
                && room.is_none_or(|room| !room.contains(it))
                && self.is_rock(it, self.links.len())
        };
        // Rock varies in hardness, and a natural passage winds round the hard parts.
        let hardness = |it: Square| ((it.x * 73 + grain) ^ (it.y * 151 + grain * 7)).rem_euclid(11);
        let steps = |&(at, way): &(Square, Square)| {
            at.sides().into_iter().filter(|&it| is_free(it)).map(move |next| {
                let bends = i32::from(next - at != way) + i32::from(next == last && to - next != next - at);
                ((next, next - at), STEP + if self.winding { hardness(next) } else { BEND * bends })
            })
        };
        let start = (is_free(first) && is_free(last)).then_some((first, out))?;
        let (path, _) =
            pathfinding::prelude::astar(&start, steps, |it| STEP * apart(it.0, last), |it| it.0 == last)?;
        (path.len() as i32 <= longest).then(|| path.into_iter().map(|it| it.0).collect())
    }

    /// Joins the two nearest doorways of rooms that are not joined yet or, failing that, of any two.
    fn add_loop(&mut self, lot: &mut DungeonRng) -> Option<()> {
        let spare = (0..self.rooms.len())
            .flat_map(|room| self.spare_doorways(room).into_iter().map(move |it| (room, it)));
        let spare: Vec<_> = spare.collect();
        let joined: BTreeSet<_> = self
            .links
            .iter()
            .map(|it| (it.ends[0].0.min(it.ends[1].0), it.ends[0].0.max(it.ends[1].0)))
            .collect();
        let mut pairs: Vec<_> = spare
            .iter()
            .flat_map(|&a| spare.iter().filter(move |b| a.0 < b.0).map(move |&b| [a, b]))
            .collect();
        let length = |[a, b]: &[(RoomIndex, Square); 2]| (a.1.x - b.1.x).abs() + (a.1.y - b.1.y).abs();
        pairs.retain(|pair| (3..=26).contains(&length(pair)));
        pairs.sort_by_key(|pair| length(pair) + 30 * i32::from(joined.contains(&(pair[0].0, pair[1].0))));
        let (mut ends, path) = pairs.into_iter().take(TRIES).find_map(|ends| {
            let path = self.route(
                ends.map(|(room, at)| (at, self.rooms[room].outward(at))),
                None,
                length(&ends) + 6,
                lot,
            )?;
            Some((ends, path))
        })?;
        let mut path = path;
        if self.rooms[ends[0].0].depth > self.rooms[ends[1].0].depth {
            ends.reverse();
            path.reverse();
        }
        self.join(Link { ends, path, side_squares: Vec::new(), is_loop: true });
        Some(())
    }

    /// Widens a corridor. A natural passage bulges here and there. A built one is widened all along or not at
    /// all.
    fn widen(&mut self, link: usize, lot: &mut DungeonRng) {
        let path = &self.links[link].path;
        let is_rock = |it: &Square| self.is_rock(*it, link);
        let is_outside =
            |it: &Square| self.links[link].ends.iter().all(|end| !self.rooms[end.0].block.contains(*it));
        let swept = |from: (i32, i32), to: (i32, i32)| -> Vec<Square> {
            let brush = Block::new(Square::new(from.0, from.1), Square::new(to.0, to.1));
            path.iter().flat_map(|&it| brush.moved(it).squares()).filter(is_outside).collect()
        };
        let is_straight =
            Block::around(path.iter().copied()).is_some_and(|it| it.size().0.min(it.size().1) == 1);
        let side_squares: Vec<Square> = if self.winding {
            let mut bulges = Vec::new();
            for stretch in path.chunks(3) {
                for side in Square::new(0, 0).sides().into_iter().filter(|_| lot.percent(50)) {
                    bulges.extend(stretch.iter().map(|&it| it + side).filter(is_rock));
                }
            }
            bulges
        } else if is_straight && lot.percent(65) {
            Some(swept((-1, -1), (1, 1))).filter(|it| it.iter().all(is_rock)).unwrap_or_default()
        } else {
            let brushes =
                lot.shuffled([(1, 1), (1, -1), (-1, 1), (-1, -1)]).into_iter().filter(|_| !is_straight);
            brushes.map(|to| swept((0, 0), to)).find(|it| it.iter().all(is_rock)).unwrap_or_default()
        };
        for square in side_squares {
            if self.dug.insert(square, link).is_none() {
                self.links[link].side_squares.push(square);
            }
        }
    }
}
