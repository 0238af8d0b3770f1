//! The editor, importing, and random dungeons.

use std::fs::read_to_string;

use image::ImageFormat;

use super::driver::Driver;
use crate::{imports, rushlight};

#[test]
#[ignore = "needs Xvfb"]
fn a_level_is_drawn_tried_recovered_after_a_crash_saved_and_rated() {
    let mut driver = Driver::new();
    driver.start(&[]);
    driver.click("The editor");
    driver.click("Room");
    driver.drag([8, 1], [11, 5]);
    driver.find("No way leads from the start to Room 1");
    driver.click("Corridor");
    driver.drag([4, 3], [9, 3]);
    driver.click("Monster");
    driver.click("Search the bestiary");
    driver.write("kobold\n");
    driver.click_square(11, 3);
    driver.find("No problems.");
    driver.click_square(11, 4);
    driver.key("ctrl+z");
    driver.point_at([9, 2]);
    driver.key("F9");
    driver.find("End turn");
    driver.key("F9");
    driver.find("Rate it");
    assert!(!driver.home.path("saves/autosave.json").exists());

    driver.start(&["edit"]);
    driver.find("Your unsaved work has been recovered.");
    driver.key("ctrl+s");
    driver.key("Return");
    driver.find("Saved.");
    let file = driver.home.path("levels/A new dungeon.ron");
    rushlight(["check".as_ref(), file.as_os_str()]).succeeded();
    let text = read_to_string(&file).unwrap();
    assert!(text.contains("\"#.....+.....#\""), "{text}");
    assert_eq!(text.matches("base: \"kobold\"").count(), 1);
    driver.click("Rate it");
    driver.find("Finished");
    driver.click("Back to the editor");
    driver.find("Rate it");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_is_read_again_when_it_changes_and_its_comments_are_asked_about() {
    let level = |goal: &str| {
        format!("// Mine\nLevel(map: [\"...#.\"], party: [\"fighter\"], start: [(0, 0)], goal: {goal})")
    };
    let mut driver = Driver::new();
    let file = driver.home.file("own.ron", level("Reach((2, 0))"));
    driver.start(&["edit", &file]);
    driver.find("No problems.");
    driver.home.file("own.ron", level("Reach((4, 0))"));
    driver.find("The goal needs (4, 0), and no way leads there");
    driver.home.file("own.ron", level("Reach(("));
    driver.until("the error", |seen| {
        seen.keys().find(|it| it.starts_with("The file has an error at line 2")).map(drop)
    });
    driver.find("The goal needs (4, 0), and no way leads there");
    driver.click("Save");
    driver.click("Cancel");
    assert!(read_to_string(&file).unwrap().contains("// Mine"));
    driver.click("Save");
    driver.click("Write over it");
    assert!(read_to_string(&file).unwrap().contains("goal: Reach((4, 0))"));
}

#[test]
#[ignore = "needs Xvfb"]
fn an_imported_picture_is_the_board_and_the_table_shows_only_what_is_laid() {
    let mut driver = Driver::new();
    let mut rooms = imports::two_rooms(ImageFormat::Png);
    // The window is closed off, or the other room would show through it.
    rooms["portals"][1]["closed"] = true.into();
    let map = driver.home.file("inn.dd2vtt", rooms.to_string());
    driver.start(&[]);
    driver.click("Import");
    driver.pick_file(&map);
    for name in ["Play it", "Run it as the DM", "Begin"] {
        driver.click(name);
    }
    driver.place_table();
    let table = driver.table();
    let green: Vec<_> = table
        .enumerate_pixels()
        .filter(|(.., it)| it[1] > 60 && it[1] / 2 > it[0] && it[1] / 2 > it[2])
        .collect();
    let span = |of: fn(&(u32, u32, &image::Rgb<u8>)) -> u32| {
        green.iter().map(of).max().unwrap() - green.iter().map(of).min().unwrap()
    };
    // The green area is square, so the table shows one 4x4 room and not both.
    assert!(span(|it| it.0).abs_diff(span(|it| it.1)) < 20 && green.len() > 10_000);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_random_dungeon_is_played_alone_and_in_the_campaign() {
    let mut driver = Driver::new();
    driver.start(&[]);
    for name in ["New game", "Random dungeon", "Crypt", "Begin"] {
        driver.click(name);
    }
    driver.find("Sheet");
    assert_eq!(driver.autosave()["level"]["tiles"][0]["look"], "Crypt");
    driver.start(&["play", "long-winter", "--rules", "core"]);
    driver.click("Random dungeon");
    driver.until("the road", |seen| seen.keys().find(|it| it.starts_with("Set out for")).map(drop));
    driver.key("t");
    driver.click("Set out");
    driver.click("Go in");
    driver.find("Sheet");
    driver.start(&[]);
    driver.click("Continue");
    driver.find("Sheet");
    assert_eq!(driver.autosave()["state"]["journey"]["site"], "rumoured-dungeon");
}
