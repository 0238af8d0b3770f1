//! Benchmarks what content costs a game that does not use it: at start-up, in a save and in the simulator.
//!
//! `cargo bench --no-default-features --bench content`

mod common;

use std::time::Duration;

use serde_json::Value;

/// The number of tries that each time is the median of. The cases alternate, so that a busy moment does not spoil just one.
const TRIES: usize = 9;
/// The number of monsters in the pack that no fight uses.
const UNUSED: usize = 2000;
/// A scenario that names no built-in definition.
const BARE: &str = r#"Scenario(map: [".."], creatures: [(id: "a", side: Party, at: (0, 0)), (id: "b", side: Foes, at: (1, 0))])"#;

fn run(args: &[&str]) -> common::Ran {
    common::rushlight(args, Duration::from_micros(200))
}

/// Returns the median of each case's measure.
fn medians<const N: usize>(cases: [&[&str]; N], measure: impl Fn(common::Ran) -> f64) -> [f64; N] {
    let tries: Vec<[f64; N]> = (0..TRIES).map(|_| cases.map(|args| measure(run(args)))).collect();
    std::array::from_fn(|case| {
        let mut all: Vec<f64> = tries.iter().map(|it| it[case]).collect();
        all.sort_by(f64::total_cmp);
        all[TRIES / 2]
    })
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    let (bare, pack, save) = (path("bare.ron"), path("pack.ron"), path("save.json"));
    std::fs::write(&bare, BARE).unwrap();
    let monsters = (0..UNUSED)
        .map(|it| format!(r#"(id: "unused-{it}", name: "Unused {it}", attacks: [(name: "bite")])"#));
    std::fs::write(&pack, format!("Pack(creatures: [{}])", monsters.collect::<Vec<_>>().join(",\n")))
        .unwrap();

    let starts: [&[&str]; 4] =
        [&["--version"], &["run", &bare], &["run", "assets/fights/crypt-ambush.ron"], &["content"]];
    let [nothing, unnamed, some, all] = medians(starts, |ran| ran.took.as_secs_f64() * 1000.0);
    println!(
        "start-up: {nothing:.1} ms with no game, {unnamed:.1} ms with a bare scenario, {some:.1} ms with four heroes"
    );
    println!("reading all of the content: {all:.1} ms");

    run(&["auto", "cellars", "--seed", "1", "--save", &save]);
    let saved: Value = serde_json::from_slice(&std::fs::read(&save).unwrap()).unwrap();
    let count = |list: &str| saved["content"][list].as_object().map_or(0, serde_json::Map::len);
    println!(
        "a save of cellars holds {} kB of content: {} creatures, {} powers and {} items",
        saved["content"].to_string().len() / 1000,
        count("creatures"),
        count("powers"),
        count("items"),
    );

    let sim = ["sim", "guards-and-goblins", "--json", "--runs", "2000", "--jobs", "1"];
    let seconds =
        |ran: common::Ran| serde_json::from_slice::<Value>(&ran.out).unwrap()["seconds"].as_f64().unwrap();
    let [without, with] = medians([&sim, &[&sim[..], &["--pack", &pack]].concat()], seconds);
    println!("sim with {UNUSED} more monsters that it does not use: {:.2} times as long", with / without);
}
