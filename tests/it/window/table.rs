//! The DM's window and the players' table, side by side.

use image::{Rgb, RgbImage};

use super::driver::Desk;

/// Starts the game, and puts the table window to the right of the DM's.
fn with_table(desk: &mut Desk, args: &[&str]) {
    desk.start(args);
    desk.place_table();
}

/// Returns how many pixels differ by more than the torches' flicker could make them.
fn differences(one: &RgbImage, other: &RgbImage) -> usize {
    let differs = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 40);
    one.pixels().zip(other.pixels()).filter(differs).count()
}

/// Returns the distance between the centres of the two outermost heroes' rings, which are the only blue
/// things.
fn span_of_heroes(table: &RgbImage) -> f32 {
    let is_blue = |Rgb([red, _, blue]): Rgb<u8>| blue > 200 && red < 170;
    let columns: Vec<u32> = (0..table.width())
        .filter(|&x| (0..table.height()).any(|y| is_blue(*table.get_pixel(x, y))))
        .collect();
    let rings: Vec<_> = columns
        .chunk_by(|a, b| a + 1 == *b)
        .map(|ring| (ring[0] + ring[ring.len() - 1]) as f32 / 2.0)
        .collect();
    assert_eq!(rings.len(), 2, "{rings:?}");
    rings[1] - rings[0]
}

const HALL: &str = r#"Level(
    map: ["....................", "....................", "...................."], goal: Reach((19, 2)),
    party: ["fighter", "cleric"], start: [(2, 1), (12, 1)],
)"#;

#[test]
#[ignore = "needs Xvfb"]
fn a_calibrated_square_is_an_inch_at_any_display_scaling_and_is_remembered() {
    let mut desk = Desk::new();
    let level = desk.home.file("hall.ron", HALL);
    with_table(&mut desk, &["play", &level, "--dm", "--table"]);
    desk.click("Table");
    desk.click("True scale");
    desk.click("Diagonal");
    desk.write("32\n");
    // The screen is 2560 by 720, so its diagonal is 2659.3 pixels. The heroes are ten squares apart.
    let assert_inches =
        |desk: &Desk| assert!((span_of_heroes(&desk.table()) / 10.0 - 2659.3 / 32.0).abs() < 0.2);
    assert_inches(&desk);

    let before = desk.table();
    desk.key("shift+v");
    assert!(differences(&before, &desk.table()) > 10_000);
    desk.key("shift+v");
    assert_eq!(differences(&before, &desk.table()), 0);

    desk.scaling = 1.5;
    with_table(&mut desk, &["play", &level, "--dm", "--table"]);
    assert_inches(&desk);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_table_does_not_change_when_the_dm_adds_a_hidden_monster_and_does_when_it_is_revealed() {
    let mut desk = Desk::new();
    with_table(&mut desk, &["play", "cellars", "--seed", "1", "--dm", "--table"]);
    let before = desk.table();
    desk.click("Add");
    desk.click("Add them hidden");
    desk.click("Search the bestiary");
    desk.write("zomb\n");
    desk.click_square(3, 5);
    desk.key("Escape");
    desk.click("Foes: Zombie");
    assert_eq!(differences(&before, &desk.table()), 0);

    desk.key("shift+f");
    desk.click("Reveal");
    assert_eq!(differences(&before, &desk.table()), 0, "the table is frozen");
    desk.key("shift+f");
    assert!(differences(&before, &desk.table()) > 500);
    desk.key("ctrl+z");
    assert_eq!(differences(&before, &desk.table()), 0);

    desk.key("shift+b");
    assert!(desk.table().pixels().all(|pixel| pixel.0 == [0; 3]));
    desk.key("shift+b");
    desk.key("shift+t");
    desk.key("shift+t");
    desk.place_table();
    assert_eq!(differences(&before, &desk.table()), 0, "the table was closed and opened");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_kill_while_waiting_for_a_die_loses_nothing_and_a_damaged_autosave_offers_the_one_before() {
    let mut desk = Desk::new();
    desk.start(&["play", "cellars", "--seed", "1", "--dm"]);
    desk.click("Game");
    desk.click("Dungeon");
    desk.click("End turn");
    desk.find("Roll 1d6");

    desk.start(&[]);
    desk.click("Continue");
    desk.find("Roll 1d6");
    desk.write("7\n");
    desk.find("Roll 1d6");
    desk.write("1\n");
    desk.find("Roll 2d12");
    desk.write("7 7\n");
    desk.click("Skip it");
    desk.find("Exploration Turn 2");

    desk.start(&[]);
    desk.home.file("saves/autosave.json", "{\"rushlight_save\": 1, \"rul");
    desk.click("Continue");
    desk.click("Open the previous autosave");
    desk.find("Skip it");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hero_is_entered_with_a_token_of_her_own_and_played_from_the_new_game_screen() {
    let mut desk = Desk::new();
    let token = desk.home.path("token.jpg");
    RgbImage::from_pixel(300, 200, Rgb([255, 0, 255])).save(&token).unwrap();
    desk.start(&[]);
    desk.click("New game");
    desk.click("Your own party");
    for (field, text) in [("The party's name", "Friday"), ("Name", "Brann"), ("Hit points", "31\n")] {
        desk.click(field);
        desk.write(text);
    }
    desk.click("Choose a token");
    desk.pick_file(&token.to_string_lossy());
    desk.click("Save and play");
    desk.click("Run it as the DM");
    desk.click("Begin");
    desk.find("Party: Brann");
    desk.place_table();
    assert!(
        desk.table().pixels().filter(|pixel| pixel[0] > 240 && pixel[1] < 20 && pixel[2] > 240).count() > 500
    );

    let party = desk.home.path("parties/Friday.ron");
    assert!(std::fs::read_to_string(&party).unwrap().contains("hp: 31"));
    assert!(crate::rushlight(["check".as_ref(), party.as_os_str()]).succeeded().contains("a good party"));
}
