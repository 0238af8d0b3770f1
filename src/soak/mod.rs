//! The soak test: looks for faults by playing random games under random rules, with random commands, undos
//! and reloads.

mod games;
mod improvising;
mod random_commands;
mod random_rules;
mod soak_game;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

#[cfg(test)]
pub use games::any_fight;
pub use random_commands::RandomCommands;
use rayon::prelude::*;
use serde::Serialize;
use soak_game::SoakGame;
#[cfg(test)]
pub use soak_game::broken_invariant;

use crate::content::Content;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::Seat;

/// The settings of a soak test. The first fight and the first delve use `seed`, and each later one the next
/// number.
pub struct Soak {
    pub fights: u32,
    pub delves: u32,
    pub seed: u64,
    /// The rules of every game, in place of random ones.
    pub rules: Option<Ruleset>,
}

/// One game of a soak test, identified by its kind and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "seed")]
pub enum Case {
    Fight(u64),
    Delve(u64),
}

/// A panic, a stall or a broken invariant.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Failing {
    #[serde(flatten)]
    pub case: Case,
    pub cause: String,
}

/// The counts and faults from a soak test.
#[derive(Default, Serialize)]
pub struct Tally {
    pub fights: u64,
    pub delves: u64,
    pub commands: u64,
    pub refused: u64,
    pub undos: u64,
    pub reloads: u64,
    /// How many fights went on with neither side able to win, which is not a fault.
    pub stalemates: u64,
    pub faults: Vec<Failing>,
}

impl Tally {
    fn and(mut self, other: Tally) -> Tally {
        self.fights += other.fights;
        self.delves += other.delves;
        self.commands += other.commands;
        self.refused += other.refused;
        self.undos += other.undos;
        self.reloads += other.reloads;
        self.stalemates += other.stalemates;
        self.faults.extend(other.faults);
        self
    }
}

impl Case {
    /// Plays the case. Returns its tally and the game as it was left, or no game if it panicked or never
    /// began.
    pub fn play(self, content: &Arc<Content>, rules: Option<Ruleset>) -> (Tally, Option<Game>) {
        let (Case::Fight(seed) | Case::Delve(seed)) = self;
        let (mut random_commands, is_delve) =
            (RandomCommands::new(seed).under(rules), self == Case::Delve(seed));
        let played = catch_unwind(AssertUnwindSafe(|| {
            let game = if is_delve {
                games::any_delve(&mut random_commands, content)
            } else {
                games::any_fight(&mut random_commands, content, Seat::Computer)
            };
            let mut soak_game = SoakGame {
                game: game.map_err(|it| it.to_string())?,
                random_commands,
                tally: Tally::default(),
            };
            Ok((soak_game.play_to_end(is_delve).err(), soak_game.tally, Some(soak_game.game)))
        }));
        let (cause, tally, game) = played
            .unwrap_or(Err("it panicked".into()))
            .unwrap_or_else(|cause: String| (Some(cause), Tally::default(), None));
        let faults = Vec::from_iter(cause.map(|cause| Failing { case: self, cause }));
        (Tally { fights: (!is_delve).into(), delves: is_delve.into(), faults, ..tally }, game)
    }
}

impl Soak {
    /// Plays every case on all cores, and calls `done` after each. The result does not depend on the number
    /// of cores.
    pub fn run(&self, content: &Arc<Content>, done: impl Fn() + Sync) -> Tally {
        let seeds = |count| (0..count).into_par_iter().map(|nth: u32| self.seed.wrapping_add(nth.into()));
        let cases = seeds(self.delves).map(Case::Delve).chain(seeds(self.fights).map(Case::Fight));
        cases
            .with_max_len(8)
            .map(|case| case.play(content, self.rules.clone()).0)
            .inspect(|_| done())
            .reduce(Tally::default, Tally::and)
    }
}
