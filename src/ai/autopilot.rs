//! Feeds a game one command at a time: the computer's own, and people's moves square by square, so
//! that anyone may move in between.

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

/// After this many plans in one turn, a player that is going round in circles ends the turn.
const MOST_PLANS: u32 = 60;

/// The commands that are about to be sent to a game.
#[derive(Debug, Default)]
pub struct Autopilot {
    queue: VecDeque<Command>,
    /// The queue is a person's, who is not to have it planned again behind their back.
    personal: bool,
    /// How much of the journal it has taken in.
    read: usize,
    plans: u32,
    trip: Option<Trip>,
}

/// A move, cut wherever the mover could stop and somebody might make use of that. A person may interrupt
/// anywhere, and the computer only just before the mover comes up to an enemy.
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
    if !(1..path.len()).any(is_cut_before) {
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

/// What the computer would do next: for the creature whose turn it is or, outside a fight, for the party.
pub fn suggestion(world: &World) -> Vec<Command> {
    checked_plan(world, &mut None)
}

fn checked_plan(world: &World, trip: &mut Option<Trip>) -> Vec<Command> {
    Some(plan(world, trip))
        .filter(|plan| plan.first().is_some_and(|first| check(world, first).is_ok()))
        .unwrap_or_else(|| vec![Command::EndTurn])
}

fn plan(world: &World, trip: &mut Option<Trip>) -> Vec<Command> {
    world.fight().map_or_else(|| delve::plan(world, trip), |it| fight::plan(world.creature(it.current)))
}

impl Autopilot {
    /// Lines up a person's commands, in place of whatever was to come.
    pub fn follow(&mut self, game: &Game, commands: Vec<Command>) {
        self.line_up(game, commands);
        (self.personal, self.read) = (true, game.journal().len());
    }

    fn line_up(&mut self, game: &Game, commands: Vec<Command>) {
        self.queue = commands.into();
        if let Some(first) = self.queue.pop_front_if(|it| matches!(it, Command::Move { .. })) {
            in_steps(game, first).into_iter().rev().for_each(|step| self.queue.push_front(step));
        }
        self.personal = false;
    }

    /// The command that is next in line.
    pub fn upcoming(&self) -> Option<&Command> {
        self.queue.front()
    }

    /// Whether a person's commands are still in line.
    pub fn is_following(&self) -> bool {
        self.personal && !self.queue.is_empty()
    }

    /// Whether an entry is reason to drop what is in line.
    fn upsets(&self, entry: &JournalEntry) -> bool {
        let actor = self.queue.front().and_then(Command::actor);
        match entry.what {
            GameEvent::Moved { who, manner, .. } if Some(who) == actor => manner != MoveKind::Step,
            GameEvent::Moved { .. } | GameEvent::Damaged { .. } => !self.personal,
            GameEvent::Gained { who, ref condition, .. } => Some(who) == actor && *condition == PRONE,
            GameEvent::Appeared { .. } | GameEvent::Found { .. } | GameEvent::TileLaid(_) => true,
            GameEvent::FightBegan | GameEvent::FightEnded | GameEvent::TurnBegan(_) => true,
            _ => false,
        }
    }

    /// Drops what is in line, if what has happened since is reason to.
    pub fn take_in(&mut self, game: &Game) {
        self.read_news(game);
        if self.upcoming().is_some_and(|it| game.check(it).is_err()) {
            self.queue.clear();
        }
    }

    fn read_news(&mut self, game: &Game) {
        let journal = game.journal();
        let news = journal.get(self.read..).unwrap_or_default();
        if !self.queue.is_empty() && news.iter().any(|entry| self.upsets(entry)) {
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

    /// Lines up a plan for the creature whose turn it is, unless it has made too many.
    fn make_plan(&mut self, game: &Game, plan: fn(&World, &mut Option<Trip>) -> Vec<Command>) {
        let plan =
            if self.plans < MOST_PLANS { plan(game.world(), &mut self.trip) } else { vec![Command::EndTurn] };
        // A party that could not stir all turn looks for its way afresh.
        self.trip.take_if(|_| self.plans == 0 && plan == [Command::EndTurn]);
        self.plans = if plan == [Command::EndTurn] { 0 } else { self.plans + 1 };
        self.line_up(game, plan);
    }

    /// Takes in what has happened, and makes a plan if the computer is to move and has none.
    pub fn think(&mut self, game: &Game) {
        let world = game.world();
        if game.question().is_some() || world.progress().ending.is_some() {
            return;
        }
        self.take_in(game);
        if !self.queue.is_empty() {
            return;
        }
        let is_ours = |who: Creature| game.seats().of(who) == Seat::Computer;
        // With a person in the party, the computer's heroes follow that person's lead.
        let leads = || world.side(Side::Party).all(|hero| is_ours(hero) || hero.hp() == 0);
        if world.fight().map_or_else(leads, |fight| is_ours(world.creature(fight.current))) {
            self.make_plan(game, checked_plan);
        }
    }

    /// Carries out the next command of a game that the computer plays alone. The game's own check does for
    /// all those that [`next`](Autopilot::next) makes.
    pub fn play(&mut self, game: &mut Game) {
        self.read_news(game);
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

    /// The next command to submit, unless the game is waiting for a person.
    pub fn next(&mut self, game: &Game) -> Option<Command> {
        self.think(game);
        let upcoming = self
            .upcoming()
            .filter(|_| game.question().is_none() && game.world().progress().ending.is_none())?;
        let reaction = off_turn::before(game, upcoming).filter(|command| game.check(command).is_ok());
        reaction.or_else(|| self.queue.pop_front())
    }
}
