//! The Lab: from a rule's demonstration to its numbers, the sandbox, the ruleset editor, and a real game's
//! checkpoint.

use super::driver::Desk;
use crate::rushlight;

fn written(desk: &Desk, file: &str) -> String {
    let path = desk.home.path(file);
    desk.until(file, |_| path.exists().then_some(()));
    path.to_string_lossy().into_owned()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rule_is_found_compared_and_measured_and_one_of_its_runs_is_watched() {
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.click("The Lab");
    desk.click("Search the rules");
    desk.write("flank");
    desk.click("Flanking");
    desk.click("Compare");
    desk.find("Because of Flanking");

    desk.click("Measure");
    desk.click("Fight");
    desk.click("Guards and goblins");
    desk.click("100");
    desk.click("Run");
    desk.find("Finished");
    desk.click("Export JSON");
    let exported: serde_json::Value =
        serde_json::from_slice(&std::fs::read(written(&desk, "results/guards-and-goblins.json")).unwrap())
            .unwrap();
    let printed =
        rushlight(["sim", "guards-and-goblins", "--vs", "flanking", "--runs", "100", "--json"]).json();
    assert_eq!(exported["variants"], printed["variants"]);

    desk.click("Worst defeat");
    desk.click("To the end");
    desk.find("Defeat");

    desk.click("Measure");
    desk.click("Runs");
    desk.write("9000000");
    desk.key("Return");
    desk.click("Cancel");
    desk.find("Cancelled");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_ruleset_is_edited_and_a_forced_blow_under_it_is_saved_from_the_sandbox() {
    let mut desk = Desk::new();
    let fight = r#"Scenario(map: ["......", "......"], order: ["ogre"], creatures: [
        (id: "ogre", side: Foes, at: (0, 0), base: "ogre"), (id: "ana", side: Party, at: (2, 0), ac: 24)])"#;
    let fight = desk.home.file("fight.ron", fight);
    desk.start(&["lab", &fight]);
    desk.click("Rulesets");
    desk.click("legacy");
    desk.click("Combine presets");
    desk.click("overworld");
    desk.click("Settings of knockback");
    desk.click("knockback.damage_per_square");
    desk.write("100");
    desk.key("Return");
    desk.click("Its name");
    desk.write("Gentle");
    desk.click("Save");
    desk.click("Export the handout");
    let ids = |rules: &str| -> Vec<String> {
        let listed = rushlight(["rules", "--json", "--rules", rules]).json();
        listed.as_array().unwrap().iter().map(|it| it["id"].to_string()).collect()
    };
    assert_eq!(ids(&written(&desk, "rulesets/Gentle.ron")), ids("legacy,overworld"));
    assert!(std::fs::read_to_string(written(&desk, "handouts/Gentle.html")).unwrap().contains("<b>100</b>"));

    desk.click("Sandbox");
    desk.click("Pit");
    desk.click_square(3, 0);
    desk.click("Force it");
    desk.click_square(2, 0);
    desk.click("Its name");
    desk.write("blow");
    desk.click("Save");
    // The forced 20 hits, and at 100 damage per square any hit knocks back the least distance, which is into
    // the pit.
    let end = rushlight(["run", &written(&desk, "scenarios/blow.ron"), "--json"]).json();
    assert_eq!([&end["creatures"]["ana"]["at"][0], &end["creatures"]["ana"]["elevation"]], [3, -10]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_waits_unharmed_while_its_moment_is_played_on_from_the_lab() {
    let mut desk = Desk::new();
    desk.start(&["play", "cellars", "--seed", "1"]);
    desk.click("End turn");
    desk.find("Exploration Turn 2");
    let before = desk.autosave();
    desk.click("Menu");
    desk.click("Send to the Lab");
    desk.click("Sandbox");
    desk.click("Make a scenario of it");
    desk.click("Play from here");
    desk.click("End turn");
    desk.click("Menu");
    desk.click("Back to the Lab");
    desk.click("Back to the game");
    desk.find("Exploration Turn 2");
    assert_eq!(desk.autosave(), before);
}
