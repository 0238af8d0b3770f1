//! A point of a game from which any number of others can start, on any thread.

use std::sync::Arc;

use super::start::Opening;
use super::submit::Game;
use crate::content::Side;
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::dungeon::setup;
use crate::engine::events::Journal;
use crate::engine::ruleset::Ruleset;
use crate::engine::snapshot::Snapshot;
use crate::engine::state::{Seat, Seats, Statistics, WorldExt};

/// A game's state with its dungeon, and with nothing of how it came about.
#[derive(Clone)]
pub struct Checkpoint {
    snapshot: Snapshot,
    /// What is still to happen to a scenario that is set up, and has rolled no die.
    opening: Option<Opening>,
}

impl Checkpoint {
    pub fn before(game: &Game, opening: Opening) -> Checkpoint {
        Checkpoint { opening: Some(opening), ..game.checkpoint() }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.snapshot.ruleset
    }

    /// A game of its own that goes on from here, with the same dice to come.
    pub fn resume(&self) -> Game {
        let mut game = Game::new(setup::empty(self.snapshot.dungeon.clone(), self.rules().clone(), 0));
        self.snapshot.restore(&mut game.world);
        self.opening.iter().for_each(|opening| opening.play(&mut game.world));
        game
    }

    /// Brings a game that was [resumed](Moment::resume) from here back, with other dice to come.
    /// That is several times as fast as making a world.
    pub fn replay(&self, game: &mut Game, seed: u64) {
        game.world.resource_mut::<Journal>().entries.clear();
        self.snapshot.restore(&mut game.world);
        *game.world.resource_mut::<DiceRng>() = DiceRng::new(seed);
        *game.world.resource_mut::<Statistics>() = Statistics::default();
        self.opening.iter().for_each(|opening| opening.play(&mut game.world));
    }
}

impl Game {
    /// The game as it is now or, while a question is open, just before its command.
    pub fn checkpoint(&self) -> Checkpoint {
        let snapshot = Snapshot { journal: 0, ..self.snapshot() };
        Checkpoint { snapshot, opening: None }
    }

    /// Gives the game to other players, without its counting as a command.
    pub fn reseat(&mut self, seats: Seats) {
        self.world.insert_resource(seats);
    }

    /// A copy for a person to play on as the party. A lone fight is then won or lost as a delve is.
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

    /// Has these faces come up next, after any that are waiting to.
    pub fn force(&mut self, purpose: RollPurpose, faces: &[u32]) {
        self.world.resource_mut::<DiceRng>().forced.entry(purpose).or_default().extend(faces);
    }
}
