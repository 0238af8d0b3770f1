//! Tests that span several modules, and their shared helpers. The rules' own tests are the scenarios under
//! `tests/`.

mod bestiary;
pub mod campaign;
mod clicks;
mod exploring;
mod fuzz;
mod improvising;
mod invariants;
mod lab_answers;
mod lab_tools;
mod language;
mod maps;
mod odd_monsters;
mod offers;
mod old_saves;
pub mod pacing;
mod questions;
mod road_threats;
mod rule_systems;
mod rule_tactics;
mod save_format;
pub mod secrets;
mod sharp;
mod stat_blocks;
mod table;
mod tactics;
mod trips;

use proptest::test_runner::{Config, RngSeed};

use crate::content::{Scenario, Source, embedded};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Creature, Seat, WorldExt};
use crate::engine::text::prompts;
use crate::{lab, rules};

/// Returns a proptest configuration with the same cases on every run. `RUSHLIGHT_CASES` multiplies their
/// number.
pub fn cases(cases: u32) -> Config {
    let times: u32 = std::env::var("RUSHLIGHT_CASES").ok().and_then(|it| it.parse().ok()).unwrap_or(1);
    Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Starts the game of a scenario with these RON fields.
pub fn scenario(seat: Seat, fields: &str) -> Game {
    let source = Source::new("test", format!("Scenario({fields})"));
    let scenario: Scenario = source.parse().unwrap();
    let rules = rules::of_scenario(&source, &scenario).unwrap();
    Game::scenario(&scenario, embedded::content(), rules, seat).unwrap()
}

/// Starts a delve in which people play the heroes. `rules` default to the level's own.
pub fn delve(source: &Source, rules: Option<Ruleset>, seed: u64, monsters: Seat) -> Game {
    let opened = lab::read_adventure(source, &embedded::content()).unwrap();
    let marching = (0..opened.level.party.len()).map(|hero| (hero, Seat::Person)).collect();
    opened
        .start(GameSetup {
            rules: rules.unwrap_or(opened.rules.clone()),
            seed,
            marching,
            monsters,
            ..Default::default()
        })
        .unwrap()
}

pub fn named<'g>(game: &'g Game, name: &str) -> Creature<'g> {
    game.world().creatures().find(|it| &**it.name() == name).unwrap_or_else(|| panic!("there is no {name}"))
}

#[track_caller]
pub fn submit_dm(game: &mut Game, command: DmCommand) {
    game.submit(&Command::Dm(command)).unwrap();
}

/// Returns a copy of a game made by saving and loading it.
pub fn reloaded(game: &Game) -> Game {
    lab::open_save(&Source::new("save", game.to_save().unwrap())).unwrap()
}

/// Returns the text of the open question.
pub fn question_text(game: &Game) -> String {
    prompts::sentence(game.world(), &game.question().unwrap().prompt)
}
