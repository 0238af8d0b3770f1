//! The delve: laying tiles, bringing monsters on, ending fights, and winning or losing.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use bevy::prelude::World;

use super::conditions::{FLYING, SURPRISED};
use super::d20::Test;
use super::journal::{Happened, Record};
use super::*;
use crate::content::{Goal, Side, Skill, Tag, TileIndex, same_name};
use crate::grid::Feet;

/// How many fights there have been, in the [`Tally`].
pub const FIGHTS: Tag = Tag::of("fights");
/// After this many rounds in which neither side sees the other, a fight breaks off.
const QUIET_ROUNDS: u8 = 5;

pub(super) fn lay(world: &mut World, tile: TileIndex) {
    if !world.resource::<Fog>().is_laid(tile) {
        let mut fog = world.resource_mut::<Fog>();
        fog.laid[tile.0] = true;
        let is_new = !fog.withheld.remove(&tile);
        senses::stir(world);
        world.record(Happened::TileLaid(tile));
        let level = world.level().clone();
        level
            .tiles
            .get(tile.0)
            .filter(|_| is_new)
            .into_iter()
            .for_each(|def| happenings::bring_about(world, &def.then));
    }
}

/// Lays each tile of which a hero sees a lit square, or could touch one in the dark.
fn lay_tiles(world: &mut World) {
    let fog = world.resource::<Fog>();
    if fog.laid.iter().all(|&laid| laid) {
        return;
    }
    let (heroes, lights) = (world.side(Side::Party).collect::<Vec<_>>(), senses::lights(world));
    let (scene, map) = (world.scene(), world.map());
    let shows = |square| {
        let felt = |hero: &Creature| {
            let own = hero.space.footprint().nearest_to(square);
            own.steps_to(square) <= 1 && map.has_line(own, square)
        };
        let is_seen =
            || heroes.iter().any(|hero| hero.faces(square)) && senses::is_lit_by(scene, square, &lights);
        heroes.iter().any(felt) || is_seen()
    };
    let layout = world.layout();
    let mut found: BTreeSet<TileIndex> = heroes
        .iter()
        .filter_map(|hero| layout.tile_at(hero.space.at))
        .filter(|it| fog.withheld.contains(it))
        .collect();
    let vistas: Vec<_> = senses::vistas(world).collect();
    for &square in vistas.iter().flat_map(|it| &it.squares) {
        if let Some(tile) = layout.tile_at(square).filter(|&it| !fog.is_laid(it) && !found.contains(&it))
            && !fog.withheld.contains(&tile)
            && layout.map.is_open(square)
            && shows(square)
        {
            found.insert(tile);
        }
    }
    found.into_iter().for_each(|tile| lay(world, tile));
}

/// Those of the offstage monsters that are `wanted`, and that the DM is not holding back.
fn offstage(world: &World, wanted: impl Fn(Creature) -> bool) -> Vec<Creature<'_>> {
    let all = world.creatures().filter(|it| it.is_offstage() && !it.is_down() && !it.is_hidden());
    all.filter(|&it| wanted(it) && !senses::is_withheld(world, it.space.at)).collect()
}

/// The offstage monsters that see a hero or are seen by one, and all that share their tiles.
fn in_sight(world: &World) -> Vec<Id> {
    let (heroes, map) = (world.side(Side::Party).collect::<Vec<_>>(), world.map());
    let tile = |monster: Creature| world.layout().tile_at(monster.space.at);
    let horizon = senses::horizon(world);
    // Nearly all are far off or behind a wall, which one line shows for both ways of looking.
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

/// The offstage monsters on laid tiles, but for those that have lost the party and still miss it.
pub fn waiting(world: &World) -> Vec<Id> {
    let seen = LazyCell::new(|| in_sight(world));
    let due = |monster: Creature| {
        senses::is_charted(world, monster.space.at)
            && (!monster.own::<Offstage>().lost || seen.contains(&monster.id))
    };
    offstage(world, due).iter().map(|it| it.id).collect()
}

/// Everybody takes in whatever has changed.
pub(super) fn notice(world: &mut World) {
    take_in(world, false);
}

/// The same between two steps of a move, when it matters who comes into sight but not yet who goes out of it.
pub(super) fn notice_in_passing(world: &mut World) {
    take_in(world, true);
}

/// Whether the party could see a square now that it could not when it last looked around.
fn may_see_more(scene: &Scene) -> bool {
    !scene.zones.is_empty()
        || !matches!(scene.roster.stir, roster::Stir::Nothing | roster::Stir::Moves(Side::Foes))
}

fn take_in(world: &mut World, in_passing: bool) {
    // This runs after every step, so it asks once what there is to look after.
    let scene = world.scene();
    let has_fixtures = !scene.level().traps.is_empty()
        || !scene.level().inscriptions.is_empty()
        || !scene.dungeon.layout.doors.is_empty();
    let is_plain = scene.is_open_air() && !has_fixtures && !scene.roster.census.is_offstage;
    let is_quiet = is_plain && !holds::are_any(scene) && !scene.anyone_has(&conditions::HIDING);
    let is_still = scene.roster.stir == roster::Stir::Nothing
        || (in_passing && scene.roster.glances.iter().all(|it| it.trace.seen));
    let is_heeded = scene.is_heeded::<points::Noticing>();
    if !is_quiet {
        holds::sweep(world);
        stealth::sweep(world);
        if may_see_more(world.scene()) {
            lay_tiles(world);
        }
        fixtures::spot(world);
        tongues::read_inscriptions(world);
        if world.fight().is_some() || !world.conventions().metered_exploring {
            let monsters = in_sight(world);
            rouse(world, &monsters);
        }
        bring_on_lurkers(world);
    }
    super::auras::sweep(world);
    if !is_quiet || !is_still {
        if in_passing { senses::glimpse(world) } else { senses::look_around(world) }
    }
    if !is_quiet || is_heeded {
        world.announce(points::Noticing);
    }
}

/// The monsters that the DM is hiding on laid tiles.
fn lurkers(world: &World) -> impl Iterator<Item = Creature<'_>> {
    world.creatures().filter(|it| it.is_hidden() && !it.is_dead() && senses::is_charted(world, it.space.at))
}

/// A hidden monster is in any fight on the tiles that are laid: it has its turns, and areas catch it.
fn bring_on_lurkers(world: &mut World) {
    let waiting = lurkers(world).filter(|it| it.is_offstage() && !it.is_down() && world.fight().is_some());
    let monsters: Vec<Id> = waiting.map(|it| it.id).collect();
    if !monsters.is_empty() {
        journal::in_secret(world, |world| bring_on(world, &monsters));
    }
}

/// Puts offstage monsters on the board, in a new fight or the one in progress.
pub fn rouse(world: &mut World, monsters: &[Id]) {
    if !monsters.is_empty() {
        let states: Vec<Offstage> = monsters.iter().filter_map(|&who| world.part(who).copied()).collect();
        let is_new = world.fight().is_none();
        bring_on(world, monsters);
        if is_new {
            let hidden: Vec<Id> =
                lurkers(world).filter(|it| it.is_offstage() && !it.is_down()).map(|it| it.id).collect();
            bring_on(world, &hidden);
            begin_fight(world, |world| surprise(world, monsters, &states));
        }
    }
}

fn begin_fight(world: &mut World, before_initiative: impl FnOnce(&mut World)) {
    world.resource_mut::<Tally>().add(FIGHTS);
    world.record(Happened::FightBegan);
    before_initiative(world);
    start_rounds(world);
}

/// The DM starts a fight, with every monster on a laid tile. Hidden ones stay hidden.
pub(super) fn call_to_arms(world: &mut World) {
    let mut monsters = waiting(world);
    monsters.extend(lurkers(world).map(|it| it.id));
    if monsters.is_empty() {
        begin_fight(world, |_| {})
    } else {
        rouse(world, &monsters)
    }
    turns::edit_fight(world, |fight| fight.called = true);
}

/// A blow has been struck. If monsters were on the board with no fight, there is one now.
pub(super) fn break_truce(world: &mut World) {
    if world.fight().is_none() && world.side(Side::Foes).any(|it| !it.is_hidden()) {
        begin_fight(world, |_| {});
    }
}

/// Puts creatures on the board, and in the fight if there is one.
pub(super) fn bring_on(world: &mut World, monsters: &[Id]) {
    monsters.iter().for_each(|&who| _ = world.take::<Offstage>(who));
    for &who in monsters {
        let monster = world.creature(who);
        let (space, size) = (monster.space, monster.sheet.size);
        if falling::occupant(world, space, who)
            .is_some_and(|other| !monsters.contains(&other.id) || other.id < who)
            && let Some(free) = falling::nearest_free(world, space.at, size, who)
        {
            world.put(who, Body(free));
        }
        if let Some(tile) = world.layout().tile_at(space.at).filter(|_| {
            (world.fight().is_some() || !world.conventions().metered_exploring)
                && !world.creature(who).is_hidden()
        }) {
            lay(world, tile);
        }
    }
    senses::look_around(world);
    // Their lights may show the party a tile.
    senses::stir(world);
    for &who in monsters {
        world.record(Happened::Appeared { who });
        let monster = world.creature(who);
        if monster.drop() > Feet::ZERO && monster.wings() > Feet::ZERO {
            conditions::give(world, who, &FLYING);
        }
        falling::come_to_rest(world, who);
    }
    if let Some(mut fight) = world.fight().cloned() {
        fight.order.retain(|it| !monsters.contains(&it.0));
        fight.order = initiative::join(world, fight.order, monsters);
        // One whose place in the order has gone by waits for the next round.
        let passed = fight.order.iter().map(|it| it.0).take_while(|&who| who != fight.current);
        fight.acted.extend(passed.filter(|who| monsters.contains(who)).collect::<Vec<_>>());
        world.scene_mut().flow.fight = Some(fight);
        let everyone: Vec<Id> = world.present().map(|it| it.id).collect();
        everyone.into_iter().for_each(|who| senses::betray(world, who));
    }
}

/// An ambush surprises each hero who notices none of its monsters.
fn surprise(world: &mut World, monsters: &[Id], states: &[Offstage]) {
    if states.iter().all(|state| state.ambush) {
        let stealth = |&who: &Id| Test::skill(world.creature(who), Skill::Stealth).roll(world).total;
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

pub(super) fn start_rounds(world: &mut World) {
    let everyone: Vec<Id> = world.present().map(|creature| creature.id).collect();
    let order = initiative::join(world, Vec::new(), &everyone);
    turns::begin_fight(world, order);
}

/// Whether anyone is making death saves.
pub fn anyone_dying(world: &World) -> bool {
    world.present().any(Creature::is_dying)
}

/// Whether no hero is left standing.
pub fn party_is_down(world: &World) -> bool {
    world.side(Side::Party).all(|hero| hero.is_down() || !hero.is_character())
}

/// Whether a fight has nothing left to settle: a side is beaten, and nobody is making death saves.
pub fn is_decided(world: &World) -> bool {
    let has_foes = || world.side(Side::Foes).any(|foe| !foe.is_down() && (!foe.is_hidden() || foe.is_met()));
    let goes_on = |fight: &Fight| fight.called || (has_foes() && fight.quiet < QUIET_ROUNDS);
    (party_is_down(world) || !world.fight().is_some_and(goes_on)) && !anyone_dying(world)
}

/// Moves the game on after a command: starts or ends a fight, or the delve.
pub(super) fn settle(world: &mut World) {
    let scene = world.scene();
    let (has_summons, is_arena) = (scene.roster.census.is_summoned, scene.flow.arena);
    let is_called = scene.fight().is_some_and(|it| it.called);
    if scene.flow.ending.is_some() {
        return;
    }
    notice(world);
    if has_summons {
        summons::sweep(world);
    }
    if is_called && world.side(Side::Foes).any(Creature::is_met) {
        turns::edit_fight(world, |fight| fight.called = false);
    }
    if is_arena {
        return;
    }
    // An area has caught a hidden monster, and begun no fight.
    let caught = world.side(Side::Foes).filter(|it| it.is_hidden() && world.fight().is_none());
    caught.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|who| send_off(world, who));
    if world.fight().is_none() && anyone_dying(world) {
        world.narrate("A hero is dying, so time is counted in rounds.");
        start_rounds(world);
    }
    if !is_decided(world) {
        return;
    }
    let can_end = !world.flow().endless;
    // The scene is over, and a rule may yet bring a hero round.
    if can_end && party_is_down(world) {
        world.announce(points::FightOver);
    }
    if can_end && party_is_down(world) {
        return finish(world, Ending::Defeat);
    }
    if world.fight().is_some() {
        end_fight(world, |_| false);
    }
    if can_end && goal_is_met(world) && journey::win(world) {
        finish(world, Ending::Victory);
    }
}

/// Takes a monster off the board, until the party sees it again.
pub(super) fn send_off(world: &mut World, who: Id) {
    let hidden = world.creature(who).is_hidden();
    world.put(who, (Offstage { lost: true, ..Default::default() }, Trace { hidden, ..Default::default() }));
}

/// The DM ends a fight. The monsters that the party sees stay on the board.
pub(super) fn call_truce(world: &mut World) {
    end_fight(world, |foe| foe.is_known_to(Side::Party));
}

fn end_fight(world: &mut World, stays: impl Fn(Creature) -> bool) {
    let is_doomed =
        |it: &Creature| it.hp() == 0 && it.is_down() && it.is(&crate::content::Effect::RegeneratesFromZero);
    for who in world.side(Side::Foes).filter(is_doomed).map(|it| it.id).collect::<Vec<_>>() {
        super::death::kill(world, who);
    }
    // The beaten stay where they were last seen, and take no more part.
    for who in world.side(Side::Foes).filter(|foe| foe.is_down()).map(|foe| foe.id).collect::<Vec<_>>() {
        world.put(who, Offstage { lost: true, ..Default::default() });
    }
    let leavers: Vec<Id> = world.side(Side::Foes).filter(|&foe| !stays(foe)).map(|foe| foe.id).collect();
    if leavers.iter().any(|&foe| world.creature(foe).is_met()) {
        world.narrate("The two sides have lost each other.");
    }
    leavers.into_iter().for_each(|who| send_off(world, who));
    world.scene_mut().flow.fight = None;
    senses::stir(world);
    world.record(Happened::FightEnded);
    conditions::expire(world, |active| active.until.is_by_turns() || active.id == SURPRISED);
    summons::sweep(world);
    holds::sweep(world);
    stealth::sweep(world);
    world.heroes().into_iter().for_each(|who| injuries::aid::take_up(world, who));
    super::weapons::gather(world);
    world.announce(points::FightOver);
    turns::begin_lull(world);
}

fn goal_is_met(world: &World) -> bool {
    let foes = || world.creatures().filter(|creature| !creature.is_hero());
    let is_clear = || foes().next().is_some() && foes().all(Creature::is_down);
    let met = match &world.level().goal {
        Goal::Clear => is_clear(),
        Goal::Defeat(name) => {
            let is_named = |foe: Creature| match foe.own::<Identity>() {
                Identity { naming: Naming::Renamed(own), .. } | Identity { name: own, .. } => {
                    same_name(own, name)
                }
            };
            // The DM may have removed it.
            !foes().any(|foe| !foe.is_down() && is_named(foe)) && (foes().any(is_named) || is_clear())
        }
        Goal::Reach(square) => world.side(Side::Party).any(|hero| hero.space.footprint().contains(*square)),
        Goal::Fetch(item) => world.side(Side::Party).flat_map(Creature::gear).any(|(_, def)| def.id == *item),
    };
    // A prize cannot be snatched from monsters that are about to appear.
    let snatched = matches!(world.level().goal, Goal::Reach(_) | Goal::Fetch(_))
        && world.conventions().metered_exploring;
    met && (!snatched || waiting(world).is_empty())
}

pub(super) fn finish(world: &mut World, ending: Ending) {
    world.scene_mut().flow.ending = Some(ending);
    world.record(Happened::Ended(ending));
}
