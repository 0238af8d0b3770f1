//! Updating what each side sees and knows after any change.

use bevy::prelude::World;

use super::encounters::{bring_on_lurkers, in_sight, start_fight_with};
use super::tiles::{self, lay_tiles};
use super::{doors, names, traps};
use crate::content::{Effect, Side};
use crate::engine::combat::grappling;
use crate::engine::events::{GameEvent, WriteJournal, journal};
use crate::engine::hooks::{AfterChange, RunHooks};
use crate::engine::magic::auras;
use crate::engine::movement::hiding;
use crate::engine::query::senses::EARSHOT;
use crate::engine::query::{explored, grapples};
use crate::engine::state::{
    CounterOwner, Counters, Creature, GameState, Id, SightChange, Sighting, WorldExt, conditions, game_state,
};

/// Updates everything that depends on position and sight: holds, hiding, tiles, traps, auras and sightings.
pub fn notice(world: &mut World) {
    notice_changes(world, false);
}

/// Updates as [`notice`] does between two steps of a move, tracking who comes into sight but not yet who
/// leaves it.
pub fn notice_in_passing(world: &mut World) {
    notice_changes(world, true);
}

/// Whether the party might see a square that it could not at the last update.
fn may_see_more(game_state: &GameState) -> bool {
    !game_state.zones.is_empty()
        || !matches!(game_state.roster.sight_change, SightChange::Nothing | SightChange::Move(Side::Foes, _))
}

/// Whether there is nothing to come upon: no tile, fixture or waiting monster, and nobody who hides or holds another.
pub fn is_quiet(game_state: &GameState) -> bool {
    let level = game_state.level();
    let has_fixtures = !level.traps.is_empty()
        || !level.inscriptions.is_empty()
        || !game_state.dungeon.layout.doors.is_empty();
    let is_plain = game_state.is_open_air() && !has_fixtures && !game_state.census().is_offstage;
    is_plain && !grapples::are_any(game_state) && !game_state.anyone_has(&conditions::HIDING)
}

/// Whether [`notice`] would certainly change nothing.
pub fn has_nothing_to_notice(game_state: &GameState) -> bool {
    game_state.roster.sight_change == SightChange::Nothing
        && is_quiet(game_state)
        && !(game_state.has_systems::<AfterChange>() || auras::are_any(game_state))
}

fn notice_changes(world: &mut World, in_passing: bool) {
    // This runs after every step, so it first works out which updates can be skipped.
    let game_state = world.game_state();
    let is_quiet = is_quiet(game_state);
    let is_still = game_state.roster.sight_change == SightChange::Nothing
        || (in_passing && game_state.roster.all().iter().all(|it| it.sighting.seen));
    let (has_systems, has_auras) = (game_state.has_systems::<AfterChange>(), auras::are_any(game_state));
    let (mut has_looked, entries) = (false, if is_quiet { 0 } else { journal::since(world, 0).len() });
    if !is_quiet {
        grappling::sweep(world);
        hiding::sweep(world);
        has_looked = may_see_more(world.game_state());
    }
    if has_looked {
        lay_tiles(world);
        traps::spot(world);
        tiles::read_inscriptions(world);
        if world.fight().is_some() || !world.options().metered_exploring {
            let monsters = in_sight(world);
            start_fight_with(world, &monsters);
        }
        bring_on_lurkers(world);
        doors::look_at_doors(world);
    }
    if !is_quiet || has_auras {
        auras::sweep(world);
    }
    if !is_quiet || !is_still {
        if in_passing { glimpse(world) } else { update_stale_sightings(world) }
    }
    // What has just been found may show more, as a monster's torch does.
    if !is_quiet && journal::since(world, 0).len() > entries {
        game_state::mark_sight_changed(world);
    }
    if !is_quiet || has_systems {
        world.announce(AfterChange);
    }
}

/// Returns what the other side knows of a creature, if that has changed.
fn sighting(creature: Creature) -> Option<Sighting> {
    let (sighting, at) = (*creature.sighting(), creature.space.at);
    // A body that has been seen stays seen.
    if (creature.is_dead() && sighting.seen) || sighting.hidden || creature.is_offstage() {
        return None;
    }
    // The players still see through the eyes of heroes who are down.
    let watches = |enemy: Creature| {
        let downed = enemy.is_hero() && enemy.hp() == 0;
        enemy.sees(creature)
            || enemy.hears(creature)
            || (downed && enemy.has(&conditions::UNCONSCIOUS) && enemy.reaches(creature.space, EARSHOT))
    };
    let is_withheld = !creature.is_hero()
        && !creature.game_state.is_all_in_view()
        && explored::is_withheld(creature.world, at);
    let is_watched =
        || creature.game_state.on_the_board(creature.world, Some(creature.side().other())).any(watches);
    #[cfg(test)]
    assert!(!creature.is_in_the_open() || is_watched());
    let seen = !is_withheld && (creature.is_in_the_open() || is_watched());
    let now = if seen {
        Sighting { seen, met: true, last: Some(at), ..sighting }
    } else {
        Sighting { seen, ..sighting }
    };
    (now != sighting).then_some(now)
}

fn take_in(world: &mut World, who: Id, news: Sighting) {
    let mut was_seen = true;
    world.edit(who, |sighting: &mut Sighting| was_seen = std::mem::replace(sighting, news).seen);
    if news.seen && !was_seen {
        names::introduce(world, who);
    }
}

/// Updates what the other side knows of one creature. Returns whether that side sees it.
pub fn look_for(world: &mut World, who: Id) -> bool {
    let creature = world.creature(who);
    let (was_seen, news) = (creature.sighting().seen, sighting(creature));
    news.into_iter().for_each(|news| take_in(world, who, news));
    news.map_or(was_seen, |it| it.seen)
}

/// Updates what each side knows of the other's creatures, and leaves the rest to the next [`notice`].
pub fn look_around(world: &mut World) {
    update_stale_sightings(world);
    doors::look_at_doors(world);
    game_state::mark_sight_changed(world);
}

/// Updates the sightings that the changes since the last update could have affected.
fn update_stale_sightings(world: &mut World) {
    let sight_change =
        std::mem::replace(&mut world.game_state_mut().roster.sight_change, SightChange::Nothing);
    // The side that moved sees the other afresh. Its own sightings are updated at each step.
    let is_in_doubt = |it: &Creature| match sight_change {
        _ if !it.game_state.zones().is_empty() => true,
        SightChange::Nothing => false,
        SightChange::Move(side, _) => it.side() != side,
        SightChange::Anything => true,
    };
    #[cfg(test)]
    assert!(
        world.creatures().all(|it| is_in_doubt(&it) || sighting(it).is_none()),
        "{sight_change:?} is not all that changed"
    );
    update_sightings(world, is_in_doubt);
}

/// Updates the sightings of unseen creatures only.
fn glimpse(world: &mut World) {
    update_sightings(world, |it| !it.sighting().seen);
}

fn update_sightings(world: &mut World, is_wanted: impl Fn(&Creature) -> bool) {
    let mut news = Vec::new();
    let everyone = world.creatures();
    everyone.filter(is_wanted).for_each(|it| news.extend(sighting(it).map(|sighting| (it.id, sighting))));
    news.into_iter().for_each(|(who, news)| take_in(world, who, news));
}

/// Reveals a monster that the DM is hiding, so that the party can see it.
pub fn unhide(world: &mut World, who: Id) {
    if world.creature(who).is_hidden() {
        world.edit(who, |sighting: &mut Sighting| sighting.hidden = false);
        world.resource_mut::<Counters>().0.remove(&(super::ambush::LURKING, CounterOwner::Creature(who)));
        look_for(world, who);
        world.record(GameEvent::Appeared { who });
    }
}

/// Gives away a creature's position, as a noise does.
pub fn reveal_position(world: &mut World, who: Id) {
    let at = world.creature(who).space.at;
    if world.creature(who).sighting().last != Some(at) {
        world.edit(who, |sighting: &mut Sighting| sighting.last = Some(at));
    }
}

/// Reveals a creature that attacks or casts a spell, ending its hiding and any invisibility that this breaks.
pub fn reveal(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.is(&Effect::EndsOnDeed)
        || !creature.sighting().seen
        || creature.sighting().last != Some(creature.space.at)
    {
        reveal_position(world, who);
        crate::engine::combat::conditions::remove_with(world, who, &Effect::EndsOnDeed);
        look_for(world, who);
    }
}
