//! The DM's commands on creatures: placing, adding, hiding and editing them.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{ConditionDef, CreatureDef, Effect, HeroDef, Side, Standing};
use crate::engine::character::{levels, status};
use crate::engine::combat::{conditions, death};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::{encounters, noticing, setup, tiles};
use crate::engine::events::{MoveKind, Note, WriteJournal, journal};
use crate::engine::magic::summons;
use crate::engine::movement::{falling, steps};
use crate::engine::plans::Damage;
use crate::engine::query::{explored, reach};
use crate::engine::state::conditions::{DEAD, DYING, FLYING, HANGING, SQUEEZING, STABLE};
use crate::engine::state::{
    Creature, Fog, Health, HeroBuild, Id, Identity, Naming, Offstage, Seat, Seats, Sighting, Stance,
    StatBlock, WorldExt,
};
use crate::grid::{Feet, Size, Space, Square};

/// Whether the DM can apply a condition directly. The engine derives the others from hit points, height and
/// the like.
pub fn is_settable(def: &ConditionDef) -> bool {
    def.standing != Standing::Managed
        && ![&DEAD, &DYING, &STABLE, &SQUEEZING].contains(&&def.id)
        && !def.effects.contains(&Effect::Aloft)
        && !def.id.as_ref().starts_with("exhaustion-")
}

/// Checks that no other creature occupies a space, including one that is not on the board yet.
fn vacant(world: &World, space: Space, except: Option<Id>) -> Result<Space, Refusal> {
    let is_apart = |other: Creature| except.is_none_or(|id| other.id != id && other.mount() != Some(id));
    let is_there = |other: Creature| is_apart(other) && !other.is_dead() && other.space.overlaps(space);
    require(!world.creatures().any(is_there), Refusal::Occupied(space.at)).map(|()| space)
}

/// Returns the space that a new creature of this size would occupy at a square.
pub fn room_for(world: &World, size: Size, at: Square) -> Result<Space, Refusal> {
    vacant(world, world.map().standing(at, size).ok_or(Refusal::Blocked(at))?, None)
}

/// Returns the space that a creature would occupy at a square. A flyer keeps its height where it can.
pub(super) fn spot_for(who: Creature, at: Square) -> Result<Space, Refusal> {
    let map = who.game_state.map();
    let ground = map.standing(at, who.sheet.size).ok_or(Refusal::Blocked(at))?;
    let highest = (map.ceiling(ground.footprint()) - ground.height()).max(ground.z);
    let z = if who.is_airborne() { who.space.z.clamp(ground.z, highest) } else { ground.z };
    vacant(who.world, Space { z, ..ground }, Some(who.id))
}

/// Returns the space that a creature would occupy at a height above the floor.
pub(super) fn raised(who: Creature, height: Feet) -> Result<Space, Refusal> {
    let (map, footprint) = (who.game_state.map(), who.space.footprint());
    let room = (map.ceiling(footprint) - map.floor(footprint) - who.space.height()).max(Feet::ZERO);
    require((Feet::ZERO..=room).contains(&height) && height == height.floored(), Refusal::NoRoom)?;
    vacant(who.world, Space { z: map.floor(footprint) + height, ..who.space }, Some(who.id))
}

pub(super) fn place(world: &mut World, who: Id, at: Square) -> Verdict {
    let to = spot_for(world.creature(who), at)?;
    falling::carry(world, who, to, MoveKind::Teleport);
    falling::come_to_rest(world, who);
    Ok(())
}

/// Sets a creature's height above the floor. A creature that cannot fly is treated as hanging from something.
pub(super) fn set_height(world: &mut World, who: Id, height: Feet) -> Verdict {
    let to = raised(world.creature(who), height)?;
    steps::relocate(world, who, to, MoveKind::Step);
    let creature = world.creature(who);
    if height > Feet::ZERO && !creature.is(&Effect::Aloft) {
        conditions::give(world, who, if creature.wings() > Feet::ZERO { &FLYING } else { &HANGING });
    }
    falling::check_support(world, who);
    Ok(())
}

/// Adds a monster at a square. On a tile that is not laid, it waits to be met, as the level's own monsters
/// do.
pub(super) fn add(
    world: &mut World,
    def: Arc<CreatureDef>,
    at: Square,
    stance: Stance,
    hidden: bool,
) -> Verdict {
    let hidden = hidden && stance != Stance::Ally;
    let space = room_for(world, def.size, at)?;
    let who = setup::spawn_monster(world, def, None, space);
    world.edit(who, |sighting: &mut Sighting| sighting.hidden = hidden);
    journal::tell_dm(world, Some(who), Note::DmAdded);
    take_stance(world, who, stance);
    let is_met = stance != Stance::Foe || explored::is_explored(world, at);
    if is_met && (!hidden || world.fight().is_some()) {
        encounters::bring_onstage(world, &[who]);
    }
    Ok(())
}

/// Sets a creature's side. Whoever played it goes on playing it.
fn take_stance(world: &mut World, who: Id, stance: Stance) {
    let (side, seat) = (
        if stance == Stance::Ally { Side::Party } else { Side::Foes },
        world.resource::<Seats>().of(world.creature(who)),
    );
    if world.creature(who).side() != side {
        world.resource_mut::<Seats>().exceptions.insert(who, seat);
    }
    world.edit(who, |it: &mut Identity| (it.side, it.is_neutral) = (side, stance == Stance::Neutral));
    status::refresh(world, who);
}

/// Makes a creature an ally, neutral or a foe. Only a foe waits off the board, and an ally is never hidden.
pub(super) fn set_stance(world: &mut World, who: Id, stance: Stance) {
    if stance == Stance::Ally {
        noticing::unhide(world, who);
    }
    take_stance(world, who, stance);
    if stance != Stance::Foe && world.creature(who).is_offstage() && !world.creature(who).is_hidden() {
        encounters::bring_onstage(world, &[who]);
    }
    noticing::look_around(world);
    world.say(who, Note::ChangedStance { stance });
}

/// Returns the stat block of a hero who is to join the party, and a space beside its first hero.
pub(super) fn place_for_hero(
    world: &World,
    build: &HeroDef,
    level: u8,
) -> Result<(CreatureDef, Space), Refusal> {
    let sheet = build.at_level(level, world.content()).map_err(|it| Refusal::Unsound(it.cause))?;
    let near = world.side(Side::Party).next().map(|it| it.space.at).or(world.level().start.first().copied());
    let space = near
        .and_then(|at| reach::nearest_free(world, at, sheet.size, Id(u32::MAX)))
        .ok_or(Refusal::NoRoom)?;
    Ok((sheet, space))
}

pub(super) fn enlist(world: &mut World, build: &HeroDef, level: u8) -> Verdict {
    let (sheet, space) = place_for_hero(world, build, level)?;
    let who = setup::enlist(world, sheet.into(), space);
    world.say(who, Note::JoinedParty);
    world.insert_component(who, HeroBuild(build.clone().into()));
    levels::prepare_first_list(world, who);
    world.resource_mut::<Seats>().exceptions.insert(who, Seat::Person);
    if world.fight().is_some() {
        encounters::bring_onstage(world, &[who]);
    }
    Ok(())
}

pub(super) fn remove(world: &mut World, who: Id) {
    journal::tell_dm(world, Some(who), Note::DmRemoved);
    summons::remove(world, who);
}

pub(super) fn hide(world: &mut World, who: Id) {
    world.edit(who, |sighting: &mut Sighting| (sighting.hidden, sighting.seen) = (true, false));
    journal::tell_dm(world, Some(who), Note::DmHid);
    if world.fight().is_none() && world.creature(who).is_present() {
        encounters::send_offstage(world, who);
    }
}

pub(super) fn reveal(world: &mut World, who: Id) {
    if world.creature(who).is_present() {
        return noticing::unhide(world, who);
    }
    world.edit(who, |sighting: &mut Sighting| sighting.hidden = false);
    encounters::bring_onstage(world, &[who]);
}

/// Lays withheld tiles, reveals hidden monsters and breaks any truce when the DM leaves. Nobody else could do
/// the first two, and the computer's heroes would not break a truce.
pub(super) fn on_dm_left(world: &mut World) {
    world.resource::<Fog>().withheld.clone().into_iter().for_each(|tile| tiles::lay_tile(world, tile));
    let hidden: Vec<Id> = world.creatures().filter(|it| it.is_hidden()).map(|it| it.id).collect();
    for who in hidden {
        if world.creature(who).is_present() {
            noticing::unhide(world, who);
        } else {
            world.edit(who, |sighting: &mut Sighting| sighting.hidden = false);
        }
    }
    if world.side(Side::Foes).any(|it| !it.is_down() && !it.is_neutral()) {
        encounters::start_fight_if_hostile(world);
    }
}

pub(super) fn rename(world: &mut World, who: Id, name: &str) {
    world.edit(who, |identity: &mut Identity| {
        let former = std::mem::replace(&mut identity.name, name.into());
        if !matches!(identity.naming, Naming::Renamed(_)) {
            identity.naming = Naming::Renamed(former);
        }
    });
}

pub(super) fn set_hit_points(world: &mut World, who: Id, hp: u16) {
    journal::tell_dm(world, Some(who), Note::DmSetHitPoints { hp });
    let creature = world.creature(who);
    let (was_dead, is_hero, was_up) = (creature.is_dead(), creature.is_character(), creature.hp() > 0);
    match hp {
        0 if !is_hero => {
            world.set_offstage(who, None);
            death::kill(world, who);
        }
        0 if was_up => {
            world.edit(who, |health: &mut Health| health.hp = 0);
            death::drop_to_zero(world, &Damage::new(who, Vec::new()), 0, 1, &[]);
        }
        0 => {}
        _ => {
            let most = creature.sheet.hp;
            world.edit(who, |StatBlock(def)| {
                if hp > most {
                    Arc::make_mut(def).hp = def.hp.saturating_add(hp - most);
                }
            });
            status::refresh(world, who);
            death::get_up(world, who, world.creature(who).max_hp().min(hp.into()));
            if was_dead {
                come_back(world, who);
            }
        }
    }
}

/// Returns a revived creature to play if the party knows of it, or else has it wait offstage to be met.
fn come_back(world: &mut World, who: Id) {
    if world.creature(who).is_known_to(Side::Party) {
        encounters::bring_onstage(world, &[who]);
    } else {
        world.set_offstage(who, Some(Offstage::default()));
    }
}
