//! Benchmarks how the release binary's time and memory grow from a dungeon of 6 main rooms to one of 60.
//!
//! `cargo bench --no-default-features --bench scale`

mod common;

use std::time::Duration;

use serde_json::Value;

const SEEDS: u32 = 10;

/// A command's total time over all the seeds, less the start-up time, and its greatest peak memory in
/// megabytes.
#[derive(Clone, Copy, Default)]
struct Cost(Duration, f64);

impl Cost {
    fn run(&mut self, args: &[&str], start_up: Duration) -> Vec<u8> {
        let ran = common::rushlight(args, Duration::from_micros(500));
        self.0 += ran.took.saturating_sub(start_up);
        self.1 = self.1.max(ran.peak_kilobytes.unwrap_or(0) as f64 / 1024.0);
        ran.out
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.ron").to_string_lossy().into_owned();
    let start_up =
        (0..20).map(|_| common::rushlight(&["rules"], Duration::from_micros(500)).took).min().unwrap();
    for rooms in ["6", "60"] {
        let ([mut generate, mut check, mut auto], [mut tiles, mut turns, mut fights]) =
            ([Cost::default(); 3], [0; 3]);
        for seed in (0..SEEDS).map(|it| it.to_string()) {
            generate.run(
                &["generate", "--rooms", rooms, "--seed", &seed, "--party-level", "1", "-o", &level],
                start_up,
            );
            check.run(&["check", &level], start_up);
            // Heroes who are far too strong for the dungeon explore all of it.
            let delve =
                auto.run(&["auto", &level, "--party-level", "11", "--tactics", "plain", "--json"], start_up);
            let delve: Value = serde_json::from_slice(&delve).unwrap();
            tiles += delve["tiles_laid"].as_u64().unwrap() as u32;
            turns += delve["exploration_turns"].as_u64().unwrap() as u32;
            fights += delve["fights"].as_u64().unwrap() as u32;
        }
        let means = [tiles, turns, fights].map(|it| f64::from(it) / f64::from(SEEDS));
        println!("{rooms} rooms: {means:?} tiles laid, turns and fights in a delve");
        for (name, Cost(took, peak)) in [("generate", generate), ("check", check), ("auto", auto)] {
            println!("  {name}: {:.1?}, {peak:.0} MB at the peak", took / SEEDS);
        }
        println!("  auto, for each turn: {:.1?}", auto.0 / turns);
    }
}
