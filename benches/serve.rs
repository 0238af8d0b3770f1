//! Benchmarks the players' server on loopback: how soon a command reaches 12 pages, the size of a first load,
//! and what an idle server costs.
//!
//! `cargo bench --no-default-features --bench serve`

#[path = "../tests/it/served.rs"]
mod served;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde_json::Value;
use served::{Page, Served};

const COMMANDS: usize = 300;

/// Returns the processor time that a process has used, which is known only on Linux.
fn processor_time(process: u32) -> Option<Duration> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).ok()?;
    let own = |thread: std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
    };
    threads.map(|it| own(it.ok()?).map(Duration::from_nanos)).sum()
}

/// Returns the bytes of the page, its scripts, its first frame and every picture that the frame names.
fn first_load(served: &Served, page: &Page) -> usize {
    let (frame, code) = (page.frame.to_string(), served.address("join").1);
    let files = std::fs::read_dir("assets/page")
        .unwrap()
        .map(|it| format!("/page/{}", it.unwrap().file_name().display()));
    let pictures = frame.split('"').filter(|it| it.starts_with("/art/")).map(String::from);
    let all: BTreeSet<String> = files.chain(pictures).chain([format!("/{code}")]).collect();
    frame.len() + all.iter().map(|it| served.get(it, "").1.len()).sum::<usize>()
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let served = Served::start(home.path(), &["cellars", "--seed", "1", "--rules", "core"]);
    let mut pages = Vec::from_iter((0..4).map(|_| served.join()));
    // The first player was alone, and led the party, until the others came.
    pages[0].wait_for(|it| it["quick"][0]["isLit"] == false);
    let tokens = Vec::from_iter(pages.iter().map(|it| it.frame["token"].clone()));
    pages.extend(tokens.iter().map(|it| served.open("join", it)));
    pages.extend(["table", "table", "host", "host"].map(|it| served.open(it, &Value::Null)));
    println!("first load: {} kB", first_load(&served, &pages[0]) / 1000);

    let name = pages[0].frame["hero"]["name"].clone();
    let own = pages[0].frame["tokens"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    let start = [0, 1].map(|it| own["at"][it].as_f64().unwrap() as i32);
    let beside = [start[0], start[1] + 1];
    let mut times = Vec::from_iter([beside, start].into_iter().cycle().take(COMMANDS).map(|square| {
        // A page may send only 20 messages a second.
        std::thread::sleep(Duration::from_millis(140));
        let step = pages[0].aim(square);
        let sent = Instant::now();
        pages[0].send(step);
        pages.iter_mut().for_each(|it| it.wait_for_token(&name, square));
        sent.elapsed()
    }));
    times.sort();
    println!(
        "a step reaches {} pages in {:.1?}, or {:.1?} at the 99th percentile",
        pages.len(),
        times[COMMANDS / 2],
        times[COMMANDS * 99 / 100]
    );

    let (before, idle) = (processor_time(served.process.id()), Duration::from_secs(10));
    std::thread::sleep(idle);
    if let Some((before, after)) = before.zip(processor_time(served.process.id())) {
        println!("idle: {:.3}% of a core", 100.0 * (after - before).as_secs_f64() / idle.as_secs_f64());
    }
}
