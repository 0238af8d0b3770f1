//! Finds what is wrong with a level before anyone plays it.

use std::collections::BTreeSet;

use super::{Content, Fault, Goal, Happening, Layout, Level, embedded, suggest};
use crate::grid::{Feet, Field, Fill, Map, Size, Space, Square};

/// The most creatures, and the most of any other thing, in one level.
pub(super) const MOST_THINGS: usize = 1000;
/// The most monsters that one event brings.
const MOST_WANDERERS: i32 = 20;

impl Level {
    /// Checks everything but the party and the monsters, which a scenario lists in its own way.
    pub(super) fn check_dungeon(&self, content: &Content) -> Result<Layout, Fault> {
        Fault::check_version(self.version, Level::VERSION)?;
        let lists = [self.tiles.len(), self.heights.len(), self.doors.len(), self.traps.len()];
        let more = [self.chests.len(), self.lights.len(), self.monsters.len(), self.party.len()];
        if lists.into_iter().chain(more).any(|count| count > MOST_THINGS) {
            return Err(Fault::near("map:", format!("a list in a level has at most {MOST_THINGS} entries")));
        }
        let layout = Layout::new(self)?;
        if layout.doors.len() > MOST_THINGS {
            return Err(Fault::near("map:", format!("a map has at most {MOST_THINGS} doors")));
        }
        self.check_tiles(&layout)?;
        let traps = self.traps.iter().map(|trap| ("traps:", "trap", trap.at));
        let chests = self.chests.iter().map(|chest| ("chests:", "chest", chest.at));
        let lights = self.lights.iter().map(|light| ("lights:", "light", light.at));
        let inscriptions = self.inscriptions.iter().map(|it| ("inscriptions:", "inscription", it.at));
        let props = self.props.iter().map(|prop| ("props:", "prop", prop.1));
        for (field, what, at) in traps.chain(chests).chain(lights).chain(inscriptions).chain(props) {
            if !layout.map.is_open(at) {
                return Err(
                    Fault::at(at, format!("the {what} at {at} is not on an open square")).under(field)
                );
            }
        }
        if let Some(light) = self.lights.iter().find(|light| light.bright < Feet::ZERO) {
            return Err(Fault::at(light.at, "a light is bright for 0 ft or more").under("lights:"));
        }
        let mut pictures =
            self.props.iter().map(|prop| &prop.0).chain(self.lights.iter().flat_map(|it| &it.prop));
        pictures.try_for_each(|name| embedded::check_picture("board", "prop", name))?;
        self.check_doors(&layout.map)?;
        let keys = self.doors.iter().flat_map(|door| &door.key);
        for item in self.chests.iter().flat_map(|chest| &chest.items).chain(keys) {
            content.find_item(item)?;
        }
        for trap in &self.traps {
            content.check_outcomes(&trap.harm.outcomes)?;
        }
        for tile in &self.tiles {
            check_happenings(&tile.then, content, |cause| Fault::quoting(&tile.name, cause))?;
        }
        self.check_events(content)?;
        Ok(layout)
    }

    /// Checks the whole level, and works out its map.
    pub fn check(&self, content: &Content) -> Result<Layout, Fault> {
        let layout = self.check_dungeon(content)?;
        if self.party.is_empty() {
            return Err(Fault::near("party:", "the party needs at least one hero"));
        }
        if self.start.len() < self.party.len() {
            let cause = format!("`start` needs a square for each of the {} heroes", self.party.len());
            return Err(Fault::near("start:", cause));
        }
        let mut taken = Vec::new();
        for (hero, &at) in self.party.iter().zip(&self.start) {
            let def = content.sheet(hero, Some(self.party_level))?;
            claim(&layout.map, &mut taken, &def.name, (at, Feet::ZERO), def.size)
                .map_err(|it| it.under("start:"))?;
        }
        for monster in &self.monsters {
            let def = content.find_creature(&monster.base)?;
            claim(&layout.map, &mut taken, &def.name, (monster.at, monster.altitude), def.size)
                .map_err(|it| it.under("monsters:"))?;
            if monster.hp == Some(0) {
                return Err(Fault::at(monster.at, "a monster needs at least 1 hit point").under("monsters:"));
            }
        }
        self.check_goal(&layout)?;
        Ok(layout)
    }

    fn check_doors(&self, map: &Map) -> Result<(), Fault> {
        for (index, door) in self.doors.iter().enumerate() {
            let problem = if door.hp == 0 {
                "needs at least 1 hit point"
            } else if door.place().squares().iter().any(|&it| map.cell(it).fill == Fill::Wall) {
                "leads into a wall or off the map"
            } else if self.doors[..index].iter().any(|earlier| earlier.place() == door.place()) {
                "is listed twice"
            } else {
                continue;
            };
            return Err(Fault::at(door.at, format!("the door at {} {problem}", door.at)).under("doors:"));
        }
        Ok(())
    }

    fn check_tiles(&self, layout: &Layout) -> Result<(), Fault> {
        for (tile, squares) in self.tiles.iter().zip(&layout.tiles) {
            if squares.is_empty() {
                return Err(Fault::quoting(&tile.name, "this tile has no open square of its own"));
            }
            if tile.pits <= Feet::ZERO {
                return Err(Fault::quoting(&tile.name, "a pit is at least 5 ft deep"));
            }
            if [tile.floor, tile.ceiling, tile.pits].iter().any(|&feet| feet != feet.floored()) {
                return Err(Fault::quoting(&tile.name, "heights and depths go in steps of 5 ft"));
            }
        }
        if let Some(height) = self.heights.iter().find(|height| height.floor != height.floor.floored()) {
            return Err(Fault::at(height.from, "heights go in steps of 5 ft").under("heights:"));
        }
        let map = &layout.map;
        for square in map.squares().filter(|&square| map.is_open(square)) {
            if !self.tiles.is_empty() && layout.tile_at(square).is_none() {
                return Err(Fault::near("tiles:", format!("the open square {square} is in no tile")));
            }
            if map.cell(square).ceiling <= map.cell(square).ground {
                let cause = format!("the floor meets the ceiling at {square}");
                let raised =
                    self.heights.iter().rfind(|it| Square::rectangle(it.from, it.to).any(|it| it == square));
                return Err(match raised {
                    Some(height) => Fault::at(height.from, cause).under("heights:"),
                    None => Fault::near("tiles:", cause),
                });
            }
        }
        Ok(())
    }

    fn check_events(&self, content: &Content) -> Result<(), Fault> {
        let mut covered = BTreeSet::new();
        for event in &self.events {
            let (low, high) = event.on;
            let here = |cause: String| Fault::near(&format!("on:({low},{high})"), cause);
            if low < 2 || high > 24 || low > high {
                return Err(here("`on` is a lowest and a highest roll, from 2 to 24".into()));
            }
            if let Some(roll) = (low..=high).find(|&roll| !covered.insert(roll)) {
                return Err(here(format!("two events come on a roll of {roll}")));
            }
            check_happenings(&event.then, content, here)?;
        }
        match (2..=24).find(|roll| !covered.is_empty() && !covered.contains(roll)) {
            Some(roll) => Err(Fault::near("events:", format!("no event comes on a roll of {roll}"))),
            None => Ok(()),
        }
    }

    fn check_goal(&self, layout: &Layout) -> Result<(), Fault> {
        let map = &layout.map;
        let needed: Vec<Square> = match &self.goal {
            Goal::Clear => self.monsters.iter().map(|monster| monster.at).collect(),
            Goal::Reach(square) => vec![*square],
            Goal::Defeat(name) => {
                let named = |name: &str| {
                    self.monsters.iter().find(|m| m.name.as_deref().is_some_and(|n| same_name(n, name)))
                };
                let names = self.monsters.iter().flat_map(|monster| &monster.name);
                let unknown =
                    || Fault { needle: "goal:".into(), ..Fault::unknown("monster named", name, names) };
                vec![named(name).ok_or_else(unknown)?.at]
            }
            Goal::Fetch(item) => {
                let chest = self.chests.iter().find(|chest| chest.items.contains(item));
                let hint = suggest(item.as_ref(), self.chests.iter().flat_map(|chest| &chest.items));
                vec![
                    chest.ok_or_else(|| Fault::near("goal:", format!("no chest holds \"{item}\"{hint}")))?.at,
                ]
            }
        };
        if needed.is_empty() {
            return Err(Fault::near("monsters:", "the goal is to beat every monster, and there is none"));
        }
        let is_door = |a, b| self.doors.iter().any(|door| [[a, b], [b, a]].contains(&door.place().squares()));
        let ways_in = |to: Square| {
            let passable = |from: &Square| {
                map.cell(*from).fill != Fill::Wall && (!map.is_barred(*from, to) || is_door(*from, to))
            };
            to.neighbours().into_iter().take(4).filter(passable).map(|from| (from, 1)).collect()
        };
        let field = Field::spread(map, &self.start[..1], ways_in, |_, _| false);
        match needed.into_iter().find(|&square| field.at(square).is_none()) {
            Some(square) => {
                Err(Fault::at(square, format!("the goal needs {square}, and no way leads there")))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn check_happenings(
    list: &[Happening],
    content: &Content,
    here: impl Fn(String) -> Fault,
) -> Result<(), Fault> {
    list.iter().try_for_each(|happening| match happening {
        Happening::Monsters(_, count) if !(1..=MOST_WANDERERS).contains(&count.most()) => {
            Err(here(format!("this brings from 1 to {MOST_WANDERERS} monsters")))
        }
        Happening::Monsters(base, _) => content.find_creature(base).map(drop),
        Happening::OneHero(harm) | Happening::EveryHero(harm) => content.check_outcomes(&harm.outcomes),
        Happening::Find(item) => content.find_item(item).map(drop),
    })
}

/// Whether two typed names are the same, but for letter case and the space around them.
pub fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Checks that a creature fits where it is put, and notes the space as taken.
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
