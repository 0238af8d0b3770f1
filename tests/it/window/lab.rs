//! The Lab: from a rule's demonstration to its numbers, the sandbox, the ruleset editor, and a real game's
//! checkpoint.

use super::driver::Driver;
use crate::rushlight;

fn written(driver: &Driver, file: &str) -> String {
    let path = driver.home.path(file);
    driver.until(file, |_| path.exists().then_some(()));
    path.to_string_lossy().into_owned()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rule_is_found_compared_and_measured_and_one_of_its_runs_is_watched() {
    let mut driver = Driver::new();
    driver.start(&[]);
    driver.click("The Lab");
    driver.click("Search the rules");
    driver.write("flank");
    driver.click("Flanking");
    driver.click("Compare");
    driver.find("Because of Flanking");

    driver.click("Measure");
    driver.click("Fight");
    driver.click("Guards and goblins");
    driver.click("100");
    driver.click("Run");
    driver.find("Finished");
    driver.click("Export JSON");
    let exported: serde_json::Value =
        serde_json::from_slice(&std::fs::read(written(&driver, "results/guards-and-goblins.json")).unwrap())
            .unwrap();
    let printed =
        rushlight(["sim", "guards-and-goblins", "--vs", "flanking", "--runs", "100", "--json"]).json();
    assert_eq!(exported["variants"], printed["variants"]);

    driver.click("Worst defeat");
    driver.click("To the end");
    driver.find("Defeat");

    driver.click("Measure");
    driver.click("Runs");
    driver.write("9000000");
    driver.key("Return");
    driver.click("Cancel");
    driver.find("Cancelled");
}

#[test]
#[ignore = "needs Xvfb"]
fn measure_takes_each_sides_tactics_stops_when_it_is_clear_and_exports_a_page() {
    let mut driver = Driver::new();
    driver.start(&["lab", "guards-and-goblins"]);
    ["Measure", "A alone", "Plain party", "Stop when it is clear", "Run"]
        .into_iter()
        .for_each(|it| driver.click(it));
    driver.find("Finished");
    driver.click("Export a page with plots");
    let page = std::fs::read_to_string(written(&driver, "results/guards-and-goblins.html")).unwrap();
    let printed =
        rushlight(["sim", "guards-and-goblins", "--tactics", "plain,sharp", "--until-clear", "--html"])
            .succeeded();
    assert_eq!(page, printed);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_ruleset_is_edited_and_a_forced_blow_under_it_is_saved_from_the_sandbox() {
    let mut driver = Driver::new();
    let fight = r#"Scenario(map: ["......", "......"], order: ["ogre"], creatures: [
        (id: "ogre", side: Foes, at: (0, 0), base: "ogre"), (id: "ana", side: Party, at: (2, 0), ac: 24)])"#;
    let fight = driver.home.file("fight.ron", fight);
    driver.start(&["lab", &fight]);
    driver.click("Rulesets");
    driver.click("legacy");
    driver.click("Combine presets");
    driver.click("overworld");
    driver.click("Settings of knockback");
    driver.click("knockback.damage_per_square");
    driver.write("100");
    driver.key("Return");
    driver.click("Its name");
    driver.write("Gentle");
    driver.click("Save");
    driver.click("Export the handout");
    let ids = |rules: &str| -> Vec<String> {
        let listed = rushlight(["rules", "--json", "--rules", rules]).json();
        listed.as_array().unwrap().iter().map(|it| it["id"].to_string()).collect()
    };
    assert_eq!(ids(&written(&driver, "rulesets/Gentle.ron")), ids("legacy,overworld"));
    assert!(
        std::fs::read_to_string(written(&driver, "handouts/Gentle.html")).unwrap().contains("<b>100</b>")
    );

    driver.click("Sandbox");
    driver.click("Pit");
    driver.click_square(3, 0);
    driver.click("Force it");
    driver.click_square(2, 0);
    driver.click("Its name");
    driver.write("blow");
    driver.click("Save");
    // The forced 20 hits, and at 100 damage per square any hit knocks back the least distance, which is into
    // the pit.
    let end = rushlight(["run", &written(&driver, "scenarios/blow.ron"), "--json"]).json();
    assert_eq!([&end["creatures"]["ana"]["at"][0], &end["creatures"]["ana"]["elevation"]], [3, -10]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_waits_unharmed_while_its_moment_is_played_on_from_the_lab() {
    let mut driver = Driver::new();
    driver.start(&["play", "cellars", "--seed", "1"]);
    driver.click("End turn");
    driver.find("Exploration Turn 2");
    let before = driver.autosave();
    driver.click("Menu");
    driver.click("Send to the Lab");
    driver.click("Sandbox");
    driver.click("Make a scenario of it");
    driver.click("Play from here");
    driver.click("End turn");
    driver.click("Menu");
    driver.click("Back to the Lab");
    driver.click("Back to the game");
    driver.find("Exploration Turn 2");
    assert_eq!(driver.autosave(), before);
}

#[test]
#[ignore = "needs Xvfb"]
fn measure_runs_fights_in_a_row_and_shows_where_they_happened() {
    let mut driver = Driver::new();
    driver.start(&["lab", "guards-and-goblins"]);
    ["Measure", "A alone", "100", "Fights in a row"].into_iter().for_each(|it| driver.click(it));
    driver.write("2\n");
    ["No rest", "Run"].into_iter().for_each(|it| driver.click(it));
    driver.find("Finished");
    driver.find("Each fight in turn");
    ["Where it happened", "Thrown to"].into_iter().for_each(|it| driver.click(it));
    driver.find("Times that a creature was thrown, shoved or pulled to each square: none under core.");

    driver.click("The foes fell");
    driver.find("Times that a foe dropped to 0 hit points in each square, in 100 runs under core.");
    driver.click("Export JSON");
    written(&driver, "results/guards-and-goblins- 2 in a row with no rest.json");
}
