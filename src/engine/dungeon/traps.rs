//! Traps and secret doors: setting them off, and finding them.

use bevy::prelude::World;

use crate::content::{Cost, DoorKind, Side, Skill};
use crate::engine::combat::spending;
use crate::engine::events::{GameEvent, Label, Note, WriteJournal};
use crate::engine::magic::outcomes;
use crate::engine::movement::hiding;
use crate::engine::plans::D20Test;
use crate::engine::state::{Creature, Door, Fog, Id, Trap, TrapState, WorldExt};
use crate::grid::{Block, Feet, Space, Square};

/// The distance, in squares, at which a hero notices a secret without searching, or finds one outside the
/// searched tile.
const NOTICE_DISTANCE: i32 = 2;

/// Returns the squares of the armed traps that a side knows of. Monsters know them all.
pub fn known_traps(world: &World, side: Side) -> Vec<Square> {
    let known = |state| state == TrapState::Found || (state == TrapState::Hidden && side == Side::Foes);
    world
        .with_component::<Trap>()
        .filter(|(_, trap)| known(trap.state))
        .map(|(_, trap)| trap.def.at)
        .collect()
}

/// Sets off the trap or the secret drawing under a creature, unless the DM is hiding the creature. Returns whether a trap went off.
pub fn trigger_trap_under(world: &mut World, who: Id) -> bool {
    if world.layout().has_secret_drawings
        && world.creature(who).is_present()
        && crate::engine::dungeon::drawings::spring_under(world, who)
    {
        return true;
    }
    let creature = world.creature(who);
    if creature.game_state.level().traps.is_empty()
        || !creature.is_present()
        || creature.is_hidden()
        || creature.drop() > Feet::ZERO
    {
        return false;
    }
    let under =
        |trap: &Trap| trap.state != TrapState::Spent && creature.space.footprint().contains(trap.def.at);
    let trap = world.with_component::<Trap>().find(|(_, trap)| under(trap)).map(|(id, _)| id);
    trap.map(|trap| spring(world, trap, who)).is_some()
}

pub(super) fn spring(world: &mut World, trap: Id, victim: Id) {
    let Some(def) = world.component::<Trap>(trap).map(|trap| trap.def.clone()) else { return };
    world.edit_component(trap, |trap: &mut Trap| trap.state = TrapState::Spent);
    world.say(victim, Note::SetOffTrap { trap: Label::new(&def.name) });
    outcomes::harm_at(world, &def.harm, &def.name, None, victim, def.at);
}

/// Returns the id, squares and DC to find of every hidden trap and secret door.
fn secrets(world: &World) -> Vec<(Id, [Square; 2], i32)> {
    let traps = world.with_component::<Trap>().filter(|(_, trap)| trap.state == TrapState::Hidden);
    let doors = world.with_component::<Door>().filter(|(_, door)| door.def.kind == DoorKind::Secret);
    let traps = traps.map(|(id, trap)| (id, [trap.def.at; 2], trap.def.dc.into()));
    traps.chain(doors.map(|(id, door)| (id, door.def.place().squares(), door.def.dc.into()))).collect()
}

/// Has a hero find each trap within `range` and sight with no roll, and each secret door too if `doors` is set.
pub fn sense(world: &mut World, who: Id, range: Feet, doors: bool) {
    let seeker = world.creature(who);
    let is_near = |at: &Square| {
        seeker.space.at.steps_to(*at) <= range.squares()
            && at.around(1).chain([*at]).any(|it| seeker.faces(it))
    };
    let mut found = secrets(world);
    found.retain(|(id, squares, _)| {
        seeker.is_hero() && (doors || world.component::<Trap>(*id).is_some()) && squares.iter().any(is_near)
    });
    if found.is_empty() {
        world.say(who, Note::FoundNothing);
    }
    found.into_iter().for_each(|(thing, ..)| discover(world, who, thing));
}

fn discover(world: &mut World, hero: Id, thing: Id) {
    let what = world
        .component::<Trap>(thing)
        .map_or("a secret door".into(), |trap| format!("a trap: {}", trap.def.name));
    world.record(GameEvent::Found { who: hero, what });
    world.edit_component(thing, |trap: &mut Trap| trap.state = TrapState::Found);
    world.edit_component(thing, |door: &mut Door| (door.def.kind, door.remembered) = (DoorKind::Plain, None));
}

/// Has heroes notice each nearby trap or secret door whose DC their passive Perception meets.
pub(super) fn spot(world: &mut World) {
    let party =
        Block::around(world.side(Side::Party).map(|hero| hero.space.at)).map(|it| it.grown(NOTICE_DISTANCE));
    let is_close = |square| party.is_some_and(|it| it.contains(square));
    let doorways = world.layout().doors.iter().flat_map(|it| it.place().squares());
    if !doorways.chain(world.level().traps.iter().map(|it| it.at)).any(is_close) {
        return;
    }
    for (thing, squares, dc) in secrets(world).into_iter().filter(|it| it.1.into_iter().any(is_close)) {
        let notices = |hero: Creature, at: Square| {
            let is_sharp = || D20Test::looking(hero, Space::cube(at, hero.space.z)).passive() >= dc;
            hero.space.at.steps_to(at) <= NOTICE_DISTANCE && hero.sees_square(at) && is_sharp()
        };
        let finder =
            world.side(Side::Party).find(|&hero| squares.iter().any(|&at| notices(hero, at))).map(|it| it.id);
        finder.into_iter().for_each(|hero| discover(world, hero, thing));
    }
}

/// Returns the check that a creature searches with: Perception or Investigation, whichever is better.
pub fn search_test(who: Creature) -> D20Test {
    D20Test::either_skill(who, Skill::Perception, Skill::Investigation)
}

/// Takes the Search action.
pub fn search(world: &mut World, who: Id) {
    spending::pay(world, who, Cost::Action);
    look_around(world, who);
}

/// Searches a creature's whole tile and its walls, at no cost.
pub fn look_around(world: &mut World, who: Id) {
    let at = world.creature(who).space.at;
    let total = search_test(world.creature(who)).roll(world).total;
    let (layout, searcher) = (world.layout().clone(), world.creature(who));
    let tile = layout.tile_at(at);
    let in_tile = |square: Square| match layout.tile_at(square) {
        None => {
            square.neighbours().into_iter().any(|beside| tile.is_some() && layout.tile_at(beside) == tile)
        }
        own => own == tile,
    };
    let covered = |&square: &Square| match searcher.is(&crate::content::Effect::Blind) {
        true => at.steps_to(square) <= 1 || (in_tile(square) && searcher.faces(square)),
        false => in_tile(square) || (at.steps_to(square) <= NOTICE_DISTANCE && searcher.faces(square)),
    };
    let mut found = secrets(world);
    found.retain(|(_, squares, dc)| searcher.is_hero() && total >= *dc && squares.iter().any(covered));
    if !hiding::seek(world, who, total) && found.is_empty() {
        world.say(who, Note::FoundNothing);
    }
    found.into_iter().for_each(|(thing, ..)| discover(world, who, thing));
    if let Some(tile) = tile {
        let searches = &mut world.resource_mut::<Fog>().into_inner().searches[tile.0];
        *searches = searches.saturating_add(1);
    }
}
