//! The window as the host of phones and a TV, over loopback.

use serde_json::Value;

use super::driver::Driver;
use crate::served::Page;

const HALL: &str = r#"Level(
    rules: [], map: ["........", "........"], party: ["fighter"], start: [(0, 0)], goal: Reach((7, 1)),
)"#;

fn address(driver: &Driver, role: &str) -> String {
    driver.until(role, |seen| {
        seen.keys().find_map(|it| it.strip_prefix(role)?.strip_prefix(" at ").map(String::from))
    })
}

#[test]
#[ignore = "needs Xvfb"]
fn the_dm_seats_a_player_approves_a_move_blacks_out_a_tv_and_continues_after_being_killed() {
    let mut driver = Driver::new();
    let level = driver.home.file("hall.ron", HALL);
    driver.start(&["play", &level, "--dm", "--listen", "127.0.0.1:0"]);
    let [mut phone, mut tv] = ["Player", "Table"].map(|it| Page::open(&address(&driver, it), &Value::Null));
    phone.press("Play");
    let (hero, token) = (phone.frame["hero"]["name"].clone(), phone.frame["token"].clone());
    driver.find(&format!("A player plays {}", hero.as_str().unwrap()));

    driver.click("A note for one player");
    driver.write("Trust nobody\n");
    driver.click(&format!("Send the note: {}", hero.as_str().unwrap()));
    phone.wait_for(|it| it["dialog"].to_string().contains("Trust nobody"));
    let picture = driver.home.path("letter.png");
    image::RgbImage::new(40, 30).save(&picture).unwrap();
    driver.click(&format!("Send a picture: {}", hero.as_str().unwrap()));
    driver.pick_file(picture.to_str().unwrap());
    phone.wait_for(|it| it["dialog"].to_string().contains("picture/"));
    driver.click("Approve moves first");
    driver.click("Back to the game");
    let step = phone.aim([3, 1]);
    phone.ask(step);
    driver.find("Allow");
    phone.wait_for_token(&hero, [0, 0]);
    driver.click("Allow");
    tv.wait_for_token(&hero, [3, 1]);
    driver.key("shift+b");
    tv.wait_for(|it| it["table"]["isBlack"] == true && it["ground"].is_null());

    let save = driver.home.path("saves/autosave.json");
    driver.start(&["play", save.to_str().unwrap(), "--listen", "127.0.0.1:0"]);
    let mut phone = Page::open(&address(&driver, "Player"), &token);
    assert_eq!(phone.frame["hero"]["name"], hero);
    phone.wait_for_token(&hero, [3, 1]);
    driver.click("Stop inviting");
    assert!((0..100).any(|_| phone.read().is_none()));
}
