//! Checks and carries out each of the DM's commands.

use bevy::prelude::World;

use super::creatures::{is_settable, room_for};
use super::{creatures, drawing_checks, maps, overrule, stats};
use crate::content::{Side, TileIndex, same_name};
use crate::engine::campaign::road;
use crate::engine::character::{gear, typed_levels};
use crate::engine::combat::{conditions, initiative, markers, turns};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{DmCommand, Refusal, Verdict};
use crate::engine::dungeon::{doors, drawings, encounters, level_events, tiles};
use crate::engine::events::journal::in_secret;
use crate::engine::events::{Note, journal};
use crate::engine::hooks::{DmActions, RuleTriggered, RunHooks};
use crate::engine::plans::{D20Test, DmAction};
use crate::engine::state::{
    CampaignState, Creature, DmNotes, DoorState, Drawings, Fog, Id, MapId, OutcomeSet, Seats, Stance, Trap,
    WorldExt, game_state,
};

/// The most characters in a note.
pub const LONGEST_NOTE: usize = 4000;

/// The most characters in a name.
pub const LONGEST_NAME: usize = 40;

/// Returns the DM's note on a tile, or else the level's own.
pub fn note(world: &World, tile: TileIndex) -> &str {
    let own = || world.level().tiles.get(tile.0).map(|tile| &tile.notes);
    world.resource::<DmNotes>().0.get(&tile).or_else(own).map_or("", String::as_str)
}

/// Returns the actions of the rules in force that the DM can trigger on a creature.
pub fn rule_actions(who: Creature) -> Vec<DmAction> {
    who.consult(DmActions { who: who.id, list: Vec::new() }).list
}

pub fn check(world: &World, dm_command: &DmCommand) -> Verdict {
    let ended = world.progress().ending.is_some();
    require(!ended || matches!(dm_command, DmCommand::PlayOn | DmCommand::Seats(_)), Refusal::GameOver)?;
    let any = |id: &Id| world.creatures().find(|it| it.id == *id).ok_or(Refusal::NoSuchCreature);
    let living = |id: &Id| any(id).and_then(|it| require(!it.is_dead(), Refusal::Dead).map(|()| it));
    let tile = |tile: &TileIndex| require(tile.0 < world.level().tiles.len(), Refusal::BadTarget);
    let within = |text: &str, most: usize| require(text.chars().count() <= most, Refusal::TooLong(most));
    match dm_command {
        DmCommand::Place(who, at) => creatures::spot_for(any(who)?, *at).map(drop),
        DmCommand::Add { base, at, .. } => {
            let def = world.content().creatures.get(base).ok_or(Refusal::NoSuchCreature)?;
            room_for(world, def.size, *at).map(drop)
        }
        DmCommand::Remove(who) => {
            let is_last = any(who)?.is_character() && world.heroes().iter().all(|hero| hero == who);
            require(!is_last, Refusal::LastHero)
        }
        DmCommand::Hide(who) | DmCommand::Reveal(who) => {
            require(!living(who)?.is_hero(), Refusal::OnlyMonsters)
        }
        DmCommand::Rename(who, name) => {
            any(who)?;
            require(!name.trim().is_empty(), Refusal::NoName).and(within(name.trim(), LONGEST_NAME))
        }
        DmCommand::HitPoints(who, _) => any(who).map(drop),
        DmCommand::Condition(who, id, _) => {
            let def = world.content().conditions.get(id);
            require(conditions::as_given(living(who)?, id).is_some(), Refusal::NoSuchRule)?;
            require(def.is_some_and(|def| is_settable(def)), Refusal::NotSettable)
        }
        DmCommand::Exhaustion(who, _) | DmCommand::Initiative(who, _) => living(who).map(drop),
        DmCommand::Height(who, height) => creatures::raised(living(who)?, *height).map(drop),
        DmCommand::GiveTurn(who) => {
            require(world.fight().is_some() && living(who)?.is_present(), Refusal::NoFight)
        }
        DmCommand::Door(door, _, door_state) => {
            let door = world.component::<crate::engine::state::Door>(*door).ok_or(Refusal::BadTarget)?;
            if *door_state == DoorState::Shut { doors::can_shut(world, door.def.place()) } else { Ok(()) }
        }
        DmCommand::Trap(trap, _) => {
            require(world.component::<crate::engine::state::Trap>(*trap).is_some(), Refusal::BadTarget)
        }
        DmCommand::Lay(it) => tile(it),
        DmCommand::TakeBack(it) => {
            let is_in = |hero: Creature| world.layout().tile_at(hero.space.at) == Some(*it);
            tile(it).and(require(!world.side(Side::Party).any(is_in), Refusal::HeroOnTile))
        }
        DmCommand::Note(it, text) => tile(it).and(within(text, LONGEST_NOTE)),
        DmCommand::Event(roll) => require(world.level().event((*roll).into()).is_some(), Refusal::BadTarget),
        DmCommand::StartFight => require(world.fight().is_none(), Refusal::InFight)
            .and(require(world.present().next().is_some(), Refusal::NoSuchCreature)),
        DmCommand::EndFight => require(world.fight().is_some(), Refusal::NoFight)
            .and(require(!encounters::anyone_dying(world), Refusal::Condition("someone is dying".into()))),
        DmCommand::RollAhead => require(initiative::unrolled(world).next().is_some(), Refusal::AllRolled),
        DmCommand::Call { who, .. } => require(!who.is_empty(), Refusal::NoSuchCreature)
            .and_then(|()| who.iter().try_for_each(|who| living(who).map(drop))),
        DmCommand::Invoke(who, what) => require(
            living(who)?.is_present() && rule_actions(living(who)?).iter().any(|it| it.id == *what),
            Refusal::NoSuchRule,
        ),
        DmCommand::Give(who, item) => {
            living(who).and(require(world.content().items.contains_key(item), Refusal::NoSuchItem))
        }
        DmCommand::Travel(leg) => require(world.fight().is_none(), Refusal::InFight)
            .and(leg.check(world.content()).map_err(|_| Refusal::NoWay)),
        DmCommand::Seats(_) | DmCommand::Purse(..) => Ok(()),
        DmCommand::Overrule(command) => overrule::check(world, command),
        DmCommand::PlayOn => require(ended, Refusal::NotOver),
        DmCommand::Spawn { def, at, .. } => {
            let is_listed = world.content().creatures.get(&def.id) == Some(def);
            is_listed
                .then_some(())
                .map_or_else(|| world.content().check_creature(def), Ok)
                .map_err(|it| Refusal::Unsound(it.cause))?;
            within(&def.name, 4 * LONGEST_NAME).and(room_for(world, def.size, *at).map(drop))
        }
        DmCommand::Enlist(build, level) => creatures::place_for_hero(world, build, *level).map(drop),
        DmCommand::AddContent(pack) => {
            world.content().clone().with(pack).map(drop).map_err(|it| Refusal::Unsound(it.cause))
        }
        DmCommand::Stance(who, stance) => {
            let is_last = living(who)?.is_character() && world.heroes().iter().all(|hero| hero == who);
            require(!is_last || *stance == Stance::Ally, Refusal::LastHero)
        }
        DmCommand::Set(who, stat, _) => {
            require(stats::of(living(who)?).iter().any(|it| it.stat == *stat), Refusal::NotSettable)
        }
        DmCommand::GainLevel(who) => require(typed_levels::can_rise(living(who)?), Refusal::NoLevelDue),
        DmCommand::Affect(who, effect) => require(
            who.iter().any(|who| living(who).is_ok_and(Creature::is_present)),
            Refusal::NoSuchCreature,
        )
        .and(drawing_checks::check_effect(world, effect)),
        DmCommand::Mark { who, name, .. } => {
            living(who)?;
            require(!name.trim().is_empty(), Refusal::NoName).and(within(name.trim(), LONGEST_NAME))
        }
        DmCommand::Unmark(who, _) => any(who).map(drop),
        DmCommand::Draw(drawing) => drawing_checks::check(world, None, drawing),
        DmCommand::Redraw(id, drawing) => drawing_checks::check(world, Some(*id), drawing),
        DmCommand::Erase(id) => require(world.resource::<Drawings>().get(*id).is_some(), Refusal::BadTarget),
        DmCommand::SetOff(id) => drawings::armed(world, *id).map(drop),
        DmCommand::AddMap(level) => maps::check_new(world, level).map(drop),
        DmCommand::RemoveMap(map) => {
            maps::check_other(world, *map).and(require(*map != MapId(0), Refusal::FirstMap))
        }
        DmCommand::GoTo(map) => maps::check_other(world, *map),
        DmCommand::Goal(map, _) => require(maps::of(world).current == *map, Refusal::NoSuchMap)
            .or_else(|_| maps::check_other(world, *map)),
        // The command itself can be checked only on its map: `Game::check` looks there in a copy of the game.
        DmCommand::OnMap(map, command) => {
            maps::check_other(world, *map).and(require(command.needs_no_party(), Refusal::NeedsTheParty))
        }
        DmCommand::Each(all) => {
            require(all.iter().all(|it| !matches!(it, DmCommand::Each(_))), Refusal::BadTarget)?;
            all.iter().map(|it| check(world, it)).reduce(Result::or).unwrap_or(Err(Refusal::NoSuchCreature))
        }
    }
}

/// Carries out a DM command that has passed [`check`].
pub fn execute(world: &mut World, dm_command: &DmCommand) -> Verdict {
    game_state::mark_sight_changed(world);
    match *dm_command {
        DmCommand::Place(who, at) => creatures::place(world, who, at)?,
        DmCommand::Add { ref base, at, hidden } => {
            let def = world.content().creatures.get(base).ok_or(Refusal::NoSuchCreature)?.clone();
            creatures::add(world, def, at, Stance::Foe, hidden)?
        }
        DmCommand::Remove(who) => creatures::remove(world, who),
        DmCommand::Hide(who) => creatures::hide(world, who),
        DmCommand::Reveal(who) => creatures::reveal(world, who),
        DmCommand::Rename(who, ref name) => creatures::rename(world, who, name.trim()),
        DmCommand::HitPoints(who, hp) => creatures::set_hit_points(world, who, hp),
        DmCommand::Condition(who, ref condition, true) => conditions::give(world, who, condition),
        DmCommand::Condition(who, ref condition, false) => conditions::remove(world, who, condition),
        DmCommand::Exhaustion(who, level) => {
            journal::tell_dm(world, Some(who), Note::DmSetExhaustion { level });
            conditions::set_exhaustion(world, who, level);
        }
        DmCommand::Height(who, height) => creatures::set_height(world, who, height)?,
        DmCommand::Initiative(who, total) => {
            journal::tell_dm(world, Some(who), Note::DmSetInitiative { total });
            initiative::set(world, who, total.into());
        }
        DmCommand::GiveTurn(who) => turns::give_turn(world, who),
        DmCommand::Door(door, kind, door_state) => doors::set_door(world, door, kind, door_state),
        DmCommand::Trap(trap, state) => world.edit_component(trap, |trap: &mut Trap| trap.state = state),
        DmCommand::Lay(tile) => tiles::lay_tile(world, tile),
        DmCommand::TakeBack(tile) => {
            let mut fog = world.resource_mut::<Fog>();
            fog.laid[tile.0] = false;
            fog.withheld.insert(tile);
        }
        DmCommand::Note(tile, ref text) => _ = world.resource_mut::<DmNotes>().0.insert(tile, text.clone()),
        DmCommand::Event(roll) => fire(world, roll),
        DmCommand::StartFight => encounters::start_fight(world),
        DmCommand::EndFight => encounters::stop_fight(world),
        DmCommand::RollAhead => {
            let monsters: Vec<Id> = initiative::unrolled(world).collect();
            monsters.into_iter().for_each(|who| initiative::roll_ahead(world, who));
        }
        DmCommand::Call { ref who, trial, dc, secret } => {
            let call = |world: &mut World| {
                for &who in who {
                    let mut test = D20Test::of(world.creature(who), trial);
                    test.needs = dc.map(i32::from);
                    test.roll(world);
                }
            };
            if secret { in_secret(world, call) } else { call(world) }
        }
        DmCommand::Invoke(who, ref what) => {
            _ = world.announce(RuleTriggered { what: what.clone(), who, by: None })
        }
        DmCommand::Give(who, ref item) => gear::find(world, who, item),
        DmCommand::Purse(gold, rations) => {
            let mut journey = world.resource_mut::<CampaignState>();
            (journey.gold, journey.rations) = (gold, rations);
        }
        DmCommand::Travel(ref leg) => road::travel_in_place(world, leg),
        DmCommand::Seats(ref seats) => {
            let is_leaving = world.resource::<Seats>().has_dm() && !seats.has_dm();
            world.insert_resource(seats.clone());
            if is_leaving && world.progress().ending.is_none() {
                creatures::on_dm_left(world);
            }
        }
        DmCommand::Overrule(ref command) => overrule::execute(world, command)?,
        DmCommand::PlayOn => {
            let progress = &mut world.game_state_mut().progress;
            (progress.ending, progress.endless) = (None, true);
        }
        DmCommand::Spawn { ref def, at, stance, hidden } => {
            creatures::add(world, def.clone(), at, stance, hidden)?
        }
        DmCommand::Enlist(ref build, level) => creatures::enlist(world, build, level)?,
        DmCommand::AddContent(ref pack) => {
            world.game_state_mut().dungeon.content =
                world.content().clone().with(pack).map_err(|it| Refusal::Unsound(it.cause))?
        }
        DmCommand::Stance(who, stance) => creatures::set_stance(world, who, stance),
        DmCommand::Set(who, ref stat, to) => stats::set(world, who, stat, to),
        DmCommand::GainLevel(who) => typed_levels::rise(world, who),
        DmCommand::Affect(ref who, ref effect) => {
            let victims: Vec<Id> = world.present().map(|it| it.id).filter(|it| who.contains(it)).collect();
            OutcomeSet::of(effect, "the DM's effect", None).deliver(world, &victims);
        }
        DmCommand::Mark { who, ref name, lasts, secret } => {
            markers::add(world, who, name.trim(), lasts, secret)
        }
        DmCommand::Unmark(who, ref name) => {
            markers::remove_where(world, |it| it.who == who && same_name(&it.name, name))
        }
        DmCommand::Draw(ref drawing) => {
            let id = world.spawn_with_id(());
            drawings::set(world, id, Some(drawing.clone()));
        }
        DmCommand::Redraw(id, ref drawing) => drawings::set(world, id, Some(drawing.clone())),
        DmCommand::Erase(id) => drawings::set(world, id, None),
        DmCommand::SetOff(id) => drawings::set_off(world, id)?,
        DmCommand::AddMap(ref level) => maps::add(world, level)?,
        DmCommand::RemoveMap(map) => maps::remove(world, map),
        DmCommand::GoTo(map) => maps::go_to(world, map),
        DmCommand::Goal(map, is_played_for) => maps::set_goal(world, map, is_played_for),
        DmCommand::OnMap(map, ref command) => {
            maps::visit(world, map, |world| check(world, command).and_then(|()| execute(world, command)))?
        }
        DmCommand::Each(ref all) => {
            for command in all {
                if check(world, command).is_ok() {
                    execute(world, command)?;
                }
            }
        }
    }
    Ok(())
}

fn fire(world: &mut World, roll: u8) {
    let (level, before) = (world.level().clone(), world.creatures().count());
    level.event(roll.into()).into_iter().for_each(|event| level_events::run_event(world, None, event));
    let wanderers: Vec<Id> = world.creatures().skip(before).map(|it| it.id).collect();
    encounters::start_fight_with(world, &wanderers);
}
