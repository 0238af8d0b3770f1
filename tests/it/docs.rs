//! Tests that the manual and the help match what the game does.

use std::fs::read_to_string;
use std::path::Path;

use assert_cmd::Command;

use crate::served::Served;
use crate::{Scratch, listed, ran, rushlight};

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
fn the_page_on_the_language_is_what_the_code_writes() {
    let written = rushlight(["rules", "--language"]).succeeded();
    let page = read_to_string("docs/language.md").unwrap();
    assert!(page.lines().eq(written.lines()), "run `cargo run -- rules --language > docs/language.md`");
}

#[test]
fn the_page_on_the_content_is_what_the_code_writes() {
    let (written, page) = (rushlight(["content"]).succeeded(), read_to_string("docs/coverage.md").unwrap());
    assert!(page.lines().eq(written.lines()), "run `cargo run -- content > docs/coverage.md`");
}

#[test]
fn the_page_on_the_content_lists_a_packs_unplayed_clause() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack.ron");
    let text = r#"Pack(items: [(id: "bell", name: "Bell", text: "It rings. Not played: waking the dead.")])"#;
    std::fs::write(&pack, text).unwrap();
    let page = rushlight(["content", "--pack", pack.to_str().unwrap()]).succeeded();
    assert!(page.contains("| Bell | waking the dead. |"), "{page}");
}

fn ron_examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn every_ron_example_is_a_good_file() {
    let (scratch, mut count) = (Scratch::new(), 0);
    for (text, _) in pages() {
        for example in ron_examples(&text) {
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

/// Runs command lines as they are written, in a folder that has the files they name, and returns how many
/// ran. A command that opens the window passes if it gets as far as trying to.
fn run_as_written(lines: impl Iterator<Item = String>) -> usize {
    let scratch = Scratch::new();
    for (name, page) in [
        ("vault.ron", "docs/levels.md"),
        ("friday.ron", "docs/rulesets.md"),
        ("desperate.ron", "docs/write-a-rule.md"),
    ] {
        scratch.file(name, ron_examples(&read_to_string(page).unwrap()).next().unwrap());
    }
    scratch.file("tavern.dd2vtt", read_to_string("tests/fixtures/tavern.dd2vtt").unwrap());
    let incident = r#"{"incident": {"version": "0.1.0", "fault": "a test", "commands": ["EndTurn"]},"#;
    scratch.file(
        "report.json",
        read_to_string("tests/formats/v1/save.json").unwrap().replacen('{', incident, 1),
    );
    let run = |line: String| {
        let words = line.split(['#', '>']).next().unwrap().split_whitespace().skip(1);
        if let ["serve", args @ .., "--json"] = &Vec::from_iter(words.clone())[..] {
            return assert!(Served::start(&scratch.path("home"), args).said["join"].is_string(), "{line}");
        }
        let found = |word: &str| {
            if Path::new(word).is_file() { std::path::absolute(word).unwrap() } else { word.into() }
        };
        let ran = ran(Command::new(env!("CARGO_BIN_EXE_rushlight"))
            .args(words.map(found))
            .current_dir(scratch.path("")));
        let wants_window =
            ["found no display", "without the `window` feature"].iter().any(|it| ran.err.contains(it));
        assert!(ran.status == 0 || wants_window, "{line}: {ran:#?}");
    };
    lines.filter(|line| line.starts_with("rushlight ")).map(run).count()
}

#[test]
fn every_example_in_the_help_runs() {
    let help = rushlight(["--help"]).succeeded();
    let commands = help.lines().skip_while(|it| *it != "Commands:").take_while(|it| !it.is_empty());
    let listed =
        commands.filter_map(|it| it.strip_prefix("  ")?.split(' ').next()).filter(|it| !it.is_empty());
    let pages =
        listed.filter(|it| *it != "help").map(|it| rushlight([it, "--help"]).succeeded()).collect::<String>()
            + &help;
    assert!(run_as_written(pages.lines().filter_map(|it| it.strip_prefix("  ")).map(String::from)) >= 20);
}

#[test]
#[ignore = "plays thousands of fights"]
fn every_command_in_the_manual_runs() {
    let blocks = |text: &str| -> Vec<String> {
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        blocks.flat_map(str::lines).map(String::from).collect()
    };
    assert!(run_as_written(pages().flat_map(|(text, _)| blocks(&text))) >= 15);
}

#[test]
fn the_completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = rushlight(["completions", shell]).succeeded();
        assert!(script.contains("generate") && script.contains("party-level"), "{shell}");
    }
}
