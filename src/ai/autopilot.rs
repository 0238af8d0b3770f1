//! Feeds a game one command at a time: the computer's plans, and people's moves square by square so that
//! another creature may move in between.

use std::collections::VecDeque;

use bevy::prelude::World;

use super::trip::Trip;
use super::{delve, fight, off_turn};
use crate::content::Side;
use crate::engine::commands::Command;
use crate::engine::events::{GameEvent, JournalEntry, MoveKind};
use crate::engine::game::Game;
use crate::engine::game::dispatch::check;
use crate::engine::movement::Walker;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, Seat, WorldExt};

/// The most plans in one turn. After that the computer is assumed to be stuck in a loop, and ends the turn.
const MOST_PLANS: u32 = 60;

/// The queue of commands waiting to be sent to a game.
#[derive(Debug, Default)]
pub struct Autopilot {
    queue: VecDeque<Command>,
    /// Whether a person gave the queued commands, in which case the computer must not replan them.
    personal: bool,
    /// The number of journal entries already read.
    read: usize,
    plans: u32,
    trip: Option<Trip>,
}

/// Splits a move wherever the mover could stop and another creature might use the pause. A person may
/// interrupt anywhere, but the computer only just before the mover comes adjacent to an enemy.
fn in_steps(game: &Game, command: Command) -> Vec<Command> {
    let Command::Move { by, ref path, height } = command else { return vec![command] };
    let Some(mover) = game.world().find(by) else { return vec![command] };
    let is_open = game.seats().has_people() || mover.game_state.fight().is_none();
    let is_cut_before = |index: usize| {
        let next = path[index];
        let meets = |it: Creature| {
            off_turn::may_back_away(it)
                && it.space.steps_to(mover.space.moved_to(next)) <= 1
                && it.space.steps_to(mover.space.moved_to(path[index - 1])) > 1
        };
        is_open || mover.enemies().any(meets)
    };
    let may_be_cut = is_open || mover.game_state.has_read_only_systems::<crate::engine::hooks::MayMove>();
    if !may_be_cut || !(1..path.len()).any(is_cut_before) {
        return vec![command];
    }
    let strides = Walker::new(mover, height).and_then(|it| it.follow(path)).ok();
    let (mut steps, mut leg) = (Vec::new(), Vec::new());
    for (index, stride) in strides.iter().flatten().take(path.len().saturating_sub(1)).enumerate() {
        let space = stride.to.space;
        leg.push(space.at);
        // A flyer that stopped level with the floor would land there.
        let would_land = height.is_some() && space.z <= mover.game_state.map().floor(space.footprint());
        if !stride.crowded && !would_land && is_cut_before(index + 1) {
            steps.push(Command::Move { by, path: std::mem::take(&mut leg), height: height.map(|_| space.z) });
        }
    }
    let done = strides.map_or(0, |_| path.len().saturating_sub(1) - leg.len());
    steps.push(Command::Move { by, path: path[done..].to_vec(), height });
    steps
}

/// Returns the computer's next commands for the current creature or, outside a fight, for the party.
pub fn suggestion(world: &World) -> Vec<Command> {
    checked_plan(world, &mut None)
}

fn checked_plan(world: &World, trip: &mut Option<Trip>) -> Vec<Command> {
    Some(plan(world, trip))
        .filter(|plan| plan.first().is_some_and(|first| check(world, first).is_ok()))
        .unwrap_or_else(|| vec![Command::EndTurn])
}

fn plan(world: &World, trip: &mut Option<Trip>) -> Vec<Command> {
    let game_state = world.game_state();
    game_state
        .fight()
        .map_or_else(|| delve::plan(world, trip), |it| fight::plan(game_state.creature(world, it.current)))
}

impl Autopilot {
    /// Replaces the queue with a person's commands.
    pub fn follow(&mut self, game: &Game, commands: Vec<Command>) {
        self.queue_next(game, commands);
        (self.personal, self.read) = (true, game.journal().len());
    }

    fn queue_next(&mut self, game: &Game, commands: Vec<Command>) {
        self.queue = commands.into();
        if let Some(first) = self.queue.pop_front_if(|it| matches!(it, Command::Move { .. })) {
            in_steps(game, first).into_iter().rev().for_each(|step| self.queue.push_front(step));
        }
        self.personal = false;
    }

    /// Returns the next command in the queue.
    pub fn upcoming(&self) -> Option<&Command> {
        self.queue.front()
    }

    /// Whether a person's commands are still queued.
    pub fn is_following(&self) -> bool {
        self.personal && !self.queue.is_empty()
    }

    /// Whether a journal entry invalidates the queued commands.
    fn invalidates_queue(&self, entry: &JournalEntry) -> bool {
        let actor = self.queue.front().and_then(Command::actor);
        match entry.what {
            GameEvent::Moved { who, manner, .. } if Some(who) == actor => manner != MoveKind::Step,
            GameEvent::Moved { .. } | GameEvent::Damaged { .. } => !self.personal,
            GameEvent::Gained { who, ref condition, .. } => Some(who) == actor && *condition == PRONE,
            GameEvent::Appeared { .. }
            | GameEvent::Found { .. }
            | GameEvent::TileLaid(_)
            | GameEvent::Threshold(_) => true,
            GameEvent::FightBegan | GameEvent::FightEnded | GameEvent::TurnBegan(_) => true,
            _ => false,
        }
    }

    /// Reads new journal entries, and clears the queue if they invalidate it or its next command is refused.
    pub fn take_in(&mut self, game: &Game) {
        self.read_journal(game.journal());
        if self.upcoming().is_some_and(|it| game.check(it).is_err()) {
            self.queue.clear();
        }
    }

    /// Reads new journal entries, and clears the queue if they invalidate it.
    pub fn read_journal(&mut self, journal: &[JournalEntry]) {
        let news = journal.get(self.read..).unwrap_or_default();
        if !self.queue.is_empty() && news.iter().any(|entry| self.invalidates_queue(entry)) {
            self.queue.clear();
        }
        if news
            .iter()
            .any(|entry| matches!(entry.what, GameEvent::TurnBegan(_) | GameEvent::ExplorationTurnBegan(_)))
        {
            self.plans = 0;
        }
        self.read = journal.len();
    }

    /// Queues a plan for the current creature, or ends the turn after [`MOST_PLANS`] plans.
    fn make_plan(&mut self, game: &Game, plan: impl FnOnce(&World, &mut Option<Trip>) -> Vec<Command>) {
        let plan =
            if self.plans < MOST_PLANS { plan(game.world(), &mut self.trip) } else { vec![Command::EndTurn] };
        // A party that could do nothing all turn drops its trip and looks for a new route.
        self.trip.take_if(|_| self.plans == 0 && plan == [Command::EndTurn]);
        self.plans = if plan == [Command::EndTurn] { 0 } else { self.plans + 1 };
        self.queue_next(game, plan);
    }

    /// Reads new journal entries, and makes a plan if the computer is to move and has none.
    pub fn think(&mut self, game: &Game) {
        if self.needs_a_plan(game) {
            self.make_plan(game, checked_plan);
        }
    }

    /// Queues a [`suggestion`] that has been made elsewhere.
    pub fn adopt(&mut self, game: &Game, plan: Vec<Command>) {
        self.make_plan(game, |_, _| plan);
    }

    /// Reads new journal entries, and returns whether the computer is to move and has no plan.
    pub fn needs_a_plan(&mut self, game: &Game) -> bool {
        let world = game.world();
        if game.question().is_some() || world.progress().ending.is_some() {
            return false;
        }
        self.take_in(game);
        let is_ours = |who: Creature| game.seats().of(who) == Seat::Computer;
        // With a person in the party, the computer's heroes follow that person's lead.
        let leads = || world.side(Side::Party).all(|hero| is_ours(hero) || hero.hp() == 0);
        self.queue.is_empty()
            && world.fight().map_or_else(leads, |fight| is_ours(world.creature(fight.current)))
    }

    /// Submits the next command of a game that the computer plays alone, once its journal has been read. Skips the checks that
    /// [`next`](Autopilot::next) makes, since the game checks each submitted command anyway.
    pub fn play(&mut self, game: &mut Game) {
        let is_fresh = self.queue.is_empty();
        if is_fresh {
            self.make_plan(game, plan);
        }
        let reaction = self.upcoming().and_then(|upcoming| off_turn::before(game, upcoming));
        if reaction.is_none_or(|it| game.submit(&it).is_err())
            && self.queue.pop_front().is_none_or(|it| game.submit(&it).is_err())
        {
            self.queue.clear();
            self.queue.extend(is_fresh.then_some(Command::EndTurn));
        }
    }

    /// Returns the next command to submit, or `None` if the game is over or waiting for a person.
    pub fn next(&mut self, game: &Game) -> Option<Command> {
        self.think(game);
        let upcoming = self
            .upcoming()
            .filter(|_| game.question().is_none() && game.world().progress().ending.is_none())?;
        let reaction = off_turn::before(game, upcoming).filter(|command| game.check(command).is_ok());
        reaction.or_else(|| self.queue.pop_front())
    }
}
