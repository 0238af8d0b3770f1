//! No command loses a user's file, or reads another in its place.

use std::fs::{read, read_to_string};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;

use crate::imports::{picture, two_rooms};
use crate::{Scratch, rushlight};

#[test]
fn a_file_that_is_there_is_replaced_only_by_force() {
    let scratch = Scratch::new();
    let (map, mine) =
        (scratch.file("inn.dd2vtt", two_rooms(ImageFormat::Png).to_string()), scratch.path("mine.ron"));
    let mine = mine.to_str().unwrap();
    for command in
        [&["generate", "-o", mine][..], &["import", &map, "-o", mine], &["auto", "cellars", "--save", mine]]
    {
        scratch.file("mine.ron", "my work");
        rushlight(command).failed_with(&["mine.ron", "--force"]);
        assert_eq!(read_to_string(mine).unwrap(), "my work");
        rushlight([command, &["--force"]].concat()).succeeded();
        rushlight(["check", mine]).succeeded();
    }
}

#[test]
fn not_even_force_replaces_a_commands_own_input() {
    let scratch = Scratch::new();
    let level = scratch.file("level.ron", read("tests/formats/v1/level.ron").unwrap());
    let map = scratch.file("inn.dd2vtt", two_rooms(ImageFormat::Png).to_string());
    for (command, file, flag) in [("auto", &level, "--save"), ("import", &map, "-o")] {
        let before = read(file).unwrap();
        rushlight([command, file, flag, file, "--force"]).failed_with(&[file]);
        assert_eq!(read(file).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_written_file_has_the_usual_permissions_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let mode = |name: &str| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let generate = |name: &str| {
        rushlight(["generate", "--force", "-o", scratch.path(name).to_str().unwrap()]).succeeded()
    };
    scratch.file("usual", "");
    generate("new.ron");
    assert_eq!(mode("new.ron"), mode("usual"));

    let real = scratch.file("real.ron", "");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o664)).unwrap();
    symlink(&real, scratch.path("link.ron")).unwrap();
    generate("link.ron");
    assert!(scratch.path("link.ron").is_symlink() && read_to_string(&real).unwrap().starts_with("Level("));
    assert_eq!(mode("real.ron"), 0o664);
}

#[test]
fn a_missing_file_is_not_taken_for_the_built_in_level_of_its_name() {
    rushlight(["check", "cellars"]).succeeded();
    for command in ["check", "auto", "sim"] {
        rushlight([command, "cellars.ron"]).failed_with(&["cellars.ron"]);
    }
}

#[test]
fn a_misspelt_word_a_repeated_key_and_an_idle_effect_are_each_named() {
    let scratch = Scratch::new();
    let scenario = |more: &str, fields: &str| {
        format!(
            r#"Scenario(rules: ["horror"], map: [".."], creatures: [(id: "ana", side: Party, at: (0, 0), {more})], {fields})"#
        )
    };
    let with_trait =
        |effect: &str| scenario(&format!(r#"traits: [(name: "Odd", text: "x", effects: [{effect}])]"#), "");
    let item = |fields: &str| format!(r#"Pack(items: [(id: "thing", name: "Thing", text: "x", {fields})])"#);
    for (text, word) in [
        (with_trait(r#"Tag("horifying")"#), "horifying"),
        (with_trait("EndsOnDamage"), "EndsOnDamage"),
        (with_trait("If(Armoured, [EndsOnDamage])"), "EndsOnDamage"),
        (with_trait("OnRoll(Evil, Resists(Fire))"), "Resists"),
        (
            scenario("", r#"traps: [(name: "Skull", at: (1, 0), dc: 30, harm: (outcomes: [Rule("feer")]))]"#),
            "feer",
        ),
        (scenario("", r#"script: [Choose("Conterspell")]"#), "Conterspell"),
        (scenario("", r#"dice: {"attack": [1], "attack": [20]}"#), "attack"),
        (r#"Pack(powers: [(id: "zap", name: "Zap", text: "x", fuel: ("stamna", 1))])"#.into(), "stamna"),
        (item(r#"weapon: (damage: "1d8", kind: Slashing, like: "longsord")"#), "longsord"),
        (r#"Pack(creatures: [(id: "sage", name: "Sage", languages: ["elvsh"])])"#.into(), "elvsh"),
        (
            r#"Ruleset(rules: ["flanking"], settings: {"flanking": (bonus: 5), "Flanking": (bonus: 1)})"#
                .into(),
            "flanking",
        ),
    ] {
        rushlight(["check", &scratch.file("slip.ron", text)]).failed_with(&["slip.ron:1", word]);
    }
}

#[test]
fn a_jpeg_that_is_cut_off_is_refused() {
    let (scratch, whole) = (Scratch::new(), picture(640, 640, ImageFormat::Jpeg));
    let half = scratch.file("half.jpg", &whole[..whole.len() / 2]);
    rushlight(["import", &half, "-o", scratch.path("half.ron").to_str().unwrap()])
        .failed_with(&["half.jpg", "cut off"]);
}

#[test]
fn a_save_carries_its_picture() {
    let scratch = Scratch::new();
    let map = scratch.file("inn.dd2vtt", two_rooms(ImageFormat::Png).to_string());
    let [level, save] = ["inn.ron", "save.json"].map(|it| scratch.path(it).to_string_lossy().into_owned());
    rushlight(["import", &map, "-o", &level]).succeeded();
    rushlight(["auto", &level, "--save", &save]).succeeded();
    let drawn = BASE64_STANDARD.encode(read(scratch.path("inn.png")).unwrap());
    assert!(read_to_string(&save).unwrap().contains(&drawn));
}
