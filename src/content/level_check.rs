//! Finds what is wrong with a level before anyone plays it.

use std::collections::BTreeSet;

use super::{Backdrop, Content, EventAction, Fault, Goal, Layout, Level, embedded, suggest};
use crate::grid::{Feet, Field, Fill, Map, Size, Space, Square};

/// The most creatures in one level.
pub(super) const MOST_THINGS: usize = 1000;
/// The most tiles, heights, doors, traps, chests or lights in one level.
const MOST_FIXTURES: usize = 10_000;
/// The most squares that the rectangles of tiles and heights hold in all.
const MOST_COVERED: i64 = 20_000_000;

/// Something that is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub fault: Fault,
    /// Whether the problem makes the level unplayable.
    pub is_fatal: bool,
}

/// A level that is being checked, and the faults found so far.
struct LevelCheck<'l> {
    level: &'l Level,
    layout: &'l Layout,
    content: &'l Content,
    faults: Vec<Fault>,
}

impl Level {
    /// Builds the level's layout, if the level is within the size limits.
    pub fn lay_out(&self) -> Result<Layout, Fault> {
        Fault::check_version(self.version, Level::VERSION)?;
        let limit = |count: usize, most: usize, what: &str| {
            if count > most {
                Err(Fault::at_field("map", format!("a level has at most {most} {what}")))
            } else {
                Ok(())
            }
        };
        limit(self.monsters.len().max(self.party.len()), MOST_THINGS, "monsters, and as many heroes")?;
        let lists = [
            self.tiles.len(),
            self.heights.len(),
            self.doors.len(),
            self.traps.len(),
            self.chests.len(),
            self.lights.len(),
            self.props.len(),
            self.inscriptions.len(),
        ];
        lists.into_iter().try_for_each(|count| limit(count, MOST_FIXTURES, "entries in a list"))?;
        let blocks =
            self.tiles.iter().flat_map(|it| it.blocks()).chain(self.heights.iter().map(super::Height::block));
        let area = |(width, height): (i32, i32)| {
            i64::from(width.min(super::LONGEST_SIDE) * height.min(super::LONGEST_SIDE))
        };
        limit(
            blocks.map(|it| area(it.size())).sum::<i64>() as usize,
            MOST_COVERED as usize,
            "squares in all its rectangles",
        )?;
        let layout = Layout::new(self)?;
        limit(layout.doors.len(), MOST_FIXTURES, "doors").map(|()| layout)
    }

    fn checked(&self, content: &Content, look: fn(&mut LevelCheck)) -> Result<Layout, Fault> {
        let layout = self.lay_out()?;
        let mut survey = LevelCheck { level: self, layout: &layout, content, faults: Vec::new() };
        look(&mut survey);
        survey.faults.into_iter().next().map_or(Ok(layout), Err)
    }

    /// Checks everything but the party and the monsters, which a scenario lists in its own way.
    pub(super) fn check_dungeon(&self, content: &Content) -> Result<Layout, Fault> {
        self.checked(content, |survey| survey.dungeon())
    }

    /// Checks the whole level, and returns its layout.
    pub fn check(&self, content: &Content) -> Result<Layout, Fault> {
        self.checked(content, |survey| survey.everything())
    }

    /// Checks all but the goal, which a DM's map can do without.
    pub fn check_for_a_dm(&self, content: &Content) -> Result<Layout, Fault> {
        self.checked(content, |survey| {
            survey.dungeon();
            survey.creatures();
        })
    }

    /// Returns all the level's problems, the fatal ones first.
    pub fn problems(&self, layout: &Layout, content: &Content) -> Vec<Problem> {
        let mut survey = LevelCheck { level: self, layout, content, faults: Vec::new() };
        survey.everything();
        let fatal = survey.faults.len();
        survey.rooms();
        survey
            .faults
            .into_iter()
            .enumerate()
            .map(|(place, fault)| Problem { fault, is_fatal: place < fatal })
            .collect()
    }

    /// Returns the number of steps from the start to each square, through any door and over any drop.
    pub fn ways(&self, map: &Map) -> Field {
        let doors: BTreeSet<_> =
            self.doors.iter().filter_map(|it| it.to.map(|to| [(it.at, to), (to, it.at)])).flatten().collect();
        let ways_in = |to: Square| {
            let passable = |&from: &Square| {
                map.cell(from).fill != Fill::Wall && (!map.is_barred(from, to) || doors.contains(&(from, to)))
            };
            to.sides().into_iter().filter(passable).map(|from| (from, 1)).collect()
        };
        Field::spread(map, self.start.get(..1).unwrap_or_default(), ways_in, |_, _| false)
    }
}

impl LevelCheck<'_> {
    fn note<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    /// Records the fault in `result`, if any, against one entry of a list field.
    fn note_in<T>(&mut self, (field, index): (&str, usize), result: Result<T, Fault>) -> Option<T> {
        self.note(result.map_err(|fault| fault.in_item(field, index)))
    }

    fn note_at<T>(&mut self, entry: (&str, usize), square: Square, result: Result<T, Fault>) -> Option<T> {
        self.note_in(entry, result.map_err(|fault| fault.on(square)))
    }

    fn everything(&mut self) {
        self.dungeon();
        self.creatures();
        let goal = self.goal();
        self.note(goal);
    }

    fn dungeon(&mut self) {
        let LevelCheck { level, layout, content, .. } = *self;
        if level.picture.as_ref().is_some_and(|it| f64::from(it.square) < Backdrop::LEAST_SQUARE) {
            self.faults.push(Fault::at_field(
                "square",
                format!("a square takes at least {} pixels", Backdrop::LEAST_SQUARE),
            ));
        }
        self.tiles();
        let lists: [(&str, &str, Vec<Square>); 5] = [
            ("traps", "trap", level.traps.iter().map(|it| it.at).collect()),
            ("chests", "chest", level.chests.iter().map(|it| it.at).collect()),
            ("lights", "light", level.lights.iter().map(|it| it.at).collect()),
            ("inscriptions", "inscription", level.inscriptions.iter().map(|it| it.at).collect()),
            ("props", "prop", level.props.iter().map(|it| it.1).collect()),
        ];
        for (field, what, squares) in lists {
            for (index, at) in squares.into_iter().enumerate().filter(|it| !layout.map.is_open(it.1)) {
                let cause = format!("the {what} at {at} is not on an open square");
                self.faults.push(Fault::at(at, cause).in_item(field, index));
            }
        }
        for (index, light) in level.lights.iter().enumerate().filter(|it| it.1.bright < Feet::ZERO) {
            self.faults.push(
                Fault::at_field("bright", "a light is bright for 0 ft or more")
                    .on(light.at)
                    .in_item("lights", index),
            );
        }
        let pictures =
            level.props.iter().map(|prop| &prop.0).chain(level.lights.iter().flat_map(|it| &it.prop));
        for name in pictures.collect::<BTreeSet<_>>() {
            self.note(embedded::check_picture("board", "prop", name));
        }
        self.doors();
        for (index, chest) in level.chests.iter().enumerate() {
            chest
                .items
                .iter()
                .for_each(|item| _ = self.note_at(("chests", index), chest.at, content.find_item(item)));
        }
        for (index, door) in level.doors.iter().enumerate() {
            door.key
                .iter()
                .for_each(|key| _ = self.note_at(("doors", index), door.at, content.find_item(key)));
        }
        for (index, trap) in level.traps.iter().enumerate() {
            self.note_at(("traps", index), trap.at, content.check_outcomes(&trap.harm.outcomes));
        }
        for (index, tile) in level.tiles.iter().enumerate() {
            self.note_at(("tiles", index), tile.from, EventAction::check_all(&tile.then, content, "then"));
        }
        self.events();
    }

    fn creatures(&mut self) {
        let LevelCheck { level, layout: Layout { map, .. }, content, .. } = *self;
        if level.party.is_empty() {
            self.faults.push(Fault::at_field("party", "the party needs at least one hero"));
        }
        if level.start.len() < level.party.len() {
            let cause = format!("`start` needs a square for each of the {} heroes", level.party.len());
            self.faults.push(Fault::at_field("start", cause));
        }
        let mut taken = Vec::new();
        for (index, (hero, &at)) in level.party.iter().zip(&level.start).enumerate() {
            let Some(def) = self.note_in(("party", index), content.sheet(hero, Some(level.party_level)))
            else {
                continue;
            };
            self.note_in(("start", index), claim(map, &mut taken, &def.name, (at, Feet::ZERO), def.size));
        }
        for (index, monster) in level.monsters.iter().enumerate() {
            let entry = ("monsters", index);
            let Some(def) = self.note_at(entry, monster.at, content.find_creature(&monster.base)) else {
                continue;
            };
            self.note_in(entry, claim(map, &mut taken, &def.name, (monster.at, monster.altitude), def.size));
            if monster.hp == Some(0) {
                self.note_at::<()>(
                    entry,
                    monster.at,
                    Err(Fault::at_field("hp", "a monster needs at least 1 hit point")),
                );
            }
        }
    }

    fn doors(&mut self) {
        let mut listed = BTreeSet::new();
        for (index, door) in self.level.doors.iter().enumerate() {
            let squares @ [a, b] = door.place().squares();
            let problem = if door.hp == 0 {
                "needs at least 1 hit point"
            } else if squares.iter().any(|&it| self.layout.map.cell(it).fill == Fill::Wall) {
                "leads into a wall or off the map"
            } else if !listed.insert((a, b)) {
                "is listed twice"
            } else {
                continue;
            };
            self.faults.push(
                Fault::at(door.at, format!("the door at {} {problem}", door.at)).in_item("doors", index),
            );
        }
    }

    fn tiles(&mut self) {
        let LevelCheck { level, layout, .. } = *self;
        let is_stepped = |feet: Feet| feet == feet.floored();
        for (index, (tile, squares)) in level.tiles.iter().zip(&layout.tiles).enumerate() {
            let cause = if squares.is_empty() {
                "this tile has no open square of its own"
            } else if tile.pits <= Feet::ZERO {
                "a pit is at least 5 ft deep"
            } else if ![tile.floor, tile.ceiling, tile.pits].into_iter().all(is_stepped) {
                "heights and depths go in steps of 5 ft"
            } else {
                continue;
            };
            self.faults.push(Fault::new(cause).on(tile.from).in_item("tiles", index));
        }
        for (index, height) in level
            .heights
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.floor.into_iter().chain(it.ceiling).all(is_stepped))
        {
            self.faults.push(Fault::at(height.from, "heights go in steps of 5 ft").in_item("heights", index));
        }
        let map = &layout.map;
        let open = || map.squares().filter(|&square| map.is_open(square));
        if let Some(square) = open().find(|&it| !level.tiles.is_empty() && layout.tile_at(it).is_none()) {
            self.faults
                .push(Fault::at_field("tiles", format!("the open square {square} is in no tile")).on(square));
        }
        if let Some(square) = open().find(|&it| map.cell(it).ceiling <= map.cell(it).ground) {
            let cause = format!("the floor meets the ceiling at {square}");
            let fault = match level.heights.iter().rposition(|it| it.block().contains(square)) {
                Some(index) => Fault::new(cause).in_item("heights", index),
                None => Fault::at_field("tiles", cause),
            };
            self.faults.push(fault.on(square));
        }
    }

    fn events(&mut self) {
        let mut covered = BTreeSet::new();
        for (index, event) in self.level.events.iter().enumerate() {
            let (low, high) = event.on;
            let here = |cause: String| Fault::at_field("on", cause).in_item("events", index);
            let twice: Vec<u8> = (low..=high).filter(|&roll| !covered.insert(roll)).collect();
            if low < 2 || high > 24 || low > high {
                self.faults.push(here("`on` is a lowest and a highest roll, from 2 to 24".into()));
            } else if let Some(roll) = twice.first() {
                self.faults.push(here(format!("two events come on a roll of {roll}")));
            }
            self.note_in(("events", index), EventAction::check_all(&event.then, self.content, "then"));
        }
        if let Some(roll) = (2..=24).find(|roll| !covered.is_empty() && !covered.contains(roll)) {
            self.faults.push(Fault::at_field("events", format!("no event comes on a roll of {roll}")));
        }
    }

    fn goal(&self) -> Result<(), Fault> {
        let level = self.level;
        let needed: Vec<Square> = match &level.goal {
            Goal::Clear => level.monsters.iter().map(|monster| monster.at).collect(),
            Goal::Reach(square) => vec![*square],
            Goal::Defeat(name) => {
                let named = level
                    .monsters
                    .iter()
                    .find(|it| it.name.as_deref().is_some_and(|own| same_name(own, name)));
                let names = level.monsters.iter().flat_map(|monster| &monster.name);
                let unknown = || Fault::unknown("monster named", name, names).in_field("goal");
                vec![named.ok_or_else(unknown)?.at]
            }
            Goal::Fetch(item) => {
                let chest = level.chests.iter().find(|chest| chest.items.contains(item));
                let hint = suggest(item.as_ref(), level.chests.iter().flat_map(|chest| &chest.items));
                vec![
                    chest
                        .ok_or_else(|| Fault::at_field("goal", format!("no chest holds \"{item}\"{hint}")))?
                        .at,
                ]
            }
        };
        if needed.is_empty() {
            return Err(Fault::at_field("monsters", "the goal is to beat every monster, and there is none"));
        }
        let field = level.ways(&self.layout.map);
        match needed.into_iter().find(|&square| !level.start.is_empty() && field.at(square).is_none()) {
            Some(square) => {
                Err(Fault::at_field("goal", format!("the goal needs {square}, and no way leads there"))
                    .on(square))
            }
            None => Ok(()),
        }
    }

    /// Reports the tiles that the party cannot walk to. A DM may have a use for one, so this is not fatal.
    fn rooms(&mut self) {
        let field = self.level.ways(&self.layout.map);
        for (index, (tile, squares)) in self
            .level
            .tiles
            .iter()
            .zip(&self.layout.tiles)
            .enumerate()
            .filter(|_| !self.level.start.is_empty())
        {
            if let Some(&middle) =
                squares.get(squares.len() / 2).filter(|_| squares.iter().all(|&it| field.at(it).is_none()))
            {
                let cause = format!("no way leads from the start to {}", tile.name);
                self.faults.push(Fault::new(cause).in_item("tiles", index).on(middle));
            }
        }
    }
}

/// Whether two typed names are the same, ignoring letter case and surrounding whitespace.
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    // A level's goal calls this for every monster after every step, and ASCII names need no allocation.
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.to_lowercase() == b.to_lowercase()
    }
}

/// Checks that a creature fits where it is placed, and adds its space to `taken`.
pub(super) fn claim(
    map: &Map,
    taken: &mut Vec<Space>,
    name: &str,
    (at, altitude): (Square, Feet),
    size: Size,
) -> Result<(), Fault> {
    let fault = |problem: &str| Fault::at(at, format!("{name} {problem} at {at}"));
    let misfit = || match map.cell(at).fill {
        _ if map.index(at).is_none() => fault("is off the map"),
        Fill::Wall => fault("is in a wall"),
        Fill::ShutDoor => fault("is in a doorway"),
        Fill::Open if map.standing(at, size).is_some() => fault("does not fit under the ceiling"),
        Fill::Open => fault("does not fit between the walls and the ceiling"),
    };
    let space = map.placed(at, size, altitude).ok_or_else(misfit)?;
    if altitude < Feet::ZERO || altitude != altitude.floored() {
        return Err(fault("needs an altitude in steps of 5 ft, from 0 up,"));
    }
    if taken.iter().any(|other| other.overlaps(space)) {
        return Err(fault("shares a space with another creature"));
    }
    taken.push(space);
    Ok(())
}
