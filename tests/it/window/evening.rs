//! A DM's unplanned evening, from importing to a crash.

use image::ImageFormat;

use super::driver::Driver;
use super::table::differences;
use crate::imports::two_rooms;
use crate::rushlight;

fn hit_points(driver: &Driver, name: &str) -> i64 {
    let save = driver.home.path("saves/autosave.json");
    rushlight(["show".as_ref(), save.as_os_str(), "--json".as_ref()]).json()["creatures"][name]["hp"]
        .as_i64()
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_party_goes_to_a_map_that_is_drawn_unseen_and_comes_back_with_its_wounds() {
    let mut driver = Driver::new();
    let map = driver.home.file("inn.dd2vtt", two_rooms(ImageFormat::Png).to_string());
    driver.start(&[]);
    ["New game", "Run it as the DM", "Blank battle"].into_iter().for_each(|it| driver.click(it));
    driver.find("Party: Maren");
    driver.place_table();
    let (before, whole) = (driver.table(), hit_points(&driver, "Maren"));

    ["Maps", "From a file"].into_iter().for_each(|it| driver.click(it));
    driver.pick_file(&map);
    ["Add to this game", "Maps", "Blank grid", "Draw", "Pit"].into_iter().for_each(|it| driver.click(it));
    driver.drag([8, 4], [10, 11]);
    driver.click("Floor");
    driver.drag([8, 7], [10, 7]);
    assert_eq!(differences(&before, &driver.table()), 0);
    driver.click("Bring the party here");
    assert!(differences(&before, &driver.table()) > 10_000);

    driver.key("shift+s");
    driver.drag([5, 7], [6, 7]);
    driver.write("con 30, 6 radiant, half\n");
    ["Add", "Ally", "Search the bestiary"].into_iter().for_each(|it| driver.click(it));
    driver.write("brown bear\n");
    driver.click_square(5, 10);
    driver.key("Escape");
    ["Maps", "A blank grid", "Bring the party here"].into_iter().for_each(|it| driver.click(it));

    driver.start(&[]);
    driver.click("Continue");
    driver.find("Party: Brown Bear");
    assert_eq!(hit_points(&driver, "Maren"), whole - 6);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stat_block_on_the_clipboard_is_imported() {
    let mut driver = Driver::new();
    driver.start(&["play", "cellars", "--dm"]);
    ["Add", "Search the bestiary"].into_iter().for_each(|it| driver.click(it));
    driver.write(r#"{"name":"Moss","size":"Tiny","type":"plant","armor_class":9,"hit_points":5,"strength":9,"dexterity":9,"constitution":9,"intelligence":1,"wisdom":1,"charisma":1,"challenge_rating":0,"speed":{}}"#);
    ["ctrl+a", "ctrl+x"].into_iter().for_each(|it| driver.key(it));
    driver.click("Ally");
    driver.key("ctrl+v");
    driver.click("Add to this game");
    driver.click("Search the bestiary");
    driver.write("moss");
    driver.find("Add Moss");
}
