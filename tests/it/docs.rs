//! The manual says what the game does.

use std::fs::read_to_string;
use std::path::Path;

use crate::{Scratch, listed, rushlight};

fn pages() -> impl Iterator<Item = (String, String)> {
    let paths = listed("docs").into_iter().chain(listed(".")).filter(|path| path.ends_with(".md"));
    paths.map(|path| (read_to_string(&path).unwrap().replace("\r\n", "\n"), path))
}

#[test]
fn the_page_on_the_rules_is_what_the_code_writes() {
    let written = rushlight(["rules", "--markdown"]).succeeded();
    let page = read_to_string("docs/rules.md").unwrap();
    assert!(page.lines().eq(written.lines()), "run `cargo run -- rules --markdown > docs/rules.md`");
}

#[test]
fn every_ron_example_is_a_good_file() {
    let (scratch, mut count) = (Scratch::new(), 0);
    for (text, _) in pages() {
        for example in text.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let command = if example.contains("Scenario(") { "run" } else { "check" };
            rushlight([command, &scratch.file("example.ron", example)]).succeeded();
            count += 1;
        }
    }
    assert!(count >= 3);
}

#[test]
fn every_link_leads_to_a_file() {
    for (text, page) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(Path::new(&page).with_file_name(target).exists(), "{page} links to {target}");
        }
    }
}
