//! What a DM can do that no creature can. Each edict is a command like any other, so it is checked,
//! saved and undone in the same way.

pub mod amend;
mod cast;
mod overrule;

use std::collections::BTreeMap;

use bevy::prelude::{Resource, World};
pub use cast::{is_settable, room_for};
use serde::{Deserialize, Serialize};

use super::d20::Test;
use super::fixtures::{Door, Leaf, Trap, TrapState};
use super::journal::{Record, in_secret};
use super::*;
use crate::content::{ConditionId, CreatureId, DoorKind, Side, Tag, TileIndex, Trial};
use crate::grid::{Feet, Square};

/// The most characters in a note.
pub const LONGEST_NOTE: usize = 4000;
/// The most characters in a name.
pub const LONGEST_NAME: usize = 40;

/// Something that the DM says is so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edict {
    /// Puts a creature somewhere, at no cost and past any trap.
    Place(Id, Square),
    Add {
        base: CreatureId,
        at: Square,
        hidden: bool,
    },
    /// Takes a creature out of the game, and leaves no body.
    Remove(Id),
    /// Keeps a monster from the party until it is revealed, or attacks.
    Hide(Id),
    /// Ends that, and brings a monster onto the board if it was not yet there.
    Reveal(Id),
    Rename(Id, String),
    /// More than its maximum raises the maximum.
    HitPoints(Id, u16),
    /// Gives a condition, or ends it.
    Condition(Id, ConditionId, bool),
    Exhaustion(Id, u8),
    /// Above the floor.
    Height(Id, Feet),
    /// In this fight or, if it is in none, for its next.
    Initiative(Id, i16),
    /// Ends the turn in progress, and opens this creature's.
    GiveTurn(Id),
    Door(Id, DoorKind, Leaf),
    Trap(Id, TrapState),
    Lay(TileIndex),
    /// The tile stays off the table until the DM lays it, or a hero enters it.
    TakeBack(TileIndex),
    Note(TileIndex, String),
    /// Fires the entry of the event table that this roll brings.
    Event(u8),
    StartFight,
    /// The monsters that the party sees stay on the board, in a truce.
    EndFight,
    /// Rolls the initiative of every monster that is not in a fight and has none waiting.
    RollAhead,
    Call {
        who: Vec<Id>,
        trial: Trial,
        dc: Option<u8>,
        secret: bool,
    },
    /// Sets off something of a house rule's on a creature.
    Invoke(Id, Tag),
    /// Gives a creature an item.
    Give(Id, crate::content::ItemId),
    /// Sets the party's gold and its rations.
    Purse(crate::content::Gold, u32),
    /// Has the party make a journey, and meet any threat where it stands.
    Travel(crate::content::Leg),
    Seats(Seats),
    /// Has a command carried out although the rules refuse it.
    Overrule(Box<Command>),
    /// Goes on with a delve that has ended. Nothing but a retreat ends it again.
    PlayOn,
}

/// The notes that the DM has written, in place of the level's own.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Notes(BTreeMap<TileIndex, String>);

/// The DM's note on a tile.
pub fn note(world: &World, tile: TileIndex) -> &str {
    let own = || world.level().tiles.get(tile.0).map(|tile| &tile.notes);
    world.resource::<Notes>().0.get(&tile).or_else(own).map_or("", String::as_str)
}

/// What the rules in force let the DM set off on a creature.
pub fn invocations(who: Creature) -> Vec<points::Invocation> {
    who.consult(points::Invocations { who: who.id, list: Vec::new() }).list
}

pub(super) fn check(world: &World, edict: &Edict) -> Verdict {
    use Edict::*;
    let ended = world.flow().ending.is_some();
    require(!ended || matches!(edict, PlayOn | Seats(_)), Refusal::GameOver)?;
    let any = |id: &Id| world.creatures().find(|it| it.id == *id).ok_or(Refusal::NoSuchCreature);
    let living = |id: &Id| any(id).and_then(|it| require(!it.is_dead(), Refusal::Dead).map(|()| it));
    let tile = |tile: &TileIndex| require(tile.0 < world.level().tiles.len(), Refusal::BadTarget);
    let within = |text: &str, most: usize| require(text.chars().count() <= most, Refusal::TooLong(most));
    match edict {
        Place(who, at) => cast::spot_for(any(who)?, *at).map(drop),
        Add { base, at, .. } => {
            let def = world.content().creatures.get(base).ok_or(Refusal::NoSuchCreature)?;
            room_for(world, def.size, *at).map(drop)
        }
        Remove(who) => {
            let is_last = any(who)?.is_character() && world.heroes().iter().all(|hero| hero == who);
            require(!is_last, Refusal::LastHero)
        }
        Hide(who) | Reveal(who) => require(!living(who)?.is_hero(), Refusal::OnlyMonsters),
        Rename(who, name) => {
            any(who)?;
            require(!name.trim().is_empty(), Refusal::NoName).and(within(name.trim(), LONGEST_NAME))
        }
        HitPoints(who, _) => any(who).map(drop),
        Condition(who, id, _) => {
            let def = world.content().conditions.get(id);
            require(conditions::as_given(living(who)?, id).is_some(), Refusal::NoSuchRule)?;
            require(def.is_some_and(|def| is_settable(def)), Refusal::NotSettable)
        }
        Exhaustion(who, _) | Initiative(who, _) => living(who).map(drop),
        Height(who, height) => cast::raised(living(who)?, *height).map(drop),
        GiveTurn(who) => require(world.fight().is_some() && living(who)?.is_present(), Refusal::NoFight),
        Door(door, _, leaf) => {
            let door = world.part::<self::Door>(*door).ok_or(Refusal::BadTarget)?;
            if *leaf == Leaf::Shut { fixtures::can_shut(world, door.def.place()) } else { Ok(()) }
        }
        Trap(trap, _) => require(world.part::<self::Trap>(*trap).is_some(), Refusal::BadTarget),
        Lay(it) => tile(it),
        TakeBack(it) => {
            let is_in = |hero: Creature| world.layout().tile_at(hero.space.at) == Some(*it);
            tile(it).and(require(!world.side(Side::Party).any(is_in), Refusal::HeroOnTile))
        }
        Note(it, text) => tile(it).and(within(text, LONGEST_NOTE)),
        Event(roll) => require(world.level().event((*roll).into()).is_some(), Refusal::BadTarget),
        StartFight => require(world.fight().is_none(), Refusal::InFight)
            .and(require(world.present().next().is_some(), Refusal::NoSuchCreature)),
        EndFight => require(world.fight().is_some(), Refusal::NoFight)
            .and(require(!encounter::anyone_dying(world), Refusal::Condition("someone is dying".into()))),
        RollAhead => require(initiative::unrolled(world).next().is_some(), Refusal::AllRolled),
        Call { who, .. } => require(!who.is_empty(), Refusal::NoSuchCreature)
            .and_then(|()| who.iter().try_for_each(|who| living(who).map(drop))),
        Invoke(who, what) => require(
            living(who)?.is_present() && invocations(living(who)?).iter().any(|it| it.id == *what),
            Refusal::NoSuchRule,
        ),
        Give(who, item) => {
            living(who).and(require(world.content().items.contains_key(item), Refusal::NoSuchItem))
        }
        Travel(leg) => require(world.fight().is_none(), Refusal::InFight)
            .and(leg.check(world.content()).map_err(|_| Refusal::NoWay)),
        Seats(_) | Purse(..) => Ok(()),
        Overrule(command) => overrule::check(world, command),
        PlayOn => require(ended, Refusal::NotOver),
    }
}

/// Carries out an edict that has passed its check.
pub(super) fn execute(world: &mut World, edict: &Edict) -> Verdict {
    senses::stir(world);
    match *edict {
        Edict::Place(who, at) => cast::place(world, who, at)?,
        Edict::Add { ref base, at, hidden } => cast::add(world, base, at, hidden)?,
        Edict::Remove(who) => cast::remove(world, who),
        Edict::Hide(who) => cast::hide(world, who),
        Edict::Reveal(who) => cast::reveal(world, who),
        Edict::Rename(who, ref name) => cast::rename(world, who, name.trim()),
        Edict::HitPoints(who, hp) => cast::set_hit_points(world, who, hp),
        Edict::Condition(who, ref condition, true) => conditions::give(world, who, condition),
        Edict::Condition(who, ref condition, false) => conditions::remove(world, who, condition),
        Edict::Exhaustion(who, level) => {
            world.confide(Some(who), format!("The DM sets {{who}}'s exhaustion to {level}."));
            conditions::set_exhaustion(world, who, level);
        }
        Edict::Height(who, height) => cast::set_height(world, who, height)?,
        Edict::Initiative(who, total) => {
            world.confide(Some(who), format!("The DM sets {{who}}'s initiative to {total}."));
            initiative::set(world, who, total.into());
        }
        Edict::GiveTurn(who) => turns::give_turn(world, who),
        Edict::Door(door, kind, leaf) => fixtures::set_door(world, door, kind, leaf),
        Edict::Trap(trap, state) => world.edit(trap, |trap: &mut Trap| trap.state = state),
        Edict::Lay(tile) => encounter::lay(world, tile),
        Edict::TakeBack(tile) => {
            let mut fog = world.resource_mut::<Fog>();
            fog.laid[tile.0] = false;
            fog.withheld.insert(tile);
        }
        Edict::Note(tile, ref text) => _ = world.resource_mut::<Notes>().0.insert(tile, text.clone()),
        Edict::Event(roll) => fire(world, roll),
        Edict::StartFight => encounter::call_to_arms(world),
        Edict::EndFight => encounter::call_truce(world),
        Edict::RollAhead => {
            let monsters: Vec<Id> = initiative::unrolled(world).collect();
            monsters.into_iter().for_each(|who| initiative::roll_ahead(world, who));
        }
        Edict::Call { ref who, trial, dc, secret } => {
            let call = |world: &mut World| {
                for &who in who {
                    let mut test = Test::of(world.creature(who), trial);
                    test.needs = dc.map(i32::from);
                    test.roll(world);
                }
            };
            if secret { in_secret(world, call) } else { call(world) }
        }
        Edict::Invoke(who, ref what) => {
            _ = world.announce(points::Invoked { what: what.clone(), who, by: None })
        }
        Edict::Give(who, ref item) => gear::find(world, who, item),
        Edict::Purse(gold, rations) => {
            let mut journey = world.resource_mut::<journey::Journey>();
            (journey.gold, journey.rations) = (gold, rations);
        }
        Edict::Travel(ref leg) => journey::travel_in_place(world, leg),
        Edict::Seats(ref seats) => {
            let is_leaving = world.resource::<Seats>().has_dm() && !seats.has_dm();
            world.insert_resource(seats.clone());
            if is_leaving && world.flow().ending.is_none() {
                cast::let_loose(world);
            }
        }
        Edict::Overrule(ref command) => overrule::execute(world, command)?,
        Edict::PlayOn => {
            let flow = &mut world.scene_mut().flow;
            (flow.ending, flow.endless) = (None, true);
        }
    }
    Ok(())
}

fn fire(world: &mut World, roll: u8) {
    let (level, before) = (world.level().clone(), world.creatures().count());
    level.event(roll.into()).into_iter().for_each(|event| happenings::happen(world, None, event));
    let wanderers: Vec<Id> = world.creatures().skip(before).map(|it| it.id).collect();
    encounter::rouse(world, &wanderers);
}
