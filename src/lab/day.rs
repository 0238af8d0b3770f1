//! One scenario's fight several times in a row, with the party as each leaves it.

use crate::ai;
use crate::content::{Rest, Scenario};
use crate::engine::commands::Command;
use crate::engine::game::Game;

/// The most fights in a row.
pub const MOST_FIGHTS: u8 = 20;

/// The most spells, potions and first aid that the party uses between two fights.
const MOST_TREATMENTS: usize = 12;

/// How many times a scenario is fought in one run, and the rest that the party takes in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day {
    pub fights: u8,
    pub rest: Option<Rest>,
}

impl Default for Day {
    fn default() -> Day {
        Day { fights: 1, rest: Some(Rest::Short) }
    }
}

impl Day {
    /// Returns the words that follow a scenario's name, which for one fight are none.
    pub fn in_words(self) -> String {
        let rests = match self.rest {
            None => "no rest",
            Some(Rest::Short) => "short rests",
            Some(Rest::Long) => "long rests",
        };
        if self.fights > 1 { format!(", {} in a row with {rests}", self.fights) } else { String::new() }
    }

    /// Ends a fight that the party has won, has it rest and tend its wounds, and starts the next.
    pub(super) fn next_fight(self, game: &mut Game, scenario: &Scenario) {
        game.take_a_breather();
        // The rest is given, so it needs no secure room.
        if let Some(rest) = self.rest.map(Command::Rest) {
            _ = game.submit(&rest).or_else(|_| game.submit(&rest.overruled()));
        }
        for _ in 0..MOST_TREATMENTS {
            let Some(treatment) = ai::treatment(game.world()) else { break };
            _ = game.submit(&treatment).and_then(|()| game.submit(&Command::EndTurn));
        }
        // A scenario that has been set up once can be set up again.
        _ = game.stage_again(scenario);
    }
}
