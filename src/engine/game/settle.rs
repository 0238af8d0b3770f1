//! Moving a game on after a command: ending a fight, a delve or the campaign.

use bevy::prelude::World;

use crate::content::{Goal, Side, same_name};
use crate::engine::campaign::commands;
use crate::engine::combat::turns;
use crate::engine::dm::maps;
use crate::engine::dungeon::{encounters, noticing};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{FightOver, RunHooks};
use crate::engine::magic::summons;
use crate::engine::state::{Creature, Ending, Identity, Item, Naming, Seats, WorldExt};

/// Moves the game on after a command: starts or ends a fight, or the delve.
pub(super) fn settle(world: &mut World) {
    let game_state = world.game_state();
    let (has_summons, is_arena) = (game_state.census().is_summoned, game_state.progress.arena);
    let is_called = game_state.fight().is_some_and(|it| it.called);
    if game_state.progress.ending.is_some() {
        return;
    }
    if !noticing::has_nothing_to_notice(game_state) {
        noticing::notice(world);
    }
    if has_summons {
        summons::sweep(world);
    }
    if is_called && world.side(Side::Foes).any(|it| it.is_met() && !it.is_neutral()) {
        turns::edit_fight(world, |fight| fight.called = false);
    }
    if is_arena {
        return;
    }
    // An area has brought a hidden monster onto the board without starting a fight.
    let caught = world.side(Side::Foes).filter(|it| it.is_hidden() && world.fight().is_none());
    caught
        .map(|it| it.id)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|who| encounters::send_offstage(world, who));
    if world.fight().is_none() && encounters::anyone_dying(world) {
        world.narrate(Note::CountingRounds);
        encounters::start_rounds(world);
    }
    if !encounters::is_decided(world) {
        return;
    }
    // A DM's game never ends by itself.
    let (can_end, has_dm) = (!world.progress().endless, world.resource::<Seats>().has_dm());
    // The fight is over, but a rule may still revive a hero.
    if can_end && !has_dm && encounters::party_is_down(world) {
        world.announce(FightOver);
    }
    if can_end && !has_dm && encounters::party_is_down(world) {
        return encounters::finish(world, Ending::Defeat);
    }
    if world.fight().is_some() {
        encounters::end_fight(world, |_| false);
    }
    if can_end && maps::has_goal(world) && goal_is_met(world) && commands::win(world) {
        if has_dm { maps::announce_goal(world) } else { encounters::finish(world, Ending::Victory) }
    }
}

fn goal_is_met(world: &World) -> bool {
    let foes = || world.creatures().filter(|creature| !creature.is_hero());
    let is_clear = || foes().next().is_some() && foes().all(|it| it.is_down() || it.is_neutral());
    let met = match &world.level().goal {
        Goal::Clear => is_clear(),
        Goal::Defeat(name) => {
            let is_named = |foe: Creature| match foe.identity() {
                Identity { naming: Naming::Renamed(own), .. } | Identity { name: own, .. } => {
                    same_name(own, name)
                }
            };
            // The DM may have removed the named monster.
            !foes().any(|foe| !foe.is_down() && is_named(foe)) && (foes().any(is_named) || is_clear())
        }
        Goal::Reach(square) => world.side(Side::Party).any(|hero| hero.space.footprint().contains(*square)),
        Goal::Fetch(item) => {
            let mut carried = world.side(Side::Party).flat_map(Creature::carried);
            carried.any(|&it| world.component::<Item>(it).is_some_and(|it| it.0 == *item))
        }
    };
    // The party cannot snatch the goal while monsters are waiting to appear.
    let snatched =
        matches!(world.level().goal, Goal::Reach(_) | Goal::Fetch(_)) && world.options().metered_exploring;
    met && (!snatched || encounters::waiting(world).is_empty())
}
