//! A subject with more or fewer of a creature, or with its party at another level, for a sweep.

use crate::content::{Content, Level, MonsterDef, Placed, Scenario, Side, same_name};
use crate::grid::{Feet, Map, Size, Space, Square};
use crate::lab::Subject;

/// How many squares from the first of its kind an added creature may stand.
const SPREAD: i32 = 12;

/// Returns a free square for a creature, as near as can be to `origin` and in sight of it, and takes its space.
fn place(
    map: &Map,
    taken: &mut Vec<Space>,
    origin: Square,
    size: Size,
    altitude: Feet,
) -> Result<Square, String> {
    let is_sound = |at: &Square| map.is_open(*at) && !map.cell(*at).is_pit() && map.has_line(origin, *at);
    let spaces = origin.around(SPREAD).filter(is_sound).filter_map(|at| map.placed(at, size, altitude));
    let free = spaces.filter(|space| taken.iter().all(|it| !it.overlaps(*space)));
    let space = free.min_by_key(|it| it.at.steps_to(origin)).ok_or("there is no room for so many")?;
    taken.push(space);
    Ok(space.at)
}

fn missing(id: &str, known: impl Iterator<Item = String>) -> String {
    let known: std::collections::BTreeSet<String> = known.collect();
    format!("there is no \"{id}\" to count; there is {}", Vec::from_iter(known).join(", "))
}

fn recount_scenario(
    scenario: &mut Scenario,
    content: &Content,
    id: &str,
    count: usize,
) -> Result<(), String> {
    let is_one =
        |it: &Placed| same_name(&it.id, id) || it.base.as_ref().is_some_and(|it| same_name(it.as_ref(), id));
    let own: Vec<Placed> = scenario.creatures.iter().filter(|it| is_one(it)).cloned().collect();
    let known =
        || scenario.creatures.iter().map(|it| it.base.as_ref().map_or(it.id.clone(), ToString::to_string));
    let first = own.first().ok_or_else(|| missing(id, known()))?;
    let map = scenario.check(content).map_err(|it| it.cause)?.map;
    let size = first.sheet(content).map_err(|it| it.cause)?.size;
    let space = |it: &Placed| map.placed(it.at, it.sheet(content).ok()?.size, it.altitude);
    let mut taken: Vec<Space> = scenario.creatures.iter().filter_map(space).collect();
    let is_gone = |name: &str| own.iter().skip(count).any(|it| it.id.eq_ignore_ascii_case(name));
    scenario.creatures.retain(|it| !is_gone(&it.id));
    scenario.order.retain(|it| !is_gone(it));
    for _ in own.len()..count {
        let stem = first.id.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
        let is_free = |name: &String| scenario.creatures.iter().all(|it| !it.id.eq_ignore_ascii_case(name));
        let id = (2..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or_default();
        let at = place(&map, &mut taken, first.at, size, first.altitude)?;
        scenario.order.extend((!scenario.order.is_empty()).then(|| id.clone()));
        scenario.creatures.push(Placed { id, at, ..first.clone() });
    }
    (scenario.script, scenario.expect) = (Vec::new(), None);
    Ok(())
}

fn recount_level(level: &mut Level, content: &Content, id: &str, count: usize) -> Result<(), String> {
    let is_one = |it: &MonsterDef| same_name(it.base.as_ref(), id);
    let first = level.monsters.iter().find(|it| is_one(it)).cloned();
    let first = first.ok_or_else(|| missing(id, level.monsters.iter().map(|it| it.base.to_string())))?;
    let map = level.check(content).map_err(|it| it.cause)?.map;
    let size = |it: &MonsterDef| content.creatures.get(&it.base).map_or(Size::Medium, |def| def.size);
    let monsters = level.monsters.iter().filter_map(|it| map.placed(it.at, size(it), it.altitude));
    let mut taken: Vec<Space> =
        monsters.chain(level.start.iter().filter_map(|&at| map.standing(at, Size::Medium))).collect();
    let mut seen = 0;
    level.monsters.retain(|it| {
        seen += usize::from(is_one(it));
        !is_one(it) || seen <= count
    });
    for _ in seen..count {
        let at = place(&map, &mut taken, first.at, size(&first), first.altitude)?;
        level.monsters.push(MonsterDef { at, name: None, hp: None, ..first.clone() });
    }
    level.check(content).map(drop).map_err(|it| it.cause)
}

impl Subject {
    /// Returns the subject with `count` of a creature. The last are left out, or more are put round the first.
    pub(super) fn with_count(&self, id: &str, count: usize) -> Result<Subject, String> {
        let mut subject = self.clone();
        match &mut subject {
            Subject::Scenario(it) => recount_scenario(&mut it.scenario, &it.content, id, count)?,
            Subject::Level(it, _) if it.region.is_none() => {
                recount_level(std::sync::Arc::make_mut(&mut it.level), &it.content, id, count)?
            }
            _ => return Err("only a scenario's or a level's creatures can be counted".into()),
        }
        Ok(subject)
    }

    /// Returns the subject with its ready-made heroes at a level.
    pub(super) fn with_party_level(&self, level: u8) -> Result<Subject, String> {
        let mut subject = self.clone();
        let has_heroes = match &mut subject {
            Subject::Scenario(it) => {
                let heroes = &it.content.heroes;
                let is_hero = |it: &&mut Placed| {
                    it.side == Side::Party && it.base.as_ref().is_some_and(|id| heroes.contains_key(id))
                };
                let mut party: Vec<_> = it.scenario.creatures.iter_mut().filter(is_hero).collect();
                party.iter_mut().for_each(|it| it.level = Some(level));
                !party.is_empty()
            }
            Subject::Level(it, None) if it.region.is_none() => {
                std::sync::Arc::make_mut(&mut it.level).party_level = level;
                true
            }
            _ => false,
        };
        has_heroes
            .then_some(subject)
            .ok_or("only the ready-made heroes of a scenario or a level can change level".into())
    }
}
