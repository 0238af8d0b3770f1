//! The saves of every released version open with all that they hold, and play on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use super::{named, question_text, reloaded, submit_dm};
use crate::ai::Autopilot;
use crate::content::{Source, embedded};
use crate::engine::commands::{Answer, Command, DmCommand};
use crate::engine::game::Game;
use crate::engine::query::weapons;
use crate::engine::questions::AnswerKind;
use crate::engine::state::{Seats, WorldExt};
use crate::{lab, soak};

fn saves() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = inside("tests/formats".into()).flat_map(inside);
    let mut saves: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "json")).collect();
    saves.sort();
    saves
}

fn open(path: impl Into<PathBuf>) -> (Value, Game) {
    let source = Source::read(&path.into()).unwrap();
    (serde_json::from_str(&source.text).unwrap(), lab::open_save(&source).unwrap())
}

/// Adds to `lost` each value of `old` that `new` lacks or has changed. `new` may have more fields.
fn compare(place: &str, old: &Value, new: &Value, lost: &mut Vec<String>) {
    match (old, new) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().for_each(|(key, old)| compare(&format!("{place}.{key}"), old, &new[key], lost));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs.for_each(|(index, (old, new))| compare(&format!("{place}[{index}]"), old, new, lost));
        }
        _ if old == new => {}
        // A definition rejects unknown fields and omits those at their default, so a missing field is not a
        // loss.
        (_, Value::Null)
            if [": level.", ": region.", ".sheet[", ".def."].iter().any(|it| place.contains(it)) => {}
        _ => lost.push(format!(
            "{place}: {old:.80} is now {new:.80}",
            old = old.to_string(),
            new = new.to_string()
        )),
    }
}

#[test]
fn every_value_of_an_old_save_is_there_when_it_is_saved_again() {
    let mut lost = Vec::new();
    for path in saves() {
        let (mut old, game) = open(&path);
        // Old saves pair an answer with its question's text, and key a habit by its offer's name. Convert
        // both.
        let answers = old.pointer_mut("/waiting/answers").and_then(Value::as_array_mut);
        answers.into_iter().flatten().filter(|it| it.is_array()).for_each(|pair| *pair = pair[1].clone());
        if let Some(Value::Object(habits)) = old.pointer_mut("/state/seats/habits") {
            *habits =
                habits.iter().map(|(name, it)| (name.to_lowercase().replace(' ', "-"), it.clone())).collect();
        }
        // Two flags have moved, and `flags_of_features_are_kept` checks where to.
        for (key, flag) in [("budget", "struck_extra"), ("spent", "slot_recovery")] {
            old["state"][key]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| _ = it[1].as_object_mut().unwrap().remove(flag));
        }
        let new: Value = serde_json::from_str(&game.to_save().unwrap()).unwrap();
        // The content is not compared, since the game replaces built-in definitions with its corrected ones.
        for key in ["rules", "level", "region", "things", "state", "journal", "waiting"] {
            compare(&format!("{}: {key}", path.display()), &old[key], &new[key], &mut lost);
        }
    }
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[test]
fn the_old_saves_hold_data_for_every_component() {
    let (mut filled, mut all) = (BTreeSet::new(), BTreeSet::new());
    for (old, game) in saves().into_iter().map(open) {
        let has_data = |it: &(&String, &Value)| it.1.as_array().is_none_or(|list| !list.is_empty());
        filled.extend(old["state"].as_object().unwrap().iter().filter(has_data).map(|it| it.0.clone()));
        let new: Value = serde_json::from_str(&game.to_save().unwrap()).unwrap();
        all.extend(new["state"].as_object().unwrap().keys().cloned());
    }
    assert_eq!(all.difference(&filled).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn an_old_save_plays_on_and_goes_the_same_way_once_it_is_saved_again() {
    for path in saves() {
        let (_, game) = open(&path);
        let start = game.journal().len();
        if game.world().progress().ending.is_some() {
            continue;
        }
        let logs = [reloaded(&game), game].map(|game| {
            let (mut game, mut pilot) = (game, Autopilot::default());
            while let Some(question) = game.question() {
                let answer = match question.answers {
                    AnswerKind::Faces(_) => Answer::Roll,
                    _ => Answer::Option(0),
                };
                game.submit(&Command::Answer(answer)).unwrap();
            }
            submit_dm(&mut game, DmCommand::Seats(Seats::default()));
            for _ in 0..200 {
                let Some(command) = pilot.next(&game) else { break };
                _ = game.submit(&command);
                assert_eq!(soak::broken_invariant(&game), None, "{}", path.display());
            }
            assert!(game.journal().len() > start + 1, "{}", path.display());
            lab::Report::of(&game, Vec::new()).log
        });
        assert_eq!(logs[0], logs[1], "{}", path.display());
    }
}

#[test]
fn a_question_that_was_open_is_asked_again() {
    let (_, game) = open("tests/formats/v1/save-with-a-question-open.json");
    assert!(question_text(&game).starts_with("Tavi: "));
}

#[test]
fn an_old_save_gets_the_corrected_spells_and_full_quivers() {
    let (_, game) = open("tests/formats/v1/save-in-mid-fight.json");
    let (own, ours) = (&game.world().content().powers, embedded::content());
    assert!(ours.powers.iter().all(|(id, def)| own[id] == *def));
    assert!(own.values().any(|it| it.id.as_ref() == "millstone"), "a pack's spell is kept");
    let tavi = named(&game, "Tavi");
    let bow = tavi.sheet.attacks.iter().find(|it| it.name.contains("bow")).unwrap();
    assert_eq!(weapons::left(tavi, bow), Some(20));
}

#[test]
fn flags_of_features_are_kept() {
    let mut save: Value =
        serde_json::from_str(&std::fs::read_to_string("tests/formats/v1/save-in-mid-fight.json").unwrap())
            .unwrap();
    save["state"]["budget"][0][1]["struck_extra"] = true.into();
    save["state"]["spent"][0][1]["slot_recovery"] = true.into();
    let game = lab::open_save(&Source::new("old.json", save.to_string())).unwrap();
    let new: Value = serde_json::from_str(&game.to_save().unwrap()).unwrap();
    assert_eq!(new["state"]["budget"][0][1]["once"][0], "extra-damage");
    assert_eq!(
        new["state"]["counters"],
        serde_json::json!([["slot-recovery", {"Creature": save["state"]["spent"][0][0]}, 0]])
    );
}
