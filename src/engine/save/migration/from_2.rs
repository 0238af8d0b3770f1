//! From version 2 to 3: every field is written out, and habits and answers stop being keyed by their text.

use serde_json::{Value, json};

use super::paths::{fill, for_each};

/// The fields that a save of version 1 or 2 may leave out, as JSON paths with the default values at each.
const DEFAULTS: &str = include_str!("version-2-defaults.json");

/// Returns the habit id for an offer's name: the id of the power with that name, or else the name in
/// kebab-case.
fn habit_id(name: &str, powers: &Value) -> String {
    let power = powers.as_object().and_then(|all| all.iter().find(|(_, def)| def["name"] == name));
    power.map_or_else(|| name.to_lowercase().replace(' ', "-"), |(id, _)| id.clone())
}

/// Moves two flags of particular features to the rule language's own memory.
fn move_flags(save: &mut Value) {
    let take = |part: &mut Value, key: &str| part.as_object_mut().and_then(|it| it.remove(key));
    for_each(save, "state/budget/*/1", &mut |budget| {
        if let Some(flag) = take(budget, "struck_extra") {
            budget["once"] =
                if flag == true { json!(["extra-damage", "extra-damage-of"]) } else { json!([]) };
        }
    });
    let mut used = Vec::new();
    for_each(save, "state/spent/*", &mut |pair| {
        if pair.get_mut(1).and_then(|it| take(it, "slot_recovery")).is_some_and(|it| it == true) {
            used.push(json!(["slot-recovery", {"Creature": pair[0]}, 0]));
        }
    });
    save.pointer_mut("/state/counters")
        .and_then(Value::as_array_mut)
        .into_iter()
        .for_each(|it| it.append(&mut used));
}

/// Changes the JSON of a save of version 1 or 2 to that of version 3.
pub fn migrate(save: &mut Value) -> serde_json::Result<()> {
    for (paths, fields) in serde_json::from_str::<Vec<(Vec<&str>, Value)>>(DEFAULTS)? {
        paths.into_iter().for_each(|path| fill(save, path, &fields));
    }

    move_flags(save);
    let powers = save["content"]["powers"].clone();
    for path in ["state/seats/habits", "waiting/command/Dm/Seats/habits"] {
        for_each(save, path, &mut |habits| {
            if let Some(habits) = habits.as_object_mut() {
                *habits = std::mem::take(habits)
                    .into_iter()
                    .map(|(name, habit)| (habit_id(&name, &powers), habit))
                    .collect();
            }
        });
    }
    for_each(save, "waiting/answers/*", &mut |pair| *pair = pair[1].clone());
    Ok(())
}
