//! What a person types or edits goes where it was meant to, and is not thrown away.

use std::fs::read_to_string;

use super::driver::Desk;
use crate::rushlight;

fn hit_points(desk: &Desk, name: &str) -> [i64; 2] {
    let save = desk.home.path("saves/autosave.json");
    let shown = rushlight(["show".as_ref(), save.as_os_str(), "--json".as_ref()]).json();
    ["hp", "max_hp"].map(|key| shown["creatures"][name][key].as_i64().unwrap())
}

#[test]
#[ignore = "needs Xvfb"]
fn damage_goes_to_the_creature_that_it_was_typed_for_and_healing_stops_at_the_maximum() {
    let mut desk = Desk::new();
    let hall = r#"Level(map: ["......", "......"], goal: Reach((5, 1)), party: ["fighter", "cleric"], start: [(1, 0), (3, 0)])"#;
    desk.start(&["play", &desk.home.file("hall.ron", hall), "--dm"]);
    let right_click = |square| {
        desk.point_at(square);
        desk.xdotool("click 3");
        desk.settle();
    };
    right_click([1, 0]);
    let [[maren, _], [odda, _]] = ["Maren", "Odda"].map(|it| hit_points(&desk, it));
    desk.click("Hit points");
    desk.write("-5");
    right_click([3, 0]);
    desk.until("the damage", |_| (hit_points(&desk, "Maren") == [maren - 5, maren]).then_some(()));
    assert_eq!(hit_points(&desk, "Odda"), [odda, odda]);

    right_click([1, 0]);
    desk.click("Hit points");
    desk.write("+10\n");
    desk.until("the healing", |_| (hit_points(&desk, "Maren") == [maren, maren]).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_party_form_keeps_each_heros_figures_and_tab_replaces_a_field() {
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.click("New game");
    desk.click("Your own party");
    for (field, text) in [("The party's name", "Friday"), ("Name", "Brann"), ("Hit points", "31")] {
        desk.click(field);
        desk.write(text);
    }
    desk.click("Add a hero");
    desk.click("Name");
    desk.write("Cass");
    desk.click("To hit");
    desk.key("Tab");
    desk.write("2d6+4");
    desk.click("Save and play");
    desk.find("Begin");
    let party = read_to_string(desk.home.path("parties/Friday.ron")).unwrap();
    let (brann, cass) = party.split_once("Cass").unwrap();
    assert!(brann.contains("hp: 31") && !cass.contains("hp: 31") && cass.contains(r#""2d6+4""#), "{party}");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edited_ruleset_outlasts_a_demonstration_and_a_bare_room_has_no_name() {
    let mut desk = Desk::new();
    desk.start(&["lab"]);
    desk.click("Rulesets");
    desk.click("legacy");
    desk.click("Its name");
    desk.write("Mine");
    for button in ["Compare", "Tinker"] {
        desk.click("Gallery");
        desk.click(button);
        desk.find("Your rules");
    }
    desk.click("Its name");
    desk.write("scene");
    desk.click("Save");
    desk.find("Replace");
    let scene = read_to_string(desk.home.path("scenarios/scene.ron")).unwrap();
    desk.click("A bare room");
    desk.key("ctrl+s");
    assert_eq!(read_to_string(desk.home.path("scenarios/scene.ron")).unwrap(), scene);

    desk.click("Rulesets");
    desk.click("Save");
    assert!(read_to_string(desk.home.path("rulesets/Mine.ron")).unwrap().contains("critical-miss"));
}
