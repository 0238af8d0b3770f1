//! One scenario's fight several times in a row, with the party as each leaves it.

use bevy::prelude::World;

use crate::ai;
use crate::content::{Rest, Scenario};
use crate::engine::commands::Command;
use crate::engine::game::Game;
use crate::engine::query::powers;
use crate::engine::state::WorldExt;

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

/// What a party has left as one of a day's fights begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reserves {
    /// Its hit points, and their maximum.
    pub hit_points: [i64; 2],
    /// The levels of its spell slots, and of all that it would have when fresh.
    pub spell_levels: [i64; 2],
}

impl Reserves {
    pub(super) fn of(world: &World) -> Reserves {
        let mut all = Reserves::default();
        for hero in world.creatures().filter(|it| it.is_character()) {
            let slots = (1..=9).zip(&hero.sheet.slots);
            let levels = slots.map(|(level, &most)| {
                [powers::slots_left(hero, level), most].map(|it| i64::from(level) * i64::from(it))
            });
            let spell_levels = levels.fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
            all.add(Reserves { hit_points: [hero.hp(), hero.max_hp()].map(i64::from), spell_levels });
        }
        all
    }

    pub fn add(&mut self, more: Reserves) {
        for place in 0..2 {
            self.hit_points[place] += more.hit_points[place];
            self.spell_levels[place] += more.spell_levels[place];
        }
    }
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
