//! From version 2 to 3: every field is written out, and habits and answers stop being keyed by their text.

use serde_json::{Value, json};

/// The fields that a save of version 1 or 2 may leave out, as JSON paths with the default values at each.
const DEFAULTS: &str = include_str!("version-2-defaults.json");

/// Calls `change` on each value at a path, in which `*` is every item of a list or an object.
fn for_each(value: &mut Value, path: &str, change: &mut dyn FnMut(&mut Value)) {
    if path.is_empty() {
        return change(value);
    }
    let (step, rest) = path.split_once('/').unwrap_or((path, ""));
    match (step, value) {
        ("*", Value::Array(items)) => items.iter_mut().for_each(|it| for_each(it, rest, change)),
        ("*", Value::Object(fields)) => fields.values_mut().for_each(|it| for_each(it, rest, change)),
        (_, value) => {
            value.pointer_mut(&format!("/{step}")).into_iter().for_each(|it| for_each(it, rest, change))
        }
    }
}

/// Adds any of `fields` that are missing to each object at a path.
fn fill(save: &mut Value, path: &str, fields: &Value) {
    for_each(save, path, &mut |object| {
        if let Some((object, fields)) = object.as_object_mut().zip(fields.as_object()) {
            fields.iter().for_each(|(key, value)| _ = object.entry(key).or_insert_with(|| value.clone()));
        }
    });
}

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
