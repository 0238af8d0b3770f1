//! A save with anything missing or unknown is refused, and never opened with a default in its place.

use serde_json::{Value, json};

use super::{named, scenario};
use crate::content::{Source, Tag};
use crate::engine::commands::Command;
use crate::engine::game::Game;
use crate::engine::state::{Habit, Seat};
use crate::lab;

fn open(save: &Value) -> Result<Game, String> {
    lab::open_save(&Source::new("save", save.to_string())).map_err(|it| it.to_string())
}

fn a_save() -> Value {
    let mut game = scenario(
        Seat::Computer,
        r#"map: ["....", "...."], rules: ["luck-tokens"], order: ["ana", "orc"], dice: {"attack": [19]},
        creatures: [(id: "ana", base: "guard", side: Party, at: (0, 0), conditions: ["poisoned"]),
        (id: "orc", base: "ogre", side: Foes, at: (1, 0))]"#,
    );
    game.submit(&Command::attack(named(&game, "ana").id, named(&game, "orc").id, 0)).unwrap();
    serde_json::from_str(&game.to_save().unwrap()).unwrap()
}

/// Collects the JSON pointer of each object in a value, except maps and the definitions that packs also hold.
fn structs(value: &Value, path: String, found: &mut Vec<String>) {
    let is_open = ["/sheet/", "/tally", "/drawn", "/forced", "/exceptions", "/habits", "/uses", "/shots"];
    match value {
        _ if is_open.iter().any(|it| path.contains(it)) => {}
        Value::Object(fields) => {
            found.push(path.clone());
            fields.iter().for_each(|(key, it)| structs(it, format!("{path}/{key}"), found));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| structs(it, format!("{path}/{at}"), found))
        }
        _ => {}
    }
}

#[test]
fn a_save_that_lacks_any_field_or_has_one_more_is_refused() {
    let (mut save, mut paths) = (a_save(), vec![String::new()]);
    // The game adds its own definitions as it opens a save, and reading them each time would be slow.
    save["content"].as_object_mut().unwrap().values_mut().for_each(|it| *it = json!({}));
    open(&save).unwrap();
    ["state", "journal"].iter().for_each(|key| structs(&save[key], format!("/{key}"), &mut paths));
    assert!(paths.len() > 20, "{paths:?}");

    for path in paths {
        let changed = |change: &dyn Fn(&mut serde_json::Map<String, Value>)| {
            let mut save = save.clone();
            change(save.pointer_mut(&path).unwrap().as_object_mut().unwrap());
            open(&save).err()
        };
        for key in save.pointer(&path).unwrap().as_object().unwrap().keys() {
            assert!(changed(&|fields| _ = fields.remove(key)).is_some(), "{path}/{key} may be missing");
        }
        assert!(
            changed(&|fields| _ = fields.insert("zeal".into(), json!(1))).is_some(),
            "{path} takes any field"
        );
    }
}

#[test]
fn the_error_names_what_is_missing() {
    let mut save = a_save();
    save["state"]["health"][0][1].as_object_mut().unwrap().remove("died");
    assert!(open(&save).err().unwrap().contains("in \"health\", missing field `died`"));
}

#[test]
fn a_habit_of_version_1_is_kept_under_its_id() {
    let text = std::fs::read_to_string("tests/formats/v1/save.json").unwrap();
    let mut save: Value = serde_json::from_str(&text).unwrap();
    save["state"]["seats"]["habits"] = json!({ "Shield": "Always", "Spend a fate point": "Never" });
    let habits = open(&save).unwrap().seats().habits.clone();
    assert_eq!(
        habits,
        [(Tag::of("shield"), Habit::Always), (Tag::of("spend-a-fate-point"), Habit::Never)].into()
    );
}
