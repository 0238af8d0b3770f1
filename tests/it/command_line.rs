//! Commands, exit statuses, JSON and messages.

use serde_json::json;

use crate::{Scratch, rushlight};

const DUEL: &str = r#"Scenario(
    rules: ["flanking"],
    map: [
        "...",
    ],
    creatures: [
        (id: "ana", side: Party, at: (0, 0), attacks: [(name: "sword", to_hit: 4, damage: "1d8+2", kind: Slashing)]),
        (id: "orc", side: Foes, at: (1, 0), ac: 13),
        (id: "bo", side: Party, at: (2, 0)),
    ],
    order: ["ana", "orc", "bo"],
    dice: {"attack": [7, 20], "damage": [5]},
    script: [Attack(by: "ana", target: "orc", with: "sword"), Dash(by: "ana")],
)"#;

fn ids(rules: &str) -> Vec<String> {
    let listed = rushlight(["rules", "--json", "--rules", rules]).json();
    listed.as_array().unwrap().iter().map(|rule| rule["id"].as_str().unwrap().into()).collect()
}

#[test]
fn run_prints_the_state_at_the_end() {
    let scratch = Scratch::new();
    let end = rushlight(["run", &scratch.file("duel.ron", DUEL), "--json"]).json();
    assert_eq!((&end["order"], &end["round"]), (&json!(["ana", "orc", "bo"]), &json!(1)));
    let orc = json!({
        "at": [1, 0], "altitude": 0, "hp": 43, "speed": 30, "movement": 30, "exhaustion": 0, "conditions": [],
    });
    orc.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&end["creatures"]["orc"][key], value));
    assert_eq!(end["refused"][0]["step"], 1);
    assert_eq!(end["dice_left"], json!({"attack": [20], "damage": []}));
    assert!(end["log"].to_string().contains("+2 flanking"), "{}", end["log"]);
}

#[test]
fn run_names_a_choice_that_was_never_offered() {
    let scratch = Scratch::new();
    let file = scratch.file("duel.ron", DUEL.replace("script: [", r#"script: [Choose("Sheild"), "#));
    assert_eq!(rushlight(["run", &file, "--json"]).json()["choices_left"], json!(["Sheild"]));
    assert!(rushlight(["run", &file]).out.contains(r#""Sheild" was chosen, but never offered"#));
}

#[test]
fn the_rules_flag_replaces_a_files_own_rules() {
    let scratch = Scratch::new();
    let end = rushlight(["run", &scratch.file("duel.ron", DUEL), "--json", "--rules", "core"]).json();
    assert_eq!(end["creatures"]["orc"]["hp"], 50);
}

#[test]
fn a_wrong_expectation_and_an_unexpected_refusal_each_fail_the_run() {
    let scratch = Scratch::new();
    let expecting = |list: &str| {
        let text = DUEL.replace("    script:", &format!("    expect: [{list}],\n    script:"));
        rushlight(["run", &scratch.file("duel.ron", text)])
    };
    expecting(r#"Hp("orc", 43), Refused(1)"#).succeeded();
    expecting(r#"Hp("orc", 44), Refused(1)"#).failed_with(&["duel.ron", "44", "43"]);
    expecting(r#"Hp("orc", 43)"#).failed_with(&["step 1 was refused"]);
}

#[test]
fn every_rule_is_listed_with_its_sets_and_a_summary() {
    let rules = rushlight(["rules", "--json"]).json();
    let flanking = rules.as_array().unwrap().iter().find(|rule| rule["id"] == "flanking").unwrap();
    assert_eq!(flanking["sets"], json!(["WL"]));
    assert!(rules.as_array().unwrap().iter().all(|rule| rule["summary"].as_str() > Some("")));
}

#[test]
fn a_list_of_rules_adds_what_is_needed_and_removes_what_is_not_wanted() {
    assert_eq!(ids("flight-limits"), ["flight", "gliding", "flight-limits"]);
    assert_eq!(ids("core"), [""; 0]);
    let mixed = ids("lynx,knockback,-flanking");
    let has = |id: &str| mixed.iter().any(|it| it == id);
    assert!(
        has("knockback") && has("gliding") && !has("flanking") && !has("popcorn-initiative"),
        "{mixed:?}"
    );
}

#[test]
fn rules_that_exclude_each_other_are_both_named() {
    rushlight(["rules", "--rules", "house,lynx"])
        .failed_with(&["wisdom-initiative", "intelligent-initiative"]);
}

#[test]
fn bad_usage_is_exit_status_2() {
    for args in [&["run"][..], &["dance"], &["auto", "cellars", "--seed", "many"]] {
        assert_eq!(rushlight(args).status, 2, "{args:?}");
    }
}

#[test]
fn a_bad_file_gets_its_name_line_cause_and_a_suggestion() {
    let scratch = Scratch::new();
    for (right, wrong, parts) in [
        ("[\"flanking\"]", "[\"flankng\"]", ["bad.ron:2:", "did you mean \"flanking\""]),
        ("ac: 13", "base: \"gobiln\"", ["bad.ron:8:", "did you mean \"goblin\""]),
        ("ac: 13", "speeed: 5", ["bad.ron:8:", "did you mean \"speed\""]),
        ("\"...\"", "\".?.\"", ["bad.ron:4:", "?"]),
        ("at: (2, 0)", "at: (9, 0)", ["bad.ron:9:", "(9, 0)"]),
        ("1d8+2", "1d", ["bad.ron:7:", "1d"]),
        ("ac: 13),", "ac: 13)", ["bad.ron:8:", "comma"]),
    ] {
        let file = scratch.file("bad.ron", DUEL.replace(right, wrong));
        ["check", "run"].into_iter().for_each(|command| rushlight([command, &file]).failed_with(&parts));
    }
}

#[test]
fn a_bad_party_gets_its_line_and_cause() {
    let scratch = Scratch::new();
    scratch.file("words.png", "no picture");
    for (fields, parts) in [
        ("heroes: [(name: \"Brann\"), (name: \"brann\")]", ["party.ron:2:", "two heroes"]),
        (
            "heroes: [(name: \"Brann\", powers: [\"fire bolts\"])]",
            ["party.ron:2:", "did you mean \"fire-bolt\""],
        ),
        (
            "heroes: [(name: \"Brann\")],\ntokens: {\"Bran\": \"a.png\"}",
            ["party.ron:3:", "did you mean \"Brann\""],
        ),
        (
            "heroes: [(name: \"Brann\")],\ntokens: {\"brann\": \"words.png\"}",
            ["party.ron:3:", "PNG, JPEG or WebP"],
        ),
    ] {
        rushlight(["check", &scratch.file("party.ron", format!("Party(\n{fields})"))]).failed_with(&parts);
    }
}

#[test]
fn check_goes_on_past_a_bad_file() {
    let scratch = Scratch::new();
    let ran = rushlight(["check", "missing.ron", &scratch.file("empty.ron", "\n"), "levels/hollow.ron"]);
    assert!(ran.out.contains("hollow.ron: a good level"), "{ran:?}");
    ran.failed_with(&["missing.ron", "empty.ron: the file is empty"]);
}

#[test]
fn a_file_from_windows_in_other_letter_case_reads_like_a_clean_one() {
    let scratch = Scratch::new();
    let typed = format!("\u{feff}\n{DUEL}\n\n").replace("Party", "party").replace("flanking", "Flanking");
    let end = |text: &str| rushlight(["run", &scratch.file("duel.ron", text), "--json"]).json();
    assert_eq!(end(&typed.replace('\n', "\r\n")), end(DUEL));
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let scratch = Scratch::new();
    rushlight(["check", &scratch.file("huge.ron", vec![b' '; 17 << 20])]).failed_with(&["at most 16 MB"]);
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn with_no_display_the_game_says_so_in_one_line() {
    for args in [&[][..], &["play", "cellars"]] {
        let ran = rushlight(args);
        assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
        ran.failed_with(&["no display"]);
    }
}
