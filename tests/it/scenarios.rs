//! The rules, clause by clause. Each file under `tests/scenarios` is one test, and its name says what
//! it shows; `rushlight run FILE` plays it alone.

use crate::{listed, rushlight};

fn all_pass(files: impl IntoIterator<Item = String>) {
    let failures: Vec<String> = (files.into_iter())
        .filter_map(|file| {
            let ran = rushlight(["run", &file]);
            let expects_nothing = !std::fs::read_to_string(&file).unwrap().contains("expect:");
            (ran.status != 0 || expects_nothing).then(|| format!("{file} failed\n{}", ran.err))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn rule_ids() -> Vec<String> {
    let rules = rushlight(["rules", "--json"]).json();
    rules.as_array().unwrap().iter().map(|rule| rule["id"].as_str().unwrap().into()).collect()
}

#[test]
fn every_house_rule_passes_its_scenarios() {
    for id in rule_ids() {
        let files = listed(format!("tests/scenarios/{id}"));
        assert!(!files.is_empty(), "{id} has no scenarios");
        all_pass(files);
    }
}

#[test]
fn the_base_game_passes_its_scenarios() {
    let rules = rule_ids();
    let is_base = |folder: &String| !rules.iter().any(|id| std::path::Path::new(folder).ends_with(id));
    all_pass(listed("tests/scenarios").into_iter().filter(is_base).flat_map(listed));
}

#[test]
fn every_house_rule_has_a_demonstration_that_fails_without_it() {
    for demo in rule_ids().into_iter().map(|id| format!("assets/demos/{id}.ron")) {
        rushlight(["run", &demo]).succeeded();
        rushlight(["run", &demo, "--rules", "core"]).failed_with(&[&demo]);
    }
}
