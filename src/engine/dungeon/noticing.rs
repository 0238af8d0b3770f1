//! Bringing what each side knows up to date, after anything has changed.

use bevy::prelude::World;

use super::encounters::{bring_on_lurkers, in_sight, start_fight_with};
use super::tiles::{self, lay_tiles};
use super::{doors, names, traps};
use crate::content::{Effect, Side};
use crate::engine::combat::holds;
use crate::engine::events::{GameEvent, WriteJournal};
use crate::engine::hooks::{AfterChange, RunHooks};
use crate::engine::magic::auras;
use crate::engine::movement::hiding;
use crate::engine::query::senses::EARSHOT;
use crate::engine::query::{explored, grapples};
use crate::engine::state::{Creature, GameState, Id, SightChange, Sighting, WorldExt, conditions};

/// Everybody takes in whatever has changed.
pub fn notice(world: &mut World) {
    notice_changes(world, false);
}

/// The same between two steps of a move, when it matters who comes into sight but not yet who goes out of it.
pub fn notice_in_passing(world: &mut World) {
    notice_changes(world, true);
}

/// Whether the party could see a square now that it could not when it last looked around.
fn may_see_more(scene: &GameState) -> bool {
    !scene.zones.is_empty()
        || !matches!(scene.roster.stir, SightChange::Nothing | SightChange::Moves(Side::Foes))
}

fn notice_changes(world: &mut World, in_passing: bool) {
    // This runs after every step, so it asks once what there is to look after.
    let scene = world.scene();
    let has_fixtures = !scene.level().traps.is_empty()
        || !scene.level().inscriptions.is_empty()
        || !scene.dungeon.layout.doors.is_empty();
    let is_plain = scene.is_open_air() && !has_fixtures && !scene.roster.census.is_offstage;
    let is_quiet = is_plain && !grapples::are_any(scene) && !scene.anyone_has(&conditions::HIDING);
    let is_still = scene.roster.stir == SightChange::Nothing
        || (in_passing && scene.roster.glances.iter().all(|it| it.trace.seen));
    let is_heeded = scene.is_heeded::<AfterChange>();
    if !is_quiet {
        holds::sweep(world);
        hiding::sweep(world);
        if may_see_more(world.scene()) {
            lay_tiles(world);
        }
        traps::spot(world);
        tiles::read_inscriptions(world);
        if world.fight().is_some() || !world.conventions().metered_exploring {
            let monsters = in_sight(world);
            start_fight_with(world, &monsters);
        }
        bring_on_lurkers(world);
    }
    auras::sweep(world);
    if !is_quiet || !is_still {
        if in_passing { glimpse(world) } else { look_around(world) }
    }
    if !is_quiet || is_heeded {
        world.announce(AfterChange);
    }
}

/// What the other side now knows of a creature, if that is news.
fn sighting(creature: Creature) -> Option<Sighting> {
    let (trace, at) = (*creature.trace(), creature.space.at);
    // A body that has been seen stays where it was seen.
    if (creature.is_dead() && trace.seen) || trace.hidden || creature.is_offstage() {
        return None;
    }
    // The players watch on through the eyes of heroes who are down.
    let watches = |enemy: Creature| {
        let downed = enemy.is_hero() && enemy.hp() == 0;
        enemy.sees(creature)
            || enemy.hears(creature)
            || (downed && enemy.has(&conditions::UNCONSCIOUS) && enemy.reaches(creature.space, EARSHOT))
    };
    let is_withheld =
        !creature.is_hero() && !creature.scene.is_open_air() && explored::is_withheld(creature.world, at);
    let seen = !is_withheld
        && Creature::on_the_board(creature.world, creature.scene, Some(creature.side().other())).any(watches);
    let now =
        if seen { Sighting { seen, met: true, last: Some(at), ..trace } } else { Sighting { seen, ..trace } };
    (now != trace).then_some(now)
}

fn take_in(world: &mut World, who: Id, news: Sighting) {
    let mut was_seen = true;
    world.edit(who, |trace: &mut Sighting| was_seen = std::mem::replace(trace, news).seen);
    if news.seen && !was_seen {
        names::introduce(world, who);
    }
}

/// Brings what the other side knows of one creature up to date, and says whether they see it.
pub fn look_for(world: &mut World, who: Id) -> bool {
    let creature = world.creature(who);
    let (was_seen, news) = (creature.trace().seen, sighting(creature));
    news.into_iter().for_each(|news| take_in(world, who, news));
    news.map_or(was_seen, |it| it.seen)
}

/// Brings what each side knows up to date.
pub fn look_around(world: &mut World) {
    let stir = std::mem::replace(&mut world.scene_mut().roster.stir, SightChange::Nothing);
    // Those who move see the other side anew, and have been looked for step by step.
    let is_in_doubt = |it: &Creature| match stir {
        _ if !it.scene.zones().is_empty() => true,
        SightChange::Nothing => false,
        SightChange::Moves(side) => it.side() != side,
        SightChange::Anything => true,
    };
    #[cfg(test)]
    assert!(
        world.creatures().all(|it| is_in_doubt(&it) || sighting(it).is_none()),
        "{stir:?} is not all that changed"
    );
    look_for_those(world, is_in_doubt);
}

/// Notes who has come into sight.
fn glimpse(world: &mut World) {
    look_for_those(world, |it| !it.trace().seen);
}

fn look_for_those(world: &mut World, is_wanted: impl Fn(&Creature) -> bool) {
    let (scene, mut news) = (world.scene(), Vec::new());
    let everyone =
        scene.roster.glances.iter().filter(|it| !it.is_gone).map(|it| Creature::new(world, scene, it));
    everyone.filter(is_wanted).for_each(|it| news.extend(sighting(it).map(|trace| (it.id, trace))));
    let has_doors = !scene.dungeon.layout.doors.is_empty();
    news.into_iter().for_each(|(who, news)| take_in(world, who, news));
    if has_doors {
        doors::look_at_doors(world);
    }
}

/// A monster that the DM was hiding comes out, wherever the party can see it.
pub fn unhide(world: &mut World, who: Id) {
    if world.creature(who).is_hidden() {
        world.edit(who, |trace: &mut Sighting| trace.hidden = false);
        look_for(world, who);
        world.record(GameEvent::Appeared { who });
    }
}

/// A creature gives its place away by noise.
pub fn reveal_position(world: &mut World, who: Id) {
    let at = world.creature(who).space.at;
    if world.creature(who).trace().last != Some(at) {
        world.edit(who, |trace: &mut Sighting| trace.last = Some(at));
    }
}

/// A creature attacks or casts a spell, which ends its hiding and any invisibility that is as fragile.
pub fn reveal(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.is(&Effect::EndsOnDeed)
        || !creature.trace().seen
        || creature.trace().last != Some(creature.space.at)
    {
        reveal_position(world, who);
        crate::engine::combat::conditions::remove_with(world, who, &Effect::EndsOnDeed);
        look_for(world, who);
    }
}
