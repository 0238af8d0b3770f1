//! How long a hover preview and a monster's decision take, on a 100x100 map with 50 creatures.
//!
//! `cargo bench --no-default-features --bench speed`

// The library keeps its modules private, so they are compiled in here.
#![allow(dead_code, unused_imports, reason = "a benchmark uses only part of the game")]

#[path = "../src/ai/mod.rs"]
mod ai;
#[path = "../src/content/mod.rs"]
mod content;
#[path = "../src/engine/mod.rs"]
mod engine;
#[path = "../src/generate/mod.rs"]
mod generate;
#[path = "../src/grid/mod.rs"]
mod grid;
#[path = "../src/rules/mod.rs"]
mod rules;

use ai::Autopilot;
use ai::clicks::{self, Pointing, Tool};
use content::{Scenario, Source, embedded};
use divan::Bencher;
use engine::game::Game;
use engine::state::{Seat, WorldExt};
use grid::Square;

const HEROES: [&str; 4] = ["fighter", "rogue", "cleric", "wizard"];
const MONSTERS: [&str; 6] = ["goblin", "scout", "ogre", "giant-bat", "wolf", "mage"];

fn main() {
    divan::main();
}

/// Returns a fight of 25 heroes and 25 monsters under the `house` rules, `apart` squares from each other
/// among pillars, pits and rubble. The first creature of the kind `first` has the turn.
fn battle(first: &str, apart: usize, tactics: &str) -> Game {
    let ground = |x: usize, y: usize| match (x % 9, y % 9) {
        (2, 2) => '#',
        (5, 8) => 'O',
        (8, 3..=5) => '~',
        _ => '.',
    };
    let map: Vec<String> = (0..100).map(|y| (0..100).map(|x| ground(x, y)).collect()).collect();
    let creatures = (0..25).flat_map(|n: usize| {
        let (rank, y) = (n / 13 * 3, 30 + n % 13 * 3);
        let place = |base: &str, side: &str, x: usize, nth: usize| {
            format!(r#"(id: "{base} {nth}", base: "{base}", side: {side}, at: ({x}, {y}))"#)
        };
        [
            place(HEROES[n % 4], "Party", 15 - rank, n / 4),
            place(MONSTERS[n % 6], "Foes", 15 + apart + rank, n / 6),
        ]
    });
    let creatures = creatures.collect::<Vec<_>>().join(", ");
    let source =
        Source::new("battle", format!(r#"(map: {map:?}, creatures: [{creatures}], order: ["{first} 1"])"#));
    let scenario: Scenario = source.parse().unwrap();
    let rules = rules::choose_for(&source, &["house".into()]).unwrap();
    let mut game = Game::scenario(&scenario, embedded::content(), rules, Seat::Computer).unwrap();
    game.set_tactics(tactics.parse().unwrap());
    game
}

/// Times the hover preview. Each sample hovers over another square within 12 of the hero, so the slowest
/// sample is the worst of those squares.
#[divan::bench(args = HEROES, sample_count = 625, sample_size = 1)]
fn hover_preview(bencher: Bencher, hero: &str) {
    let game = battle(hero, 6, "plain");
    let world = game.world();
    let who = world.creature(world.fight().unwrap().current);
    let pointing = |square: Square| {
        let creature = world.present().find(|it| it.space.footprint().contains(square)).map(|it| it.id);
        Pointing { square, creature, thing: None }
    };
    let mut squares = who.space.at.around(12).map(pointing).collect::<Vec<_>>().into_iter().cycle();
    bencher
        .with_inputs(|| squares.next().unwrap())
        .bench_local_values(|at| clicks::plan_click(who, &Tool::Hand, &[], at, false));
}

fn decide(bencher: Bencher, game: &Game) {
    bencher.bench_local(|| Autopilot::default().next(game));
}

#[divan::bench(args = MONSTERS)]
fn decision_at_30_ft(bencher: Bencher, monster: &str) {
    decide(bencher, &battle(monster, 6, "plain"));
}

#[divan::bench(args = MONSTERS)]
fn decision_at_390_ft(bencher: Bencher, monster: &str) {
    decide(bencher, &battle(monster, 78, "plain"));
}

#[divan::bench(args = HEROES.into_iter().chain(MONSTERS))]
fn sharp_decision_at_30_ft(bencher: Bencher, creature: &str) {
    decide(bencher, &battle(creature, 6, "sharp"));
}
