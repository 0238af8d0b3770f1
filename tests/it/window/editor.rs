//! The editor, importing, and random dungeons.

use std::fs::read_to_string;

use image::ImageFormat;

use super::driver::Desk;
use crate::{imports, rushlight};

#[test]
#[ignore = "needs Xvfb"]
fn a_level_is_drawn_tried_recovered_after_a_crash_saved_and_rated() {
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.click("The editor");
    desk.click("Room");
    desk.drag([8, 1], [11, 5]);
    desk.find("No way leads from the start to Room 1");
    desk.click("Corridor");
    desk.drag([4, 3], [9, 3]);
    desk.click("Monster");
    desk.click("Search the bestiary");
    desk.write("kobold\n");
    desk.click_square(11, 3);
    desk.find("No problems.");
    desk.click_square(11, 4);
    desk.key("ctrl+z");
    desk.point_at([9, 2]);
    desk.key("F9");
    desk.find("End turn");
    desk.key("F9");
    desk.find("Rate it");
    assert!(!desk.home.path("saves/autosave.json").exists());

    desk.start(&["edit"]);
    desk.find("Your unsaved work has been recovered.");
    desk.key("ctrl+s");
    desk.key("Return");
    desk.find("Saved.");
    let file = desk.home.path("levels/A new dungeon.ron");
    rushlight(["check".as_ref(), file.as_os_str()]).succeeded();
    let text = read_to_string(&file).unwrap();
    assert!(text.contains("\"#.....+.....#\""), "{text}");
    assert_eq!(text.matches("base: \"kobold\"").count(), 1);
    desk.click("Rate it");
    desk.find("Finished");
    desk.click("Back to the editor");
    desk.find("Rate it");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_is_read_again_when_it_changes_and_its_comments_are_asked_about() {
    let level = |goal: &str| {
        format!("// Mine\nLevel(map: [\"...#.\"], party: [\"fighter\"], start: [(0, 0)], goal: {goal})")
    };
    let mut desk = Desk::new();
    let file = desk.home.file("own.ron", level("Reach((2, 0))"));
    desk.start(&["edit", &file]);
    desk.find("No problems.");
    desk.home.file("own.ron", level("Reach((4, 0))"));
    desk.find("The goal needs (4, 0), and no way leads there");
    desk.home.file("own.ron", level("Reach(("));
    desk.until("the error", |seen| {
        seen.keys().find(|it| it.starts_with("The file has an error at line 2")).map(drop)
    });
    desk.find("The goal needs (4, 0), and no way leads there");
    desk.click("Save");
    desk.click("Cancel");
    assert!(read_to_string(&file).unwrap().contains("// Mine"));
    desk.click("Save");
    desk.click("Write over it");
    assert!(read_to_string(&file).unwrap().contains("goal: Reach((4, 0))"));
}

#[test]
#[ignore = "needs Xvfb"]
fn an_imported_picture_is_the_board_and_the_table_shows_only_what_is_laid() {
    let mut desk = Desk::new();
    let mut rooms = imports::two_rooms(ImageFormat::Png);
    // The window is closed off, or the other room would show through it.
    rooms["portals"][1]["closed"] = true.into();
    let map = desk.home.file("inn.dd2vtt", rooms.to_string());
    desk.start(&[]);
    desk.click("Import");
    desk.pick_file(&map);
    for name in ["Play it", "Run it as the DM", "Begin"] {
        desk.click(name);
    }
    desk.place_table();
    let table = desk.table();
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
    let mut desk = Desk::new();
    desk.start(&[]);
    for name in ["New game", "Random dungeon", "Crypt", "Begin"] {
        desk.click(name);
    }
    desk.find("Sheet");
    assert_eq!(desk.autosave()["level"]["tiles"][0]["look"], "Crypt");
    desk.start(&["play", "long-winter", "--rules", "core"]);
    desk.click("Random dungeon");
    desk.until("the road", |seen| seen.keys().find(|it| it.starts_with("Set out for")).map(drop));
    desk.key("t");
    desk.click("Set out");
    desk.click("Go in");
    desk.find("Sheet");
    desk.start(&[]);
    desk.click("Continue");
    desk.find("Sheet");
    assert_eq!(desk.autosave()["state"]["journey"]["site"], "rumoured-dungeon");
}
