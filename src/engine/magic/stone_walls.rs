//! Conjured walls of stone: raising one, getting clear of it, and breaking its panels.

use std::collections::BTreeSet;

use bevy::prelude::World;

use super::zones;
use crate::content::{Ability, Cost, ObjectDef, ZoneDef, ZoneTrigger};
use crate::engine::combat::{FreeMove, d20_rolls, spending};
use crate::engine::dungeon::doors;
use crate::engine::events::{Label, MoveKind, Note, WriteJournal};
use crate::engine::movement::falling;
use crate::engine::query::reach;
use crate::engine::questions::{Prompt, SquareChoice, ask};
use crate::engine::state::{Creature, Id, WorldExt, Zone, zone};
use crate::grid::{Cell, Feet, Fill, Map, Space, Square, Terrain};

/// A creature counts as enclosed if a wall leaves it no door and at most this many squares.
const LARGEST_ENCLOSURE: usize = 25;

/// The least height of a wall.
const LOWEST: Feet = Feet(10);

/// Returns the squares that a wall would shut a creature into, if it would enclose the creature.
fn enclosure(world: &World, wall: &[Square], from: Square) -> Option<BTreeSet<Square>> {
    let (map, doors) = (world.map(), &world.layout().doors);
    let (mut inside, mut rim, mut meets_wall) = (BTreeSet::from([from]), vec![from], false);
    while let Some(at) = rim.pop() {
        let has_way_out =
            at.sides().iter().any(|it| map.index(*it).is_none() || map.cell(*it).fill == Fill::ShutDoor)
                || doors.iter().any(|door| door.place().squares().contains(&at));
        if has_way_out || inside.len() > LARGEST_ENCLOSURE {
            return None;
        }
        meets_wall |= at.sides().iter().any(|it| wall.contains(it));
        rim.extend(map.sides(at).filter(|it| !wall.contains(it) && inside.insert(*it)));
    }
    meets_wall.then_some(inside)
}

/// Whether a wall on some squares would shut a creature in.
pub fn would_enclose(wall: &[Square], who: Creature) -> bool {
    !wall.contains(&who.space.at) && enclosure(who.world, wall, who.space.at).is_some()
}

/// Lets each creature that a wall would enclose make a Dexterity saving throw, and use its reaction to get
/// out.
fn let_escape(world: &mut World, zone: &Zone) {
    let Some(caster) = zone.outcome_set.by else { return };
    let dc = zone.outcome_set.save.map_or(world.creature(caster).spell_dc(), |it| it.1);
    let is_able = |it: &Creature| {
        it.id != caster && it.can_react() && it.speed() > Feet::ZERO && !is_in(zone, it.space)
    };
    let enclosed = world
        .present()
        .filter(is_able)
        .filter_map(|it| Some((it.id, enclosure(world, &zone.squares, it.space.at)?)));
    for (who, inside) in enclosed.collect::<Vec<_>>() {
        world.say(who, Note::WallWouldEnclose { spell: Label::new(&zone.outcome_set.name) });
        if d20_rolls::saves(world, who, Ability::Dex, dc) {
            let prompt = Prompt::EscapeWall { wall: (&zone.outcome_set.name).into(), who };
            let is_clear = |space: Space| !inside.contains(&space.at) && !is_in(zone, space);
            if let Some(path) = FreeMove::Speed.ask(world, who, prompt, is_clear) {
                spending::pay(world, who, Cost::Reaction);
                FreeMove::Speed.go(world, who, &path);
            }
        }
    }
}

fn is_in(zone: &Zone, space: Space) -> bool {
    space.footprint().squares().any(|it| zone.squares.contains(&it))
}

/// Pushes each creature in a wall's squares to the side that the caster picks.
fn push_aside(world: &mut World, zone: &Zone) {
    for who in world.present().filter(|it| is_in(zone, it.space)).map(|it| it.id).collect::<Vec<_>>() {
        let creature = world.creature(who);
        let Space { at, span, z } = creature.space;
        let beside = at.around(span).filter(|&it| world.map().has_line(at, it));
        let spaces = beside.filter_map(|at| world.map().standing(at, creature.sheet.size));
        let mut free: Vec<Space> =
            spaces.filter(|&it| !is_in(zone, it) && reach::occupant(world, it, who).is_none()).collect();
        free.sort_by_key(|it| (it.at.x - at.x).abs() + (it.at.y - at.y).abs());
        let squares: Vec<Square> = free.iter().map(|it| it.at).collect();
        let Some(&nearest) = squares.first() else { continue };
        let prompt = Prompt::PushedByWall { wall: (&zone.outcome_set.name).into(), who };
        let caster = zone.outcome_set.by.filter(|&by| creature.is_known_to(creature.other(by).side()));
        let picked = caster
            .map_or(nearest, |by| ask::ask_square(world, by, prompt, SquareChoice::new(squares, nearest)));
        if let Some(to) = free.into_iter().find(|it| it.at == picked) {
            falling::place(world, who, Space { z: to.z.max(z), ..to }, MoveKind::Step);
        }
    }
}

/// Clears a wall's squares and sets its height and panels, before it is put on the board.
pub(super) fn raise(world: &mut World, zone: &mut Zone) {
    zone.squares.retain(|at| !world.layout().doors.iter().any(|door| door.place().squares().contains(at)));
    push_aside(world, zone);
    let_escape(world, zone);
    zone.squares.retain(|&at| !world.creatures().any(|it| it.space.footprint().contains(at)));
    let length = Feet::SQUARE * zone.squares.len().max(1) as i32;
    let highest = zone.def.square_feet.map(|area| Feet(i32::from(area) / length.0).floored().max(LOWEST));
    zone.def.height = zone.def.height.into_iter().chain(highest).min();
    let mut left = zone.squares.clone();
    while let Some(hp) = zone.def.panel.as_ref().map(|it| it.hp).filter(|_| !left.is_empty()) {
        let first = left.remove(0);
        let second = left.iter().position(|it| first.sides().contains(it)).map(|place| left.remove(place));
        zone.panels.push(([first, second.unwrap_or(first)], hp));
    }
}

/// Adds a wall to a map: as rock where it reaches the ceiling, and elsewhere as something to fly over.
pub(super) fn build(zone: &Zone, map: &mut Map) {
    let top = zone.def.height.map_or(Cell::SKY, |height| zone.origin.z + height);
    for &square in &zone.squares {
        map.edit(square, |cell| match top + Feet::SQUARE <= cell.ceiling {
            true if top > cell.floor => (cell.floor, cell.ground, cell.terrain) = (top, top, Terrain::Sheer),
            true => {}
            false => cell.fill = Fill::Wall,
        });
    }
}

/// Returns the squares of every standing panel.
pub fn squares(world: &World) -> impl Iterator<Item = Square> {
    zone::all(world).iter().flat_map(|zone| &zone.panels).flat_map(|it| it.0)
}

/// Returns the object definition and remaining hit points of the panel in a square.
pub fn panel_at(world: &World, at: Square) -> Option<(&ObjectDef, u16)> {
    let of = |zone: &'_ Zone| zone.panels.iter().find(|it| it.0.contains(&at)).map(|it| it.1);
    zone::all(world).iter().find_map(|zone| zone.def.panel.as_ref().zip(of(zone)))
}

/// Returns one square of each panel that is in or beside some squares.
pub fn panels_beside(world: &World, squares: &[Square]) -> Vec<Square> {
    let is_near = |at: &Square| squares.contains(at) || at.sides().iter().any(|it| squares.contains(it));
    zone::all(world)
        .iter()
        .flat_map(|zone| &zone.panels)
        .filter_map(|it| it.0.into_iter().find(is_near))
        .collect()
}

/// Sets the hit points of the panel in a square. At 0, the panel leaves a gap.
pub fn set_panel(world: &mut World, at: Square, hp: u16) {
    let mut breaches = Vec::new();
    for zone in &mut world.game_state_mut().zones {
        zone.panels.iter_mut().filter(|it| it.0.contains(&at)).for_each(|it| it.1 = hp);
        let mut broken: Vec<Square> =
            zone.panels.extract_if(.., |it| it.1 == 0).flat_map(|it| it.0).collect();
        broken.dedup();
        zone.squares.retain(|it| !broken.contains(it));
        breaches.extend((zone.def.breach && !broken.is_empty()).then(|| {
            let def = ZoneDef { on: vec![ZoneTrigger::Enter], height: zone.def.height, ..ZoneDef::default() };
            Zone {
                def,
                squares: broken,
                panels: Vec::new(),
                met: Vec::new(),
                entered: Vec::new(),
                ..zone.clone()
            }
        }));
    }
    world.game_state_mut().zones.extend(breaches);
    if hp == 0 {
        zones::end_where(world, |zone| zone.def.panel.is_some() && zone.squares.is_empty());
        doors::rebuild_board(world);
        drop_those_on_top(world);
    }
}

/// Makes creatures fall if the wall that they stood on is gone.
pub(super) fn drop_those_on_top(world: &mut World) {
    let raised: Vec<Id> = world.present().filter(|it| it.drop() > Feet::ZERO).map(|it| it.id).collect();
    raised.into_iter().for_each(|who| falling::check_support(world, who));
}
