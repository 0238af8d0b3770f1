//! A point of a game from which any number of others can start, on any thread.

use std::sync::Arc;

use bevy::prelude::World;

use super::start::Opening;
use super::submit::Game;
use crate::content::{Side, SideTactics};
use crate::engine::clauses::trace::ClauseTrace;
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::dungeon::setup;
use crate::engine::events::Journal;
use crate::engine::questions::ask::ScriptQuestions;
use crate::engine::ruleset::Ruleset;
use crate::engine::snapshot::Snapshot;
use crate::engine::state::statistics::{DamageDealt, MoreFights};
use crate::engine::state::{Seat, Seats, Statistics, WorldExt};

/// A game's state and dungeon, without its history.
#[derive(Clone)]
pub struct Checkpoint {
    snapshot: Snapshot,
    /// The opening still to play, for a scenario that is set up but has rolled no dice.
    opening: Option<Opening>,
}

impl Checkpoint {
    /// Returns a checkpoint of a world in which no question is open.
    pub fn of(world: &World) -> Checkpoint {
        Checkpoint { snapshot: Snapshot { journal: 0, ..Snapshot::of(world) }, opening: None }
    }

    /// Returns how well the computer plays each side.
    pub fn tactics(&self) -> SideTactics {
        self.snapshot.state.progress.tactics
    }

    /// Returns the checkpoint with other tactics for the computer.
    pub fn with_tactics(&self, tactics: SideTactics) -> Checkpoint {
        let mut game = Checkpoint { opening: None, ..self.clone() }.resume();
        game.set_tactics(tactics);
        Checkpoint { opening: self.opening.clone(), ..game.checkpoint() }
    }

    /// Returns a checkpoint of a scenario whose `opening` is still to play.
    pub fn before(game: &Game, opening: Opening) -> Checkpoint {
        Checkpoint { opening: Some(opening), ..game.checkpoint() }
    }

    /// Returns the rules in force.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.snapshot.ruleset
    }

    /// Returns a new game that continues from this checkpoint, with the same dice to come.
    pub fn resume(&self) -> Game {
        let mut game = Game::new(setup::empty(self.snapshot.dungeon.clone(), self.rules().clone(), 0));
        self.snapshot.restore(&mut game.world);
        self.opening.iter().for_each(|opening| opening.play(&mut game.world));
        game
    }

    /// Resets a game that was [resumed](Checkpoint::resume) from this checkpoint, with a new seed. This is
    /// several times as fast as building a new world.
    pub fn replay(&self, game: &mut Game, seed: u64) {
        game.world.resource_mut::<Journal>().entries.clear();
        self.snapshot.restore(&mut game.world);
        game.reseed(seed);
        *game.world.resource_mut::<Statistics>() = Statistics::default();
        self.opening.iter().for_each(|opening| opening.play(&mut game.world));
    }
}

impl Game {
    /// Returns a checkpoint of the game or, while a question is open, of the game just before its command.
    pub fn checkpoint(&self) -> Checkpoint {
        let snapshot = Snapshot { journal: 0, ..self.snapshot() };
        Checkpoint { snapshot, opening: None }
    }

    /// Returns a copy of the game that shows one of its other maps, with no party and no history.
    pub fn showing(&self, map: crate::engine::state::MapId) -> Option<Game> {
        use crate::engine::dm::maps;
        maps::of(&self.world).others.contains_key(&map).then(|| {
            let mut game = self.checkpoint().resume();
            maps::look_at(&mut game.world, map);
            game
        })
    }

    /// Starts the game's dice afresh from a seed.
    pub fn reseed(&mut self, seed: u64) {
        *self.world.resource_mut::<DiceRng>() = DiceRng::new(seed);
    }

    /// Changes how well the computer plays, without that counting as a command.
    pub fn set_tactics(&mut self, tactics: SideTactics) {
        self.world.game_state_mut().progress.tactics = tactics;
    }

    /// Replaces the game's seats, without that counting as a command.
    pub fn reseat(&mut self, seats: Seats) {
        self.world.insert_resource(seats);
    }

    /// Returns a copy of the game in which a person plays the party. A standalone fight is then won or lost
    /// as a delve is.
    pub fn handed_over(&self) -> Game {
        let mut game = self.checkpoint().resume();
        game.world.resource_mut::<Journal>().entries = self.journal().to_vec();
        let has = |side| game.world.side(side).any(|it| !it.is_down());
        let (has_party, is_open) = (has(Side::Party), has(Side::Party) && has(Side::Foes));
        game.reseat(Seats {
            party: Seat::Person,
            foes: if has_party { Seat::Computer } else { Seat::Person },
            ..Seats::default()
        });
        game.world.game_state_mut().progress.arena &= !is_open;
        game
    }

    /// Has the game record which clauses look at each event from now on. It must not be undone after that.
    pub fn trace_clauses(&mut self) {
        self.world.init_resource::<ClauseTrace>();
    }

    /// Starts a new count of the damage that each creature deals. The game must not be undone after that.
    pub fn count_damage(&mut self) {
        self.world.insert_resource(DamageDealt::default());
    }

    /// Tells the computer whether this lone fight is to be followed by another, for which it should keep something back.
    pub fn expect_more_fights(&mut self, are_any: bool) {
        self.world.insert_resource(MoreFights(are_any));
    }

    /// Starts a new list of the questions that a script is asked.
    pub fn list_script_questions(&mut self) {
        self.world.insert_resource(ScriptQuestions::default());
    }

    /// Queues die faces for the next rolls with this purpose, after any already queued.
    pub fn force(&mut self, purpose: RollPurpose, faces: &[u32]) {
        self.world.resource_mut::<DiceRng>().forced.entry(purpose).or_default().extend(faces);
    }
}
