//! Turns, rounds and the clock.

use bevy::prelude::World;
use smallvec::SmallVec;

use super::readying::release;
use super::{conditions, death, extra_turns, initiative, injuries, upkeep};
use crate::content::{Effect, Side};
use crate::engine::character::weapons;
use crate::engine::dungeon::{encounters, noticing};
use crate::engine::events::{GameEvent, WriteJournal};
use crate::engine::hooks::{
    ExplorationTurnEnd, FightStart, NextTurn, RoundStart, RunHooks, TimePassed, TurnEnd, TurnStart,
};
use crate::engine::magic::{shapes, zones};
use crate::engine::query::senses;
use crate::engine::state::conditions::{READYING, STABLE, SURPRISED};
use crate::engine::state::{
    Conditions, Creature, CreatureState, Fight, GameState, Id, KnownTurn, ReadyTrigger, Seconds, TurnActions,
    TurnBudget, Until, WorldExt, campaign, game_state,
};
use crate::grid::Feet;

pub fn edit_fight(world: &mut World, change: impl FnOnce(&mut Fight)) {
    if let Some(fight) = &mut world.game_state_mut().progress.fight {
        change(fight);
    }
}

fn everyone(world: &World) -> Vec<Id> {
    world.present().map(|creature| creature.id).collect()
}

/// Starts a fight: resets every combatant's turn budget, and starts the first turn.
pub fn begin_fight(world: &mut World, order: Vec<(Id, i32)>) {
    let Some(&(first, _)) = order.first() else { return };
    extra_turns::clear(world);
    for &(who, _) in &order {
        let was_surprised = world.creature(who).has(&SURPRISED);
        world.edit(who, |budget| *budget = TurnBudget { was_surprised, ..TurnBudget::default() });
        noticing::reveal_position(world, who);
    }
    world.game_state_mut().progress.fight = Some(Fight {
        order,
        round: 1,
        current: first,
        acted: vec![first],
        quiet: 0,
        called: false,
        known: None,
    });
    game_state::mark_sight_changed(world);
    world.announce(FightStart);
    let first = world.fight().and_then(|fight| fight.order.first()).map_or(first, |it| it.0);
    world.record(GameEvent::RoundBegan(1));
    let first = start_round(world, first);
    edit_fight(world, |fight| (fight.current, fight.acted) = (first, vec![first]));
    open_turn(world, first);
}

pub(super) fn takes_turns(who: Creature) -> bool {
    who.is_present() && (who.is_hero() || !who.has(&STABLE) || who.is(&Effect::RegeneratesFromZero))
}

/// Runs the hook for a new round. Returns the creature that goes first, which is `first` unless a rule has
/// changed the order or taken that creature out of it.
fn start_round(world: &mut World, first: Id) -> Id {
    if !world.game_state().has_systems::<RoundStart>() {
        return first;
    }
    let order = |world: &World| world.fight().map(|it| it.order.clone()).unwrap_or_default();
    let before = order(world);
    if world.announce(RoundStart { rerolls: false }).rerolls {
        initiative::reroll(world);
    }
    let (now, can_go) = (order(world), |who: &Id| takes_turns(world.creature(*who)));
    Some(first)
        .filter(|it| now == before && can_go(it))
        .or(now.iter().map(|it| it.0).find(can_go))
        .unwrap_or(first)
}

/// Ends the turn in progress.
pub fn end_turn(world: &mut World) {
    let progress = world.progress();
    let is_arena = progress.arena;
    match progress.fight.as_ref().map(|fight| fight.current) {
        Some(who) => {
            close_turn(world, who);
            if !is_arena && encounters::is_decided(world) {
            } else if !extra_turns::may_be_any(world) {
                next_turn(world, who);
            } else if takes_turns(world.creature(who)) && extra_turns::take_extra(world, who) {
                world.edit(who, TurnBudget::refill_movement);
                pass_turn(world, who);
            } else if let Some(next) = extra_turns::take_due(world) {
                remember_turn(world, who);
                world.edit(next, TurnBudget::refill_movement);
                pass_turn(world, next);
            } else {
                next_turn(world, who);
            }
        }
        None => end_exploration_turn(world),
    }
}

/// Ends the turn in progress, and starts the turn of the given creature in the fight.
pub fn give_turn(world: &mut World, to: Id) {
    if let Some(who) = world.fight().map(|fight| fight.current) {
        close_turn(world, who);
        remember_turn(world, who);
        pass_turn(world, to);
    }
}

fn remember_turn(world: &mut World, ended: Id) {
    let game_state = world.game_state_mut();
    let creature = game_state.creature((), ended);
    if creature.is_met()
        && !creature.is_hidden()
        && let Some(fight) = &mut game_state.progress.fight
    {
        let mut acted = fight.known.take().map(|it| it.acted).unwrap_or_default();
        acted.clone_from(&fight.acted);
        fight.known = Some(KnownTurn { current: ended, round: fight.round, acted });
    }
}

fn next_turn(world: &mut World, ended: Id) {
    remember_turn(world, ended);
    let last = world.creature(ended);
    let Some(fight) = last.game_state.fight() else { return };

    let everyone = || fight.order.iter().map(|it| it.0).filter(|&who| takes_turns(last.other(who)));
    let mut has_acted = SmallVec::<[bool; 64]>::from_elem(false, last.game_state.roster.entities.len());
    fight
        .acted
        .iter()
        .for_each(|who| has_acted.get_mut(who.0 as usize).into_iter().for_each(|it| *it = true));
    let is_due = |who: &Id| !has_acted[who.0 as usize] && takes_turns(last.other(*who));
    let due = || fight.order.iter().map(|it| it.0).filter(is_due);
    let first_due = due().next();
    let (round_is_over, round) = (first_due.is_none(), fight.round + 1);
    let Some(mut next) = first_due.or_else(|| everyone().next()) else { return };
    let refilled = if round_is_over && last.game_state.options.refill_by_round {
        everyone().collect()
    } else {
        Vec::new()
    };
    let after = fight.order.iter().map(|it| it.0).skip_while(|&who| who != ended).skip(1);
    let passed = after.chain(fight.order.iter().map(|it| it.0)).take_while(|&who| who != next);
    let skipped: Vec<Id> = passed.filter(|&who| !takes_turns(last.other(who))).collect();
    if last.game_state.has_systems::<NextTurn>() {
        let waiting = if round_is_over { everyone().collect() } else { due().collect() };
        next = world.announce(NextTurn { ended, waiting, next }).next;
    }
    if round_is_over {
        let in_sight = senses::are_sides_in_touch(world);
        edit_fight(world, |fight| {
            (fight.round, fight.quiet) = (round, if in_sight { 0 } else { fight.quiet.saturating_add(1) });
            fight.acted.clear();
        });
        conditions::expire(world, |active| active.until == Until::RoundEnds);
        world.record(GameEvent::RoundBegan(round));
        pass_time(world, Seconds::ROUND);
        refilled.into_iter().for_each(|who| world.edit(who, TurnBudget::refill_movement));
        next = start_round(world, next);
    }
    skipped.into_iter().for_each(|who| expire_skipped_turn(world, who));
    pass_turn(world, next);
}

/// Whether anything could end as a turn starts or ends. Most turns have nothing, and skip looking for each kind.
fn has_deadlines(game_state: &GameState) -> bool {
    let mut active = game_state.roster.all().iter().flat_map(|it| &it.conditions.0);
    let is_near = |until: Until| match until {
        Until::Time(end) => end <= game_state.progress.clock,
        _ => until != Until::Removed,
    };
    !game_state.zones.is_empty() || !game_state.markers.is_empty() || active.any(|it| is_near(it.until))
}

/// Ends the conditions and zones that were waiting for the turn of a creature that takes no more turns.
pub fn expire_skipped_turn(world: &mut World, who: Id) {
    if !has_deadlines(world.game_state()) {
        return;
    }
    let waits = [Until::TurnStarts(who), Until::TurnEnds(who), Until::NextTurnEnds(who)];
    conditions::expire(world, |active| waits.contains(&active.until));
    run_out(world, Some(who));
    zones::end_brief(world, who);
}

/// Ends the conditions and zones whose duration is over. In a fight, an effect lasts until its source's own
/// turn in the last round, so that a minute is ten whole rounds.
fn run_out(world: &mut World, turn: Option<Id>) {
    let game_state = world.game_state();
    if !has_deadlines(game_state) {
        return;
    }
    let (now, is_fighting) = (game_state.progress.clock, game_state.fight().is_some());
    let is_due = |end: Seconds, by: Option<Id>| {
        end < now || (end == now && (!is_fighting || by.is_none() || by == turn))
    };
    shapes::make_permanent(world, |it| matches!(it.until, Until::Time(end) if is_due(end, it.source)));
    conditions::expire(world, |it| matches!(it.until, Until::Time(end) if is_due(end, it.source)));
    crate::engine::combat::markers::expire(world, is_due);
    zones::make_permanent(world, |zone| is_due(zone.until, zone.outcome_set.by));
    zones::end_where(world, |zone| {
        if zone.def.brief { zone.until < now } else { is_due(zone.until, zone.outcome_set.by) }
    });
}

pub(super) fn pass_turn(world: &mut World, next: Id) {
    let game_state = world.game_state_mut();
    let busy: Vec<Id> =
        game_state.roster.present(None).filter(|it| it.budget.has_used_this_turn()).map(|it| it.id).collect();
    busy.into_iter().for_each(|who| game_state.roster.edit(who, TurnBudget::next_turn));
    if let Some(fight) = &mut game_state.progress.fight {
        fight.current = next;
        fight.acted.push(next);
    }
    if extra_turns::take_delayed(world, next) {
        world.record(GameEvent::TurnBegan(next))
    } else {
        open_turn(world, next)
    }
}

/// Refills the movement of the creatures that have yet to take their turn this round.
pub fn refill_those_yet_to_act(world: &mut World) {
    let Some(Fight { order, acted, .. }) = world.fight().cloned() else { return };
    let waiting = order.into_iter().map(|it| it.0).filter(|who| !acted.contains(who));
    waiting.for_each(|who| world.edit(who, TurnBudget::refill_movement));
}

fn open_turn(world: &mut World, who: Id) {
    let game_state = world.game_state_mut();
    let (fighting, has_zones, saves_late) =
        (game_state.fight().is_some(), !game_state.zones.is_empty(), game_state.options.late_death_saves);
    let (refill, is_timed) = (!fighting || !game_state.options().refill_by_round, has_deadlines(game_state));
    let mut was_dying = game_state.creature((), who).is_dying();
    game_state.roster.edit(who, |budget: &mut TurnBudget| {
        (budget.turn, budget.reacted, budget.legendary, budget.run) =
            (TurnActions::default(), false, 0, None);
        budget.next_turn();
        (budget.extra_reactions, budget.delayed) =
            (0, budget.delayed.take().filter(|it| !it.2).map(|it| (it.0, it.1, true)));
        budget.routine.clear();
        if refill {
            budget.refill_movement();
        }
    });
    if fighting {
        world.record(GameEvent::TurnBegan(who));
    }
    if is_timed {
        conditions::expire(world, |active| active.until == Until::TurnStarts(who));
        run_out(world, Some(who));
        was_dying = world.creature(who).is_dying();
    }
    if has_zones {
        zones::next_turn(world, who);
    }
    upkeep::start(world, who);
    let waits =
        |it: &&CreatureState| it.conditions.0.iter().any(|active| active.until == Until::NextTurnEnds(who));
    let mut creature = world.creature(who);
    for other in creature.game_state.roster.present(None).filter(waits).map(|it| it.id).collect::<Vec<_>>() {
        world.edit(other, |Conditions(list)| {
            let due = list.iter_mut().filter(|active| active.until == Until::NextTurnEnds(who));
            due.for_each(|active| active.until = Until::TurnEnds(who));
        });
        creature = world.creature(who);
    }
    if creature.game_state.has_systems::<TurnStart>() {
        world.announce(TurnStart(who));
        creature = world.creature(who);
    }
    if creature.status.is_injured {
        injuries::count_turn(world, who);
    }
    if was_dying && !saves_late {
        death::save(world, who);
    }
}

fn close_turn(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let (is_surprised, saves_late) = (creature.has(&SURPRISED), creature.game_state.options.late_death_saves);
    // Most turns end with nothing to do, and looking for each thing in turn would take longer than the turn.
    let has_business = creature.game_state.anyone_has(&READYING)
        || !creature.active_conditions().is_empty()
        || creature.game_state.has_systems::<TurnEnd>()
        || creature.is_hidden()
        || saves_late
        || creature.budget().held.is_some()
        || has_deadlines(creature.game_state);
    if !has_business {
        return;
    }
    if creature.is_present() {
        if creature.is_hidden() {
            crate::engine::dungeon::ambush::break_cover(world, who);
        }
        world.announce(TurnEnd(who));
        upkeep::end(world, who);
        weapons::end_turn(world, who);
        release::trigger(world, who, ReadyTrigger::EndsTurn);
    }
    if saves_late && world.fight().is_some() {
        death::save(world, who);
    }
    if is_surprised {
        conditions::remove(world, who, &SURPRISED);
    }
    if has_deadlines(world.game_state()) {
        conditions::expire(world, |active| active.until == Until::TurnEnds(who));
        zones::end_brief(world, who);
    }
}

/// Ends the Exploration Turn for every creature, and starts the next.
fn end_exploration_turn(world: &mut World) {
    everyone(world).into_iter().for_each(|hero| close_turn(world, hero));
    conditions::expire(world, |active| active.until == Until::RoundEnds);
    let lasted = world.announce(ExplorationTurnEnd { lasted: Seconds::ROUND }).lasted;
    world.game_state_mut().progress.exploration_turns_ended += 1;
    pass_time(world, lasted);
    begin_exploring(world);
}

/// Starts an Exploration Turn for every creature, unless there is a fight.
pub fn begin_exploring(world: &mut World) {
    if world.fight().is_none() {
        if world.options().metered_exploring && !campaign::is_outdoors(world) {
            world.record(GameEvent::ExplorationTurnBegan(world.progress().exploration_turns_ended + 1));
        }
        everyone(world).into_iter().for_each(|hero| open_turn(world, hero));
    }
}

/// Starts a hero's next turn as soon as it has used one up, where exploration is not metered.
pub fn renew_free_turn(world: &mut World, who: Id) {
    let hero = world.creature(who);
    let (turn, is_free) = (
        hero.budget().turn,
        hero.game_state.fight().is_none()
            && (!hero.game_state.options().metered_exploring || campaign::is_outdoors(world)),
    );
    if is_free
        && hero.is_present()
        && (hero.movement_left() == Feet::ZERO || turn.actions_taken > 0 || turn.bonus_taken)
    {
        // The heroes act simultaneously, so each hero's turn takes only its share of the round.
        let run = hero.budget().run;
        let rounds = (hero.budget().moved.0 / hero.speed().0.max(1)).max(1) as u32;
        let share =
            Seconds((rounds * Seconds::ROUND.0).div_ceil(world.side(Side::Party).count().max(1) as u32));
        close_turn(world, who);
        conditions::remove_where(world, who, |active| active.until == Until::RoundEnds);
        pass_time(world, share);
        open_turn(world, who);
        // These turns are invisible to the player, so a run-up for a jump carries across them.
        world.edit(who, |budget: &mut TurnBudget| budget.run = run);
    }
}

/// Advances the clock, and ends whatever expires.
pub fn pass_time(world: &mut World, time: Seconds) {
    let now = world.progress().clock.plus(time);
    world.game_state_mut().progress.clock = now;
    if world.game_state().census().is_injured {
        injuries::age(world, now);
    }
    upkeep::pass_time(world, time);
    run_out(world, None);
    world.announce(TimePassed(time));
}
