//! Importing other tools' maps, pictures and monsters.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use crate::delves::auto;
use crate::{Scratch, listed, rushlight};

pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, [20, 200, 40].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Returns a Universal VTT map of two 4x4 rooms with a narrow door between them, cropped from a bigger map
/// whose walls go on.
pub fn two_rooms(format: ImageFormat) -> Value {
    let point = |x: f64, y: f64| json!({"x": x + 20.0, "y": y + 10.0});
    json!({
        "format": 7.5,
        "resolution": {"map_origin": point(0.0, 0.0), "map_size": {"x": 8, "y": 4}, "pixels_per_grid": 16},
        "line_of_sight": [[point(4.2, -30.0), point(4.2, 1.2)], [point(4.2, 1.8), point(4.2, 3.0)], [point(50.0, 0.0), point(60.0, 9.0)]],
        "portals": [
            {"bounds": [point(4.2, 1.2), point(4.2, 1.8)], "closed": true},
            {"bounds": [point(4.2, 3.0), point(4.2, 4.0)], "closed": false},
            {"bounds": [point(40.0, 1.0), point(40.0, 2.0)], "closed": true},
        ],
        "lights": [{"position": point(6.5, 2.5), "range": 6, "color": "ff3366cc"}, {"position": point(-5.0, 2.0), "range": 2}],
        "image": BASE64_STANDARD.encode(picture(128, 64, format)),
    })
}

/// Imports a file into a folder of its own, and returns the command's output and the path that was written.
pub fn import(scratch: &Scratch, file: &str) -> (String, String) {
    let made = scratch.path("out").join(Path::new(file).with_extension("ron").file_name().unwrap());
    let made = made.to_string_lossy().into_owned();
    let said = rushlight(["import", file, "-o", &made]).succeeded();
    rushlight(["check", &made]).succeeded();
    (said, made)
}

#[test]
fn a_cropped_map_keeps_its_walls_door_window_light_and_picture_and_plays_at_once() {
    for (ending, format) in
        [("dd2vtt", ImageFormat::Png), ("uvtt", ImageFormat::WebP), ("DF2VTT", ImageFormat::Jpeg)]
    {
        let scratch = Scratch::new();
        let file = scratch
            .file(&format!("inn.{ending}"), format!("\u{feff}{:#}", two_rooms(format)).replace('\n', "\r\n"));
        let (said, made) = import(&scratch, &file);
        assert!(said.contains("8x4 squares; tiles: 2, doors: 1, windows: 1, lights: 1"), "{said}");
        let text: String = std::fs::read_to_string(&made).unwrap().split_whitespace().collect();
        for part in [
            "walls:[((3,0),(4,0)),((3,2),(4,2)),]",
            "windows:[((3,3),(4,3)),]",
            "(at:(3,1),to:(4,1))",
            r#"(at:(6,2),bright:15,colour:"3366cc")"#,
            "square:16.0",
        ] {
            assert!(text.contains(part), "no {part} in {text}");
        }
        let drawn = Path::new(&made).with_extension(format.extensions_str()[0]);
        assert_eq!(std::fs::read(drawn).unwrap(), picture(128, 64, format));
        let delve = auto(&made, 0, "");
        assert_eq!((&delve["outcome"], &delve["tiles_laid"]), (&json!("victory"), &json!(2)));
    }
}

#[test]
fn a_map_of_256_squares_a_side_and_a_picture_of_16384_pixels_are_within_the_limits() {
    let (scratch, mut map) = (Scratch::new(), two_rooms(ImageFormat::Png));
    map["resolution"]["map_size"] = json!({"x": 256, "y": 256});
    map["image"] = BASE64_STANDARD.encode(picture(16_384, 8, ImageFormat::Png)).into();
    assert!(import(&scratch, &scratch.file("big.uvtt", map.to_string())).0.contains("256x256"));
}

#[test]
fn a_damaged_or_outsized_file_is_refused_with_its_cause_and_nothing_is_written() {
    let (scratch, good) = (Scratch::new(), two_rooms(ImageFormat::Png));
    let with = |pointer: &str, value: Value| {
        let mut map = good.clone();
        *map.pointer_mut(pointer).unwrap() = value;
        map.to_string()
    };
    let png = picture(128, 64, ImageFormat::Png);
    for (text, cause) in [
        (good.to_string()[..300].to_string(), "not a whole Universal VTT map"),
        (String::new(), "empty"),
        ("Level()".into(), "neither"),
        (with("/resolution/map_size/x", json!(100_000)), "1 to 400 a side"),
        (with("/resolution/map_size/x", json!(-3)), "1 to 400 a side"),
        (with("/image", json!("!!!")), "picture is damaged"),
        (with("/image", BASE64_STANDARD.encode(&png[..png.len() / 2]).into()), "picture is no good"),
        (
            with("/image", BASE64_STANDARD.encode(picture(20_001, 1, ImageFormat::Png)).into()),
            "20000 pixels a side",
        ),
        ("[]".into(), "1 to 10000 monsters"),
        (r#"[{"name": "Blob"}]"#.into(), "Blob: this is not a whole monster"),
    ] {
        let out = scratch.path("out/level.ron");
        rushlight(["import", &scratch.file("bad.dd2vtt", text), "-o", &out.to_string_lossy()])
            .failed_with(&["bad.dd2vtt", cause]);
        assert!(!scratch.path("out").exists(), "{cause}");
    }
    let huge = scratch.file("huge.dd2vtt", "");
    std::fs::File::options().write(true).open(&huge).unwrap().set_len(401 << 20).unwrap();
    rushlight(["import", &huge, "-o", &scratch.path("out.ron").to_string_lossy()])
        .failed_with(&["at most 400 MB"]);
}

#[test]
fn a_plain_picture_takes_its_grid_from_its_name() {
    let scratch = Scratch::new();
    let (said, _) = import(&scratch, &scratch.file("Tavern 12x9.jpg", picture(396, 297, ImageFormat::Jpeg)));
    assert!(said.contains("12x9 squares") && said.contains("33.0 pixels"), "{said}");
}

#[test]
fn a_path_in_a_level_stays_in_its_folder() {
    let scratch = Scratch::new();
    let outside = scratch.file("pack.ron", "Pack()");
    std::fs::create_dir(scratch.path("own")).unwrap();
    let mut fields = vec![
        r#"packs: ["../pack.ron"]"#.into(),
        format!("packs: [{outside:?}]"),
        r#"rules: ["..\\rules.ron"]"#.into(),
    ];
    fields.push(r#"picture: (file: "art/../../map.png", square: 50)"#.into());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, scratch.path("own/link.ron")).unwrap();
        fields.push(r#"packs: ["link.ron"]"#.into());
    }
    for field in fields {
        let level = format!(
            "Level(map: [\"..\"], party: [\"fighter\"], start: [(0, 0)], goal: Reach((1, 0)),\n{field})"
        );
        rushlight(["check", &scratch.file("own/level.ron", level)])
            .failed_with(&["level.ron:2:", "outside this file's folder"]);
    }
}

#[test]
fn two_monsters_whose_powers_would_share_an_id_keep_one_each() {
    let (scratch, eel) = (Scratch::new(), std::fs::read_to_string("tests/fixtures/bog-eel.json").unwrap());
    let other =
        eel.replace("bog-eel", "bog-eel-bog").replace("Bog Breath", "Breath").replace("DC 11", "DC 19");
    let both = format!("{},{}", eel.trim().trim_end_matches(']'), other.trim().trim_start_matches('['));
    let pack = std::fs::read_to_string(import(&scratch, &scratch.file("eels.json", both)).1).unwrap();
    assert!(
        pack.contains("\"bog-eel-bog-breath\"") && pack.contains("\"bog-eel-bog-breath-imported\""),
        "{pack}"
    );
}

#[test]
fn a_monster_fights_with_what_is_read_of_it_and_the_rest_is_reported() {
    let scratch = Scratch::new();
    let (said, pack) = import(&scratch, "tests/fixtures/bog-eel.json");
    assert!(said.contains("Bog Eel: Mournful Glow is kept only as text") && !said.contains("Nip"), "{said}");
    let fight = r#"Scenario(map: [".."], creatures: [(id: "eel", base: "bog-eel", side: Foes, at: (0, 0)), (id: "ana", side: Party, at: (1, 0), ac: 14)],
        order: ["eel", "ana"], dice: {"attack": [10], "damage": [3]}, script: [Attack(by: "eel", target: "ana", with: "Nip")], expect: [Hp("ana", 45), Hp("eel", 9)])"#;
    rushlight(["run", &scratch.file("fight.ron", fight), "--pack", &pack]).succeeded();
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_sample_map_imports_and_is_walked_from_end_to_end() {
    let maps: Vec<_> = listed("../shared/samples").into_iter().filter(|it| it.ends_with("vtt")).collect();
    assert_eq!(maps.len(), 5);
    for map in maps {
        let scratch = Scratch::new();
        assert_eq!(auto(&import(&scratch, &map).1, 0, "")["outcome"], "victory", "{map}");
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn all_334_sample_monsters_import_and_fight() {
    let (scratch, list) = (Scratch::new(), "../shared/samples/5e-SRD-Monsters.json");
    let (said, pack) = import(&scratch, list);
    assert!(
        said.contains("monsters: 334") && said.contains("Treant: Animate Trees is kept only as text"),
        "{said}"
    );
    let text = std::fs::read_to_string(&pack).unwrap();
    let creatures = text.split("creatures: [").nth(1).unwrap().split("\n    ],").next().unwrap();
    let ids: Vec<_> =
        creatures.lines().filter_map(|line| line.trim().strip_prefix("(id: \"")?.split('"').next()).collect();
    assert_eq!(ids.len(), 334);
    // The monsters fight six at a time, each beside a hero, so that every one has somebody to attack.
    for group in ids.chunks(6) {
        let pair = |(place, id): (usize, &&str)| {
            format!(
                r#"(id: "{id}", base: "{id}", side: Foes, at: ({0}, 1)), (id: "hero {place}", base: "fighter", side: Party, at: ({0}, 0))"#,
                place * 5
            )
        };
        let creatures: Vec<_> = group.iter().enumerate().map(pair).collect();
        let fight = format!(
            "Scenario(rules: [\"house\"], map: {:?}, creatures: [{}])",
            vec![".".repeat(30); 8],
            creatures.join(", ")
        );
        let figures =
            rushlight(["sim", &scratch.file("fight.ron", fight), "--pack", &pack, "--runs", "2", "--json"])
                .json();
        assert!(figures["variants"][0]["mean_rounds"].as_f64() >= Some(1.0), "{group:?}");
    }
}

/// Returns a Universal VTT map with no picture, from walls that are lists of corners.
fn walled(size: (u32, u32), walls: &[&[(f64, f64)]], lights: Value) -> Value {
    let line = |wall: &&[(f64, f64)]| wall.iter().map(|it| json!({"x": it.0, "y": it.1})).collect::<Vec<_>>();
    let walls: Vec<_> = walls.iter().map(line).collect();
    json!({"resolution": {"map_size": {"x": size.0, "y": size.1}}, "line_of_sight": walls, "lights": lights})
}

#[test]
fn a_diagonal_passage_one_square_wide_can_be_walked() {
    // The outline is two 4x4 rooms at opposite corners, and a passage from one's corner to the other's.
    let outline = [
        (1.0, 1.0),
        (5.0, 1.0),
        (5.0, 4.3),
        (10.7, 10.0),
        (14.0, 10.0),
        (14.0, 14.0),
        (10.0, 14.0),
        (10.0, 10.7),
        (4.3, 5.0),
        (1.0, 5.0),
        (1.0, 1.0),
    ];
    let scratch = Scratch::new();
    let (_, made) =
        import(&scratch, &scratch.file("slant.dd2vtt", walled((15, 15), &[&outline], json!([])).to_string()));
    let rows = floor_of(&made);
    assert!((1..14).all(|it| rows[it].as_bytes()[it] == b'.') && rows[2].as_bytes()[12] == b'#', "{rows:#?}");
    let delve = auto(&made, 0, "");
    assert_eq!(delve["outcome"], "victory");
    assert!(delve["tiles_laid"].as_u64() >= Some(2));
}

/// Returns the map rows of a level file.
fn floor_of(level: &str) -> Vec<String> {
    let text = std::fs::read_to_string(level).unwrap();
    let rows = text.split("map: [").nth(1).unwrap().split(']').next().unwrap();
    rows.split('"').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn a_room_with_no_door_or_at_the_maps_edge_is_floor() {
    let square =
        |x: f64, y: f64, side: f64| [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)];
    let (scratch, lamp) = (Scratch::new(), json!([{"position": {"x": 2.5, "y": 2.5}, "range": 4}]));
    let map = walled((20, 20), &[&square(0.0, 0.0, 5.0), &square(10.0, 10.0, 5.0)], lamp);
    let (said, made) = import(&scratch, &scratch.file("rooms.dd2vtt", map.to_string()));
    let rows = floor_of(&made);
    assert_eq!([&rows[2][..5], &rows[12][10..15]], ["....."; 2], "{said}");
}

#[test]
#[ignore = "needs ../shared/samples"]
fn imported_monsters_pass_their_scenarios() {
    let scratch = Scratch::new();
    let (_, pack) = import(&scratch, "../shared/samples/5e-SRD-Monsters.json");
    listed("tests/imported").iter().for_each(|it| _ = rushlight(["run", it, "--pack", &pack]).succeeded());
}

#[test]
fn at_least_300_sample_monsters_import_whole_under_other_names() {
    let (scratch, text) =
        (Scratch::new(), std::fs::read_to_string("../shared/samples/5e-SRD-Monsters.json").unwrap());
    let mut all: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    for (number, monster) in all.iter_mut().enumerate() {
        let old = monster["name"].as_str().unwrap().to_lowercase();
        let (whole, form) =
            old.split_once(", ").map_or((&*old, String::new()), |it| (it.0, format!(", {}", it.1)));
        let new = format!("zib{}", ["a", "e", "i", "o", "u"][number % 5]);
        let mut renamed = monster.to_string();
        for own in [whole, whole.rsplit(' ').next().unwrap()] {
            for (before, after) in
                ["the ", "The "].into_iter().flat_map(|it| [" ", "'", ".", ","].map(|end| (it, end)))
            {
                renamed = renamed.replace(&format!("{before}{own}{after}"), &format!("{before}{new}{after}"));
            }
        }
        *monster = serde_json::from_str(&renamed).unwrap();
        (monster["name"], monster["index"]) =
            (format!("Zib {number}{form}").into(), format!("zib-{number}").into());
    }
    let (said, _) = import(&scratch, &scratch.file("renamed.json", serde_json::Value::from(all).to_string()));
    let is_reported =
        |number: &usize| [":", ","].iter().any(|end| said.contains(&format!("Zib {number}{end}")));
    let whole = 334 - (0..334).filter(is_reported).count();
    println!("{whole} import whole");
    assert!(whole >= 300, "{whole}: {said}");
}
