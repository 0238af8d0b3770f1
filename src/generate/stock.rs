//! Stocks a map that was made elsewhere with a theme's monsters, treasure and events.

use super::encounters::MonsterPlacer;
use super::rng::DungeonRng;
use super::{Recipe, ThemeName, encounters, hazards, treasure};
use crate::content::{ChestDef, Content, Fault, Goal, Level, MonsterDef};
use crate::grid::Square;

/// The fewest squares of a room that can hold a fight.
const SMALLEST_ROOM: usize = 9;
/// The most fights in a level, apart from the last.
const MOST_FIGHTS: usize = 6;

impl Recipe {
    /// Adds fights and chests to some of a level's rooms, the hardest at its goal, and replaces its events.
    pub fn stock(&self, level: &mut Level, content: &Content) -> Result<(), Fault> {
        let lot = &mut DungeonRng::new(self.seed, 3);
        let theme = self.theme.unwrap_or(ThemeName::ALL[lot.below(ThemeName::ALL.len())]).theme()?;
        let layout = level.lay_out()?;
        let goal = if let Goal::Reach(at) = level.goal { Some(at) } else { None };
        let is_free = |room: &&Vec<Square>| {
            room.len() >= SMALLEST_ROOM && level.start.iter().all(|it| !room.contains(it))
        };
        let is_last = |room: &[Square]| goal.is_some_and(|it| room.contains(&it));
        let mut rooms = lot.shuffled(layout.tiles.iter().filter(is_free));
        rooms.sort_by_key(|it| !is_last(it));
        rooms.truncate(rooms.len().div_ceil(2).min(MOST_FIGHTS + 1));
        for room in rooms {
            let mut spots =
                lot.shuffled(room.iter().copied().filter(|&it| {
                    layout.map.is_open(it) && !layout.map.cell(it).is_pit() && Some(it) != goal
                }));
            let items = if is_last(room) {
                treasure::rewards(self, lot).into()
            } else {
                vec![treasure::potion(self)]
            };
            let chest = spots.pop_if(|_| is_last(room) || lot.percent(40));
            level.chests.extend(chest.map(|at| ChestDef { at, items, locked: None }));
            let middle = spots.first().copied().unwrap_or_default();
            let doorways = layout.thresholds.iter().copied().filter(|it| room.contains(it)).collect();
            let mut placer = MonsterPlacer { map: &layout.map, floor: spots, doorways, taken: Vec::new() };
            let widest = if room.len() >= 4 * SMALLEST_ROOM { 2 } else { 1 };
            for def in encounters::for_room(is_last(room), widest, theme, self, content, lot) {
                level
                    .monsters
                    .extend(placer.place(def, middle).map(|at| MonsterDef::new(def.id.clone(), at)));
            }
        }
        (level.party_level, level.events) = (self.level(), hazards::events(theme, self, content, lot));
        level.check(content).map(drop)
    }
}
