//! Doors, chests and traps.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::d20::{Kind, Roll, Test};
use super::journal::{Happened, Record};
use super::*;
use crate::content::{Basic, ChestDef, Cost, DoorDef, DoorKind, ItemId, Side, Skill, TrapDef};
use crate::grid::{Block, Feet, Footprint, Place, Space, Square};

/// The armour class of a door.
pub(super) const DOOR_ARMOUR: u8 = 15;
/// How much harder a lock is to force than to pick.
const FORCING_A_LOCK: i32 = 5;
/// A try to disarm a trap that fails by this much sets it off.
const FUMBLE: i32 = 5;
/// How near a hero notices a hidden thing without searching, and finds one outside its own tile.
const NOTICE: i32 = 2;
static TOOLS: ItemId = ItemId::of("thieves-tools");

/// How a door stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaf {
    Shut,
    Open,
    Broken,
}

/// A door. Once it has been forced, unlocked or found, its kind is plain.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Door {
    pub def: DoorDef,
    pub leaf: Leaf,
    /// How the party last saw it, if it has changed since.
    pub remembered: Option<(DoorKind, Leaf)>,
}

/// How far the party has got with a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrapState {
    Hidden,
    Found,
    Spent,
}

/// A trap.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Trap {
    pub def: TrapDef,
    pub state: TrapState,
}

/// A chest.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Chest {
    pub def: ChestDef,
    pub open: bool,
}

pub(super) fn rebuild_board(world: &mut World) {
    senses::stir(world);
    if world.layout().doors.is_empty() && world.scene().zones.is_empty() && *world.map() == world.layout().map
    {
        return;
    }
    let mut map = world.layout().map.clone();
    world.all::<Door>().for_each(|(_, door)| map.set_shut(door.def.place(), door.leaf == Leaf::Shut));
    zones::build(world, &mut map);
    world.scene_mut().map = map;
}

fn swing(world: &mut World, id: Id, leaf: Leaf) {
    set_door(world, id, DoorKind::Plain, leaf);
}

/// Only a shut door can be more than plain.
pub(super) fn set_door(world: &mut World, id: Id, kind: DoorKind, leaf: Leaf) {
    world.edit(id, |door: &mut Door| {
        door.remembered.get_or_insert((door.def.kind, door.leaf));
        (door.leaf, door.def.kind) = (leaf, if leaf == Leaf::Shut { kind } else { DoorKind::Plain });
    });
    if let Some(place) = world.part::<Door>(id).map(|door| door.def.place()) {
        world.scene_mut().map.set_shut(place, leaf == Leaf::Shut);
    }
    senses::stir(world);
    look_at_doors(world);
}

/// The party catches up with each changed door that a hero has a line to.
pub(super) fn look_at_doors(world: &mut World) {
    for id in changed_in_view(world) {
        world.edit(id, |door: &mut Door| door.remembered = None);
    }
}

fn changed_in_view(world: &World) -> Vec<Id> {
    let horizon = senses::horizon(world);
    let is_seen = |square| horizon(square) && world.side(Side::Party).any(|hero| hero.faces(square));
    let changed = world.all::<Door>().filter(|(_, door)| door.remembered.is_some());
    changed.filter(|(_, door)| door.def.place().squares().into_iter().any(is_seen)).map(|it| it.0).collect()
}

/// Refuses to shut a door on anyone.
pub(super) fn can_shut(world: &World, place: Place) -> Verdict {
    let blocks = |other: Creature| place.squares().iter().all(|&it| other.space.footprint().contains(it));
    require(!world.creatures().any(|it| !it.is_dead() && blocks(it)), Refusal::Occupied(place.squares()[0]))
}

/// The shut door that something meets on shifting from one footprint to the next.
pub(super) fn door_between(world: &World, from: Footprint, to: Footprint) -> Option<Id> {
    let meets = |door: &Door| match door.def.place() {
        Place::In(square) => to.contains(square),
        Place::Between(a, b) => (from.contains(a) && to.contains(b)) || (from.contains(b) && to.contains(a)),
    };
    world.all::<Door>().find(|(_, door)| door.leaf == Leaf::Shut && meets(door)).map(|(id, _)| id)
}

/// Damages a door, which breaks at 0 hit points.
pub fn batter(world: &mut World, id: Id, damage: i32) {
    let Some(door) = world.part::<Door>(id).filter(|_| damage > 0) else { return };
    let (hp, secret) = ((i32::from(door.def.hp) - damage).max(0) as u16, door.def.kind == DoorKind::Secret);
    world.edit(id, |door: &mut Door| door.def.hp = hp);
    if hp == 0 {
        world.narrate(format!("The door takes {damage} damage and breaks."));
        swing(world, id, Leaf::Broken);
    } else if !secret {
        world.narrate(format!("The door takes {damage} damage."));
    }
}

/// Damages each shut door that is in an area, or at its edge.
pub(super) fn wreck(world: &mut World, squares: &[Square], damage: i32) {
    let is_hit = |door: &Door| match door.def.place() {
        Place::In(at) => at.sides().iter().any(|it| squares.contains(it)),
        Place::Between(a, b) => squares.contains(&a) || squares.contains(&b),
    };
    let doors: Vec<Id> =
        world.all::<Door>().filter(|it| it.1.leaf == Leaf::Shut && is_hit(it.1)).map(|it| it.0).collect();
    doors.into_iter().for_each(|door| batter(world, door, damage));
}

/// The live traps that a side knows of. Monsters know their own dungeon.
pub fn known_traps(world: &World, side: Side) -> Vec<Square> {
    let known = |state| state == TrapState::Found || (state == TrapState::Hidden && side == Side::Foes);
    world.all::<Trap>().filter(|(_, trap)| known(trap.state)).map(|(_, trap)| trap.def.at).collect()
}

/// Sets off the trap that a creature stands on, unless the DM is hiding it. Says whether there was one.
pub(super) fn tread(world: &mut World, who: Id) -> bool {
    let creature = world.creature(who);
    if creature.scene.level().traps.is_empty()
        || !creature.is_present()
        || creature.is_hidden()
        || creature.drop() > Feet::ZERO
    {
        return false;
    }
    let under =
        |trap: &Trap| trap.state != TrapState::Spent && creature.space.footprint().contains(trap.def.at);
    let trap = world.all::<Trap>().find(|(_, trap)| under(trap)).map(|(id, _)| id);
    trap.map(|trap| spring(world, trap, who)).is_some()
}

fn spring(world: &mut World, trap: Id, victim: Id) {
    let Some(def) = world.part::<Trap>(trap).map(|trap| trap.def.clone()) else { return };
    world.edit(trap, |trap: &mut Trap| trap.state = TrapState::Spent);
    world.say(victim, format!("{{who}} sets off a trap: {}!", def.name));
    outcomes::harm_at(world, &def.harm, &def.name, None, victim, def.at);
}

/// Every hidden trap and secret door: its id, its squares and the DC to find it.
fn secrets(world: &World) -> Vec<(Id, [Square; 2], i32)> {
    let traps = world.all::<Trap>().filter(|(_, trap)| trap.state == TrapState::Hidden);
    let doors = world.all::<Door>().filter(|(_, door)| door.def.kind == DoorKind::Secret);
    let traps = traps.map(|(id, trap)| (id, [trap.def.at; 2], trap.def.dc.into()));
    traps.chain(doors.map(|(id, door)| (id, door.def.place().squares(), door.def.dc.into()))).collect()
}

fn discover(world: &mut World, hero: Id, thing: Id) {
    let what =
        world.part::<Trap>(thing).map_or("a secret door".into(), |trap| format!("a trap: {}", trap.def.name));
    world.record(Happened::Found { who: hero, what });
    world.edit(thing, |trap: &mut Trap| trap.state = TrapState::Found);
    world.edit(thing, |door: &mut Door| (door.def.kind, door.remembered) = (DoorKind::Plain, None));
}

/// Heroes notice the secrets near them that their passive Perception is up to.
pub(super) fn spot(world: &mut World) {
    let party = Block::around(world.side(Side::Party).map(|hero| hero.space.at)).map(|it| it.grown(NOTICE));
    let is_close = |square| party.is_some_and(|it| it.contains(square));
    for (thing, squares, dc) in secrets(world).into_iter().filter(|it| it.1.into_iter().any(is_close)) {
        let notices = |hero: Creature, at: Square| {
            let is_sharp = || Test::looking(hero, Space::cube(at, hero.space.z)).passive() >= dc;
            hero.space.at.steps_to(at) <= NOTICE && hero.sees_square(at) && is_sharp()
        };
        let finder =
            world.side(Side::Party).find(|&hero| squares.iter().any(|&at| notices(hero, at))).map(|it| it.id);
        finder.into_iter().for_each(|hero| discover(world, hero, thing));
    }
}

/// The check that a creature searches with.
pub fn search_test(who: Creature) -> Test {
    Test::either_skill(who, Skill::Perception, Skill::Investigation)
}

/// Searches the searcher's whole tile and its walls.
pub(super) fn search(world: &mut World, who: Id) {
    budget::pay(world, who, Cost::Action);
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
        false => in_tile(square) || (at.steps_to(square) <= NOTICE && searcher.faces(square)),
    };
    let mut found = secrets(world);
    found.retain(|(_, squares, dc)| searcher.is_hero() && total >= *dc && squares.iter().any(covered));
    if !stealth::seek(world, who, total) && found.is_empty() {
        world.say(who, "{who} finds nothing.");
    }
    found.into_iter().for_each(|(thing, ..)| discover(world, who, thing));
    if let Some(tile) = tile {
        let searches = &mut world.resource_mut::<Fog>().into_inner().searches[tile.0];
        *searches = searches.saturating_add(1);
    }
}

/// Where a door, chest or trap is, if it is one that the party could know of.
pub fn place_of(world: &World, thing: Id) -> Option<Place> {
    let door =
        world.part::<Door>(thing).filter(|it| it.def.kind != DoorKind::Secret).map(|it| it.def.place());
    let trap = || {
        world.part::<Trap>(thing).filter(|it| it.state != TrapState::Hidden).map(|it| Place::In(it.def.at))
    };
    door.or_else(trap).or_else(|| world.part::<Chest>(thing).map(|it| Place::In(it.def.at)))
}

/// Whether a creature could lay a hand on something at a place.
pub fn within_reach(who: Creature, place: Place) -> bool {
    place.squares().into_iter().any(|square| {
        let at_hand = who.reaches(Space::cube(square, who.scene.map().cell(square).floor), Feet::SQUARE);
        if matches!(place, Place::In(_)) {
            at_hand
        } else {
            at_hand && who.space.footprint().contains(square)
        }
    })
}

/// What handling a thing takes.
pub struct Attempt {
    pub cost: Cost,
    /// The roll that decides it, if one does.
    pub test: Option<Test>,
}

/// Whether a creature can handle a thing in this way.
pub fn plan(who: Creature, thing: Id, how: Handling) -> Result<Attempt, Refusal> {
    let attempt = attempt(who, thing, how)?;
    let place = place_of(who.world, thing).ok_or(Refusal::CannotHandle)?;
    require(within_reach(who, place), Refusal::OutOfReach).map(|()| attempt)
}

/// What handling a thing in this way would take, if the creature were beside it.
pub fn attempt(who: Creature, thing: Id, how: Handling) -> Result<Attempt, Refusal> {
    let world = who.world;
    let place = place_of(world, thing).ok_or(Refusal::CannotHandle)?;
    let (door, chest) = (world.part::<Door>(thing), world.part::<Chest>(thing).filter(|chest| !chest.open));
    let shut = door.filter(|door| door.leaf == Leaf::Shut).map(|door| &door.def);
    let of_kind = |kind| shut.filter(|def| def.kind == kind).map(|def| i32::from(def.dc));
    let lock = of_kind(DoorKind::Locked).or(chest.and_then(|chest| chest.def.locked).map(i32::from));
    let trap = world.part::<Trap>(thing).filter(|trap| trap.state == TrapState::Found);
    let has_tools = who.gear().any(|(_, item)| item.id == TOOLS);
    let light_touch = || match who.budget().turn.interacted {
        false => budget::can_act(who).map(|()| Cost::Free),
        true => budget::price(who, Basic::Handle),
    };
    let with_action =
        |test| budget::can_pay(who, Cost::Action).map(|()| Attempt { cost: Cost::Action, test: Some(test) });
    let deftly = |test| budget::price(who, Basic::Handle).map(|cost| Attempt { cost, test: Some(test) });
    match how {
        Handling::Open if shut.is_some() || chest.is_some() => {
            let key = shut.and_then(|def| def.key.as_ref());
            let has_key =
                world.side(who.side()).flat_map(Creature::gear).any(|(_, item)| Some(&item.id) == key);
            require(of_kind(DoorKind::Stuck).is_none(), Refusal::Stuck)?;
            require(lock.is_none() || has_key, Refusal::Locked)?;
            let cost = if chest.is_some() { budget::price(who, Basic::Handle)? } else { light_touch()? };
            Ok(Attempt { cost, test: None })
        }
        Handling::Close if door.is_some_and(|door| door.leaf == Leaf::Open) => {
            can_shut(world, place)?;
            Ok(Attempt { cost: light_touch()?, test: None })
        }
        Handling::Pick => {
            let dc = lock.ok_or(Refusal::CannotHandle)?;
            require(has_tools, Refusal::NoTools)?;
            deftly(Test::skill(who, Skill::ThievesTools).against(dc))
        }
        Handling::Force => {
            let dc = of_kind(DoorKind::Stuck)
                .or(lock.map(|dc| dc + FORCING_A_LOCK))
                .ok_or(Refusal::CannotHandle)?;
            with_action(Test::skill(who, Skill::Athletics).against(dc))
        }
        Handling::Smash if shut.is_some_and(|def| def.kind != DoorKind::Plain) => {
            let weapon =
                who.sheet.attacks.iter().find(|attack| attack.range.is_none()).ok_or(Refusal::NotKnown)?;
            let kind = Kind::Check(crate::content::Ability::Str, None);
            with_action(
                Test::new(who, kind, "blow at the door", &[("to hit", weapon.to_hit.into())])
                    .against(DOOR_ARMOUR),
            )
        }
        Handling::Disarm => {
            let dc = trap.ok_or(Refusal::CannotHandle)?.def.dc;
            deftly(
                Test::skill(who, if has_tools { Skill::ThievesTools } else { Skill::SleightOfHand })
                    .against(dc),
            )
        }
        Handling::Open | Handling::Close | Handling::Smash => Err(Refusal::CannotHandle),
    }
}

pub(super) fn handle(world: &mut World, who: Id, thing: Id, how: Handling) -> Verdict {
    let Attempt { cost, test } = plan(world.creature(who), thing, how)?;
    if matches!(how, Handling::Force | Handling::Smash) {
        budget::pay(world, who, cost)
    } else {
        budget::pay_for_basic(world, who, cost)
    }
    world.edit(who, |budget: &mut Budget| budget.turn.interacted |= cost == Cost::Free);
    let roll = test.map(|test| test.roll(world));
    conclude(world, who, thing, how, roll);
    Ok(())
}

/// What comes of handling a thing. With no roll, it works.
pub(super) fn conclude(world: &mut World, who: Id, thing: Id, how: Handling, roll: Option<Roll>) {
    let chest = world.part::<Chest>(thing).map(|chest| chest.def.items.clone());
    let noun = if chest.is_some() { "chest" } else { "door" };
    match (how, roll) {
        (Handling::Disarm, roll) if roll.as_ref().is_none_or(|roll| roll.success) => {
            world.say(who, "{who} disarms the trap.");
            world.edit(thing, |trap: &mut Trap| trap.state = TrapState::Spent);
        }
        (Handling::Disarm, Some(roll)) if roll.needs >= Some(roll.total + FUMBLE) => {
            spring(world, thing, who)
        }
        (Handling::Disarm, _) => world.say(who, "{who} gets nowhere with the trap."),
        (_, Some(roll)) if !roll.success => world.say(who, format!("The {noun} holds against {{who}}.")),
        (Handling::Smash, _) => {
            if let Some(weapon) =
                world.creature(who).sheet.attacks.iter().find(|it| it.range.is_none()).cloned()
            {
                let wound = damage::roll(world, Some(who), &weapon.damage, weapon.kind, &weapon.name);
                batter(world, thing, wound.amount);
            }
        }
        (Handling::Close, _) => {
            world.say(who, "{who} shuts the door.");
            swing(world, thing, Leaf::Shut);
        }
        (Handling::Open | Handling::Pick | Handling::Force, _) => {
            world.say(who, format!("{{who}} opens the {noun}."));
            swing(world, thing, Leaf::Open);
            world.edit(thing, |chest: &mut Chest| chest.open = true);
            chest.iter().flatten().for_each(|item| gear::find(world, who, item));
        }
    }
}
