//! What a person types or edits goes where it was meant to, and is not thrown away.

use std::fs::read_to_string;

use super::driver::Driver;
use crate::rushlight;

fn hit_points(driver: &Driver, name: &str) -> [i64; 2] {
    let save = driver.home.path("saves/autosave.json");
    let shown = rushlight(["show".as_ref(), save.as_os_str(), "--json".as_ref()]).json();
    ["hp", "max_hp"].map(|key| shown["creatures"][name][key].as_i64().unwrap())
}

#[test]
#[ignore = "needs Xvfb"]
fn damage_goes_to_the_creature_that_it_was_typed_for_and_healing_stops_at_the_maximum() {
    let mut driver = Driver::new();
    let hall = r#"Level(map: ["......", "......"], goal: Reach((5, 1)), party: ["fighter", "cleric"], start: [(1, 0), (3, 0)])"#;
    driver.start(&["play", &driver.home.file("hall.ron", hall), "--dm"]);
    let right_click = |square| {
        driver.point_at(square);
        driver.xdotool("click 3");
        driver.settle();
    };
    right_click([1, 0]);
    let [[maren, _], [odda, _]] = ["Maren", "Odda"].map(|it| hit_points(&driver, it));
    driver.click("Hit points");
    driver.write("-5");
    right_click([3, 0]);
    driver.until("the damage", |_| (hit_points(&driver, "Maren") == [maren - 5, maren]).then_some(()));
    assert_eq!(hit_points(&driver, "Odda"), [odda, odda]);

    right_click([1, 0]);
    driver.click("Hit points");
    driver.write("+10\n");
    driver.until("the healing", |_| (hit_points(&driver, "Maren") == [maren, maren]).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_party_form_keeps_each_heros_figures_and_tab_replaces_a_field() {
    let mut driver = Driver::new();
    driver.start(&[]);
    driver.click("New game");
    driver.click("Your own party");
    for (field, text) in [("The party's name", "Friday"), ("Name", "Brann"), ("Hit points", "31")] {
        driver.click(field);
        driver.write(text);
    }
    driver.click("Add a hero");
    driver.click("Name");
    driver.write("Cass");
    driver.click("To hit");
    driver.key("Tab");
    driver.write("2d6+4");
    driver.click("Save and play");
    driver.find("Begin");
    let party = read_to_string(driver.home.path("parties/Friday.ron")).unwrap();
    let (brann, cass) = party.split_once("Cass").unwrap();
    assert!(brann.contains("hp: 31") && !cass.contains("hp: 31") && cass.contains(r#""2d6+4""#), "{party}");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edited_ruleset_outlasts_a_demonstration_and_a_bare_room_has_no_name() {
    let mut driver = Driver::new();
    driver.start(&["lab"]);
    driver.click("Rulesets");
    driver.click("legacy");
    driver.click("Its name");
    driver.write("Mine");
    for button in ["Compare", "Tinker"] {
        driver.click("Gallery");
        driver.click(button);
        driver.find("Your rules");
    }
    driver.click("Its name");
    driver.write("scene");
    driver.click("Save");
    driver.find("Replace");
    let scene = read_to_string(driver.home.path("scenarios/scene.ron")).unwrap();
    driver.click("A bare room");
    driver.key("ctrl+s");
    assert_eq!(read_to_string(driver.home.path("scenarios/scene.ron")).unwrap(), scene);

    driver.click("Rulesets");
    driver.click("Save");
    assert!(read_to_string(driver.home.path("rulesets/Mine.ron")).unwrap().contains("critical-miss"));
}
