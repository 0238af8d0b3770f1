//! The DM's window and the players' table, side by side.

use image::{Rgb, RgbImage};

use super::driver::Driver;

/// Starts the game, and puts the table window to the right of the DM's.
fn with_table(driver: &mut Driver, args: &[&str]) {
    driver.start(args);
    driver.place_table();
}

/// Returns how many pixels differ by more than the torches' flicker could make them.
pub fn differences(one: &RgbImage, other: &RgbImage) -> usize {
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
    let mut driver = Driver::new();
    let level = driver.home.file("hall.ron", HALL);
    with_table(&mut driver, &["play", &level, "--dm", "--table"]);
    driver.click("Table");
    driver.click("True scale");
    driver.click("Diagonal");
    driver.write("32\n");
    // The screen is 2560 by 720, so its diagonal is 2659.3 pixels. The heroes are ten squares apart.
    let assert_inches =
        |driver: &Driver| assert!((span_of_heroes(&driver.table()) / 10.0 - 2659.3 / 32.0).abs() < 0.2);
    assert_inches(&driver);

    let before = driver.table();
    driver.key("shift+v");
    assert!(differences(&before, &driver.table()) > 10_000);
    driver.key("shift+v");
    assert_eq!(differences(&before, &driver.table()), 0);

    driver.scaling = 1.5;
    with_table(&mut driver, &["play", &level, "--dm", "--table"]);
    assert_inches(&driver);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_table_does_not_change_when_the_dm_adds_a_hidden_monster_and_does_when_it_is_revealed() {
    let mut driver = Driver::new();
    with_table(&mut driver, &["play", "cellars", "--seed", "1", "--dm", "--table"]);
    let before = driver.table();
    driver.click("Add");
    driver.click("Add them hidden");
    driver.click("Search the bestiary");
    driver.write("zomb\n");
    driver.click_square(3, 5);
    driver.key("Escape");
    driver.click("Foes: Zombie");
    assert_eq!(differences(&before, &driver.table()), 0);

    driver.key("shift+f");
    driver.click("Reveal");
    assert_eq!(differences(&before, &driver.table()), 0, "the table is frozen");
    driver.key("shift+f");
    assert!(differences(&before, &driver.table()) > 500);
    driver.key("ctrl+z");
    assert_eq!(differences(&before, &driver.table()), 0);

    driver.key("shift+b");
    assert!(driver.table().pixels().all(|pixel| pixel.0 == [0; 3]));
    driver.key("shift+b");
    driver.key("shift+t");
    driver.key("shift+t");
    driver.place_table();
    assert_eq!(differences(&before, &driver.table()), 0, "the table was closed and opened");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_kill_while_waiting_for_a_die_loses_nothing_and_a_damaged_autosave_offers_the_one_before() {
    let mut driver = Driver::new();
    driver.start(&["play", "cellars", "--seed", "1", "--dm"]);
    driver.click("Game");
    driver.click("Dungeon");
    driver.click("End turn");
    driver.find("Roll 1d6");

    driver.start(&[]);
    driver.click("Continue");
    driver.find("Roll 1d6");
    driver.write("7\n");
    driver.find("Roll 1d6");
    driver.write("1\n");
    driver.find("Roll 2d12");
    driver.write("7 7\n");
    driver.click("Skip it");
    driver.find("Exploration Turn 2");

    driver.start(&[]);
    driver.home.file("saves/autosave.json", "{\"rushlight_save\": 1, \"rul");
    driver.click("Continue");
    driver.click("Open the previous autosave");
    driver.find("Skip it");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hero_is_entered_with_a_token_of_her_own_and_played_from_the_new_game_screen() {
    let mut driver = Driver::new();
    let token = driver.home.path("token.jpg");
    RgbImage::from_pixel(300, 200, Rgb([255, 0, 255])).save(&token).unwrap();
    driver.start(&[]);
    driver.click("New game");
    driver.click("Your own party");
    for (field, text) in [("The party's name", "Friday"), ("Name", "Brann"), ("Hit points", "31\n")] {
        driver.click(field);
        driver.write(text);
    }
    driver.click("Choose a token");
    driver.pick_file(&token.to_string_lossy());
    driver.click("Save and play");
    driver.click("Run it as the DM");
    driver.click("Begin");
    driver.find("Party: Brann");
    driver.place_table();
    assert!(
        driver.table().pixels().filter(|pixel| pixel[0] > 240 && pixel[1] < 20 && pixel[2] > 240).count()
            > 500
    );

    let party = driver.home.path("parties/Friday.ron");
    assert!(std::fs::read_to_string(&party).unwrap().contains("hp: 31"));
    assert!(crate::rushlight(["check".as_ref(), party.as_os_str()]).succeeded().contains("a good party"));
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(target_os = "linux")]
fn the_table_moves_to_a_tv_that_is_plugged_in_late() {
    let mut driver = Driver::new();
    driver.plug_in("Laptop", 0);
    let level = driver.home.file("hall.ron", HALL);
    driver.start(&["play", &level, "--dm", "--table"]);
    let is_dark = |it: RgbImage| it.pixels().all(|pixel| pixel.0 == [0; 3]);
    assert!(is_dark(driver.table()));
    driver.plug_in("TV", 1280);
    driver.until("the table on the TV", |_| (!is_dark(driver.table())).then_some(()));
}
