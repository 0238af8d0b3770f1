//! Picks each room's monsters. Encounters are budgeted in experience points, with a multiplier for larger
//! groups.

use super::plan::Mark;
use super::room_graph::RoomGraph;
use super::{DungeonRng, Recipe, Role, Theme};
use crate::content::{
    Challenge, Content, CreatureDef, CreatureId, Dice, EventAction, Fault, Level, MonsterDef,
};
use crate::grid::{Feet, Map, Space, Square};

/// The budgets of an ordinary room, the lair and wandering monsters, as percentages of a fair encounter.
const ROOM: std::ops::RangeInclusive<i32> = 60..=100;
const LAIR: u32 = 160;
const WANDERING: u32 = 30;
/// The most monsters in a room.
const CROWD: usize = 7;
/// How many random groups are tried, to find one near the budget.
const TRIES: usize = 24;

type Group<'c> = Vec<&'c CreatureDef>;

/// Returns the experience budget of an encounter that is this percentage of a fair one.
fn budget(recipe: &Recipe, hundredths: u32) -> u32 {
    Challenge::fair_for_hero(recipe.level()) * u32::from(recipe.heroes.max(1)) * hundredths / 100
}

/// Returns a group's experience points, multiplied for its size.
pub fn threat(group: &[&CreatureDef]) -> u32 {
    Challenge::of_group(group.iter().map(|it| it.challenge().experience()).sum(), group.len())
}

fn kinds<'c>(ids: &[CreatureId], content: &'c Content) -> Group<'c> {
    ids.iter().filter_map(|id| content.creatures.get(id)).map(|it| &**it).collect()
}

/// Picks a group near a budget: the chief, if there is one, and monsters from one band.
fn group<'c>(
    chief: Option<&'c CreatureDef>,
    budget: u32,
    fits: impl Fn(&CreatureDef) -> bool,
    theme: &Theme,
    content: &'c Content,
    lot: &mut DungeonRng,
) -> Group<'c> {
    let is_led = |band: &&Vec<CreatureId>| chief.is_some_and(|it| band.contains(&it.id));
    let own: Vec<_> = theme.bands.iter().filter(is_led).collect();
    let draw = |attempt: usize| {
        let band =
            lot.pick(&own).copied().filter(|_| attempt < TRIES / 2).or_else(|| lot.pick(&theme.bands))?;
        let mut kinds = lot.shuffled(kinds(band, content));
        kinds.retain(|it| {
            threat(&[it]) * 20 >= budget
                && fits(it)
                && chief.is_none_or(|chief| it.challenge() < chief.challenge())
        });
        kinds.truncate(2);
        let mut group: Group = chief.into_iter().collect();
        for _ in 0..2 * CROWD {
            group.extend(lot.pick(&kinds));
            if group.len() > chief.iter().len() && (group.len() > CROWD || threat(&group) * 10 > budget * 11)
            {
                group.pop();
            }
        }
        Some(group)
    };
    let groups = (0..TRIES).filter_map(draw).filter(|it| !it.is_empty());
    // Any group within a fifth of the budget will do, so that the same group does not always win.
    groups
        .min_by_key(|it| threat(it).abs_diff(budget).max(budget / 5))
        .unwrap_or_else(|| chief.into_iter().collect())
}

/// Picks the monsters of a room of any shape, with none more than `widest` squares across.
pub fn for_room<'c>(
    is_lair: bool,
    widest: i32,
    theme: &Theme,
    recipe: &Recipe,
    content: &'c Content,
    lot: &mut DungeonRng,
) -> Group<'c> {
    let share = if is_lair { LAIR } else { lot.within(ROOM) as u32 };
    group(None, budget(recipe, share), |it| it.size.span() <= widest, theme, content, lot)
}

/// Picks a few wandering monsters of one kind, for the event table.
pub fn wanderers(
    theme: &Theme,
    recipe: &Recipe,
    content: &Content,
    lot: &mut DungeonRng,
) -> Option<EventAction> {
    let (budget, all) = (budget(recipe, WANDERING), theme.bands.concat());
    let groups =
        kinds(&all, content).into_iter().flat_map(|kind| (1..=3).map(move |count| vec![kind; count]));
    let group =
        lot.shuffled(groups).into_iter().min_by_key(|it| threat(it).abs_diff(budget).max(budget / 4))?;
    Some(EventAction::Monsters(group.first()?.id.clone(), Dice::flat(group.len() as i32)))
}

/// Places monsters in one room.
pub struct MonsterPlacer<'b> {
    pub map: &'b Map,
    /// The squares that monsters may stand on.
    pub floor: Vec<Square>,
    pub doorways: Vec<Square>,
    /// The spaces that monsters, chests, traps and lights already occupy.
    pub taken: Vec<Space>,
}

impl MonsterPlacer<'_> {
    /// Whether a space is on level, free floor inside the room.
    fn is_good(&self, space: &Space) -> bool {
        let is_level = |it: Square| {
            self.floor.contains(&it) && self.map.cell(it).floor == space.z && !self.map.cell(it).is_pit()
        };
        space.footprint().squares().all(is_level) && self.taken.iter().all(|it| !it.overlaps(*space))
    }

    /// Claims level floor that fits a monster, as near to `wanted` as possible and preferably away from the
    /// doorways.
    pub fn place(&mut self, def: &CreatureDef, wanted: Square) -> Option<Square> {
        let is_good = |space: &Space| space.span == def.size.span() && self.is_good(space);
        let cost = |space: &Space| {
            let is_at_a_door = self.doorways.iter().any(|&it| space.footprint().is_within(2, it.into()));
            let crowding =
                self.taken.iter().filter(|it| it.footprint().is_within(1, space.footprint())).count();
            (is_at_a_door, space.at.steps_to(wanted) + crowding as i32)
        };
        let spaces = self.floor.iter().filter_map(|&at| self.map.placed(at, def.size, Feet::ZERO));
        let space = spaces.filter(is_good).min_by_key(cost)?;
        self.taken.push(space);
        Some(space.at)
    }
}

/// Adds monsters to the main rooms, except the entrance.
pub fn stock(
    level: &mut Level,
    room_graph: &RoomGraph,
    theme: &Theme,
    recipe: &Recipe,
    chief: &str,
    content: &Content,
    lot: &mut DungeonRng,
) -> Result<(), Fault> {
    let map = level.lay_out()?.map;
    for (index, room) in room_graph.rooms.iter().enumerate().filter(|it| it.1.role().is_main()).skip(1) {
        let things = level
            .chests
            .iter()
            .map(|it| it.at)
            .chain(level.traps.iter().map(|it| it.at))
            .chain(level.lights.iter().map(|it| it.at));
        let taken = things
            .filter(|&it| room.block.contains(it))
            .map(|it| Space::cube(it, map.cell(it).floor))
            .collect();
        let (floor, doorways) =
            (room.block.grown(-1).squares().collect(), room_graph.doorways(index).collect());
        let mut billet = MonsterPlacer { map: &map, floor, doorways, taken };
        // Monsters keep to the side of the room that is far from its entrance.
        let way_in = room_graph.doorways(index).next().unwrap_or(room.block.min);
        let (middle, mut posts) = (room.block.middle(), lot.shuffled(room.marked(Mark::Post)));
        let rear = middle + Square::new((middle.x - way_in.x) / 2, (middle.y - way_in.y) / 2);
        let throne = room.marked(Mark::Chief).first().copied();
        let (boss, share) = match room.role() {
            Role::Lair => {
                // The boss gets half of the budget, so that some is left for its guards.
                let most = budget(recipe, LAIR) / 2;
                let bosses = lot.shuffled(kinds(&theme.bosses, content)).into_iter();
                (
                    bosses
                        .min_by_key(|it| (threat(&[it]) > most, threat(&[it]).abs_diff(most).max(most / 2))),
                    LAIR,
                )
            }
            // In a long dungeon, some rooms are left empty for suspense.
            Role::Hall if room_graph.rooms.len() > 7 && lot.percent(45) => continue,
            _ => (None, lot.within(ROOM) as u32),
        };
        let (ambush, unwary) = (boss.is_none() && lot.percent(12), boss.is_none() && lot.percent(15));
        let has_floor = |span: i32| {
            room.block
                .grown(-1)
                .squares()
                .any(|at| billet.is_good(&Space { span, ..Space::cube(at, map.cell(at).floor) }))
        };
        let widest = (2..=4).take_while(|&span| has_floor(span)).last().unwrap_or(1);
        for (place, def) in
            group(boss, budget(recipe, share), |it| it.size.span() <= widest, theme, content, lot)
                .into_iter()
                .enumerate()
        {
            let (is_chief, shoots) =
                (boss.is_some() && place == 0, def.attacks.iter().any(|it| it.range.is_some()));
            let near = throne.unwrap_or(rear) + Square::new(lot.within(-2..=2), lot.within(-2..=2));
            let wanted = throne.filter(|_| is_chief).or_else(|| posts.pop_if(|_| shoots)).unwrap_or(near);
            let name = is_chief.then(|| chief.into());
            let monster = |at| MonsterDef {
                name,
                ambush,
                unwary: unwary && !ambush,
                ..MonsterDef::new(def.id.clone(), at)
            };
            level.monsters.extend(billet.place(def, wanted).map(monster));
        }
    }
    Ok(())
}
