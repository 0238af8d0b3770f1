//! Benchmarks the release binary's simulator: how many fights it plays in a second, and in how much memory.
//!
//! `cargo bench --no-default-features --bench fights`

mod common;

use std::time::Duration;

use serde_json::Value;

const FIGHT: &str = "guards-and-goblins";
/// The number of tries that each speed is the median of. The cases alternate, so that a busy moment does not
/// spoil just one of them.
const TRIES: usize = 5;

/// The speed and peak memory of one `sim` command.
#[derive(Clone, Copy)]
struct Timing {
    fights_a_second: f64,
    microseconds_a_turn: f64,
    /// The peak resident memory, which is known only on Linux.
    peak_kilobytes: Option<u64>,
}

fn sim(subject: &str, rules: &str, tactics: &str, runs: u32, jobs: u32) -> Timing {
    let args = [
        "sim",
        subject,
        "--tactics",
        tactics,
        "--json",
        "--rules",
        rules,
        "--runs",
        &runs.to_string(),
        "--jobs",
        &jobs.to_string(),
    ];
    let common::Ran { peak_kilobytes: peak, out, .. } = common::rushlight(&args, Duration::from_millis(50));
    let json: Value = serde_json::from_slice(&out).unwrap();
    let (seconds, turns) =
        (json["seconds"].as_f64().unwrap(), json["variants"][0]["mean_turns"].as_f64().unwrap());
    let fights_a_second = f64::from(runs) / seconds;
    Timing { fights_a_second, microseconds_a_turn: 1e6 / fights_a_second / turns, peak_kilobytes: peak }
}

/// Returns a file of guards against goblins, with five ranks a side of `files` each, 17 squares apart.
fn crowd(files: usize) -> tempfile::NamedTempFile {
    let ranks = (0..5).flat_map(|rank| [("guard", "Party", rank), ("goblin", "Foes", 21 + rank)]);
    let placed = ranks.flat_map(|(base, side, x)| {
        (0..files)
            .map(move |y| format!(r#"(id: "{base} {x} {y}", base: "{base}", side: {side}, at: ({x}, {y}))"#))
    });
    let (map, file) = (vec![".".repeat(26); files], tempfile::NamedTempFile::new().unwrap());
    std::fs::write(
        &file,
        format!("Scenario(map: {map:?}, creatures: [{}])", placed.collect::<Vec<_>>().join(", ")),
    )
    .unwrap();
    file
}

/// The `flanking` rule as a rule file, to be timed beside the one in Rust.
const FLANKING: &str = r#"Rule(id: "flanks", name: "Flanks", clauses: [(when: Attacking, if: [Melee, Flanking], then: [Bonus(2)])])"#;

fn main() {
    let rule = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rule, FLANKING).unwrap();
    let [crowd, army] = [5, 50].map(crowd);
    let cases = [
        (FIGHT, "core", 5000, 1),
        (FIGHT, "core", 10_000, 2),
        (FIGHT, "house", 3000, 1),
        (crowd.path().to_str().unwrap(), "core", 200, 1),
        (army.path().to_str().unwrap(), "core", 10, 1),
        (FIGHT, "flanking", 3000, 1),
        (FIGHT, rule.path().to_str().unwrap(), 3000, 1),
    ];
    let plain = || cases.map(|(subject, rules, runs, jobs)| sim(subject, rules, "plain", runs, jobs));
    let tries: Vec<_> =
        (0..TRIES).map(|_| [&plain()[..], &[sim(FIGHT, "core", "sharp", 2000, 1)]].concat()).collect();
    let [one, two, house, crowd, army, in_rust, as_a_file, sharp] = [0, 1, 2, 3, 4, 5, 6, 7].map(|case| {
        let mut timings: Vec<Timing> = tries.iter().map(|it| it[case]).collect();
        timings.sort_by(|a, b| a.fights_a_second.total_cmp(&b.fights_a_second));
        timings[TRIES / 2]
    });
    println!("one thread:   {:.0} fights/s, {:.1} µs a turn", one.fights_a_second, one.microseconds_a_turn);
    println!(
        "two threads:  {:.0} fights/s, {:.2} times one",
        two.fights_a_second,
        two.fights_a_second / one.fights_a_second
    );
    println!(
        "house:        {:.0} fights/s, {:.2} times the cost of core",
        house.fights_a_second,
        one.fights_a_second / house.fights_a_second
    );
    println!(
        "500 creatures: {:.1} µs a turn, {:.1} times that of 50, in {} kB",
        army.microseconds_a_turn,
        army.microseconds_a_turn / crowd.microseconds_a_turn,
        army.peak_kilobytes.unwrap_or_default()
    );
    println!(
        "flanking:     as a file, {:.2} times the cost in Rust",
        in_rust.fights_a_second / as_a_file.fights_a_second
    );
    println!("sharp:        {:.2} times the cost of plain", one.fights_a_second / sharp.fights_a_second);
    for runs in [10_000, 100_000] {
        let peak = sim(FIGHT, "core", "plain", runs, 2)
            .peak_kilobytes
            .map_or("unknown".into(), |it| format!("{:.1} MB", it as f64 / 1024.0));
        println!("peak memory of {runs} runs: {peak}");
    }
}
