//! Bringing monsters onto the board, and starting and ending fights.

use std::cell::LazyCell;

use bevy::prelude::World;

use super::tiles::lay_tile;
use super::{ambush, noticing};
use crate::content::{Effect, Side, Skill};
use crate::engine::character::weapons;
use crate::engine::combat::{conditions, death, dropped_weapons, first_aid, grappling, initiative, turns};
use crate::engine::dungeon::tiles;
use crate::engine::events::{GameEvent, Note, WriteJournal, journal};
use crate::engine::hooks::{FightOver, RunHooks};
use crate::engine::magic::summons;
use crate::engine::movement::{falling, hiding};
use crate::engine::plans::D20Test;
use crate::engine::query::{explored, reach, senses};
use crate::engine::state::conditions::{FLYING, SURPRISED};
use crate::engine::state::statistics::FIGHTS;
use crate::engine::state::tally::TallySpan;
use crate::engine::state::{
    Creature, Ending, Fight, Id, Offstage, Position, Sighting, Statistics, WorldExt, game_state, tally,
};
use crate::grid::Feet;

/// After this many rounds in which neither side sees the other, a fight breaks off.
const QUIET_ROUNDS: u8 = 5;

/// Returns the offstage monsters that `wanted` picks and that the DM is not holding back.
fn offstage(world: &World, wanted: impl Fn(Creature) -> bool) -> Vec<Creature<'_>> {
    let all = world.creatures().filter(|it| it.is_offstage() && !it.is_down() && !it.is_hidden());
    all.filter(|&it| wanted(it) && !explored::is_withheld(world, it.space.at)).collect()
}

/// Returns the offstage monsters that see a hero or are seen by one, and all others on their tiles.
pub(super) fn in_sight(world: &World) -> Vec<Id> {
    // A sensor is no creature to a monster, so it starts no fight.
    let heroes: Vec<_> = world.side(Side::Party).filter(|it| !it.is(&Effect::Unnoticed)).collect();
    let map = world.map();
    let tile = |monster: Creature| world.layout().tile_at(monster.space.at);
    let horizon = explored::party_sight_bounds(world);
    // Most monsters are far off or behind a wall, and one line test rules out sight in both directions.
    let met = |monster: Creature| {
        let is_in_line =
            |hero: Creature| map.has_line_between(hero.space.footprint(), monster.space.footprint());
        monster.space.footprint().squares().any(&horizon)
            && heroes.iter().any(|&hero| is_in_line(hero) && (hero.sees(monster) || monster.sees(hero)))
    };
    let tiles: Vec<_> = offstage(world, met).into_iter().map(tile).collect();
    if tiles.is_empty() {
        return Vec::new();
    }
    offstage(world, |it| tiles.contains(&tile(it))).iter().map(|it| it.id).collect()
}

/// Returns the offstage monsters on laid tiles, except those that have lost the party and are still out of
/// sight.
pub fn waiting(world: &World) -> Vec<Id> {
    let seen = LazyCell::new(|| in_sight(world));
    let due = |monster: Creature| {
        explored::is_explored(world, monster.space.at)
            && (!monster.has_lost_the_party() || seen.contains(&monster.id))
    };
    offstage(world, due).iter().map(|it| it.id).collect()
}

/// Returns the waiting monsters that give signs of being there. One that lies in ambush gives none.
pub fn stirring(world: &World) -> impl Iterator<Item = Creature<'_>> {
    let is_careless = |it: Creature| it.offstage().is_some_and(|it| !it.ambush && !it.lost);
    let is_metered = world.options().metered_exploring && world.fight().is_none();
    offstage(world, |it| is_metered && is_careless(it) && explored::is_explored(world, it.space.at))
        .into_iter()
}

/// Returns the monsters that the DM is hiding on laid tiles.
fn lurkers(world: &World) -> impl Iterator<Item = Creature<'_>> {
    world
        .creatures()
        .filter(|it| it.is_hidden() && !it.is_dead() && explored::is_explored(world, it.space.at))
}

/// Adds the hidden monsters on laid tiles to any fight, so that they take turns and areas catch them.
pub(super) fn bring_on_lurkers(world: &mut World) {
    let waiting = lurkers(world).filter(|it| it.is_offstage() && !it.is_down() && world.fight().is_some());
    let monsters: Vec<Id> = waiting.map(|it| it.id).collect();
    if !monsters.is_empty() {
        journal::in_secret(world, |world| bring_onstage(world, &monsters));
    }
}

/// Puts offstage monsters on the board, in a new fight or the one in progress.
pub fn start_fight_with(world: &mut World, monsters: &[Id]) {
    if !monsters.is_empty() {
        let states: Vec<Offstage> =
            monsters.iter().filter_map(|&who| world.creature(who).offstage()).collect();
        let is_new = world.fight().is_none();
        ambush::lie_in_wait(world, monsters);
        bring_onstage(world, monsters);
        if is_new {
            let hidden: Vec<Id> =
                lurkers(world).filter(|it| it.is_offstage() && !it.is_down()).map(|it| it.id).collect();
            bring_onstage(world, &hidden);
            begin_fight(world, |world| surprise(world, monsters, &states));
        }
    }
}

fn begin_fight(world: &mut World, before_initiative: impl FnOnce(&mut World)) {
    world.resource_mut::<Statistics>().add(FIGHTS);
    tally::reset(world, TallySpan::Fight);
    world.record(GameEvent::FightBegan);
    before_initiative(world);
    start_rounds(world);
}

/// Starts a fight for the DM, with every monster on a laid tile. Hidden monsters stay hidden.
pub fn start_fight(world: &mut World) {
    let mut monsters = waiting(world);
    monsters.extend(lurkers(world).map(|it| it.id));
    if monsters.is_empty() {
        begin_fight(world, |_| {})
    } else {
        start_fight_with(world, &monsters)
    }
    turns::edit_fight(world, |fight| fight.called = true);
}

/// Starts a fight after a hostile act, if monsters are on the board and there is no fight yet.
pub fn start_fight_if_hostile(world: &mut World) {
    if world.fight().is_none() && world.side(Side::Foes).any(Creature::takes_sides) {
        begin_fight(world, |_| {});
    }
}

/// Puts creatures on the board, and in the fight if there is one.
pub fn bring_onstage(world: &mut World, monsters: &[Id]) {
    // Several missiles may name one creature.
    let mut seen = std::collections::BTreeSet::new();
    let monsters: &[Id] = &monsters.iter().copied().filter(|&it| seen.insert(it)).collect::<Vec<_>>();
    monsters.iter().for_each(|&who| world.set_offstage(who, None));
    for &who in monsters {
        let monster = world.creature(who);
        let (space, size) = (monster.space, monster.sheet.size);
        if reach::occupant(world, space, who)
            .is_some_and(|other| !monsters.contains(&other.id) || other.id < who)
            && let Some(free) = reach::nearest_free(world, space.at, size, who)
        {
            world.set(who, Position(free));
        }
        if let Some(tile) = world.layout().tile_at(space.at).filter(|_| {
            (world.fight().is_some() || !world.options().metered_exploring)
                && !world.creature(who).is_hidden()
        }) {
            lay_tile(world, tile);
        }
    }
    noticing::look_around(world);

    tiles::describe_waiting(world);
    for &who in monsters {
        world.record(GameEvent::Appeared { who });
        let monster = world.creature(who);
        if monster.drop() > Feet::ZERO && monster.wings() > Feet::ZERO {
            conditions::give(world, who, &FLYING);
        }
        falling::come_to_rest(world, who);
    }
    if let Some(mut fight) = world.fight().cloned() {
        fight.order.retain(|it| !monsters.contains(&it.0));
        fight.order = initiative::join(world, fight.order, monsters);
        // A creature whose place in the initiative order has passed waits for the next round.
        let passed = fight.order.iter().map(|it| it.0).take_while(|&who| who != fight.current);
        fight.acted.extend(passed.filter(|who| monsters.contains(who)).collect::<Vec<_>>());
        world.game_state_mut().progress.fight = Some(fight);
        let everyone: Vec<Id> = world.present().map(|it| it.id).collect();
        everyone.into_iter().for_each(|who| noticing::reveal_position(world, who));
    }
}

/// Applies surprise: to each hero who notices none of an ambush's monsters, and to each unwary monster.
fn surprise(world: &mut World, monsters: &[Id], states: &[Offstage]) {
    if states.iter().all(|state| state.ambush) {
        let stealth = |&who: &Id| D20Test::skill(world.creature(who), Skill::Stealth).roll(world).total;
        let clumsiest = monsters.iter().map(stealth).min().unwrap_or(0);
        for hero in world.heroes() {
            if world.creature(hero).passive_hearing() < clumsiest {
                conditions::give(world, hero, &SURPRISED);
            }
        }
    }
    for (&who, _) in monsters.iter().zip(states).filter(|(_, state)| state.unwary) {
        conditions::give(world, who, &SURPRISED);
    }
}

/// Rolls initiative for every creature on the board, and begins the first round.
pub fn start_rounds(world: &mut World) {
    let everyone: Vec<Id> = world.present().map(|creature| creature.id).collect();
    let order = initiative::join(world, Vec::new(), &everyone);
    turns::begin_fight(world, order);
}

/// Whether any creature is making death saves.
pub fn anyone_dying(world: &World) -> bool {
    world.present().any(Creature::is_dying)
}

/// Whether no hero is left standing.
pub fn party_is_down(world: &World) -> bool {
    world.side(Side::Party).all(|hero| hero.is_down() || !hero.is_character())
}

/// Whether a fight can end: a side is beaten or out of contact, and nobody is making death saves.
pub fn is_decided(world: &World) -> bool {
    let fights_on =
        |foe: Creature| !foe.is_neutral() && (!foe.is_hidden() || foe.is_met() || ambush::is_lurking(foe));
    let has_foes = || world.side(Side::Foes).any(|foe| !foe.is_down() && fights_on(foe));
    // Quiet rounds are counted as a round ends, and a hero may have woken among its enemies since.
    let is_in_touch = |fight: &Fight| fight.quiet < QUIET_ROUNDS || senses::are_sides_in_touch(world);
    let goes_on = |fight: &Fight| fight.called || (has_foes() && is_in_touch(fight));
    (party_is_down(world) || !world.fight().is_some_and(goes_on)) && !anyone_dying(world)
}

/// Takes a monster off the board, until the party sees it again.
pub fn send_offstage(world: &mut World, who: Id) {
    let hidden = world.creature(who).is_hidden();
    world.set_offstage(who, Some(Offstage { lost: true, ..Default::default() }));
    world.set(who, Sighting { hidden, ..Default::default() });
}

/// Ends a fight for the DM. The monsters that the party sees stay on the board.
pub fn stop_fight(world: &mut World) {
    end_fight(world, |foe| foe.is_known_to(Side::Party));
}

/// Ends the fight. Monsters go offstage, except the standing ones that are neutral or that `stays` picks.
pub fn end_fight(world: &mut World, stays: impl Fn(Creature) -> bool) {
    let is_doomed =
        |it: &Creature| it.hp() == 0 && it.is_down() && it.is(&crate::content::Effect::RegeneratesFromZero);
    for who in world.side(Side::Foes).filter(is_doomed).map(|it| it.id).collect::<Vec<_>>() {
        death::kill(world, who);
    }
    // Defeated monsters stay where they were last seen, and take no further part.
    for who in world.side(Side::Foes).filter(|foe| foe.is_down()).map(|foe| foe.id).collect::<Vec<_>>() {
        world.set_offstage(who, Some(Offstage { lost: true, ..Default::default() }));
    }
    for who in world.side(Side::Foes).map(|foe| foe.id).collect::<Vec<_>>() {
        ambush::break_cover(world, who);
    }
    let leavers: Vec<Id> =
        world.side(Side::Foes).filter(|&foe| !stays(foe) && !foe.is_neutral()).map(|foe| foe.id).collect();
    if leavers.iter().any(|&foe| world.creature(foe).is_met()) {
        world.narrate(Note::LostEachOther);
    }
    leavers.into_iter().for_each(|who| send_offstage(world, who));
    world.game_state_mut().progress.fight = None;
    game_state::mark_sight_changed(world);
    world.record(GameEvent::FightEnded);
    conditions::expire(world, |active| active.until.is_by_turns() || active.id == SURPRISED);
    summons::sweep(world);
    grappling::sweep(world);
    hiding::sweep(world);
    world.heroes().into_iter().for_each(|who| first_aid::take_up(world, who));
    weapons::gather(world);
    dropped_weapons::gather(world);
    world.announce(FightOver);
    turns::begin_exploring(world);
}

/// Ends the game with a victory, a defeat or a retreat.
pub fn finish(world: &mut World, ending: Ending) {
    world.game_state_mut().progress.ending = Some(ending);
    world.record(GameEvent::Ended(ending));
}
